//! Rule coverage: how many targets of a list each rule decided, and which rules decided none.

use std::rc::Rc;

use robots_tester_analysis::agents::MAX_LISTED_AGENT_NAMES;
use robots_tester_core::inspect::{InspectRobots, LineKind, ParsedLine};
use robots_tester_core::{Reading, Robots};
use robots_tester_text::{format_thousands, join_with_and, truncate_with_ellipsis};

use crate::totals::{VerdictTotals, WeightedCount};

#[derive(Default)]
pub struct RuleUsage {
    /// Rules that decided at least one target, by descending weight and then target count.
    pub used_rules: Vec<RuleUsageEntry>,
    /// Rules that decided no target, in file order.
    pub unused_rules: Vec<RuleUsageEntry>,
    /// Length of `used_rules` before truncation.
    pub used_count: usize,
    /// Length of `unused_rules` before truncation.
    pub unused_count: usize,
}

pub struct RuleUsageEntry {
    pub line: ParsedLine,
    /// The `User-agent` values of the rule's group, formatted as an English list.
    pub group_label: Rc<str>,
    pub total: WeightedCount,
}

impl RuleUsage {
    /// Collects rule usage from `totals`, truncating each list to `max_rules` entries.
    pub fn new(
        totals: &VerdictTotals,
        robots: &Robots,
        reading: Reading,
        max_rules: usize,
    ) -> Self {
        let mut usage = Self::default();
        let mut agent_names = Vec::new();
        let mut group_label = None;
        for line in robots.lines(reading) {
            if let LineKind::UserAgent { is_group_start: opens_group, .. } = line.kind {
                if opens_group {
                    agent_names.clear();
                }
                agent_names
                    .push(truncate_with_ellipsis(&robots.get_text(&line.value)).into_owned());
                group_label = None;
            }
            let Some(total) = totals.get_line_total(&line) else { continue };
            let group_label =
                group_label.get_or_insert_with(|| format_group_label(&agent_names)).clone();
            let rules = if total.target_count > 0 {
                &mut usage.used_rules
            } else {
                &mut usage.unused_rules
            };
            rules.push(RuleUsageEntry { line, group_label, total });
        }
        usage.used_count = usage.used_rules.len();
        usage.unused_count = usage.unused_rules.len();
        usage.used_rules.sort_by(|a, b| b.total.cmp_by_weight(a.total));
        usage.used_rules.truncate(max_rules);
        usage.unused_rules.truncate(max_rules);
        usage
    }
}

/// Formats `agent_names` as an English list, with the file's spelling and including `*`. A long
/// list ends in `N more`.
fn format_group_label(agent_names: &[String]) -> Rc<str> {
    let (listed_names, omitted_names) =
        agent_names.split_at(agent_names.len().min(MAX_LISTED_AGENT_NAMES));
    let mut items = listed_names.to_vec();
    if !omitted_names.is_empty() {
        items.push(format!("{} more", format_thousands(omitted_names.len())));
    }
    join_with_and(&items).into()
}
