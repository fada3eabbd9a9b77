//! Crawler policies for a request for `/robots.txt` that returns no file (RFC 9309 §2.3.1).

use std::time::Duration;

use strum::{Display, EnumString, IntoStaticStr, VariantArray};
use thiserror::Error;

const THIRTY_DAYS: Duration = Duration::from_hours(30 * 24);

/// The result of the HTTP request for `/robots.txt`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Response {
    /// The final HTTP status code. A 3xx code other than 304 is a redirect that was not resolved.
    Status(u16),
    /// More than five redirects.
    TooManyRedirects,
    /// A bot challenge page, such as a CAPTCHA.
    Challenge,
    /// A timeout, or a DNS or connection failure.
    NoResponse,
}

/// The set of rules that maps a response to an action.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[strum(parse_err_ty = ParsePolicyError, parse_err_fn = ParsePolicyError::new)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(rename_all = "kebab-case"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "FetchPolicy"))]
#[non_exhaustive]
pub enum Policy {
    /// The behaviour that RFC 9309 requires or permits.
    #[default]
    Rfc9309,
    /// A conservative policy, which backs off after challenges and rate limiting.
    PoliteCrawler,
    /// The behaviour that Google documents.
    Google,
}

/// The action that a crawler takes after requesting `/robots.txt`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "FetchAction"))]
#[expect(missing_docs, reason = "`label` describes each variant")]
#[non_exhaustive]
pub enum Action {
    ObeyFile,
    ObeyCopy,
    FetchAll,
    FetchAllIfSiteAnswers,
    FetchNothing,
    NotCovered,
}

/// An action with its reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "FetchOutcome"))]
#[non_exhaustive]
pub struct Outcome {
    /// The action to take.
    pub action: Action,
    /// The reason for `action`, with any advice on backing off or retrying.
    pub detail: &'static str,
}

impl Action {
    /// Returns a short user-facing label for the action.
    pub fn label(self) -> &'static str {
        match self {
            Self::ObeyFile => "Obey the file",
            Self::ObeyCopy => "Obey the kept copy",
            Self::FetchAll => "Fetch all",
            Self::FetchAllIfSiteAnswers => "Fetch all if the site answers",
            Self::FetchNothing => "Fetch nothing",
            Self::NotCovered => "Not covered",
        }
    }
}

impl Policy {
    /// All policies, in display order.
    pub const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.as_array().unwrap();

    /// Returns the name that [`str::parse`] accepts: `rfc9309`, `polite-crawler` or `google`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Returns the user-facing name of the policy.
    pub fn label(self) -> &'static str {
        match self {
            Self::Rfc9309 => "RFC 9309",
            Self::PoliteCrawler => "PoliteCrawler",
            Self::Google => "Google",
        }
    }

    /// Returns the action for `response`. `failure_duration` is how long requests have been
    /// failing, and `copy_age` is the age of the last valid cached copy, if there is one.
    pub fn outcome(
        self,
        response: Response,
        failure_duration: Duration,
        copy_age: Option<Duration>,
    ) -> Outcome {
        use Action::*;
        use Response::*;
        let is_polite_crawler = self == Self::PoliteCrawler;
        let (action, detail) = match response {
            Status(200..=299) => (ObeyFile, "The file was served, so its rules apply."),
            Status(304) if copy_age.is_some() => {
                (ObeyCopy, "The file has not changed, so the copy is current.")
            }
            Status(304) => (
                FetchNothing,
                "The file has not changed, but there is no copy. Ask again with no condition.",
            ),
            TooManyRedirects | Status(300..=399) => {
                (FetchAll, "The redirects did not lead to a file, so it counts as missing.")
            }
            Challenge if is_polite_crawler => (
                FetchNothing,
                "A challenge says that bots are unwelcome. Leave the host alone for a day.",
            ),
            Challenge => (NotCovered, "This policy says nothing about challenge pages."),
            Status(401 | 403) if is_polite_crawler => (
                FetchAll,
                "The file counts as missing. If a page gives the same status, pause the host for an hour.",
            ),
            Status(429) if self != Self::Rfc9309 => {
                self.resolve_unreachable(true, failure_duration, copy_age)
            }
            Status(400..=499) => {
                (FetchAll, "The file counts as missing, so nothing is restricted.")
            }
            Status(_) | NoResponse => self.resolve_unreachable(false, failure_duration, copy_age),
        };
        Outcome { action, detail }
    }

    /// Returns the action and its reason for an unreachable file. `is_throttled` means HTTP 429.
    fn resolve_unreachable(
        self,
        is_throttled: bool,
        failure_duration: Duration,
        copy_age: Option<Duration>,
    ) -> (Action, &'static str) {
        use Action::*;
        let is_over_thirty_days = failure_duration > THIRTY_DAYS;
        match self {
            Self::Rfc9309 if !is_over_thirty_days => {
                (FetchNothing, "An unreachable file refuses everything, for about 30 days.")
            }
            Self::Rfc9309 if copy_age.is_some() => {
                (ObeyCopy, "After about 30 days a crawler may use its copy, or fetch all.")
            }
            Self::Rfc9309 => {
                (FetchAll, "After about 30 days a crawler may treat the file as missing.")
            }
            Self::PoliteCrawler => {
                match (copy_age.is_some_and(|age| age <= THIRTY_DAYS), is_throttled) {
                    (true, false) => {
                        (ObeyCopy, "The copy is at most 30 days old. Retry in 5 minutes to 1 hour.")
                    }
                    (true, true) => (
                        ObeyCopy,
                        "The copy is at most 30 days old. Retry after Retry-After if given, else in 5 minutes to 1 hour.",
                    ),
                    (false, false) => (
                        FetchNothing,
                        "There is no copy from the last 30 days. Retry in 5 minutes to 1 hour.",
                    ),
                    (false, true) => (
                        FetchNothing,
                        "There is no copy from the last 30 days. Retry after Retry-After if given, else in 5 minutes to 1 hour.",
                    ),
                }
            }
            Self::Google if failure_duration < Duration::from_hours(12) => {
                (FetchNothing, "Google stops crawling for the first 12 hours.")
            }
            Self::Google if is_over_thirty_days => (
                FetchAllIfSiteAnswers,
                "After 30 days Google fetches everything if the rest of the site answers, and otherwise nothing.",
            ),
            Self::Google if copy_age.is_some() => {
                (ObeyCopy, "From 12 hours to 30 days Google uses its last good copy.")
            }
            Self::Google => (
                FetchAll,
                "From 12 hours to 30 days, with no good copy, Google assumes no restrictions.",
            ),
        }
    }
}

/// The error for a string that is not the name of a [`Policy`].
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("the fetch policy must be rfc9309, polite-crawler or google, not \"{name}\"")]
pub struct ParsePolicyError {
    name: String,
}

impl ParsePolicyError {
    fn new(name: &str) -> Self {
        Self { name: name.to_owned() }
    }
}
