//! The error type for reading an access log.

use std::io;

use thiserror::Error;

use crate::formats::LogSyntax;
use crate::time::UnixTime;

/// An error that prevents a log from being analysed. Each message is a clause that follows the
/// file name.
#[derive(Debug, Error)]
pub enum LogError {
    #[error("reading the log failed: {0}")]
    Io(#[from] io::Error),
    #[error("the gzip file is corrupt or truncated, so some requests are missing; copy it again")]
    CorruptGzip,
    #[error(
        "this is not an access log in a supported format: nginx or Apache combined, JSON lines, \
         or W3C with a #Fields line. Line {line_number} is “{text}”"
    )]
    UnknownFormat { line_number: usize, text: String },
    /// Contains the syntax of a log that lacks the field, or `None` if every value is empty.
    #[error(
        "the log has no User-Agent values, so crawlers cannot be identified. To add them, {}",
        get_user_agent_hint(*.0)
    )]
    NoUserAgent(Option<LogSyntax>),
    #[error("the log has no client IP addresses to compare with the IP ranges")]
    NoAddresses,
    #[error("the log contains no requests")]
    Empty,
    #[error("no request in the log matches the filter: {}", format_filters(*since, host.as_deref()))]
    NoMatchingRequests { since: Option<UnixTime>, host: Option<String> },
}

/// Returns instructions for logging the User-Agent header in `syntax`.
fn get_user_agent_hint(syntax: Option<LogSyntax>) -> &'static str {
    match syntax {
        Some(LogSyntax::Combined) => {
            "log in the combined format: “access_log PATH combined;” in nginx, or “CustomLog \
             PATH combined” in Apache, whose LogFormat must have %{User-Agent}i"
        }
        Some(LogSyntax::Json) => {
            "add \"http_user_agent\": \"$http_user_agent\" to nginx's log_format, or \
             ClientRequestUserAgent to the fields of Cloudflare's Logpush job"
        }
        Some(LogSyntax::W3c) => {
            "select the field cs(User-Agent) in the W3C logging fields of IIS or the log \
             delivery of CloudFront"
        }
        None => "log the User-Agent header, and check that no reverse proxy removes it",
    }
}

fn format_filters(since: Option<UnixTime>, host: Option<&str>) -> String {
    let filters =
        [since.map(|since| format!("since {since}")), host.map(|host| format!("host “{host}”"))];
    Vec::from_iter(filters.into_iter().flatten()).join(", ")
}
