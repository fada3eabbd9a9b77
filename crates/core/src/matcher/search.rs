//! The state of a search for the rules that match one path.

use super::packed_rules::{PackedRule, PackedRules};
use crate::rule::Rule;

/// A predicate that is called with a rule's line number before the rule is matched. Returning
/// `false` skips the rule.
pub type RuleFilter<'a> = &'a dyn Fn(u32) -> bool;

/// A search in progress. `'p` is the lifetime of the path and filter, and `'r` that of the rules.
pub(crate) struct RuleSearch<'p, 'r> {
    /// The path to match, in comparison form.
    pub(crate) path: &'p [u8],
    rule_filter: Option<RuleFilter<'p>>,
    /// The highest-precedence match so far. Always `None` if `all_matches` is `Some`.
    pub(crate) winning_rule: Option<Rule<'r>>,
    /// Every match so far, or `None` if the search tracks only `winning_rule`.
    pub(crate) all_matches: Option<Vec<Rule<'r>>>,
}

impl<'p, 'r> RuleSearch<'p, 'r> {
    #[inline]
    pub(crate) fn new_best_match(path: &'p [u8], rule_filter: Option<RuleFilter<'p>>) -> Self {
        Self { path, rule_filter, winning_rule: None, all_matches: None }
    }

    pub(crate) fn new_all_matches(path: &'p [u8]) -> Self {
        Self { path, rule_filter: None, winning_rule: None, all_matches: Some(Vec::new()) }
    }

    #[inline]
    pub(crate) fn has_rule_filter(&self) -> bool {
        self.rule_filter.is_some()
    }

    /// Returns true if `winning_rule` has at least the precedence of `rule`, which can be skipped.
    #[inline]
    pub(crate) fn has_better_match(&self, rule: &PackedRule) -> bool {
        self.winning_rule
            .as_ref()
            .is_some_and(|winning_rule| winning_rule.precedence() >= rule.get_precedence())
    }

    /// Returns true if `rule_filter` accepts `rule` and `rule` matches the path. See
    /// [`PackedRules::matches_rule`] for `prefix_length`.
    #[inline]
    pub(crate) fn matches_rule(
        &self,
        packed_rules: &PackedRules,
        rule: &PackedRule,
        prefix_length: usize,
    ) -> bool {
        self.rule_filter.is_none_or(|rule_filter| rule_filter(rule.line_number))
            && packed_rules.matches_rule(rule, self.path, prefix_length)
    }

    /// Records `rule` as a match. The caller must first check [`Self::has_better_match`].
    #[inline]
    pub(crate) fn record_match(&mut self, rule: Rule<'r>) {
        match &mut self.all_matches {
            Some(all_matches) => all_matches.push(rule),
            None => self.winning_rule = Some(rule),
        }
    }
}
