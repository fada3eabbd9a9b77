//! The origin of a robots.txt file. The file applies only to that origin, so a URL on any other
//! origin gets no verdict.

use robots_tester_core::Target;
use robots_tester_core::inspect::is_same_host;
use robots_tester_text::truncate_with_ellipsis;
use thiserror::Error;
use url::Url;

pub struct Origin {
    url: Url,
    /// Serialised origin plus `/`, such as `https://example.com/`. Nearly every target starts with
    /// this prefix, which avoids parsing it as a URL.
    url_prefix: String,
}

#[derive(Debug, Error)]
pub enum OriginError {
    #[error("the origin must be an http or https URL, such as https://example.com, not “{}”", truncate_with_ellipsis(.0))]
    InvalidUrl(String),
    #[error("{target} is not on {origin}, where the robots.txt came from")]
    Mismatch { target: String, origin: String },
}

impl Origin {
    /// Parses the origin of the URL in `text`, such as the URL of a robots.txt file.
    ///
    /// # Errors
    ///
    /// Returns [`OriginError::InvalidUrl`] if `text` is not an HTTP(S) URL.
    pub fn parse(text: &str) -> Result<Self, OriginError> {
        let url = Url::parse(text)
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https"))
            .ok_or_else(|| OriginError::InvalidUrl(text.into()))?;
        Ok(Self { url_prefix: format!("{}/", url.origin().ascii_serialization()), url })
    }

    /// Checks that `target`, parsed from `target_text`, is on this origin. A bare path always is.
    ///
    /// # Errors
    ///
    /// Returns [`OriginError::Mismatch`] if `target` is on another origin.
    pub fn validate_target(
        &self,
        target_text: &str,
        target: &Target<'_>,
    ) -> Result<(), OriginError> {
        if target_text.starts_with(&self.url_prefix) {
            return Ok(());
        }
        let Some(host) = target.host() else { return Ok(()) };
        let is_same_origin = match Url::parse(target_text.trim()).ok().filter(Url::has_host) {
            Some(url) => url.origin() == self.url.origin(),
            None => is_same_host(host, self.url.authority()),
        };
        if is_same_origin {
            return Ok(());
        }
        Err(OriginError::Mismatch {
            target: truncate_with_ellipsis(target_text).into(),
            origin: self.url.origin().ascii_serialization(),
        })
    }
}
