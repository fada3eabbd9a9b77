//! A URL to request, with its credentials and provenance.

use std::fmt;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use percent_encoding::percent_decode_str;
use thiserror::Error;
use url::Url;

/// The reason that a URL cannot be requested. No message quotes the URL, which may have a password.
#[derive(Debug, Error)]
pub(super) enum UrlError {
    #[error("invalid URL: {0}")]
    Invalid(url::ParseError),
    #[error("only http and https URLs are fetched")]
    UnsupportedScheme,
}

#[derive(Clone)]
pub(crate) struct RequestUrl {
    /// The URL with its credentials removed, so that they cannot be printed.
    pub(crate) url: Url,
    /// The `Authorization` header value for the credentials that the user supplied for this origin.
    pub(super) authorization: Option<String>,
    /// True if this URL was reached from a public host, directly or indirectly.
    pub(super) is_from_public_host: bool,
}

impl RequestUrl {
    pub(crate) fn is_http_url(argument: &Path) -> bool {
        let text = argument.to_string_lossy().to_ascii_lowercase();
        text.starts_with("http://") || text.starts_with("https://")
    }

    /// Parses a user-supplied URL, and moves any credentials into `authorization`.
    pub(crate) fn parse(text: &str) -> anyhow::Result<Self> {
        let url = Url::parse(text).map_err(UrlError::Invalid)?;
        let has_credentials = !url.username().is_empty() || url.password().is_some();
        let credentials = format!("{}:{}", url.username(), url.password().unwrap_or_default());
        let header =
            format!("Basic {}", STANDARD.encode(Vec::from_iter(percent_decode_str(&credentials))));
        Ok(Self { authorization: has_credentials.then_some(header), ..Self::new(url)? })
    }

    fn new(mut url: Url) -> Result<Self, UrlError> {
        if !matches!(url.scheme(), "http" | "https") {
            return Err(UrlError::UnsupportedScheme);
        }
        _ = url.set_username("");
        _ = url.set_password(None);
        url.set_fragment(None);
        Ok(Self { url, authorization: None, is_from_public_host: false })
    }

    /// Resolves `reference`, a redirect location or sitemap URL, against this URL. The result
    /// inherits `authorization` only if it has the same origin.
    pub(super) fn resolve_reference(&self, reference: &str) -> Result<Self, UrlError> {
        let resolved_url = Self::new(self.url.join(reference.trim()).map_err(UrlError::Invalid)?)?;
        let authorization =
            self.authorization.clone().filter(|_| resolved_url.url.origin() == self.url.origin());
        Ok(Self { authorization, is_from_public_host: self.is_from_public_host, ..resolved_url })
    }

    /// Returns the URL `text` without credentials, for printing. If `text` is not a valid HTTP URL,
    /// everything between `://` and the last `@` is removed, since it could be a password.
    pub(crate) fn strip_credentials(text: &str) -> String {
        match (
            Url::parse(text).map_err(UrlError::Invalid).and_then(Self::new),
            text.split_once("://"),
        ) {
            (Ok(request_url), _) => request_url.to_string(),
            (Err(_), Some((scheme, rest))) => {
                format!("{scheme}://{}", rest.rsplit('@').next().unwrap_or(rest))
            }
            (Err(_), None) => text.into(),
        }
    }
}

impl fmt::Display for RequestUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.url.fmt(f)
    }
}
