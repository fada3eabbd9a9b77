//! Sends GET requests with limits on redirects, response size and duration.

use std::io::{self, Read};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use robots_tester_core::limits::{Limit, OverLimit};
use thiserror::Error;
use ureq::http::{HeaderMap, Response, header};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::unversioned::transport::DefaultConnector;
use ureq::{Agent, Body, Proxy};
use url::Url;

use super::request_url::{RequestUrl, UrlError};
use super::resolver::{CachingResolver, DnsLookup, query_system_dns};

const USER_AGENT: &str = concat!("robots-tester/", env!("CARGO_PKG_VERSION"));
const MAX_REDIRECTS: usize = 5;
/// Number of bytes read from a non-2xx response, which is enough to detect a challenge page.
const MAX_ERROR_BODY_BYTES: u64 = 64 << 10;

static FILE_SIZE_LIMIT: Limit =
    Limit { subject: "the response", unit: "bytes", max: 100 << 20, label: "100 MiB" };

pub(crate) struct HttpClient {
    agent: Agent,
    resolver: CachingResolver,
    /// Timeout for fetching a robots.txt, including redirects. Other files get three times as long.
    pub(super) timeout: Duration,
}

pub(super) struct HttpResponse {
    /// The URL that returned this response, after any redirects.
    pub(super) final_url: RequestUrl,
    pub(super) status: u16,
    pub(super) headers: HeaderMap,
    pub(super) body: Vec<u8>,
}

/// An error from [`HttpClient::get`]. Each message is a clause that follows the URL.
#[derive(Debug, Error)]
pub(super) enum FetchError {
    #[error("request failed: {0}")]
    Io(io::Error),
    #[error("request failed: {0}")]
    Transport(ureq::Error),
    #[error("request timed out after {} s", .0.as_secs_f64())]
    Timeout(Duration),
    #[error("request exceeded the limit of {MAX_REDIRECTS} redirects")]
    TooManyRedirects,
    #[error("redirect has an invalid Location header: {0}")]
    InvalidRedirect(UrlError),
    #[error("{0} is a private or local address, which is not followed from a public host")]
    PrivateAddress(Url),
    #[error(transparent)]
    TooLarge(#[from] OverLimit),
}

impl FetchError {
    fn from_transport_error(error: ureq::Error, timeout: Duration) -> Self {
        match error {
            ureq::Error::Timeout(_) => Self::Timeout(timeout),
            ureq::Error::Io(error) => Self::Io(error),
            error => Self::Transport(error),
        }
    }
}

/// The time at which a request and its redirects time out.
#[derive(Clone, Copy)]
struct Deadline {
    start: Instant,
    timeout: Duration,
}

impl Deadline {
    fn get_remaining_time(self) -> Duration {
        self.timeout.saturating_sub(self.start.elapsed())
    }
}

impl HttpClient {
    /// Returns the process-wide client, which uses the system's DNS resolver and root certificates,
    /// and the proxy from the environment variables.
    pub(crate) fn get_shared() -> &'static Self {
        static CLIENT: LazyLock<HttpClient> = LazyLock::new(|| {
            HttpClient::new(query_system_dns, Proxy::try_from_env(), Duration::from_secs(20))
        });
        &CLIENT
    }

    pub(super) fn new(lookup: DnsLookup, proxy: Option<Proxy>, timeout: Duration) -> Self {
        #[allow(
            deprecated,
            reason = "ring lacks post-quantum key exchange, but builds in seconds, whereas \
                      the other provider takes minutes"
        )]
        let crypto_provider = rustls::crypto::ring::default_provider();
        let tls_config = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(crypto_provider));
        // Disable ureq's redirects. `get` follows them, so that it can validate each target first.
        let config = Agent::config_builder().max_redirects(0).http_status_as_error(false);
        // Disable connection pooling, because the server may close an idle connection before reuse.
        let config = config
            .max_idle_connections(0)
            .user_agent(USER_AGENT)
            .proxy(proxy)
            .tls_config(tls_config.build());
        let resolver = CachingResolver::new(lookup);
        Self {
            agent: Agent::with_parts(config.build(), DefaultConnector::new(), resolver.clone()),
            resolver,
            timeout,
        }
    }

    /// Fetches a URL list, log or sitemap, and returns its body and its URL after redirects.
    ///
    /// # Errors
    ///
    /// Fails on any [`FetchError`], or if the status is not 2xx.
    pub(crate) fn fetch_file(
        &self,
        request_url: &RequestUrl,
    ) -> anyhow::Result<(Vec<u8>, RequestUrl)> {
        let response = self.get(request_url, &FILE_SIZE_LIMIT, self.timeout * 3)?;
        anyhow::ensure!(
            (200..300).contains(&response.status),
            "server returned HTTP status {}",
            response.status
        );
        Ok((response.body, response.final_url))
    }

    pub(super) fn get(
        &self,
        request_url: &RequestUrl,
        size_limit: &'static Limit,
        timeout: Duration,
    ) -> Result<HttpResponse, FetchError> {
        let deadline = Deadline { start: Instant::now(), timeout };
        let mut request_url = request_url.clone();
        for _ in 0..=MAX_REDIRECTS {
            let (response_head, body) = self.send_request(&mut request_url, deadline)?.into_parts();
            if response_head.status.is_redirection()
                && let Some(location) = response_head.headers.get(header::LOCATION)
            {
                let location = String::from_utf8_lossy(location.as_bytes());
                request_url = request_url
                    .resolve_reference(&location)
                    .map_err(FetchError::InvalidRedirect)?;
                continue;
            }
            // The limit applies to the decompressed size, not only to the transferred size.
            let max_body_bytes = if response_head.status.is_success() {
                size_limit.max as u64 + 1
            } else {
                MAX_ERROR_BODY_BYTES
            };
            let mut bytes = Vec::new();
            body.into_reader()
                .take(max_body_bytes)
                .read_to_end(&mut bytes)
                .map_err(|error| FetchError::from_transport_error(error.into(), timeout))?;
            size_limit.check(bytes.len()).map_err(|error| OverLimit { size: None, ..error })?;
            return Ok(HttpResponse {
                final_url: request_url,
                status: response_head.status.as_u16(),
                headers: response_head.headers,
                body: bytes,
            });
        }
        Err(FetchError::TooManyRedirects)
    }

    /// Sends one GET request, and sets `request_url.is_from_public_host` if the host is public.
    /// Fails without connecting if a public host referred to a host with a private address.
    fn send_request(
        &self,
        request_url: &mut RequestUrl,
        deadline: Deadline,
    ) -> Result<Response<Body>, FetchError> {
        let resolved_addresses =
            self.resolver.resolve_host(request_url.url.host_str().unwrap_or_default());
        if request_url.is_from_public_host
            && resolved_addresses.iter().any(|resolved_address| !resolved_address.is_public)
        {
            return Err(FetchError::PrivateAddress(request_url.url.clone()));
        }
        // A host that does not resolve locally may resolve at the proxy, so treat it as public.
        request_url.is_from_public_host |= resolved_addresses.is_empty()
            || resolved_addresses.iter().any(|resolved_address| resolved_address.is_public);

        let mut request = self.agent.get(request_url.url.as_str());
        if let Some(authorization) = &request_url.authorization {
            request = request.header(header::AUTHORIZATION, authorization);
        }
        let mut config = request.config().timeout_global(Some(deadline.get_remaining_time()));
        // Bypass the proxy for a loopback address, which would otherwise mean the proxy's own host.
        if resolved_addresses.iter().any(|resolved_address| {
            resolved_address.address.is_loopback() && !resolved_address.is_public
        }) {
            config = config.proxy(None);
        }
        config
            .build()
            .call()
            .map_err(|error| FetchError::from_transport_error(error, deadline.timeout))
    }
}
