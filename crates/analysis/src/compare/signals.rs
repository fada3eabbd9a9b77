//! Exact comparison of the usage signals of two files, over all paths.
//!
//! The proof follows [`crate::symbolic::counterexample`]. On a path where a signal differs, each
//! file has at most one winning line for each of the agent's tokens. Those lines also win on the
//! intersection of their patterns, and if both files contained all of them, the signal would not
//! differ. So it is sufficient to test the symbolic paths of each changed line, alone and
//! intersected with the other lines.
//!
//! ```text
//! old                                   new
//! Content-Signal: /news/ ai-train=no    Content-Signal: /news/ ai-train=no
//!                                       Content-Signal: /*.html$ ai-train=yes
//! ```
//!
//! The changed line alone gives `/….html`, where `yes` is added. Its intersection with the other
//! line is `/news/….html`, where `no` becomes `yes`.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;
use robots_tester_core::inspect::InspectAgent;
use robots_tester_core::proof::{self, SignalLine};
use robots_tester_core::{Agent, Reading, Target};

use crate::budget::{Budget, BudgetResult};
use crate::signals::{self, SignalName, UsageSignal};
use crate::symbolic::intersection::IntersectionIter;
use crate::symbolic::symbolic_path;

#[derive(PartialEq)]
pub(super) struct SignalChange {
    pub(super) name: SignalName,
    /// Whether the old and the new file allow the use. `None` if a file does not state the signal.
    pub(super) values: [Option<bool>; 2],
    pub(super) example: Option<String>,
}

/// Cache of signal changes, keyed by reading and signal lines, which most agents have in common.
#[derive(Default)]
pub(super) struct SignalChangeCache(HashMap<(Reading, [Vec<SignalLine>; 2]), Vec<SignalChange>>);

impl SignalChangeCache {
    /// Returns the signal changes between `agents`, which is one agent in the old and the new file.
    pub(super) fn get_changes(
        &mut self,
        agents: [&Agent; 2],
        budget: &Budget,
    ) -> BudgetResult<&[SignalChange]> {
        let lines = agents.map(proof::collect_signal_lines);
        budget.charge(lines.iter().flatten().map(|line| 100 + line.pattern.len()).sum())?;
        if lines[0] == lines[1] {
            return Ok(&[]);
        }
        let key = (agents[0].reading(), lines);
        if !self.0.contains_key(&key) {
            let changes = find_signal_changes(agents, &key.1, budget)?;
            self.0.insert(key.clone(), changes);
        }
        Ok(&self.0[&key])
    }
}

fn find_signal_changes(
    agents: [&Agent; 2],
    lines: &[Vec<SignalLine>; 2],
    budget: &Budget,
) -> BudgetResult<Vec<SignalChange>> {
    let [old_lines, new_lines] = lines.each_ref().map(HashSet::<&SignalLine>::from_iter);
    let iter_all_lines = || lines.iter().flatten();
    let changed_lines =
        iter_all_lines().filter(|line| !old_lines.contains(line) || !new_lines.contains(line));
    let changed_patterns: IndexSet<(&str, &str)> =
        changed_lines.map(|line| (line.field, &*line.pattern)).collect();

    let mut search =
        SignalSearch { agents, budget, visited_paths: HashSet::new(), changes: Vec::new() };
    // Each token has one winning line in each file, and one of those is the changed line.
    let other_winner_count = agents[0].selections().len() * 2 - 1;
    for (field, pattern) in changed_patterns {
        budget.charge(old_lines.len() * 20 + new_lines.len() * 20)?;
        let competing_patterns =
            iter_all_lines().filter(|line| line.field == field).map(|line| &*line.pattern);
        let competing_patterns: Vec<&str> =
            competing_patterns.collect::<IndexSet<_>>().into_iter().collect();
        search.search_intersections(
            pattern,
            symbolic_path::UNCONSTRAINED_PATH,
            &competing_patterns,
            other_winner_count,
        )?;
    }
    Ok(search.changes)
}

struct SignalSearch<'a> {
    agents: [&'a Agent; 2],
    budget: &'a Budget,
    visited_paths: HashSet<String>,
    changes: Vec<SignalChange>,
}

impl SignalSearch<'_> {
    /// Checks the intersection of `pattern` and `symbolic_path`, then recursively intersects the
    /// result with up to `max_depth` of `competing_patterns`.
    fn search_intersections(
        &mut self,
        pattern: &str,
        symbolic_path: &str,
        competing_patterns: &[&str],
        max_depth: usize,
    ) -> BudgetResult {
        for intersection in
            IntersectionIter::new(pattern, symbolic_path, self.agents[0].reading(), self.budget)?
        {
            let intersection = intersection?;
            // `pattern` matches all of `symbolic_path`, so the intersection is not a new case.
            if intersection == symbolic_path {
                continue;
            }
            self.check_symbolic_path(&intersection)?;
            for (index, competing_pattern) in
                competing_patterns.iter().enumerate().filter(|_| max_depth > 0)
            {
                self.search_intersections(
                    competing_pattern,
                    &intersection,
                    &competing_patterns[index + 1..],
                    max_depth - 1,
                )?;
            }
        }
        Ok(())
    }

    /// Adds each new change at `symbolic_path` to `changes`, with an example path if one is found.
    fn check_symbolic_path(&mut self, symbolic_path: &str) -> BudgetResult {
        if !self.visited_paths.insert(symbolic_path.to_owned()) {
            return Ok(());
        }
        for mut change in self.compute_changes_at(&proof::build_unchecked_target(symbolic_path))? {
            if self.changes.iter().any(|existing_change| {
                existing_change.name == change.name && existing_change.values == change.values
            }) {
                continue;
            }
            for path in symbolic_path::generate_example_paths(symbolic_path) {
                if let Ok(target) = Target::parse(&path)
                    && self.compute_changes_at(&target)?.contains(&change)
                {
                    change.example = Some(path);
                    break;
                }
            }
            self.changes.push(change);
        }
        Ok(())
    }

    /// Returns the signals that differ at `target`, each with `example` set to `None`.
    fn compute_changes_at(&self, target: &Target<'_>) -> BudgetResult<Vec<SignalChange>> {
        let old_signals = signals::collect_stated_signals(self.agents[0], target, self.budget)?;
        let new_signals = signals::collect_stated_signals(self.agents[1], target, self.budget)?;
        let names: IndexSet<SignalName> =
            old_signals.iter().chain(&new_signals).map(|signal| signal.name).collect();
        let changes = names.into_iter().map(|name| {
            let find_value = |stated_signals: &Vec<UsageSignal>| {
                stated_signals
                    .iter()
                    .find(|signal| signal.name == name)
                    .map(|signal| signal.preference.allowed)
            };
            SignalChange {
                name,
                values: [&old_signals, &new_signals].map(find_value),
                example: None,
            }
        });
        Ok(changes.filter(|change| change.values[0] != change.values[1]).collect())
    }
}
