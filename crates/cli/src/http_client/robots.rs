//! Fetches a robots.txt, and reports how each fetch policy treats a failed request.

use std::time::Duration;

use anyhow::{Result, anyhow};
use robots_tester_core::fetch::{Policy, Response};
use robots_tester_core::inspect::NonRobotsContent;
use robots_tester_core::{Robots, limits, parse_robots};
use robots_tester_text::format_count;

use super::client::{FetchError, HttpClient, HttpResponse};
use super::request_url::RequestUrl;
use crate::io::output::DetailedError;

/// Response headers with which Cloudflare and AWS WAF mark a challenge page.
const CHALLENGE_HEADERS: [&str; 2] = ["cf-mitigated", "x-amzn-waf-action"];
const CHALLENGE_PHRASES: [&str; 8] = [
    "just a moment",
    "challenge-platform",
    "checking your browser",
    "captcha",
    "are human",
    "not a robot",
    "_incapsula_resource",
    "attention required",
];

pub(crate) struct FetchedRobots {
    pub(crate) robots: Robots,
    /// The URL that returned the file, after any redirects.
    pub(crate) final_url: RequestUrl,
    /// A message for the user that states the URL, the status and the size of the response.
    pub(crate) note: String,
}

/// Fetches the robots.txt at `request_url`, or at `/robots.txt` if the URL is only an origin.
/// Status 404 or 410 yields an empty file.
///
/// # Errors
///
/// Fails if the request fails, or if the response is a challenge page or has another non-2xx
/// status.
pub(crate) fn fetch_robots(client: &HttpClient, request_url: &RequestUrl) -> Result<FetchedRobots> {
    let is_origin_only = request_url.url.path() == "/" && request_url.url.query().is_none();
    let robots_url = if is_origin_only {
        request_url.resolve_reference("/robots.txt")?
    } else {
        request_url.clone()
    };
    let response =
        client.get(&robots_url, &limits::ROBOTS, client.timeout).map_err(|error| match error {
            FetchError::Io(_) | FetchError::Transport(_) | FetchError::Timeout(_) => {
                build_fetch_error(&error.to_string(), Response::NoResponse)
            }
            FetchError::TooManyRedirects => {
                build_fetch_error(&error.to_string(), Response::TooManyRedirects)
            }
            _ => error.into(),
        })?;
    let HttpResponse { final_url, status, body, .. } = &response;
    let (robots, note) = match status {
        _ if is_challenge(&response) => {
            return Err(build_fetch_error(
                &format!("server returned HTTP status {status} with a challenge page"),
                Response::Challenge,
            ));
        }
        200..=299 => (
            parse_robots(body)?,
            format!("{final_url} answered {status} with {}.", format_count(body.len(), "byte")),
        ),
        404 | 410 => (
            Robots::default(),
            format!(
                "{final_url} answered {status}, so there is no robots.txt, and \
                 everything is permitted."
            ),
        ),
        _ => {
            return Err(build_fetch_error(
                &format!("server returned HTTP status {status}"),
                Response::Status(*status),
            ));
        }
    };
    Ok(FetchedRobots { robots, final_url: response.final_url, note })
}

fn is_challenge(response: &HttpResponse) -> bool {
    let has_challenge_phrase = || {
        let text = String::from_utf8_lossy(&response.body).to_ascii_lowercase();
        CHALLENGE_PHRASES.iter().any(|phrase| text.contains(phrase))
    };
    // Exclude 404 and 410, because an ordinary error page may contain a form with a CAPTCHA.
    let is_candidate_page = ![404, 410].contains(&response.status)
        && NonRobotsContent::detect(&response.body) == Some(NonRobotsContent::Html);
    CHALLENGE_HEADERS.iter().any(|name| response.headers.contains_key(*name))
        || is_candidate_page && has_challenge_phrase()
}

/// Builds an error from `cause`, with one detail line for each policy's outcome for `response`.
fn build_fetch_error(cause: &str, response: Response) -> anyhow::Error {
    let outcomes = Policy::ALL.map(|policy| {
        let outcome = policy.outcome(response, Duration::ZERO, None);
        format!("{}: {}. {}", policy.label(), outcome.action.label(), outcome.detail)
    });
    anyhow!(DetailedError {
        message: format!(
            "{cause}, so nothing was tested. A crawler may receive a different response. \
             Crawlers handle this one as follows:"
        ),
        details: outcomes.into(),
    })
}
