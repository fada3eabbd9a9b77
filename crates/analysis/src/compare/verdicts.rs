//! Finds the changed rules for each agent class, and lists the verdict changes that they cause.
//! [`crate::symbolic::counterexample`] proves that testing those rules is sufficient.

use std::collections::HashSet;

use indexmap::IndexMap;
use robots_tester_core::inspect::{GroupSelection, InspectAgent};
use robots_tester_core::{Rule, RuleKind, Verdict, proof};
use robots_tester_text::RichText;
use serde::{Deserialize, Serialize};

use crate::agents::{AgentClass, is_search_engine};
use crate::budget::{Budget, BudgetResult};
use crate::symbolic::budgeted_agent::{BudgetedAgent, find_concrete_path};
use crate::symbolic::counterexample::{CONTINUE, ChangedRule};

/// Index of the old file in every two-element array of this module. [`NEW_FILE`] is the other.
const OLD_FILE: usize = 0;
const NEW_FILE: usize = 1;

/// Upper bound on an example's length in the sort key. Shorter examples sort first because they are
/// easier to read. All examples longer than about one line of text compare equal.
const MAX_SORTED_EXAMPLE_BYTES: usize = 63;

/// A set of paths whose verdict differs between the files, with the deciding rule in each file.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Change"))]
pub struct VerdictChange {
    /// Names of the affected agents. `*` represents any crawler that neither file names.
    pub agents: Vec<String>,
    /// One path whose verdict changes.
    pub example: String,
    pub before: OwnedVerdict,
    pub after: OwnedVerdict,
}

/// A verdict that owns its rule, and so does not borrow from the parsed file.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Ruling"))]
pub struct OwnedVerdict {
    pub allowed: bool,
    pub matched_rule: Option<Rule<'static>>,
}

impl From<Verdict<'_>> for OwnedVerdict {
    fn from(verdict: Verdict<'_>) -> Self {
        Self { allowed: verdict.allowed, matched_rule: verdict.rule.map(Rule::into_owned) }
    }
}

impl OwnedVerdict {
    /// Returns the label of a change whose new verdict is `self`.
    pub fn get_change_label(&self) -> &'static str {
        if self.allowed { "Newly permitted" } else { "Newly refused" }
    }

    /// Formats `matched_rule` as in `Disallow: /a on line 4`, or as `no rule` if it is `None`.
    pub fn describe_rule(&self) -> RichText {
        match &self.matched_rule {
            Some(rule) => RichText::default().code(&rule.to_string()).text(" on ").line(rule.line),
            None => RichText::new("no rule"),
        }
    }
}

#[derive(Default)]
pub(super) struct VerdictChangeCollector {
    /// Names of the agents that each change affects. Classes with the same change share one entry.
    agents_by_change: IndexMap<ChangeKey, Vec<String>>,
    /// The (agent class, old deciding rule, new deciding rule) keys recorded so far, so that each is listed once.
    reported_pairs: HashSet<DecidingRulePair>,
    /// Whether the files disagree on a symbolic path for which no concrete path was found.
    pub(super) has_missing_example: bool,
}

#[derive(PartialEq, Eq, Hash)]
struct ChangeKey {
    example_path: String,
    old_verdict: OwnedVerdict,
    new_verdict: OwnedVerdict,
}

#[derive(PartialEq, Eq, Hash)]
struct DecidingRulePair {
    class_index: usize,
    old_line: Option<u32>,
    new_line: Option<u32>,
}

/// The two phases of [`crate::symbolic::counterexample`].
#[derive(Clone, Copy)]
enum SearchPhase {
    SinglePattern,
    Intersections,
}

/// One agent class, resolved in the old file and in the new file.
struct AgentPair<'a> {
    class_index: usize,
    names: &'a [String],
    agents: [BudgetedAgent<'a>; 2],
}

/// A unique (kind, pattern) pair, regardless of line number, and the files that contain it.
struct DistinctRule<'a> {
    /// One of the rules with that kind and pattern.
    rule: &'a Rule<'a>,
    is_in_file: [bool; 2],
}

impl VerdictChangeCollector {
    pub(super) fn collect_changes(
        &mut self,
        classes: &[AgentClass<2>],
        budget: &Budget,
    ) -> BudgetResult {
        // The budget can be exhausted, so the class of `*` is processed first. The other classes
        // follow in reverse order, because the known crawlers that neither file names come last in
        // `classes`. The cheap phase runs for every class before the expensive phase starts.
        let (mut class_order, other_indexes): (Vec<usize>, Vec<usize>) =
            (0..classes.len()).partition(|&class_index| classes[class_index].has_wildcard_agent());
        class_order.extend(other_indexes.into_iter().rev());

        for phase in [SearchPhase::SinglePattern, SearchPhase::Intersections] {
            for &class_index in &class_order {
                let AgentClass { names, agents: [old_agent, new_agent] } = &classes[class_index];
                let agents =
                    [BudgetedAgent::new(old_agent, budget), BudgetedAgent::new(new_agent, budget)];
                let agent_pair = AgentPair { class_index, names, agents };
                for (old_selection, new_selection) in
                    old_agent.selections().iter().zip(new_agent.selections())
                {
                    self.collect_token_changes(&agent_pair, [old_selection, new_selection], phase)?;
                }
            }
        }
        Ok(())
    }

    /// Runs `phase` for one product token. `selections` holds that token's groups in each file.
    fn collect_token_changes<'a>(
        &mut self,
        agent_pair: &AgentPair<'a>,
        selections: [&'a GroupSelection; 2],
        phase: SearchPhase,
    ) -> BudgetResult {
        let budget = agent_pair.agents[OLD_FILE].budget;
        // The charge for listing the rules also covers the equality test below, which reads them.
        let rules = [
            agent_pair.agents[OLD_FILE].collect_selection_rules(selections[OLD_FILE])?,
            agent_pair.agents[NEW_FILE].collect_selection_rules(selections[NEW_FILE])?,
        ];
        if proof::has_same_rules(selections[OLD_FILE], selections[NEW_FILE]) {
            return Ok(());
        }
        let distinct_rules = collect_distinct_rules(&rules, budget)?;

        for DistinctRule { rule, is_in_file } in distinct_rules.values() {
            let (index_with_rule, index_without_rule) = match is_in_file {
                [true, true] => continue,
                [true, false] => (OLD_FILE, NEW_FILE),
                [false, _] => (NEW_FILE, OLD_FILE),
            };
            let changed_rule = ChangedRule {
                rule,
                agent_with_rule: agent_pair.agents[index_with_rule],
                agent_without_rule: agent_pair.agents[index_without_rule],
            };
            let should_check = |competing_rule: &Rule<'_>| {
                // If this charge exhausts the budget, the next budgeted call returns the error.
                _ = budget.charge(15 + competing_rule.pattern.len() / 4);
                if distinct_rules[&(competing_rule.kind, &*competing_rule.pattern)].is_in_file
                    == [true, true]
                {
                    // Both files have `competing_rule`. If it has higher precedence than `rule`,
                    // `rule` cannot win on any path in their intersection.
                    competing_rule.precedence() < rule.precedence()
                } else {
                    // Both rules are changed, so the pair is visited twice. Check it only when
                    // `rule` is the `Disallow`.
                    competing_rule.allows()
                }
            };
            let on_counterexample = &mut |symbolic_path: &str| {
                self.record_change(agent_pair, symbolic_path)?;
                CONTINUE
            };
            // `on_counterexample` never returns `BREAK`, so the `ControlFlow` value is ignored.
            _ = match phase {
                SearchPhase::SinglePattern => changed_rule.search_pattern(on_counterexample)?,
                SearchPhase::Intersections => changed_rule.search_intersections(
                    selections[index_without_rule],
                    should_check,
                    on_counterexample,
                )?,
            };
        }
        Ok(())
    }

    /// Records the change at `symbolic_path`, on which the files disagree, with a concrete example.
    fn record_change(&mut self, agent_pair: &AgentPair<'_>, symbolic_path: &str) -> BudgetResult {
        let old_verdict = agent_pair.agents[OLD_FILE].get_symbolic_verdict(symbolic_path)?;
        let new_verdict = agent_pair.agents[NEW_FILE].get_symbolic_verdict(symbolic_path)?;
        let winner_pair = DecidingRulePair {
            class_index: agent_pair.class_index,
            old_line: old_verdict.line(),
            new_line: new_verdict.line(),
        };
        if !self.reported_pairs.insert(winner_pair) {
            return Ok(());
        }
        let Some(example_path) = find_concrete_path(symbolic_path, &agent_pair.agents)? else {
            self.has_missing_example = true;
            return Ok(());
        };
        let pattern_byte_count: usize =
            old_verdict.rule.iter().chain(&new_verdict.rule).map(|rule| rule.pattern.len()).sum();
        agent_pair.agents[OLD_FILE]
            .budget
            .charge(500 + agent_pair.names.len() * 30 + pattern_byte_count * 2)?;
        let key = ChangeKey {
            example_path,
            old_verdict: old_verdict.into(),
            new_verdict: new_verdict.into(),
        };
        self.agents_by_change.entry(key).or_default().extend_from_slice(agent_pair.names);
        Ok(())
    }

    /// Returns the changes sorted by these keys: newly refused before newly permitted, search
    /// engines first, the line number of the refusing rule, and the length of the example.
    pub(super) fn into_sorted(self) -> Vec<VerdictChange> {
        let mut changes = Vec::with_capacity(self.agents_by_change.len());
        for (ChangeKey { example_path, old_verdict, new_verdict }, agents) in self.agents_by_change
        {
            changes.push(VerdictChange {
                agents,
                example: example_path,
                before: old_verdict,
                after: new_verdict,
            });
        }
        changes.sort_by_cached_key(|change| {
            let has_search_engine = change.agents.iter().any(|name| is_search_engine(name));
            let refusing_verdict =
                if change.after.allowed { &change.before } else { &change.after };
            let line = refusing_verdict.matched_rule.as_ref().map(|rule| rule.line);
            (
                change.after.allowed,
                !has_search_engine,
                line,
                change.example.len().min(MAX_SORTED_EXAMPLE_BYTES),
            )
        });
        changes
    }
}

/// Returns the rules of both files, deduplicated by kind and pattern.
fn collect_distinct_rules<'a>(
    rules: &'a [Vec<Rule<'a>>; 2],
    budget: &Budget,
) -> BudgetResult<IndexMap<(RuleKind, &'a str), DistinctRule<'a>>> {
    let mut distinct_rules = IndexMap::with_capacity(rules[OLD_FILE].len());
    for file_index in [OLD_FILE, NEW_FILE] {
        for rule in &rules[file_index] {
            budget.charge(50 + rule.pattern.len() / 4)?;
            let default_entry = DistinctRule { rule, is_in_file: [false, false] };
            distinct_rules.entry((rule.kind, &*rule.pattern)).or_insert(default_entry).is_in_file
                [file_index] = true;
        }
    }
    Ok(distinct_rules)
}
