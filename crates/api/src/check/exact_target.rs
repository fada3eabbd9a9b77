//! A target whose kind the caller states, as the HTTP API's `url` and `path` parameters do.

use robots_tester_core::limits;
use robots_tester_url_lists::Entry;

use crate::ApiError;

/// A validated absolute URL or path. Unlike in typed text, a path's trailing spaces are part of it.
pub struct ExactTarget<'a> {
    text: &'a str,
    /// `text` with a path's trailing spaces percent-encoded, so that the parser does not trim them.
    encoded_text: String,
}

impl<'a> ExactTarget<'a> {
    /// # Errors
    ///
    /// Returns an error unless exactly one of `url` and `path` is given, is absolute, and is within
    /// [`limits::TARGET`].
    pub fn new(url: Option<&'a str>, path: Option<&'a str>) -> Result<Self, ApiError> {
        let text = match (url, path) {
            (Some(url), None) if has_http_scheme(url) => url,
            (None, Some(path)) if path.starts_with('/') => path,
            (Some(_), None) => return Err(ApiError::RelativeUrl),
            (None, Some(_)) => return Err(ApiError::RelativePath),
            _ => return Err(ApiError::UrlOrPathRequired),
        };
        limits::TARGET.check(text.trim().len())?;
        let trimmed_text = text.trim_end_matches(' ');
        let space_count = path.map_or(0, |path| path.len() - trimmed_text.len());
        Ok(Self { text, encoded_text: trimmed_text.to_owned() + &"%20".repeat(space_count) })
    }

    pub fn to_entry(&self) -> Entry<'_> {
        Entry { text: self.text, ..Entry::parse_lenient(&self.encoded_text) }
    }
}

fn has_http_scheme(url: &str) -> bool {
    url.trim().split_once("://").is_some_and(|(scheme, _)| {
        scheme.eq_ignore_ascii_case("http") || scheme.eq_ignore_ascii_case("https")
    })
}
