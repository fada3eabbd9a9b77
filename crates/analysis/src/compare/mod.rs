//! Exact comparison of two files, for every agent and every path.
//!
//! Agents that follow the same groups in both files form one class. For each class, `verdicts.rs`
//! finds the rules that only one file has, and `symbolic/counterexample.rs` (which has the proof
//! and an example) finds the paths whose verdict those rules change. `records.rs` compares sitemaps
//! and crawl delays. `signals.rs` compares the usage signals, which have their own path patterns.

mod records;
mod signals;
mod verdicts;

use robots_tester_core::{Reading, Robots};
use robots_tester_text::{format_count, format_thousands};
use serde::Serialize;

use self::records::RecordChangeCollector;
pub use self::records::{RecordChange, RecordField};
use self::verdicts::VerdictChangeCollector;
pub use self::verdicts::{OwnedVerdict, VerdictChange};
use crate::agents::{collect_agent_names, partition_agents};
use crate::budget::{Budget, BudgetResult, OutOfBudgetError};
pub use crate::signals::SignalName;

/// The differences between two files.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Comparison {
    /// Whether it is proven that no verdict changes.
    pub equivalent: bool,
    /// False if the work budget was exhausted, or a change has no example path that is short enough
    /// to be a target.
    pub complete: bool,
    /// Verdict changes, sorted: newly refused for search engines, newly refused for other agents,
    /// then newly permitted.
    pub changes: Vec<VerdictChange>,
    /// Changes to crawl delays, signals and sitemaps, which affect no verdict.
    pub other_changes: Vec<RecordChange>,
}

/// Compares two files for `agent_names`, or for every possible agent if `agent_names` is empty.
pub fn compare_robots(
    old_robots: &Robots,
    new_robots: &Robots,
    agent_names: &[String],
    reading: Reading,
) -> Comparison {
    compare_with_budget(old_robots, new_robots, agent_names, reading, &Budget::new())
}

/// Groups the agents that [`compare_robots`] covers by default into sets whose members always get
/// the same verdict. Returns `None` if the work budget is exhausted.
pub fn group_equivalent_agents(
    old_robots: &Robots,
    new_robots: &Robots,
    reading: Reading,
) -> Option<Vec<Vec<String>>> {
    let budget = Budget::new();
    let names = collect_agent_names(&[old_robots, new_robots], &budget).ok()?;
    let classes = partition_agents([old_robots, new_robots], &names, reading, &budget).ok()?;
    Some(classes.into_iter().map(|class| class.names).collect())
}

/// Runs [`compare_robots`] with the work charged to `budget`.
pub(crate) fn compare_with_budget(
    old_robots: &Robots,
    new_robots: &Robots,
    agent_names: &[String],
    reading: Reading,
    budget: &Budget,
) -> Comparison {
    let mut verdict_changes = VerdictChangeCollector::default();
    let mut record_changes = RecordChangeCollector::default();
    let is_finished = old_robots.bytes() == new_robots.bytes()
        || find_changes(
            [old_robots, new_robots],
            agent_names,
            reading,
            budget,
            &mut verdict_changes,
            &mut record_changes,
        )
        .is_ok();

    let is_complete = is_finished && !verdict_changes.has_missing_example;
    let changes = verdict_changes.into_sorted();
    Comparison {
        equivalent: is_complete && changes.is_empty(),
        complete: is_complete,
        changes,
        other_changes: record_changes.into_changes(),
    }
}

/// Adds the differences between `files` to `verdict_changes` and `record_changes`. If `budget` is
/// exhausted, both retain the differences found so far.
fn find_changes(
    files: [&Robots; 2],
    agent_names: &[String],
    reading: Reading,
    budget: &Budget,
    verdict_changes: &mut VerdictChangeCollector,
    record_changes: &mut RecordChangeCollector,
) -> BudgetResult {
    budget.charge((files[0].bytes().len() + files[1].bytes().len()) * 2)?;
    let names = if agent_names.is_empty() {
        collect_agent_names(&files, budget)?
    } else {
        agent_names.to_vec()
    };
    let records_result =
        budget.run_with_half(|| record_changes.collect_changes(files, &names, reading, budget));

    let Ok(all_classes) = budget.run_with_half(|| partition_agents(files, &names, reading, budget))
    else {
        if agent_names.is_empty() {
            // The files name too many agents for the budget. Compare the known crawlers and `*`.
            let known_names = collect_agent_names(&[], budget)?;
            verdict_changes.collect_changes(
                &partition_agents(files, &known_names, reading, budget)?,
                budget,
            )?;
        }
        return Err(OutOfBudgetError);
    };
    verdict_changes.collect_changes(&all_classes, budget)?;
    records_result
}

impl Comparison {
    /// Formats the change counts as one sentence, preceded by a warning if `complete` is false.
    pub fn format_summary(&self) -> String {
        let refused_count = self.changes.iter().filter(|change| !change.after.allowed).count();
        let summary = match self.changes.len() {
            0 if self.complete => return "Equivalent: no verdict changes on any path.".into(),
            0 => "No change can be shown".into(),
            change_count => format!(
                "{}: {} newly refused, {} newly permitted",
                format_count(change_count, "change"),
                format_thousands(refused_count),
                format_thousands(change_count - refused_count)
            ),
        };
        if self.complete {
            summary + "."
        } else {
            format!(
                "Incomplete: not every path could be checked within the work budget and the 32 KiB limit on a target. {summary}."
            )
        }
    }
}
