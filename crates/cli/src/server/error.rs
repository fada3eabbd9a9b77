//! The error response of the HTTP API: a status, a machine-readable code and a message.

use axum::http::StatusCode;
use robots_tester_api::ApiError;
use robots_tester_api::agent::AgentError;
use robots_tester_core::limits::OverLimit;

pub(super) struct HttpError {
    pub(super) status: StatusCode,
    pub(super) code: &'static str,
    pub(super) message: String,
}

impl HttpError {
    pub(super) fn new(status: StatusCode, code: &'static str, message: impl Into<String>) -> Self {
        Self { status, code, message: message.into() }
    }

    pub(super) fn invalid_request(message: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "invalid_request", message)
    }
}

impl From<OverLimit> for HttpError {
    fn from(error: OverLimit) -> Self {
        Self::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", error.to_string())
    }
}

impl From<serde_json::Error> for HttpError {
    fn from(error: serde_json::Error) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "internal_error", error.to_string())
    }
}

impl From<ApiError> for HttpError {
    fn from(error: ApiError) -> Self {
        let hint = match error {
            ApiError::TooLarge(error) => return error.into(),
            ApiError::Agent(AgentError::Empty) => {
                return Self::invalid_request("userAgent is empty; leave it out for any crawler");
            }
            ApiError::Agent(AgentError::MultipleAgents(_)) => "; send one request for each",
            ApiError::Agent(AgentError::Purpose(_)) => {
                "; `robots-tester ai` shows the access of those crawlers"
            }
            _ => "",
        };
        Self::invalid_request(format!("{error}{hint}"))
    }
}
