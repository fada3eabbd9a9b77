//! Generation of rules that give a list of URLs their expected verdicts.
//!
//! `patterns.rs` generates readable candidate patterns for a URL. `set_cover.rs` selects a small
//! subset that changes the required verdicts and no other listed verdict. `insert.rs` inserts the
//! rules into the correct group, and verifies the edit.

mod insert;
mod patterns;
mod quick_fixes;
mod set_cover;

use indexmap::IndexMap;
use robots_tester_core::inspect::{GroupMatchKind, InspectAgent};
use robots_tester_core::{Agent, Reading, Robots, Target, crawlers};

pub use self::insert::NewRule;
pub use self::quick_fixes::{AgentScope, QuickFix, list_quick_fixes};
use self::set_cover::Constraint;
use crate::edit::sequence::{EditSequence, RewriteError};

/// The verdict that `agent` must get for `target`.
pub struct ExpectedVerdict<'a> {
    pub agent: &'a str,
    pub target: Target<'a>,
    pub should_allow: bool,
}

pub struct Suggestion {
    pub sequence: EditSequence,
    /// Pairs of product tokens and the rules that were added for those tokens.
    pub rules: Vec<(Vec<String>, Vec<NewRule>)>,
}

/// Expected verdicts, keyed by the path in the comparison form of the agent's reading.
type VerdictsByPath<'a> = IndexMap<&'a str, (&'a Target<'a>, bool)>;

/// Returns edits that satisfy `expected_verdicts` without changing the verdicts of
/// `preserved_targets` for the same agents.
///
/// # Errors
///
/// Returns an error if the file is not a robots.txt, `expected_verdicts` conflict or refuse
/// `/robots.txt`, no candidate rule gives a target its verdict, or the edit fails verification.
pub fn suggest_rules(
    robots: &Robots,
    expected_verdicts: &[ExpectedVerdict<'_>],
    preserved_targets: &[Target<'_>],
    reading: Reading,
) -> Result<Suggestion, RewriteError> {
    let mut suggestion = Suggestion { sequence: EditSequence::new(robots)?, rules: Vec::new() };
    let mut verdicts_by_token = group_by_token(robots, expected_verdicts, reading)?;
    // Process `*` first and crawlers with a fallback last: editing the group that a crawler follows
    // may already satisfy its expected verdicts.
    verdicts_by_token.sort_by_cached_key(|token, _| {
        (token != "*", crawlers::find(token).is_some_and(|crawler| crawler.fallback.is_some()))
    });

    let mut pending_tokens: Vec<&String> = verdicts_by_token.keys().collect();
    while let Some(&token) = pending_tokens.first() {
        let current_robots = suggestion.sequence.robots.clone();
        let collect_group_lines = |token: &str| {
            Vec::from_iter(
                current_robots.agent(token, reading).main_selection().iter_group_line_ranges(),
            )
        };
        let can_share_group = |other_token: &mut &String| {
            *other_token == token
                || token != "*"
                    && verdicts_by_token[*other_token] == verdicts_by_token[token]
                    && collect_group_lines(other_token) == collect_group_lines(token)
        };
        let tokens: Vec<String> = pending_tokens.extract_if(.., can_share_group).cloned().collect();

        let (original_agent, current_agent) =
            (robots.agent(token, reading), current_robots.agent(token, reading));
        let rules = set_cover::select_rules(
            &build_constraints(
                &original_agent,
                &current_agent,
                &verdicts_by_token[token],
                preserved_targets,
            ),
            current_agent.reading(),
        );
        if !rules.is_empty() {
            insert::insert_verified_rules(&mut suggestion.sequence, &tokens, &rules, reading)?;
            suggestion.rules.push((tokens, rules));
        }
    }
    for (token, verdicts) in &verdicts_by_token {
        let (original_agent, edited_agent) =
            (robots.agent(token, reading), suggestion.sequence.robots.agent(token, reading));
        let violated_constraint =
            build_constraints(&original_agent, &edited_agent, verdicts, preserved_targets)
                .into_iter()
                .find(|constraint| !constraint.is_satisfied());
        if let Some(Constraint { target, .. }) = violated_constraint {
            return Err(RewriteError::Unsatisfiable {
                path: target.path(Reading::Google).into(),
                agent: token.clone(),
                line: original_agent.verdict(target).line(),
            });
        }
    }
    Ok(suggestion)
}

fn group_by_token<'a>(
    robots: &Robots,
    expected_verdicts: &'a [ExpectedVerdict<'a>],
    reading: Reading,
) -> Result<IndexMap<String, VerdictsByPath<'a>>, RewriteError> {
    let mut agents: IndexMap<&str, Agent> = IndexMap::new();
    let mut verdicts_by_token: IndexMap<String, VerdictsByPath<'a>> = IndexMap::new();
    for ExpectedVerdict { agent, target, should_allow } in expected_verdicts {
        let agent = agents.entry(agent).or_insert_with(|| robots.agent(agent, reading));
        let path = target.path(agent.reading());
        if path == "/robots.txt" && !should_allow {
            return Err(RewriteError::RobotsTxtRefused);
        }
        for token in select_tokens_to_edit(agent, *should_allow) {
            let verdicts = verdicts_by_token.entry(token.into()).or_default();
            if verdicts
                .insert(path, (target, *should_allow))
                .is_some_and(|(_, previous_verdict)| previous_verdict != *should_allow)
            {
                return Err(RewriteError::ConflictingVerdicts {
                    path: path.into(),
                    agent: agent.token().into(),
                });
            }
        }
    }
    Ok(verdicts_by_token)
}

/// Returns one constraint for each of `expected_verdicts`, then one for each remaining target of
/// `preserved_targets` that requires its verdict under `original_agent`.
fn build_constraints<'a>(
    original_agent: &Agent,
    current_agent: &'a Agent,
    expected_verdicts: &VerdictsByPath<'a>,
    preserved_targets: &'a [Target<'a>],
) -> Vec<Constraint<'a>> {
    let preserved_targets = preserved_targets
        .iter()
        .filter(|target| !expected_verdicts.contains_key(target.path(current_agent.reading())));
    let target_verdicts = expected_verdicts
        .values()
        .copied()
        .chain(preserved_targets.map(|target| (target, original_agent.allows(target))));
    target_verdicts
        .map(|(target, should_allow)| Constraint {
            target,
            should_allow,
            winning_rule: current_agent.verdict(target).rule,
        })
        .collect()
}

/// Returns the tokens whose groups must change to give `agent` the verdict `should_allow`. Refusing
/// a combined agent needs only its main token. Permitting it needs every token that has a group.
fn select_tokens_to_edit(agent: &Agent, should_allow: bool) -> impl Iterator<Item = &str> {
    let main_selection = agent.main_selection();
    // `PoliteCrawler` represents any standard-compliant crawler, so it maps to `*` unless named.
    let is_generic_crawler = crawlers::COMBINED_AGENTS
        .iter()
        .any(|combined_agent| combined_agent.main_token == main_selection.token())
        && main_selection.match_kind() != GroupMatchKind::ProductToken;
    let token = if is_generic_crawler {
        "*"
    } else {
        main_selection.crawler().map_or(main_selection.token(), |crawler| crawler.token)
    };
    let secondary_selections = agent.selections()[1..].iter().filter(move |selection| {
        should_allow && selection.match_kind() == GroupMatchKind::ProductToken
    });
    [token].into_iter().chain(secondary_selections.map(|selection| selection.token()))
}
