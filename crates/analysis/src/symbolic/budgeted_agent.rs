//! Agent queries on concrete and symbolic paths, with the cost of each charged to a work budget.

use robots_tester_core::inspect::{GroupSelection, InspectAgent};
use robots_tester_core::proof::{self, RuleFilter};
use robots_tester_core::{Agent, Rule, Target, Verdict};

use super::intersection::IntersectionIter;
use super::symbolic_path;
use crate::budget::{Budget, BudgetResult};

/// An [`Agent`] whose queries are charged to `budget`, and fail when it is exhausted.
#[derive(Clone, Copy)]
pub(crate) struct BudgetedAgent<'a> {
    pub(crate) agent: &'a Agent,
    pub(crate) budget: &'a Budget,
    /// Predicate on a rule's line number. Verdicts ignore the rules that it rejects.
    rule_filter: RuleFilter<'a>,
}

impl<'a> BudgetedAgent<'a> {
    pub(crate) fn new(agent: &'a Agent, budget: &'a Budget) -> Self {
        Self { agent, budget, rule_filter: &|_| true }
    }

    /// Returns a copy whose verdicts use only the rules whose line numbers `rule_filter` accepts.
    pub(crate) fn with_rule_filter(self, rule_filter: RuleFilter<'a>) -> Self {
        Self { rule_filter, ..self }
    }

    pub(crate) fn get_verdict(self, target: &Target<'_>) -> BudgetResult<Verdict<'a>> {
        let path_length = target.path(self.agent.reading()).len();
        let group_count = self.agent.main_selection().iter_group_line_ranges().len();
        self.budget.charge(20 + path_length * group_count.clamp(1, 4))?;
        // Charge for each rule that is tested. Once the budget is exhausted, rules are skipped.
        let charge_and_filter =
            |line| self.budget.charge(8 + path_length / 4).is_ok() && (self.rule_filter)(line);
        let verdict = proof::get_filtered_verdict(self.agent, target, &charge_and_filter);
        // Skipped rules can make `verdict` wrong, so return an error in that case.
        self.budget.check_remaining()?;
        Ok(verdict)
    }

    pub(crate) fn get_symbolic_verdict(self, symbolic_path: &str) -> BudgetResult<Verdict<'a>> {
        self.get_verdict(&proof::build_unchecked_target(symbolic_path))
    }

    /// Returns all rules of the agent's main token, in unspecified order.
    pub(crate) fn collect_rules(self) -> BudgetResult<Vec<Rule<'a>>> {
        self.collect_selection_rules(self.agent.main_selection())
    }

    /// Returns all rules of `selection`, which must be one of the agent's selections.
    pub(crate) fn collect_selection_rules(
        self,
        selection: &'a GroupSelection,
    ) -> BudgetResult<Vec<Rule<'a>>> {
        self.find_candidate_rules(selection, "")
    }

    /// Returns all rules of the agent's main token, sorted by line number.
    pub(crate) fn collect_sorted_rules(self) -> BudgetResult<Vec<Rule<'a>>> {
        let mut rules = self.collect_rules()?;
        rules.sort_by_key(|rule| rule.line);
        Ok(rules)
    }

    /// Returns the rules of `selection` that could match a path that starts with `prefix`.
    pub(crate) fn find_candidate_rules(
        self,
        selection: &'a GroupSelection,
        prefix: &str,
    ) -> BudgetResult<Vec<Rule<'a>>> {
        let rules: Vec<Rule<'a>> = proof::find_candidate_rules(selection, prefix).collect();
        let mut cost = 20 + selection.iter_group_line_ranges().len() + rules.len() * 3;
        if prefix.is_empty() {
            // Listing every rule may have built the radix tree, so charge for that too.
            cost += rules.iter().map(|rule| 3 + rule.pattern.len() / 2).sum::<usize>();
        }
        self.budget.charge(cost)?;
        Ok(rules)
    }

    /// Returns symbolic paths whose union is the set of paths that `pattern` matches. Most patterns
    /// yield one.
    pub(crate) fn expand_pattern(self, pattern: &str) -> BudgetResult<IntersectionIter<'a>> {
        self.intersect_pattern(pattern, symbolic_path::UNCONSTRAINED_PATH)
    }

    /// Returns symbolic paths whose union is the subset of `symbolic_path` that `pattern` matches.
    pub(crate) fn intersect_pattern<'s>(
        self,
        pattern: &str,
        symbolic_path: &'s str,
    ) -> BudgetResult<IntersectionIter<'s>>
    where
        'a: 's,
    {
        IntersectionIter::new(pattern, symbolic_path, self.agent.reading(), self.budget)
    }

    /// Returns a concrete path for a symbolic path of `pattern` whose verdict satisfies
    /// `predicate`, or `None` if none is found.
    pub(crate) fn find_path(
        self,
        pattern: &str,
        predicate: impl Fn(&Verdict<'_>) -> bool,
    ) -> BudgetResult<Option<String>> {
        for symbolic_path in self.expand_pattern(pattern)? {
            let symbolic_path = symbolic_path?;
            if predicate(&self.get_symbolic_verdict(&symbolic_path)?)
                && let Some(path) = find_concrete_path(&symbolic_path, &[self])?
            {
                return Ok(Some(path));
            }
        }
        Ok(None)
    }

    /// Returns a path that is refused to `self` and permitted to `other_agent`, or `None` if none
    /// is found. Both agents must have exactly one token.
    pub(crate) fn find_refused_path_permitted_to(
        self,
        other_agent: Self,
    ) -> BudgetResult<Option<String>> {
        for disallow_rule in self.collect_sorted_rules()?.iter().filter(|rule| !rule.allows()) {
            for rule_path in self.expand_pattern(&disallow_rule.pattern)? {
                // `other_agent` permits a path if no rule matches it, or if an `Allow` wins.
                let mut symbolic_paths = vec![rule_path?];
                let candidate_rules = other_agent.find_candidate_rules(
                    other_agent.agent.main_selection(),
                    symbolic_path::get_literal_prefix(&symbolic_paths[0]),
                )?;
                for allow_rule in candidate_rules.iter().filter(|rule| rule.allows()) {
                    let intersections: BudgetResult<Vec<String>> = other_agent
                        .intersect_pattern(&allow_rule.pattern, &symbolic_paths[0])?
                        .collect();
                    symbolic_paths.extend(intersections?);
                }
                for symbolic_path in symbolic_paths {
                    if !self.get_symbolic_verdict(&symbolic_path)?.allowed
                        && other_agent.get_symbolic_verdict(&symbolic_path)?.allowed
                    {
                        return find_concrete_path(&symbolic_path, &[self, other_agent]);
                    }
                }
            }
        }
        Ok(None)
    }

    /// Returns a path on which `rule` wins. Testing the symbolic paths of `rule.pattern` is
    /// sufficient: another rule that wins on one of them outranks `rule` on all its concrete paths.
    ///
    /// Returns `None` if `rule` wins on no path, or if [`find_concrete_path`] finds no example.
    pub(crate) fn find_path_decided_by(self, rule: &Rule<'_>) -> BudgetResult<Option<String>> {
        self.find_path(&rule.pattern, |verdict| verdict.line() == Some(rule.line))
    }
}

/// Returns a concrete path of `symbolic_path` that has the same winning rule as `symbolic_path` for
/// each of `agents`. Returns `None` if every candidate is too long to be a target, or has a
/// different winning rule.
pub(crate) fn find_concrete_path(
    symbolic_path: &str,
    agents: &[BudgetedAgent<'_>],
) -> BudgetResult<Option<String>> {
    'paths: for path in symbolic_path::generate_example_paths(symbolic_path) {
        let Ok(target) = Target::parse(&path) else { continue };
        for agent in agents {
            if agent.get_verdict(&target)?.line()
                != agent.get_symbolic_verdict(symbolic_path)?.line()
            {
                continue 'paths;
            }
        }
        return Ok(Some(path));
    }
    Ok(None)
}
