//! Low-level matcher access for static analysis: properties of all paths, and equivalence checks.
//!
//! Crawlers do not need this module, and it may change in any release.

use std::sync::Arc;

use crate::agent::{Agent, Verdict};
use crate::limits::{self, OverLimit};
pub use crate::matcher::search::RuleFilter;
use crate::matcher::selection::GroupSelection;
use crate::matcher::symbol_escapes::{self, ESCAPE_LENGTH};
use crate::reading::Reading;
use crate::robots::Robots;
use crate::rule::Rule;
pub use crate::signals::preferences::{SignalLine, collect_signal_lines, compute_declared_signals};
use crate::target::Target;

/// Builds a target from `path`, which is assumed to be in comparison form and is not validated.
/// `path` may contain characters that no real path can, such as a line break.
pub fn build_unchecked_target(path: &str) -> Target<'_> {
    Target::from_comparison_form(path)
}

/// Returns the verdict for `target`, using only the rules that `rule_filter` accepts.
/// `rule_filter` is called for every rule that is evaluated, so it can also count the work.
pub fn get_filtered_verdict<'a>(
    agent: &'a Agent,
    target: &Target<'_>,
    rule_filter: RuleFilter<'_>,
) -> Verdict<'a> {
    agent.get_filtered_verdict(target, Some(rule_filter))
}

/// Returns the rules that could match a path that starts with `prefix`, in unspecified order.
/// An empty `prefix` yields every rule that can match any path.
pub fn find_candidate_rules<'a>(
    selection: &'a GroupSelection,
    prefix: &str,
) -> impl Iterator<Item = Rule<'a>> {
    selection
        .rule_indexes
        .iter()
        .flat_map(|index| index.get_or_build_tree().find_candidate_rules(prefix.as_bytes()))
}

/// Returns true if `a` and `b` have the same rules on the same lines, with the same semantics.
pub fn has_same_rules(a: &GroupSelection, b: &GroupSelection) -> bool {
    a.rule_indexes.len() == b.rule_indexes.len()
        && a.rule_indexes
            .iter()
            .zip(&b.rule_indexes)
            .all(|(a, b)| Arc::ptr_eq(a, b) || a.has_same_rules(b))
}

/// Returns true only if `a` and `b` give the same [`Verdict`] for every path in comparison form.
/// The check is conservative: `false` does not prove that a verdict differs.
pub fn has_same_verdicts(a: &Agent, b: &Agent) -> bool {
    let selection_count = a.selections.len().max(b.selections.len());
    (0..selection_count).all(|index| match (a.selections.get(index), b.selections.get(index)) {
        (Some(a), Some(b)) => has_same_rules(a, b),
        // A selection without groups refuses no path, so it cannot change a verdict.
        (Some(unpaired_selection), None) | (None, Some(unpaired_selection)) => {
            unpaired_selection.rule_indexes.is_empty()
        }
        (None, None) => true,
    })
}

/// Returns true if `target` has the same comparison form in the RFC 9309 and Google readings.
#[inline]
pub fn is_reading_independent(target: &Target<'_>) -> bool {
    target.is_reading_independent()
}

/// Returns the decoded symbol and the escape's length if `pattern` starts with `%2A` or `%24` and
/// `reading` lets that escape match a literal `*` or `$`.
#[inline]
pub fn parse_symbol_escape(pattern: &[u8], reading: Reading) -> Option<(u8, usize)> {
    if !reading.has_symbol_escapes() {
        return None;
    }
    symbol_escapes::decode_symbol_escape(pattern).map(|symbol| (symbol, ESCAPE_LENGTH))
}

/// Returns a copy of `robots` whose Google reading ignores [`limits::GOOGLE_FILE_BYTES`].
pub fn remove_size_limit(robots: &Robots) -> Robots {
    Robots::new(robots.bytes(), usize::MAX)
}

/// Returns true if `robots` has no Google size limit, as after [`remove_size_limit`].
pub fn is_size_limit_removed(robots: &Robots) -> bool {
    robots.google_size_limit() == usize::MAX
}

/// Parses `file` with the same Google size limit as `robots`. See [`remove_size_limit`].
///
/// # Errors
///
/// Returns [`OverLimit`] if `file` is larger than [`limits::ROBOTS`].
pub fn parse_with_same_limit(robots: &Robots, file: &[u8]) -> Result<Robots, OverLimit> {
    limits::ROBOTS.check(file.len())?;
    Ok(Robots::new(file, robots.google_size_limit()))
}

/// Builds an agent for `robots` with the same tokens, reading and fallbacks as `agent`.
pub fn rebuild_agent(agent: &Agent, robots: &Robots) -> Agent {
    agent.rebuild_for_file(robots, agent.reading())
}
