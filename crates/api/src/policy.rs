//! The `policy` operation: refuses or permits crawlers, and describes the effects.

use robots_tester_analysis::access::{CrawlerAccess, analyze_access, compute_crawler_access};
use robots_tester_analysis::agents::format_agent_names;
use robots_tester_analysis::compare::compare_robots;
use robots_tester_analysis::edit::sequence::EditSequence;
use robots_tester_analysis::policy::{self, Policy, PolicyAction};
use robots_tester_core::crawlers::Purpose;
use robots_tester_core::inspect::{GroupMatchKind, InspectAgent};
use robots_tester_core::{Reading, Robots};

use crate::ApiError;
use crate::edit::summary::EditSummary;

pub struct PolicyRequest {
    policy: Policy,
}

pub struct PolicyResult {
    pub rewrite: EditSequence,
    /// Sentences that describe the changes and their side effects.
    pub notes: Vec<String>,
}

/// Returns the consequence for a site of refusing all crawlers with this `purpose`.
pub fn describe_refusal_impact(purpose: Purpose) -> &'static str {
    match purpose {
        Purpose::Training => {
            "Future models will know less of the site. Search results are not affected."
        }
        Purpose::AiSearch => "AI answers can no longer cite your pages or link to them.",
        Purpose::Assistant => {
            "An assistant cannot open a page that someone asks it about. Several say that they may not obey."
        }
        _ => "The site drops out of search results.",
    }
}

/// Returns any consequence of refusing the crawler `token` beyond that of its purpose.
pub fn describe_extra_refusal_impact(token: &str) -> Option<&'static str> {
    (token == "Google-Extended").then_some("Refusing Google-Extended also ends grounding in Gemini, so its answers can no longer draw on your pages.")
}

impl PolicyRequest {
    /// Builds a request from lists of purposes and product tokens.
    ///
    /// # Errors
    ///
    /// Returns an error if a name is invalid, is a likely misspelling, or is in both lists.
    pub fn parse(refused_names: &[String], permitted_names: &[String]) -> Result<Self, ApiError> {
        Ok(Self { policy: Policy::new(refused_names, permitted_names)? })
    }

    /// # Errors
    ///
    /// Returns an error if `robots` cannot be edited without changing other crawlers' verdicts.
    pub fn run(&self, robots: &Robots) -> Result<PolicyResult, ApiError> {
        let policy = &self.policy;
        let rewrite = policy::apply_policy(robots, policy)?;
        let mut notes = if rewrite.steps.is_empty() {
            vec!["The policy is in force already, so nothing changes.".into()]
        } else {
            EditSummary::describe_edit(robots, &rewrite.robots)
        };
        notes.extend(describe_side_effects(robots, &rewrite.robots, policy));
        Ok(PolicyResult { rewrite, notes })
    }
}

/// Returns notes on the non-obvious effects of applying `policy`, which turned `old` into `new`:
/// crawlers that stay blocked, contradictory signals, and crawlers affected through a fallback.
pub(crate) fn describe_side_effects(old: &Robots, new: &Robots, policy: &Policy) -> Vec<String> {
    let actions = policy.resolve_actions();
    let mut notes = Vec::new();
    let mut fallback_tokens = Vec::new();
    let mut blocked_tokens = Vec::new();
    let new_access = analyze_access(new, Reading::Auto);
    for (before, after) in
        compute_crawler_access(old, Reading::Auto).iter().zip(&new_access.crawlers)
    {
        let token = before.crawler.token;
        let uses_fallback = |crawler_access: &CrawlerAccess| {
            crawler_access.agent.main_selection().match_kind() == GroupMatchKind::Fallback
        };
        match actions.iter().find(|(action_token, _)| *action_token == token) {
            Some((_, PolicyAction::Refuse)) if before.summary.level != after.summary.level => {
                notes.extend(describe_extra_refusal_impact(token).map(String::from));
            }
            Some((_, PolicyAction::Permit)) if !after.summary.mostly_open => {
                blocked_tokens.push(token.to_owned())
            }
            None if (uses_fallback(before) || uses_fallback(after))
                && !compare_robots(old, new, &[token.into()], Reading::Auto).equivalent =>
            {
                fallback_tokens.push(token.to_owned());
            }
            _ => {}
        }
    }
    if !blocked_tokens.is_empty() {
        notes.push(format!("Most of the site stays closed to {}: to permit gives what * gets, which is only a few paths.", format_agent_names(&blocked_tokens)));
    }
    notes.extend(new_access.contradictions.first().map(|sentence| sentence.to_string()));
    if !fallback_tokens.is_empty() {
        notes.push(format!("It also reaches {}, by following another crawler's group. Name them to choose otherwise.", format_agent_names(&fallback_tokens)));
    }
    notes
}
