//! Search for counterexamples: paths on which two rule sets give different verdicts. It tests only
//! a finite set of [symbolic paths](super::symbolic_path).
//!
//! # Proof of completeness
//!
//! Suppose that the rule sets disagree on some path. Their winning rules there are an `Allow` and a
//! `Disallow`, or a `Disallow` and no rule. At least one winner is *changed*, which means that the
//! other set does not contain it: if both sets had both rules, the same rule would win in each.
//!
//! The path belongs to a symbolic path of the changed winner, intersected with the other set's
//! winner if there is one. Both winners match that symbolic path. Any other rule that matches it
//! also matches the concrete path, where that rule lost. So the same two rules win on the symbolic
//! path, and the sets disagree there too.
//!
//! For each changed rule it is therefore sufficient to test
//!
//! 1. the symbolic paths of its pattern, and
//! 2. their intersections with each *competing rule*: a rule of the other set with the opposite
//!    verdict.
//!
//! For an agent with one token, this finds every pair of winners that disagree. A combined agent
//! has a winner for each token, and needs an extra step: see `search_allow_intersections`. That
//! step finds a change whenever one exists, but does not find every pair of rules.
//!
//! # Example
//!
//! ```text
//! old                  new
//! Disallow: /shop/     Disallow: /shop/
//!                      Allow: /*.pdf$
//!                      Disallow: /tmp
//! ```
//!
//! `Disallow: /tmp` is changed. On its symbolic path, `/tmp…`, the old file permits and the new
//! file refuses. That is one change.
//!
//! `Allow: /*.pdf$` is also changed, but both files permit its symbolic path, `/….pdf`. Its only
//! competing rule is `Disallow: /shop/`, and their intersection is `/shop/….pdf`. There the old
//! file refuses, and the new file permits because the `Allow` has 7 octets and the `Disallow` 6.
//! That is a second change, reported as `/shop/page.pdf`. No other change is possible.

use std::ops::ControlFlow;

use robots_tester_core::Rule;
use robots_tester_core::inspect::{GroupSelection, InspectAgent};

use super::budgeted_agent::BudgetedAgent;
use super::symbolic_path;
use crate::budget::BudgetResult;

/// Whether a search should continue, or an error if the work budget is exhausted.
pub(crate) type SearchFlow = BudgetResult<ControlFlow<()>>;
pub(crate) const CONTINUE: SearchFlow = Ok(ControlFlow::Continue(()));
pub(crate) const BREAK: SearchFlow = Ok(ControlFlow::Break(()));

/// Callback that receives each symbolic path on which the rule sets disagree.
pub(crate) type CounterexampleCallback<'a> = &'a mut dyn FnMut(&str) -> SearchFlow;

/// A rule that is in only one of the two rule sets.
pub(crate) struct ChangedRule<'a> {
    pub(crate) rule: &'a Rule<'a>,
    pub(crate) agent_with_rule: BudgetedAgent<'a>,
    pub(crate) agent_without_rule: BudgetedAgent<'a>,
}

impl<'a> ChangedRule<'a> {
    /// Runs phase 1 of the module documentation: tests the symbolic paths of `rule.pattern`.
    pub(crate) fn search_pattern(
        &self,
        on_counterexample: CounterexampleCallback<'_>,
    ) -> SearchFlow {
        for symbolic_path in self.agent_with_rule.expand_pattern(&self.rule.pattern)? {
            if self.check_symbolic_path(&symbolic_path?, on_counterexample)?.is_break() {
                return BREAK;
            }
        }
        CONTINUE
    }

    /// Runs phase 2: tests the intersections of `rule` with each competing rule that `should_check`
    /// accepts. `competing_selection` must be a selection of `agent_without_rule`.
    pub(crate) fn search_intersections(
        &self,
        competing_selection: &'a GroupSelection,
        should_check: impl Fn(&Rule<'_>) -> bool,
        on_counterexample: CounterexampleCallback<'_>,
    ) -> SearchFlow {
        for rule_path in self.agent_with_rule.expand_pattern(&self.rule.pattern)? {
            let rule_path = rule_path?;
            for competing_rule in self.agent_without_rule.find_candidate_rules(
                competing_selection,
                symbolic_path::get_literal_prefix(&rule_path),
            )? {
                if competing_rule.kind == self.rule.kind || !should_check(&competing_rule) {
                    continue;
                }
                for intersection in self
                    .agent_without_rule
                    .intersect_pattern(&competing_rule.pattern, &rule_path)?
                {
                    if self.check_symbolic_path(&intersection?, on_counterexample)?.is_break() {
                        return BREAK;
                    }
                }
            }
        }
        CONTINUE
    }

    fn check_symbolic_path(
        &self,
        symbolic_path: &str,
        on_counterexample: CounterexampleCallback<'_>,
    ) -> SearchFlow {
        if self.is_counterexample(symbolic_path)? {
            return on_counterexample(symbolic_path);
        }
        let other_token_count = self.agent_with_rule.agent.selections().len() - 1;
        self.search_allow_intersections(symbolic_path, other_token_count, on_counterexample)
    }

    /// Tests the intersections of `symbolic_path` with up to `max_depth` `Allow` rules.
    ///
    /// A combined agent is refused if any of its tokens is. One token's refusal of `symbolic_path`
    /// can therefore mask a change for another token, which is then visible only where an `Allow`
    /// overrides that refusal. Each of the other tokens may need a separate `Allow`.
    fn search_allow_intersections(
        &self,
        symbolic_path: &str,
        max_depth: usize,
        on_counterexample: CounterexampleCallback<'_>,
    ) -> SearchFlow {
        if max_depth == 0 {
            return CONTINUE;
        }
        for budgeted_agent in [self.agent_with_rule, self.agent_without_rule] {
            for selection in budgeted_agent.agent.selections() {
                let candidate_rules = budgeted_agent.find_candidate_rules(
                    selection,
                    symbolic_path::get_literal_prefix(symbolic_path),
                )?;
                for allow_rule in candidate_rules.iter().filter(|rule| rule.allows()) {
                    for intersection in
                        budgeted_agent.intersect_pattern(&allow_rule.pattern, symbolic_path)?
                    {
                        let intersection = intersection?;
                        let control_flow = if self.is_counterexample(&intersection)? {
                            on_counterexample(&intersection)?
                        } else {
                            self.search_allow_intersections(
                                &intersection,
                                max_depth - 1,
                                on_counterexample,
                            )?
                        };
                        if control_flow.is_break() {
                            return BREAK;
                        }
                    }
                }
            }
        }
        CONTINUE
    }

    fn is_counterexample(&self, symbolic_path: &str) -> BudgetResult<bool> {
        let verdict_with_rule = self.agent_with_rule.get_symbolic_verdict(symbolic_path)?;
        let verdict_without_rule = self.agent_without_rule.get_symbolic_verdict(symbolic_path)?;
        Ok(verdict_with_rule.allowed != verdict_without_rule.allowed)
    }
}
