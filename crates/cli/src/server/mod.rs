//! The HTTP server of the `serve` subcommand. It makes no outbound requests and logs no requests.

mod connections;
mod error;
mod parameters;
mod routes;

use std::io::Write;
use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::Router;
use axum::body::{Bytes, HttpBody};
use axum::extract::Request;
use axum::http::{Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use http_body_util::LengthLimitError;
use robots_tester_api::status::ExitStatus;
use robots_tester_core::limits::{self, Limit, OverLimit};
use tokio::sync::{Semaphore, SemaphorePermit};

use self::error::HttpError;
use self::parameters::RequestParameters;
use self::routes::Route;
use crate::io::output::Output;

/// Size limit for a request body. A JSON escape takes up to six bytes for each byte of the
/// robots.txt, and 1 MiB is added for the other parameters.
static BODY_SIZE_LIMIT: Limit = Limit {
    subject: "the request body",
    unit: "bytes",
    max: limits::ROBOTS.max * 6 + (1 << 20),
    label: "97 MiB, for a robots.txt of at most 16 MiB",
};
const BODY_TIMEOUT: Duration = Duration::from_secs(60);

/// Semaphore that bounds the memory of concurrent requests. A request holds one permit for each
/// whole MiB of its body, from before the body is read until the response is sent. A body under
/// 1 MiB needs no permit, so it never waits.
static BODY_MEMORY_PERMITS: Semaphore = Semaphore::const_new(BODY_MEMORY_BUDGET_MIB);
const BODY_MEMORY_BUDGET_MIB: usize = 40;

/// A response body that holds its request's memory permit until it is dropped.
struct ResponseBody {
    bytes: Vec<u8>,
    _memory_permit: SemaphorePermit<'static>,
}

impl AsRef<[u8]> for ResponseBody {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

pub(crate) fn run_server(address: SocketAddr, out: &mut Output) -> Result<ExitStatus> {
    let mut router = Router::new();
    for route in [Route::Check, Route::Parse] {
        let handler = move |request| handle_request(route, request);
        router = router
            .route(&format!("/api/robots-txt{}", route.as_path()), get(handler).post(handler));
    }
    let router = router
        .fallback(async || {
            HttpError::new(
                StatusCode::NOT_FOUND,
                "not_found",
                "the routes are /api/robots-txt/check and /api/robots-txt/parse",
            )
        })
        .method_not_allowed_fallback(async || {
            HttpError::new(StatusCode::METHOD_NOT_ALLOWED, "method_not_allowed", "use GET or POST")
        });

    tokio::runtime::Runtime::new()?.block_on(async {
        let listener = tokio::net::TcpListener::bind(address)
            .await
            .with_context(|| format!("cannot listen on {address}"))?;
        let shutdown_signal = connections::register_shutdown_signal()?;
        writeln!(out, "Listening on http://{}", listener.local_addr()?)?;
        out.flush()?;
        connections::serve_connections(listener, router, shutdown_signal).await;
        Ok(ExitStatus::Pass)
    })
}

async fn handle_request(route: Route, request: Request) -> Result<Response, HttpError> {
    let (request_head, body) = request.into_parts();
    let content_length = body.size_hint().exact().map(|length| length as usize);
    BODY_SIZE_LIMIT.check(content_length.unwrap_or(0))?;
    let permit_count =
        (content_length.unwrap_or(limits::ROBOTS.max) >> 20).min(BODY_MEMORY_BUDGET_MIB);
    let memory_permit = BODY_MEMORY_PERMITS
        .acquire_many(permit_count as u32)
        .await
        .expect("the semaphore is never closed");
    let body = tokio::time::timeout(BODY_TIMEOUT, axum::body::to_bytes(body, BODY_SIZE_LIMIT.max))
        .await
        .map_err(|_| {
            HttpError::new(
                StatusCode::REQUEST_TIMEOUT,
                "timeout",
                "the body did not arrive within 60 seconds",
            )
        })?
        .map_err(|error| match error.into_inner().is::<LengthLimitError>() {
            true => OverLimit { limit: &BODY_SIZE_LIMIT, size: None }.into(),
            false => HttpError::invalid_request("the body could not be read"),
        })?;

    // Parsing a large file takes milliseconds, which would block the async worker threads.
    let task = tokio::task::spawn_blocking(move || {
        let json_body = (request_head.method == Method::POST).then_some(&body[..]);
        let parameters =
            RequestParameters::parse(request_head.uri.query().unwrap_or_default(), json_body)?;
        drop(body);
        routes::build_response_body(route, parameters)
            .map(|bytes| Bytes::from_owner(ResponseBody { bytes, _memory_permit: memory_permit }))
    });
    let convert_join_error = |_| {
        HttpError::new(
            StatusCode::INTERNAL_SERVER_ERROR,
            "internal_error",
            "the request could not be answered",
        )
    };
    Ok(build_json_response(StatusCode::OK, task.await.map_err(convert_join_error)??))
}

fn build_json_response(status: StatusCode, body: Bytes) -> Response {
    let headers =
        [(header::CONTENT_TYPE, "application/json"), (header::X_CONTENT_TYPE_OPTIONS, "nosniff")];
    (status, headers, body).into_response()
}

impl IntoResponse for HttpError {
    fn into_response(self) -> Response {
        let body = serde_json::json!({ "error": { "code": self.code, "message": self.message } });
        build_json_response(self.status, body.to_string().into())
    }
}
