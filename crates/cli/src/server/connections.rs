//! The accept loop, with idle timeouts and graceful shutdown.

use std::io;
use std::pin::pin;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::time::{sleep, timeout};

/// Timeout for reading a request's headers, which also closes idle connections.
const HEADER_TIMEOUT: Duration = Duration::from_secs(5);
/// Delay after a failed `accept`, which usually means that file descriptors are exhausted.
const ACCEPT_BACKOFF: Duration = Duration::from_millis(50);
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(30);

pub(super) async fn serve_connections(
    listener: TcpListener,
    router: Router,
    shutdown_signal: impl Future<Output = ()>,
) {
    let mut connection_builder = http1::Builder::new();
    connection_builder.timer(TokioTimer::new()).header_read_timeout(HEADER_TIMEOUT);
    let graceful_shutdown = GracefulShutdown::new();
    let mut shutdown_signal = pin!(shutdown_signal);
    loop {
        tokio::select! {
            accept_result = listener.accept() => match accept_result {
                Ok((stream, _)) => {
                    let service = TowerToHyperService::new(router.clone());
                    tokio::spawn(graceful_shutdown.watch(connection_builder.serve_connection(TokioIo::new(stream), service)));
                }
                Err(_) => sleep(ACCEPT_BACKOFF).await,
            },
            () = &mut shutdown_signal => break,
        }
    }
    drop(listener);
    _ = timeout(SHUTDOWN_TIMEOUT, graceful_shutdown.shutdown()).await;
}

/// Installs signal handlers, and returns a future that completes on SIGTERM or SIGINT (Ctrl+C).
#[cfg(unix)]
pub(super) fn register_shutdown_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut sigterm, mut sigint) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! { _ = sigterm.recv() => {}, _ = sigint.recv() => {} }
    })
}

#[cfg(not(unix))]
pub(super) fn register_shutdown_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { _ = tokio::signal::ctrl_c().await })
}
