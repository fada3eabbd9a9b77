//! A uniform view of the three kinds of usage signal, and sample paths at which to evaluate them.

use std::fmt;

use indexmap::IndexSet;
use robots_tester_core::crawlers::{Purpose, TRAINING_TOKEN};
use robots_tester_core::inspect::{
    CONTENT_SIGNAL, CONTENT_USAGE, InspectAgent, InspectRobots, LineKind, SignalSyntax,
};
use robots_tester_core::signals::Preference;
use robots_tester_core::{Agent, Reading, Robots, Target, proof};

use crate::budget::{Budget, BudgetResult};
use crate::symbolic::intersection::IntersectionIter;
use crate::symbolic::symbolic_path;

/// The field and key of a usage signal, displayed as in `Content-Signal ai-train`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SignalName {
    /// A key of the `Content-Signal` field.
    ContentSignal(&'static str),
    /// A key of the `Content-Usage` field.
    ContentUsage(&'static str),
    /// The group for [`TRAINING_TOKEN`].
    TrainingGroup,
}

impl SignalName {
    /// Returns the name of `key` in the field that `signal_syntax` describes.
    pub(crate) fn from_key(signal_syntax: &SignalSyntax, key: &'static str) -> Self {
        if *signal_syntax == CONTENT_USAGE {
            Self::ContentUsage(key)
        } else {
            Self::ContentSignal(key)
        }
    }

    /// Returns the crawler purposes that the signal applies to.
    pub(crate) fn get_purposes(self) -> &'static [Purpose] {
        match self {
            Self::ContentSignal("search") | Self::ContentUsage("search") => &[Purpose::Search],
            Self::ContentSignal("ai-train")
            | Self::ContentUsage("train-ai")
            | Self::TrainingGroup => &[Purpose::Training],
            Self::ContentSignal(_) | Self::ContentUsage(_) => {
                &[Purpose::AiSearch, Purpose::Assistant]
            }
        }
    }
}

impl fmt::Display for SignalName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ContentSignal(key) => write!(f, "{} {key}", CONTENT_SIGNAL.field),
            Self::ContentUsage(key) => write!(f, "{} {key}", CONTENT_USAGE.field),
            Self::TrainingGroup => f.write_str(TRAINING_TOKEN),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct UsageSignal {
    pub(crate) name: SignalName,
    pub(crate) preference: Preference,
}

pub(crate) fn format_signal_value(is_allowed: bool) -> &'static str {
    if is_allowed { "yes" } else { "no" }
}

/// Returns the signals that the file states for `agent` at `target`, even if `target` is refused.
pub(crate) fn collect_stated_signals(
    agent: &Agent,
    target: &Target<'_>,
    budget: &Budget,
) -> BudgetResult<Vec<UsageSignal>> {
    // Charge for the worst case, in which every line of the file is a signal.
    budget.charge(300 + agent.robots().bytes().len() / 2)?;
    let signals = proof::compute_declared_signals(agent, target);
    let content_signals = signals
        .content_signal
        .iter()
        .map(|(key, preference)| UsageSignal { name: SignalName::ContentSignal(key), preference });
    let usage_signals = signals
        .content_usage
        .iter()
        .map(|(key, preference)| UsageSignal { name: SignalName::ContentUsage(key), preference });
    let training_signal = signals
        .training_group
        .map(|preference| UsageSignal { name: SignalName::TrainingGroup, preference });
    Ok(content_signals.chain(usage_signals).chain(training_signal).collect())
}

/// Returns sample paths for each signal pattern in `files`. Empty if `files` have no signals.
pub(crate) fn collect_sample_paths(
    files: &[&Robots],
    budget: &Budget,
) -> BudgetResult<IndexSet<String>> {
    let mut paths = IndexSet::new();
    for robots in files {
        for line in robots.lines(Reading::Rfc9309) {
            if let LineKind::Extension(extension) = line.kind
                && SignalSyntax::from_extension(extension).is_some()
            {
                let value = robots.get_text(&line.value);
                let (pattern, _) = SignalSyntax::split_value(&value);
                add_sample_paths(&mut paths, pattern, budget)?;
            }
        }
        let training_agent = robots.agent(TRAINING_TOKEN, Reading::Auto);
        for rule in proof::find_candidate_rules(training_agent.main_selection(), "") {
            add_sample_paths(&mut paths, &rule.pattern, budget)?;
        }
    }
    Ok(paths)
}

/// Adds to `paths` sample paths that match `/`, and sample paths that match `pattern`.
fn add_sample_paths(paths: &mut IndexSet<String>, pattern: &str, budget: &Budget) -> BudgetResult {
    for pattern in ["/", pattern] {
        for symbolic_path in IntersectionIter::new(
            pattern,
            symbolic_path::UNCONSTRAINED_PATH,
            Reading::Google,
            budget,
        )? {
            // Use several examples, because another signal may override only the first one.
            paths.extend(symbolic_path::generate_example_paths(&symbolic_path?).step_by(3));
        }
    }
    Ok(())
}
