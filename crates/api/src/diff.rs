//! The `diff` operation: compares two files and optionally lists the targets whose verdict changes.

use std::collections::HashSet;

use indexmap::IndexSet;
use robots_tester_analysis::agents::format_agent_names;
use robots_tester_analysis::compare::{
    Comparison, OwnedVerdict, compare_robots, group_equivalent_agents,
};
use robots_tester_batch::grid::AGENT_LIMIT;
use robots_tester_batch::verdict_changes;
use robots_tester_core::inspect::NonRobotsContent;
use robots_tester_core::limits::OverLimit;
use robots_tester_core::{Agent, Reading, Robots};
use robots_tester_text::{format_count, format_thousands};
use robots_tester_url_lists::Entry;
use serde::Serialize;

use crate::ApiError;
use crate::agent::validate_agent;
use crate::status::ExitStatus;

/// Limit on the entries in `flips`. Once this or [`MAX_LISTED_PATTERN_BYTES`] is reached, further
/// changed targets are counted but not listed.
const MAX_LISTED_CHANGES: usize = 100_000;
const MAX_LISTED_PATTERN_BYTES: usize = 32 << 20;

#[derive(Clone, Copy, Default)]
pub struct DiffRequest<'a> {
    /// The agents to compare the files for. If empty, all possible agents are covered.
    pub agents: &'a [String],
    pub reading: Reading,
}

impl DiffRequest<'_> {
    /// Compares `old` and `new`, and lists the `targets` whose verdict changes.
    ///
    /// # Errors
    ///
    /// Returns an error if `agents` exceeds [`AGENT_LIMIT`] or one is not a single crawler, or if
    /// `targets` is given and the files name too many agents to enumerate.
    pub fn run<'a>(
        self,
        old: &Robots,
        new: &Robots,
        targets: Option<impl Iterator<Item = Entry<'a>>>,
    ) -> Result<DiffResult<'a>, ApiError> {
        let Self { agents, reading } = self;
        AGENT_LIMIT.check(agents.len())?;
        agents.iter().try_for_each(|agent| validate_agent(agent, &[old, new]))?;
        let comparison = compare_robots(old, new, agents, reading);
        let detect_non_robots = |(file_label, robots): (&str, &Robots)| {
            NonRobotsContent::detect(robots.bytes())
                .map(|kind| format!("The {file_label} file: {}", kind.describe()))
        };
        let warnings =
            [("old", old), ("new", new)].into_iter().filter_map(detect_non_robots).collect();
        let Some(targets) = targets else {
            return Ok(DiffResult { comparison, targets: None, warnings });
        };

        // All agents in a set have the same verdicts, so only the first needs evaluating.
        let mut agent_name_sets = if agents.is_empty() {
            group_equivalent_agents(old, new, reading)
                .ok_or(OverLimit { limit: &AGENT_LIMIT, size: None })?
        } else {
            agents.iter().map(|agent| vec![agent.clone()]).collect()
        };
        if comparison.complete {
            let changed_agents: HashSet<&String> =
                comparison.changes.iter().flat_map(|change| &change.agents).collect();
            agent_name_sets.retain(|names| changed_agents.contains(&names[0]));
        }
        Ok(DiffResult {
            targets: Some(TargetChanges::new(old, new, &agent_name_sets, reading, targets)),
            comparison,
            warnings,
        })
    }
}

/// The differences between two robots.txt files.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "DiffAnswer"))]
pub struct DiffResult<'a> {
    #[serde(flatten)]
    pub comparison: Comparison,
    /// The verdict changes for the supplied targets, or `null` if no list was supplied.
    pub targets: Option<TargetChanges<'a>>,
    /// A message for each input that is not a robots.txt file, such as an HTML page.
    pub warnings: Vec<String>,
}

#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Flips"))]
pub struct TargetChanges<'a> {
    pub total: usize,
    /// Number of targets whose verdict changes for at least one agent.
    pub flipped: usize,
    pub unreadable: Vec<&'a str>,
    /// Number of changed targets included in `flips`, which is truncated after 100,000 entries.
    pub listed: usize,
    /// One entry per changed target and distinct pair of old and new deciding rules.
    pub flips: Vec<TargetChange<'a>>,
    /// The deduplicated agent lists that the entries of `flips` refer to by index.
    #[serde(rename = "agentLists")]
    pub agent_lists: Vec<Vec<String>>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Flip"))]
pub struct TargetChange<'a> {
    pub target: &'a str,
    /// Index into `agentLists`.
    #[serde(rename = "agentList")]
    pub agent_list: usize,
    pub before: OwnedVerdict,
    pub after: OwnedVerdict,
}

/// A table row for a verdict change on an example path or a supplied target.
pub struct ChangeRow<'a> {
    pub path: &'a str,
    /// The affected agents, formatted as an English list.
    pub agents_text: String,
    pub before: &'a OwnedVerdict,
    pub after: &'a OwnedVerdict,
}

impl DiffResult<'_> {
    pub fn iter_change_rows(&self) -> impl ExactSizeIterator<Item = ChangeRow<'_>> {
        self.comparison.changes.iter().map(|change| ChangeRow {
            path: &change.example,
            agents_text: format_agent_names(&change.agents),
            before: &change.before,
            after: &change.after,
        })
    }

    pub fn get_exit_status(&self) -> ExitStatus {
        let changes = self.targets.as_ref();
        if changes.is_some_and(|changes| !changes.unreadable.is_empty()) {
            ExitStatus::Inconclusive
        } else if self.comparison.equivalent {
            ExitStatus::Pass
        } else if !self.comparison.changes.is_empty()
            || changes.is_some_and(|changes| changes.flipped > 0)
        {
            ExitStatus::Fail
        } else {
            ExitStatus::Inconclusive
        }
    }
}

impl<'a> TargetChanges<'a> {
    fn new(
        old: &Robots,
        new: &Robots,
        agent_name_sets: &[Vec<String>],
        reading: Reading,
        targets: impl Iterator<Item = Entry<'a>>,
    ) -> Self {
        let build_agents = |robots: &Robots| -> Vec<Agent> {
            agent_name_sets.iter().map(|names| robots.agent(&names[0], reading)).collect()
        };
        let old_agents = build_agents(old);
        let new_agents = build_agents(new);

        let mut changes = Self::default();
        let mut pattern_bytes = 0;
        // Deduplicated agent lists, each stored as indexes into `agent_name_sets`.
        let mut index_lists: IndexSet<Vec<usize>> = IndexSet::new();
        for Entry { text: target_text, target } in targets {
            changes.total += 1;
            let Ok(target) = target else {
                changes.unreadable.push(target_text);
                continue;
            };
            let mut agent_pairs = old_agents.iter().zip(&new_agents);
            if changes.flips.len() >= MAX_LISTED_CHANGES
                || pattern_bytes >= MAX_LISTED_PATTERN_BYTES
            {
                changes.flipped += usize::from(
                    agent_pairs.any(|(old, new)| old.allows(&target) != new.allows(&target)),
                );
                continue;
            }
            let verdict_changes = verdict_changes::find_verdict_changes(
                agent_pairs.map(|(old, new)| (old.verdict(&target), new.verdict(&target))),
            );
            if !verdict_changes.is_empty() {
                changes.flipped += 1;
                changes.listed += 1;
            }
            for change in verdict_changes {
                pattern_bytes += change
                    .before
                    .rule
                    .iter()
                    .chain(&change.after.rule)
                    .map(|rule| rule.pattern.len())
                    .sum::<usize>();
                let (list_index, _) = index_lists.insert_full(change.agent_indexes);
                changes.flips.push(TargetChange {
                    target: target_text,
                    agent_list: list_index,
                    before: change.before.into(),
                    after: change.after.into(),
                });
            }
        }
        for set_indexes in index_lists {
            changes.agent_lists.push(
                set_indexes
                    .into_iter()
                    .flat_map(|set_index| agent_name_sets[set_index].clone())
                    .collect(),
            );
        }
        changes
    }

    pub fn format_summary(&self) -> String {
        let summary = format!(
            "Verdicts flip for {} of {}.",
            format_thousands(self.flipped),
            format_count(self.total, "target")
        );
        if self.listed < self.flipped {
            format!("{summary} The first {} are listed.", format_thousands(self.listed))
        } else {
            summary
        }
    }

    pub fn iter_rows(&self) -> impl ExactSizeIterator<Item = ChangeRow<'_>> {
        let agent_list_texts: Vec<String> =
            self.agent_lists.iter().map(|names| format_agent_names(names)).collect();
        self.flips.iter().map(move |change| ChangeRow {
            path: change.target,
            agents_text: agent_list_texts[change.agent_list].clone(),
            before: &change.before,
            after: &change.after,
        })
    }
}
