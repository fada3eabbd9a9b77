//! Validation of user agents. Text that is not one crawler's name, such as a URL or a list, matches
//! no group, and would otherwise get the verdict of the `*` group without any warning.

use std::borrow::Cow;

use robots_tester_analysis::policy::Policy;
use robots_tester_batch::grid::AGENT_LIMIT;
use robots_tester_core::crawlers::{self, Purpose};
use robots_tester_core::inspect::{GroupMatchKind, InspectAgent, extract_agent_value};
use robots_tester_core::{Agent, Reading, Robots};
use robots_tester_text::truncate_with_ellipsis;
use thiserror::Error;

use crate::ApiError;

/// The agent of a request that names none. It follows the `*` group.
pub const DEFAULT_AGENT: &str = "*";
const LIST_SEPARATORS: [char; 3] = [',', ';', '|'];

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum AgentError {
    #[error("the user agent is empty; use * for any crawler")]
    Empty,
    #[error("“{}” names several agents", truncate_with_ellipsis(.0))]
    MultipleAgents(String),
    #[error("“{}” is a URL or a path, not a user agent", truncate_with_ellipsis(.0))]
    UrlOrPath(String),
    #[error("“{}” is a purpose that many crawlers share, not a user agent", .0.name())]
    Purpose(Purpose),
}

/// Checks that `name` identifies a single crawler. A purpose such as `training` is accepted only
/// if one of `files` has a group with that name.
///
/// # Errors
///
/// Returns an error if `name` is blank, a URL, a path, a list or a purpose.
pub fn validate_agent(name: &str, files: &[&Robots]) -> Result<(), AgentError> {
    let name = extract_agent_value(name);
    let has_named_group = |robots: &&Robots| {
        robots.agent(name, Reading::Auto).main_selection().match_kind()
            == GroupMatchKind::ProductToken
    };
    if name.is_empty() {
        Err(AgentError::Empty)
    } else if is_url_or_path(name) {
        Err(AgentError::UrlOrPath(name.into()))
    } else if is_agent_list(name) {
        Err(AgentError::MultipleAgents(name.into()))
    } else if let Some(purpose) = find_purpose(name)
        && !files.iter().any(has_named_group)
    {
        Err(AgentError::Purpose(purpose))
    } else {
        Ok(())
    }
}

/// Validates `name` and selects its groups in `robots`.
pub(crate) fn resolve_agent(
    robots: &Robots,
    name: &str,
    reading: Reading,
) -> Result<Agent, AgentError> {
    validate_agent(name, &[robots])?;
    Ok(robots.agent(name, reading))
}

/// Validates and returns `names`, or returns only [`DEFAULT_AGENT`] if `names` is empty.
pub(crate) fn validate_agents_or_default<'a>(
    names: &'a [String],
    robots: &Robots,
) -> Result<Cow<'a, [String]>, ApiError> {
    AGENT_LIMIT.check(names.len())?;
    names.iter().try_for_each(|name| validate_agent(name, &[robots]))?;
    Ok(if names.is_empty() { vec![DEFAULT_AGENT.to_owned()].into() } else { names.into() })
}

/// Returns true if `name` is a target that was passed as a user agent by mistake. A few real
/// `User-Agent` headers start with a URL, so a URL followed by ` (` or ` [` does not count.
fn is_url_or_path(name: &str) -> bool {
    let has_prefix = |prefix: &str| {
        name.get(..prefix.len()).is_some_and(|name_prefix| name_prefix.eq_ignore_ascii_case(prefix))
    };
    let is_url = (has_prefix("http://") || has_prefix("https://"))
        && !name.contains(" (")
        && !name.contains(" [");
    is_url || name.starts_with('/')
}

/// Returns the purpose whose name or label is `name`, such as `ai-search` or `AI search`.
fn find_purpose(name: &str) -> Option<Purpose> {
    Policy::PURPOSES.into_iter().find(|purpose| {
        purpose.name().eq_ignore_ascii_case(name) || purpose.label().eq_ignore_ascii_case(name)
    })
}

/// Returns true if `name` is a list, such as `Googlebot,bingbot`.
///
/// A `User-Agent` header may contain the same separators. Text counts as a header if it has a
/// comment or an address, or if it starts with a versioned product and names at most one known
/// crawler, as `facebookexternalhit/1.1;line-poker/1.0` does.
fn is_agent_list(name: &str) -> bool {
    let is_known_crawler =
        |token: &str| crawlers::find(token).is_some() || crawlers::find_combined(token).is_some();
    let Some((first_part, _)) = name.split_once(LIST_SEPARATORS) else {
        return name.contains(' ') && name.split_whitespace().all(is_known_crawler);
    };
    let tokens = name.split(LIST_SEPARATORS).filter_map(|part| part.split('/').next());
    let known_count = tokens.filter(|token| is_known_crawler(token.trim())).count();
    !name.contains(['(', ':', '@']) && (!first_part.contains('/') || known_count > 1)
}
