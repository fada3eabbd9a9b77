//! Detection of the agents whose verdict for a target differs before and after an edit.

mod by_rule;
mod examples;

use robots_tester_core::Verdict;

pub use self::by_rule::{ChangeCause, ListVerdictChanges, RuleVerdictChanges};
pub use self::examples::{ChangeList, ExampleChange};
use crate::grid::GridCell;

/// A verdict change on one target, shared by all agents with the same old and new deciding rules.
pub struct GroupedVerdictChange<'a> {
    /// Indexes into the caller's list of agents.
    pub agent_indexes: Vec<usize>,
    pub before: Verdict<'a>,
    pub after: Verdict<'a>,
}

/// Returns the verdict changes for one target. `verdict_pairs` yields `(before, after)` for each
/// agent, and agents with equal pairs are grouped.
pub fn find_verdict_changes<'a>(
    verdict_pairs: impl Iterator<Item = (Verdict<'a>, Verdict<'a>)>,
) -> Vec<GroupedVerdictChange<'a>> {
    let mut changes: Vec<GroupedVerdictChange<'a>> = Vec::new();
    for (agent_index, (before, after)) in verdict_pairs.enumerate() {
        if !is_verdict_change(&before, &after) {
            continue;
        }
        match changes.iter_mut().find(|change| change.before == before && change.after == after) {
            Some(change) => change.agent_indexes.push(agent_index),
            None => changes.push(GroupedVerdictChange {
                agent_indexes: vec![agent_index],
                before,
                after,
            }),
        }
    }
    changes
}

/// Returns true if any column is permitted in one of `old_cells` and `new_cells` but not the other.
pub fn has_verdict_change(old_cells: &[GridCell<'_>], new_cells: &[GridCell<'_>]) -> bool {
    old_cells
        .iter()
        .zip(new_cells)
        .any(|(before, after)| is_verdict_change(&before.verdict, &after.verdict))
}

fn is_verdict_change(before: &Verdict<'_>, after: &Verdict<'_>) -> bool {
    before.allowed != after.allowed
}
