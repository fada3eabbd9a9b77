//! A comparison of two files, prepared for display and truncated to a maximum number of changes.

use robots_tester_analysis::compare::{
    Comparison, OwnedVerdict, RecordChange, VerdictChange, compare_robots,
};
use robots_tester_core::{Reading, Robots};
use robots_tester_text::RichText;
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub struct ChangeList {
    pub summary: String,
    pub is_equivalent: bool,
    pub verdict_changes: Vec<ExampleChange>,
    /// Descriptions of the changes to crawl delays, signals and sitemaps.
    pub record_changes: Vec<RichText>,
    pub omitted_count: usize,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ExampleChange {
    pub example_path: String,
    /// The agents whose verdict for `example_path` changes from `before` to `after`.
    pub agents: Vec<String>,
    pub before: OwnedVerdict,
    pub after: OwnedVerdict,
}

impl ChangeList {
    /// Compares `old` and `new` for all possible agents. Lists up to `max_changes` verdict changes
    /// and up to `max_changes` record changes.
    pub fn new(old: &Robots, new: &Robots, reading: Reading, max_changes: usize) -> Self {
        Self::from_comparison(compare_robots(old, new, &[], reading), max_changes)
    }

    pub fn from_comparison(comparison: Comparison, max_changes: usize) -> Self {
        let record_changes = &comparison.other_changes;
        Self {
            summary: comparison.format_summary(),
            is_equivalent: comparison.equivalent,
            omitted_count: comparison.changes.len().saturating_sub(max_changes)
                + record_changes.len().saturating_sub(max_changes),
            record_changes: record_changes
                .iter()
                .take(max_changes)
                .map(RecordChange::describe)
                .collect(),
            verdict_changes: comparison
                .changes
                .into_iter()
                .take(max_changes)
                .map(ExampleChange::new)
                .collect(),
        }
    }
}

impl ExampleChange {
    fn new(VerdictChange { agents, example: example_path, before, after }: VerdictChange) -> Self {
        Self { example_path, agents, before, after }
    }
}
