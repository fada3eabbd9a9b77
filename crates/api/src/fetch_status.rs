//! The `fetchStatus` operation: what a crawler does after its request for `/robots.txt`.

use std::time::Duration;

use robots_tester_core::fetch::{Outcome, Policy, Response};

use crate::ApiError;

#[derive(Clone, Copy, Default)]
pub struct FetchStatusRequest {
    pub policy: Policy,
    /// The time for which the request has been failing. Defaults to 0.
    pub failing_for_seconds: Option<f64>,
    /// The age of the last good copy, or `None` if there is no copy.
    pub copy_age_seconds: Option<f64>,
}

impl FetchStatusRequest {
    /// Returns the outcome for `response`, which is an HTTP status, `too-many-redirects`,
    /// `challenge` or `no-response`.
    ///
    /// # Errors
    ///
    /// Returns an error if `response` is none of those, or if a duration is negative or not finite.
    pub fn run(self, response: &str) -> Result<Outcome, ApiError> {
        let response = match (response, response.parse()) {
            (_, Ok(status @ 200..600)) => Response::Status(status),
            ("too-many-redirects", _) => Response::TooManyRedirects,
            ("challenge", _) => Response::Challenge,
            ("no-response", _) => Response::NoResponse,
            _ => return Err(ApiError::InvalidResponse(response.into())),
        };
        let parse_duration = |seconds| {
            Duration::try_from_secs_f64(seconds).map_err(|_| ApiError::InvalidDuration(seconds))
        };
        let failure_duration = parse_duration(self.failing_for_seconds.unwrap_or_default())?;
        let copy_age = self.copy_age_seconds.map(parse_duration).transpose()?;
        Ok(self.policy.outcome(response, failure_duration, copy_age))
    }
}
