//! The evaluation of an expectation, for both the `test` command and the page.

use std::rc::Rc;

use robots_tester_core::{Agent, Reading, Rule, TargetError};
use robots_tester_url_lists::{Entry, EntryError, contains_target};

use super::{Expectation, ExpectationSet};
use crate::outcome::TargetOutcome;

/// The outcome of a target that differs from the expected one.
#[derive(Debug)]
pub enum Mismatch<'a> {
    /// The target has another verdict. The rule that decided it is `None` if no rule matches.
    Verdict(Option<Rule<'a>>),
    InvalidTarget(EntryError),
}

/// Returns `None` if `agent` gets `expected_outcome` for `target_text`, and otherwise what it gets.
pub fn find_mismatch<'a>(
    agent: &'a Agent,
    target_text: &str,
    expected_outcome: TargetOutcome,
) -> Option<Mismatch<'a>> {
    let version_1_path = to_version_1_path(target_text);
    let entry = match expected_outcome {
        // An `error` row was exported from a list, and list rows are parsed more strictly than
        // targets passed as arguments.
        TargetOutcome::Invalid => Entry::parse_strict(target_text),
        _ => Entry::parse_lenient(version_1_path.as_deref().unwrap_or(target_text)),
    };
    match entry.target.map(|target| agent.verdict(&target)) {
        Ok(verdict) => (TargetOutcome::from_allowed(verdict.allowed) != expected_outcome)
            .then_some(Mismatch::Verdict(verdict.rule)),
        Err(error) => {
            (expected_outcome != TargetOutcome::Invalid).then_some(Mismatch::InvalidTarget(error))
        }
    }
}

/// Returns `text` prefixed with `/` if it is neither a URL nor a path, such as
/// `=1`. Format version 1 treats such text as a path. Returns `None` if the text contains a URL,
/// since the expectation would then appear to pass for a URL that was never tested.
fn to_version_1_path(text: &str) -> Option<String> {
    let is_bare_text = !text.starts_with("http")
        && Entry::parse_lenient(text).target == Err(TargetError::NotATarget.into());
    (is_bare_text && !contains_target(text)).then(|| format!("/{text}"))
}

/// Evaluates an [`ExpectationSet`] against one robots.txt.
#[derive(Clone, Debug, Default)]
pub struct ExpectationEvaluator {
    expectations: Rc<ExpectationSet>,
    /// One item for each of the set's agents, `None` if that agent is invalid.
    agents: Vec<Option<Agent>>,
}

impl ExpectationEvaluator {
    /// Calls `resolve_agent` once for each distinct agent name and reading in `expectations`. If it
    /// returns `None`, that agent's expectations are not satisfied.
    pub fn new(
        expectations: Rc<ExpectationSet>,
        resolve_agent: impl Fn(&str, Reading) -> Option<Agent>,
    ) -> Self {
        let agents =
            expectations.agents.iter().map(|(name, reading)| resolve_agent(name, *reading));
        Self { agents: agents.collect(), expectations }
    }

    /// Returns each expectation for `entry`, paired with true if the file satisfies it.
    pub fn evaluate_entry(&self, entry: &Entry<'_>) -> impl Iterator<Item = (Expectation, bool)> {
        self.expectations.get_for_target(entry.text).iter().map(|&expectation| {
            let expected_outcome = TargetOutcome::from_allowed(expectation.is_allowed);
            let is_satisfied = |agent| find_mismatch(agent, entry.text, expected_outcome).is_none();
            (expectation, self.agents[expectation.agent_index].as_ref().is_some_and(is_satisfied))
        })
    }
}
