//! The listed URLs whose verdict an edit changes for any crawler, grouped by the responsible rule.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use robots_tester_analysis::agents::{AgentClass, find_changed_agent_classes};
use robots_tester_core::{Reading, Robots};
use robots_tester_url_lists::Entry;

use crate::totals::WeightedCount;

pub struct ListVerdictChanges {
    /// Classes of agents whose rules differ between the files, or `None` if the files name so many
    /// agents that the work budget ran out.
    agent_classes: Option<Vec<AgentClass<2>>>,
    /// Number of rows added, including invalid targets.
    pub row_count: usize,
    /// Total of the rows whose verdict changes for at least one crawler.
    pub changed_total: WeightedCount,
    changes_by_rule: IndexMap<ChangeCause, RuleVerdictChanges>,
}

/// Direction of a verdict change, and the line of the rule responsible for it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ChangeCause {
    pub is_now_allowed: bool,
    /// Line of the deciding rule in the new file, or in the old file if no rule matches any more.
    pub line_number: u32,
    pub is_in_old_file: bool,
}

pub struct RuleVerdictChanges {
    pub cause: ChangeCause,
    /// The rule's field and pattern, such as `Disallow: /a`.
    pub rule_text: String,
    pub total: WeightedCount,
    /// The first changed URL, and the name of a crawler for which it changes.
    pub example: (String, String),
    class_indexes: BTreeSet<usize>,
    last_row_index: Option<usize>,
}

impl ListVerdictChanges {
    pub fn new(old: &Robots, new: &Robots, reading: Reading) -> Self {
        let agent_classes = find_changed_agent_classes(old, new, reading);
        Self {
            agent_classes,
            row_count: 0,
            changed_total: WeightedCount::default(),
            changes_by_rule: IndexMap::new(),
        }
    }

    pub fn is_complete(&self) -> bool {
        self.agent_classes.is_some()
    }

    /// Evaluates a batch of `(entry, weight)` rows against both files and records the changes.
    pub fn add_rows<'a>(&mut self, rows: impl Iterator<Item = (Entry<'a>, f64)>) {
        for (Entry { text, target }, weight) in rows {
            let row_index = self.row_count;
            self.row_count += 1;
            let Ok(target) = target else { continue };
            let mut has_changed = false;
            for (class_index, class) in self.agent_classes.iter().flatten().enumerate() {
                let [before, after] = class.agents.each_ref().map(|agent| agent.verdict(&target));
                if before.allowed == after.allowed {
                    continue;
                }
                has_changed = true;
                let Some(rule) = after.rule.as_ref().or(before.rule.as_ref()) else { continue };
                let cause = ChangeCause {
                    is_now_allowed: after.allowed,
                    line_number: rule.line,
                    is_in_old_file: after.rule.is_none(),
                };
                let rule_changes =
                    self.changes_by_rule.entry(cause).or_insert_with(|| RuleVerdictChanges {
                        cause,
                        rule_text: rule.to_string(),
                        total: WeightedCount::default(),
                        example: (text.into(), class.names[0].clone()),
                        class_indexes: BTreeSet::new(),
                        last_row_index: None,
                    });
                rule_changes.class_indexes.insert(class_index);
                // Count the URL once per rule, even if it changes for several crawlers.
                if rule_changes.last_row_index.replace(row_index) != Some(row_index) {
                    rule_changes.total.add_target(weight);
                }
            }
            if has_changed {
                self.changed_total.add_target(weight);
            }
        }
    }

    /// Returns the changes of each rule: newly refused URLs first, then by descending weight.
    pub fn get_sorted_changes(&self) -> Vec<&RuleVerdictChanges> {
        let mut changes: Vec<&RuleVerdictChanges> = self.changes_by_rule.values().collect();
        changes.sort_by(|a, b| {
            a.cause.is_now_allowed.cmp(&b.cause.is_now_allowed).then(b.total.cmp_by_weight(a.total))
        });
        changes
    }

    /// Returns the names of the crawlers for which `rule_changes` includes at least one URL.
    pub fn get_agent_names(&self, rule_changes: &RuleVerdictChanges) -> Vec<String> {
        rule_changes
            .class_indexes
            .iter()
            .flat_map(|&class_index| self.get_agent_class(class_index).names.iter().cloned())
            .collect()
    }

    /// Returns one crawler name for each affected agent class that is absent from `column_names`.
    /// Adding these columns to the grid makes every change visible.
    pub fn find_missing_agents(&self, column_names: &[String]) -> Vec<String> {
        let class_indexes: BTreeSet<usize> = self
            .changes_by_rule
            .values()
            .flat_map(|rule_changes| &rule_changes.class_indexes)
            .copied()
            .collect();
        let has_column = |name: &String| {
            column_names.iter().any(|column_name| column_name.eq_ignore_ascii_case(name))
        };
        let class_names =
            class_indexes.into_iter().map(|class_index| &self.get_agent_class(class_index).names);
        class_names
            .filter(|names| !names.iter().any(has_column))
            .map(|names| names[0].clone())
            .collect()
    }

    fn get_agent_class(&self, class_index: usize) -> &AgentClass<2> {
        &self.agent_classes.as_deref().unwrap_or_default()[class_index]
    }
}
