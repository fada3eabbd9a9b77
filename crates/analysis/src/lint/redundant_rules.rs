//! Detection of rules that can be removed, individually and together, without changing a verdict.
//!
//! The two conditions differ: either of the equivalent rules `/admin/` and `/admin/*` can be
//! removed, but not both. Rules are therefore removed one at a time from the end of the file, and
//! each individually redundant rule is checked again without the rules already removed.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap, HashSet};

use percent_encoding::percent_decode;
use robots_tester_core::crawlers::TRAINING_TOKEN;
use robots_tester_core::inspect::{InspectAgent, ParsedLine};
use robots_tester_core::{Reading, Rule, proof};

use super::context::LintContext;
use super::patterns::{get_file_extension, matches_every_path};
use crate::budget::BudgetResult;
use crate::symbolic::budgeted_agent::BudgetedAgent;
use crate::symbolic::counterexample::{BREAK, ChangedRule};

/// The reason that a rule is redundant.
pub(super) struct Redundancy {
    /// Whether every crawler that follows the rule has an identical rule on an earlier line.
    pub(super) is_duplicate: bool,
    /// Line number of the earlier duplicate, or else of the rule that wins after the removal.
    pub(super) superseding_line: Option<u32>,
}

/// A rule, paired with one agent that follows it.
struct RuleUsage<'a> {
    agent: BudgetedAgent<'a>,
    rule: Rule<'a>,
    /// Number of an earlier line that gives `agent` a textually identical rule.
    duplicated_line: Option<u32>,
}

/// Returns the redundant rules, keyed by line number. `protected_lines` may contain mistakes, so
/// neither they nor the rules that they cover are reported.
pub(super) fn find_redundant_rules(
    context: &LintContext<'_>,
    protected_lines: &HashSet<u32>,
) -> BudgetResult<HashMap<u32, Redundancy>> {
    let mut usages_by_line = collect_usages_by_line(context)?;
    usages_by_line.retain(|line_number, _| !protected_lines.contains(line_number));
    // Exclude the rules for `TRAINING_TOKEN`: an `Allow` there states a preference that would be
    // unstated without the rule.
    let training_agent = context.resolve_agent(TRAINING_TOKEN, Reading::Auto)?;
    for agent in [&training_agent, training_agent.get_other_reading_agent()] {
        for rule in proof::find_candidate_rules(agent.main_selection(), "") {
            usages_by_line.remove(&rule.line);
        }
    }

    let mut remover = RuleRemover::new(context);
    for (&line_number, usages) in usages_by_line.iter().rev() {
        if usages.iter().all(|usage| usage.duplicated_line.is_some()) {
            remover.remove_rule(
                line_number,
                Redundancy { is_duplicate: true, superseding_line: usages[0].duplicated_line },
            );
        }
    }
    let duplicate_lines: HashSet<u32> = remover.removed_rules.keys().copied().collect();
    let encoding_variant_lines = find_encoding_variant_lines(context);
    for (&line_number, usages) in usages_by_line.iter().rev().filter(|(line_number, _)| {
        !duplicate_lines.contains(line_number) && !encoding_variant_lines.contains(line_number)
    }) {
        let is_redundant_alone = !is_rule_required(line_number, usages, &|other_line| {
            !duplicate_lines.contains(&other_line)
        })?;
        let is_retained = |other_line: u32| !remover.removed_rules.contains_key(&other_line);
        if is_redundant_alone && !is_rule_required(line_number, usages, &is_retained)? {
            let winning_rule = find_winner_without_rule(&usages[0], &is_retained)?;
            let is_winner_temporary = winning_rule.is_some_and(|(winning_line, _)| {
                protected_lines.contains(&winning_line)
                    || is_site_wide_disallow(context, winning_line)
            });
            if !is_winner_temporary && !is_documenting_allow(&usages[0].rule, winning_rule) {
                remover.remove_rule(
                    line_number,
                    Redundancy {
                        is_duplicate: false,
                        superseding_line: winning_rule.map(|(line_number, _)| line_number),
                    },
                );
            }
        }
    }
    Ok(remover.removed_rules)
}

/// Maps the number of each line that is a rule in both readings to one [`RuleUsage`] for each agent
/// class that follows it.
fn collect_usages_by_line<'a>(
    context: &'a LintContext<'_>,
) -> BudgetResult<BTreeMap<u32, Vec<RuleUsage<'a>>>> {
    let mut usages_by_line: BTreeMap<u32, Vec<RuleUsage<'a>>> = BTreeMap::new();
    // Most classes have the same verdicts in both readings, so they are processed only once.
    let mut seen_groups = HashSet::new();
    for reading in [Reading::Rfc9309, Reading::Google] {
        for (_, agent) in context.iter_agent_classes(reading)? {
            let groups: Vec<_> = agent.agent.main_selection().iter_group_line_ranges().collect();
            if !seen_groups.insert(groups)
                && proof::has_same_verdicts(agent.agent, agent.agent.get_other_reading_agent())
            {
                continue;
            }
            let mut first_line_by_rule = HashMap::new();
            for rule in agent.collect_sorted_rules()? {
                context.budget.charge(150 + rule.pattern.len() / 2)?;
                let Some(line) =
                    context.get_rfc_outline().find_record(rule.line).filter(|line| line.is_rule())
                else {
                    continue;
                };
                let first_line = *first_line_by_rule
                    .entry((rule.kind, context.get_value(line)))
                    .or_insert(rule.line);
                let duplicated_line =
                    Some(first_line).filter(|&first_line| first_line != rule.line);
                usages_by_line.entry(rule.line).or_default().push(RuleUsage {
                    agent,
                    rule,
                    duplicated_line,
                });
            }
        }
    }
    Ok(usages_by_line)
}

/// Returns true if removing the rule on `line_number` changes a verdict, in a file reduced to the
/// lines that `is_retained` accepts.
fn is_rule_required(
    line_number: u32,
    usages: &[RuleUsage<'_>],
    is_retained: &dyn Fn(u32) -> bool,
) -> BudgetResult<bool> {
    let is_retained_without_rule =
        |other_line: u32| other_line != line_number && is_retained(other_line);
    for RuleUsage { agent, rule, .. } in usages {
        let changed_rule = ChangedRule {
            rule,
            agent_with_rule: agent.with_rule_filter(is_retained),
            agent_without_rule: agent.with_rule_filter(&is_retained_without_rule),
        };
        let has_lower_precedence =
            |competing_rule: &Rule<'_>| competing_rule.precedence() < rule.precedence();
        if changed_rule.search_pattern(&mut |_| BREAK)?.is_break()
            || changed_rule
                .search_intersections(
                    agent.agent.main_selection(),
                    has_lower_precedence,
                    &mut |_| BREAK,
                )?
                .is_break()
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Returns the line number of the retained rule that decides the paths of `rule` once `rule` is
/// removed, and whether that rule is an `Allow`. Returns `None` if no retained rule matches.
fn find_winner_without_rule(
    RuleUsage { agent, rule, .. }: &RuleUsage<'_>,
    is_retained: &dyn Fn(u32) -> bool,
) -> BudgetResult<Option<(u32, bool)>> {
    let is_retained_without_rule =
        |other_line: u32| other_line != rule.line && is_retained(other_line);
    let Some(symbolic_path) = agent.expand_pattern(&rule.pattern)?.next().transpose()? else {
        return Ok(None);
    };
    let verdict =
        agent.with_rule_filter(&is_retained_without_rule).get_symbolic_verdict(&symbolic_path)?;
    Ok(verdict.line().map(|line_number| (line_number, verdict.allowed)))
}

/// Returns true if `line_number` holds a `Disallow` that matches every path. Such a rule is often
/// temporary, and the rules that it covers are needed again when it is removed.
fn is_site_wide_disallow(context: &LintContext<'_>, line_number: u32) -> bool {
    let record = context.get_rfc_outline().find_record(line_number);
    record.is_some_and(|record| {
        record.is_disallow() && matches_every_path(&context.get_value(record))
    })
}

/// Returns true if `rule` is an `Allow` that must not be reported as redundant. If `winning_rule`
/// does not override it, it documents intent and still applies when a `Disallow` is added later.
/// An overridden `Allow` for a file extension is left to `allow-outranked`.
fn is_documenting_allow(rule: &Rule<'_>, winning_rule: Option<(u32, bool)>) -> bool {
    let is_overridden = winning_rule.is_some_and(|(_, is_allow)| !is_allow);
    rule.allows() && (!is_overridden || get_file_extension(&rule.pattern).is_some())
}

/// Returns the line numbers of rules that differ only in percent-encoding, such as `/café` and
/// `/caf%C3%A9`. Both are needed, because some crawlers compare patterns without normalising them.
fn find_encoding_variant_lines(context: &LintContext<'_>) -> HashSet<u32> {
    let mut lines_by_decoded_pattern: HashMap<_, Vec<&ParsedLine>> = HashMap::new();
    let get_raw_pattern = |line: &ParsedLine| &context.robots.bytes()[line.value.clone()];
    for line in context.get_records().iter().filter(|line| line.is_rule()) {
        lines_by_decoded_pattern
            .entry(Cow::from(percent_decode(get_raw_pattern(line))))
            .or_default()
            .push(line);
    }
    let has_different_encodings = |lines: &Vec<&ParsedLine>| {
        lines
            .iter()
            .any(|line| !get_raw_pattern(line).eq_ignore_ascii_case(get_raw_pattern(lines[0])))
    };
    lines_by_decoded_pattern
        .into_values()
        .filter(has_different_encodings)
        .flatten()
        .map(|line| line.number)
        .collect()
}

/// The set of removed rules. Each group retains at least one rule, or it would merge with the next.
struct RuleRemover<'a> {
    context: &'a LintContext<'a>,
    removed_rules: HashMap<u32, Redundancy>,
    /// Number of rules left in each group, keyed by the reading and the group's first line number.
    remaining_rule_counts: HashMap<(Reading, u32), usize>,
}

impl<'a> RuleRemover<'a> {
    fn new(context: &'a LintContext<'a>) -> Self {
        let mut remaining_rule_counts = HashMap::new();
        for reading in [Reading::Rfc9309, Reading::Google] {
            for group in context.groups.get_outline(reading).iter_groups() {
                remaining_rule_counts
                    .insert((reading, *group.get_line_range().start()), group.iter_rules().count());
            }
        }
        Self { context, removed_rules: HashMap::new(), remaining_rule_counts }
    }

    /// Records the rule on `line_number` as removed, unless it is the only rule left in its group
    /// in either reading.
    fn remove_rule(&mut self, line_number: u32, redundancy: Redundancy) {
        let group_keys = [Reading::Rfc9309, Reading::Google].map(|reading| {
            let group = self.context.groups.get_outline(reading).find_group(line_number)?;
            Some((reading, *group.get_line_range().start()))
        });
        if group_keys.iter().flatten().all(|group_key| self.remaining_rule_counts[group_key] > 1) {
            for group_key in group_keys.iter().flatten() {
                self.remaining_rule_counts
                    .entry(*group_key)
                    .and_modify(|rule_count| *rule_count -= 1);
            }
            self.removed_rules.insert(line_number, redundancy);
        }
    }
}
