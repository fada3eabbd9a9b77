//! Detection of usage signals that contradict the rules or other signals.

use indexmap::{IndexMap, IndexSet};
use robots_tester_core::crawlers::TRAINING_TOKEN;
use robots_tester_core::{Robots, Target};
use robots_tester_text::RichText;

use super::level::{AccessLevel, CrawlerAccess};
use crate::agents::format_agent_names;
use crate::budget::{Budget, BudgetResult};
use crate::signals::{self, SignalName, UsageSignal, format_signal_value};
use crate::symbolic::budgeted_agent::BudgetedAgent;

#[derive(PartialEq, Eq, Hash)]
enum Contradiction {
    /// The signal disallows a use, but the rules permit a crawler with that purpose.
    CrawlerPermitted(UsageSignal),
    /// The signal allows a use, but the rules refuse the site to every crawler with that purpose.
    SiteRefused(UsageSignal),
    /// Two signals give opposite preferences for the same use.
    ConflictingSignals(UsageSignal, UsageSignal),
}

impl Contradiction {
    /// Formats the start of the message, which the list of affected crawlers completes.
    fn format_prefix(&self) -> RichText {
        match self {
            Self::CrawlerPermitted(signal) => {
                describe_signal(signal).text(", but the rules let in ")
            }
            Self::SiteRefused(signal) => {
                describe_signal(signal).text(", but the rules refuse the whole site to ")
            }
            Self::ConflictingSignals(signal, other_signal) => {
                describe_signal(signal).text(", but ").append(describe_signal(other_signal))
            }
        }
    }
}

/// Map from each contradiction to the tokens of the crawlers that it affects.
type TokensByContradiction = IndexMap<Contradiction, IndexSet<&'static str>>;

/// Returns one message for each contradiction that applies to a crawler in `access_entries`.
/// Checks the sample paths of every signal pattern, and one permitted path for each crawler.
pub(super) fn find_contradictions(
    robots: &Robots,
    access_entries: &[CrawlerAccess],
    budget: &Budget,
) -> BudgetResult<Vec<RichText>> {
    let paths = signals::collect_sample_paths(&[robots], budget)?;
    if paths.is_empty() {
        return Ok(Vec::new());
    }
    let crawler_entries: Vec<&CrawlerAccess> =
        access_entries.iter().filter(|entry| entry.crawler.token != TRAINING_TOKEN).collect();

    let mut tokens_by_contradiction = TokensByContradiction::new();
    for entry in &crawler_entries {
        for path in paths.iter().chain(&entry.summary.permitted_path) {
            if let Ok(target) = Target::parse(path) {
                check_path(entry, &target, &crawler_entries, budget, &mut tokens_by_contradiction)?;
            }
        }
    }
    let messages = tokens_by_contradiction.into_iter().map(|(contradiction, tokens)| {
        let names: Vec<String> = tokens.into_iter().map(String::from).collect();
        contradiction.format_prefix().text(format_agent_names(&names) + ".")
    });
    Ok(messages.collect())
}

/// Adds to `tokens_by_contradiction` each contradiction that applies to `crawler` at `target`.
fn check_path(
    CrawlerAccess { crawler, agent, .. }: &CrawlerAccess,
    target: &Target<'_>,
    crawler_entries: &[&CrawlerAccess],
    budget: &Budget,
    tokens_by_contradiction: &mut TokensByContradiction,
) -> BudgetResult {
    let stated_signals = signals::collect_stated_signals(agent, target, budget)?;
    let can_fetch = BudgetedAgent::new(agent, budget).get_verdict(target)?.allowed;
    for signal in
        stated_signals.iter().filter(|signal| signal.name.get_purposes().contains(&crawler.purpose))
    {
        // The training group controls how pages may be used, independently of who may fetch them.
        let is_comparable_to_rules = signal.name != SignalName::TrainingGroup;
        if !signal.preference.allowed {
            if can_fetch && is_comparable_to_rules {
                tokens_by_contradiction
                    .entry(Contradiction::CrawlerPermitted(*signal))
                    .or_default()
                    .insert(crawler.token);
            }
            continue;
        }
        let mut covered_entries = crawler_entries
            .iter()
            .filter(|entry| signal.name.get_purposes().contains(&entry.crawler.purpose));
        if is_comparable_to_rules
            && covered_entries.all(|entry| entry.summary.level == AccessLevel::Refused)
        {
            tokens_by_contradiction
                .entry(Contradiction::SiteRefused(*signal))
                .or_default()
                .insert(crawler.token);
        }
        let is_conflicting = |other_signal: &&UsageSignal| {
            other_signal.name.get_purposes() == signal.name.get_purposes()
                && !other_signal.preference.allowed
        };
        if let Some(other_signal) = stated_signals.iter().find(is_conflicting) {
            tokens_by_contradiction
                .entry(Contradiction::ConflictingSignals(*signal, *other_signal))
                .or_default();
        }
    }
    Ok(())
}

/// Formats `signal` as in `Content-Signal ai-train on line 3 says no`.
fn describe_signal(signal: &UsageSignal) -> RichText {
    let subject = RichText::default()
        .code(&signal.name.to_string())
        .text(" on ")
        .line(signal.preference.line);
    subject.text(format!(" says {}", format_signal_value(signal.preference.allowed)))
}
