//! The error that every operation returns.

use std::error::Error;

use robots_tester_analysis::edit::sequence::RewriteError;
use robots_tester_analysis::lint::UnknownCodeError;
use robots_tester_analysis::policy::PolicySpecError;
use robots_tester_core::TargetError;
use robots_tester_core::limits::OverLimit;
use robots_tester_text::truncate_with_ellipsis;
use robots_tester_url_lists::EntryError;
use thiserror::Error;

use crate::agent::AgentError;
use crate::origin::OriginError;

/// The reason that a request was rejected. Each message is a lowercase clause, and is the same in
/// every front end, which may append a hint in its own syntax.
#[derive(Debug, Error)]
pub enum ApiError {
    #[error(transparent)]
    Agent(#[from] AgentError),
    /// An option, such as the reading, is not one of its permitted values.
    #[error("{0}")]
    InvalidOption(Box<dyn Error + Send + Sync>),
    #[error(transparent)]
    LintCode(#[from] UnknownCodeError),
    #[error(transparent)]
    Origin(#[from] OriginError),
    #[error(transparent)]
    Target(#[from] TargetError),
    #[error("the target “{}” is invalid: {error}", truncate_with_ellipsis(text))]
    InvalidRow { text: String, error: EntryError },
    #[error("give exactly one of url and path")]
    UrlOrPathRequired,
    #[error("url must be absolute, starting with http:// or https://")]
    RelativeUrl,
    #[error("path must start with /")]
    RelativePath,
    #[error(
        "the response must be an HTTP status from 200 to 599, \"too-many-redirects\", \"challenge\" \
         or \"no-response\", not “{}”",
        truncate_with_ellipsis(.0)
    )]
    InvalidResponse(String),
    #[error("a duration must be a number of seconds, 0 or more, not {0}")]
    InvalidDuration(f64),
    #[error(transparent)]
    TooLarge(#[from] OverLimit),
    #[error(transparent)]
    PolicySpec(#[from] PolicySpecError),
    #[error(transparent)]
    Rewrite(#[from] RewriteError),
}
