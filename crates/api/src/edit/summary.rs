//! One-sentence summary of the most severe effects of an edit.

use indexmap::IndexSet;
use robots_tester_analysis::agents::{ValidAgentNames, format_agent_names, is_search_engine};
use robots_tester_analysis::compare::{
    Comparison, RecordField, SignalName, VerdictChange, compare_robots,
};
use robots_tester_analysis::edit::verify::find_newly_blocked_engines;
use robots_tester_core::{Reading, Robots};
use robots_tester_text::{RichText, format_count};
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub struct EditSummary {
    pub sentence: RichText,
    /// True if the edit blocks pages for a search engine or permits a refused path, or if the
    /// comparison is incomplete.
    pub is_warning: bool,
}

impl EditSummary {
    /// Returns the summary of the edit from `old` to `new`, then one sentence per changed delay,
    /// signal or sitemap. Used for edits that are applied without a preview.
    pub(crate) fn describe_edit(old: &Robots, new: &Robots) -> Vec<String> {
        let comparison = compare_for_valid_agents(old, new, Reading::Auto);
        let summary =
            Self::from_comparison(&comparison, &find_newly_blocked_engines(old, new)).sentence;
        let record_changes = comparison
            .other_changes
            .iter()
            .filter(|change| change.field != RecordField::Signal(SignalName::TrainingGroup))
            .map(|change| format!("{}.", change.describe()));
        [summary.to_string()].into_iter().chain(record_changes).collect()
    }

    /// Summarises `comparison`. `blocked_engines` lists the search engines for which the edit
    /// blocks the home page.
    pub(crate) fn from_comparison(comparison: &Comparison, blocked_engines: &[&str]) -> Self {
        let changes = &comparison.changes;
        let newly_refused_changes: Vec<&VerdictChange> =
            changes.iter().filter(|change| !change.after.allowed).collect();
        let newly_permitted_changes: Vec<&VerdictChange> =
            changes.iter().filter(|change| change.after.allowed).collect();
        let filter_search_engines = |change: &VerdictChange| -> Vec<String> {
            change.agents.iter().filter(|name| is_search_engine(name)).cloned().collect()
        };
        // The comparison sorts changes that affect search engines first.
        let affected_engines = newly_refused_changes
            .first()
            .map(|change| filter_search_engines(change))
            .unwrap_or_default();

        let mut clauses = Vec::new();
        if !blocked_engines.is_empty() {
            let names: Vec<String> = blocked_engines.iter().map(|name| name.to_string()).collect();
            clauses.push(RichText::new("closes the site to ").names(format_agent_names(&names)));
        } else if !newly_refused_changes.is_empty() {
            let affected_agents: IndexSet<&String> =
                newly_refused_changes.iter().flat_map(|change| &change.agents).collect();
            let names = &if affected_engines.is_empty() {
                affected_agents.into_iter().cloned().collect()
            } else {
                affected_engines.clone()
            };
            clauses.push(
                describe_changed_paths("refuses ", &newly_refused_changes)
                    .text(" to ")
                    .names(format_agent_names(names)),
            );
        }
        if let [first_change, ..] = &newly_permitted_changes[..] {
            clauses.push(
                describe_changed_paths("opens ", &newly_permitted_changes)
                    .text(" to ")
                    .names(format_agent_names(&first_change.agents)),
            );
        }
        let is_warning = !blocked_engines.is_empty()
            || !affected_engines.is_empty()
            || !newly_permitted_changes.is_empty()
            || !comparison.complete;

        let sentence = match clauses
            .into_iter()
            .reduce(|joined_clauses, clause| joined_clauses.text(", and ").append(clause))
        {
            Some(clauses) => RichText::new("This edit ").append(clauses).text("."),
            None if !comparison.complete => {
                RichText::new("What this edit changes could not be worked out in full.")
            }
            None if comparison.other_changes.is_empty() => {
                RichText::new("This edit changes nothing for any crawler.")
            }
            None => RichText::new(
                "This edit changes no verdict, but it does change a delay, a signal or a sitemap.",
            ),
        };
        Self { sentence, is_warning }
    }
}

/// Formats `verb` and the first example in `changes`, such as
/// `refuses paths such as /a (and makes 2 more changes like it)`. `changes` must not be empty.
fn describe_changed_paths(verb: &'static str, changes: &[&VerdictChange]) -> RichText {
    let clause = RichText::new(verb).text("paths such as ").code(&changes[0].example);
    match changes.len() - 1 {
        0 => clause,
        remaining_count => clause
            .text(format!(" (and makes {} like it)", format_count(remaining_count, "more change"))),
    }
}

/// Compares `old` and `new`, omitting agents that are neither known crawlers nor named in `new`,
/// such as a misspelt name that the edit corrects.
pub(crate) fn compare_for_valid_agents(old: &Robots, new: &Robots, reading: Reading) -> Comparison {
    let mut comparison = compare_robots(old, new, &[], reading);
    let valid_names = ValidAgentNames::from_robots(new);
    let retain_valid_agents = |agents: &mut Vec<String>| {
        let applies_to_all_agents = agents.is_empty();
        agents.retain(|name| valid_names.contains(name));
        applies_to_all_agents || !agents.is_empty()
    };
    comparison.changes.retain_mut(|change| retain_valid_agents(&mut change.agents));
    comparison.other_changes.retain_mut(|change| retain_valid_agents(&mut change.agents));
    comparison.equivalent = comparison.complete && comparison.changes.is_empty();
    comparison
}
