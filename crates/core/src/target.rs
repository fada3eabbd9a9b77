//! Parsing of user input into the path and query that rules are matched against.

use std::borrow::Cow;
use std::fmt;
use std::net::Ipv4Addr;

use thiserror::Error;

use crate::limits::{self, OverLimit};
use crate::reading::Reading;
use crate::url::normalize;
use crate::url::path::{
    OctetFlags, extract_authority, extract_simple_url_path, may_be_rewritten, parse_url_path,
};

/// A parsed path or URL, which can be reused with any number of agents.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target<'a> {
    text: &'a str,
    format: TargetFormat,
    path: Cow<'a, str>,
    /// The comparison form in the Google reading, or `None` if it equals `path`.
    google_path: Option<Box<str>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum TargetFormat {
    Path,
    Url,
    UrlWithoutScheme,
    PathWithoutSlash,
}

/// A note for the user about how an ambiguous target was parsed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TargetNote {
    /// The path was matched verbatim, but a URL parser would rewrite it to the contained path.
    RewrittenByUrlParser(String),
    /// The target was parsed as a URL with a missing scheme.
    SchemeAdded,
    /// The target resembles a host name, but was parsed as a path.
    HostParsedAsPath,
}

/// The error returned by [`Target::parse`].
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum TargetError {
    /// The input is empty or contains only white space.
    #[error("the target is empty")]
    Empty,
    /// The input exceeds [`limits::TARGET`].
    #[error(transparent)]
    TooLong(OverLimit),
    /// The URL's scheme, which the variant contains, is neither `http` nor `https`.
    #[error("only http and https URLs can be tested, not {0}: (start a path with /)")]
    Scheme(String),
    /// The URL is invalid. The variant contains the URL parser's message.
    #[error("not a valid URL: {0}")]
    BadUrl(String),
    /// The input contains U+FFFD, so its source was decoded with the wrong encoding.
    #[error(
        "the target contains U+FFFD, so its source is not valid UTF-8; save the source as UTF-8"
    )]
    Garbled,
    /// The input is not a path or URL, for example a sentence, markup or a bulleted URL.
    #[error("not a URL or a path; start a path with /, or a URL with https://")]
    NotATarget,
}

/// File extensions that identify `name.extension/…` as a path instead of a host.
const FILE_EXTENSIONS: &str = "\
    php phtml asp aspx ashx asmx axd jsp jspx cfm cgi do action htm html shtml xhtml xml json txt \
    js css pdf rss jpg jpeg png gif svg webp ico";

impl<'a> Target<'a> {
    /// Parses `input` as a path or an HTTP(S) URL, ignoring surrounding white space.
    ///
    /// # Errors
    ///
    /// Returns a [`TargetError`] if `input` is empty, exceeds [`limits::TARGET`], contains U+FFFD,
    /// has another scheme, or is not a valid path or URL.
    pub fn parse(input: &'a str) -> Result<Self, TargetError> {
        // Fast path: skip `trim` if the first and last bytes are visible ASCII characters.
        let text = match input.as_bytes() {
            [b'!'..=b'~', .., b'!'..=b'~'] => input,
            _ => input.trim(),
        };
        limits::TARGET.check(text.len()).map_err(TargetError::TooLong)?;
        if text.starts_with('/') {
            let is_normalized =
                text.is_ascii() && memchr::memchr2(b'%', b'#', text.as_bytes()).is_none();
            let target = Self::new(text, TargetFormat::Path, text.into());
            return if is_normalized { Ok(target) } else { target.into_normalized() };
        }
        if let Some((path, octet_flags)) = extract_simple_url_path(text) {
            let target = Self::new(text, TargetFormat::Url, path.into());
            return if octet_flags.needs_normalization() {
                target.into_normalized()
            } else {
                Ok(target)
            };
        }
        let format = detect_format(text)?;
        let path = match format {
            TargetFormat::Url => parse_url_path(text),
            TargetFormat::UrlWithoutScheme => parse_url_path(&format!("https://{text}")),
            TargetFormat::Path | TargetFormat::PathWithoutSlash => Ok(format!("/{text}")),
        };
        match path {
            Ok(path) => Self::new(text, format, path.into()).into_normalized(),
            Err(_) if has_replacement_character(text) => Err(TargetError::Garbled),
            Err(error) => Err(TargetError::BadUrl(error.to_string())),
        }
    }

    /// Wraps a `path` that is already in comparison form, without validating it.
    pub(crate) fn from_comparison_form(path: &'a str) -> Self {
        Self::new(path, TargetFormat::Path, path.into())
    }

    #[inline]
    fn new(text: &'a str, format: TargetFormat, path: Cow<'a, str>) -> Self {
        Self { text, format, path, google_path: None }
    }

    /// Removes the fragment and converts the path to comparison form.
    fn into_normalized(self) -> Result<Self, TargetError> {
        if has_replacement_character(self.text) {
            return Err(TargetError::Garbled);
        }
        let raw_path = strip_fragment(&self.path).as_bytes();
        let rfc_form = normalize::to_comparison_form(raw_path, Reading::Rfc9309);
        let google_path = rfc_form
            .has_decoded_escape
            .then(|| normalize::to_comparison_form(raw_path, Reading::Google).text.into());
        Ok(Self { path: rfc_form.text.into(), google_path, ..self })
    }

    /// Returns the path and query in the comparison form of `reading`.
    #[inline]
    pub fn path(&self, reading: Reading) -> &str {
        match &self.google_path {
            Some(path) if reading == Reading::Google => path,
            _ => &self.path,
        }
    }

    /// Returns true if the comparison form is the same in every reading.
    pub(crate) fn is_reading_independent(&self) -> bool {
        self.google_path.is_none()
    }

    /// Returns the host and port as spelt in the input, or `None` if the target is a path.
    pub fn host(&self) -> Option<&'a str> {
        let rest = match self.format {
            TargetFormat::Url => self.text.split_once(':')?.1.trim_start_matches(['/', '\\']),
            TargetFormat::UrlWithoutScheme => self.text,
            TargetFormat::Path | TargetFormat::PathWithoutSlash => return None,
        };
        extract_authority(rest).rsplit('@').next()
    }

    /// Returns a note for the user if the input was ambiguous or a URL parser would rewrite it.
    pub(crate) fn compute_note(&self) -> Option<TargetNote> {
        match self.format {
            TargetFormat::Url => None,
            TargetFormat::UrlWithoutScheme => Some(TargetNote::SchemeAdded),
            TargetFormat::PathWithoutSlash => is_probable_host(extract_authority(self.text))
                .then_some(TargetNote::HostParsedAsPath),
            TargetFormat::Path
                if !may_be_rewritten(self.text, OctetFlags::from_text(self.text)) =>
            {
                None
            }
            TargetFormat::Path => {
                let rewritten_path = parse_url_path(&format!("https://h{}", self.text)).ok()?;
                let rewritten_path =
                    normalize::to_comparison_form(rewritten_path.as_bytes(), Reading::Rfc9309).text;
                (rewritten_path != self.path)
                    .then_some(TargetNote::RewrittenByUrlParser(rewritten_path))
            }
        }
    }
}

fn has_replacement_character(text: &str) -> bool {
    !text.is_ascii() && text.contains(char::REPLACEMENT_CHARACTER)
}

fn strip_fragment(text: &str) -> &str {
    text.split('#').next().unwrap_or(text)
}

/// Detects the format of a target whose `text` does not start with `/`.
fn detect_format(text: &str) -> Result<TargetFormat, TargetError> {
    if text.is_empty() {
        return Err(TargetError::Empty);
    }
    // A colon before the first slash follows either a scheme or a host.
    let authority = extract_authority(text);
    let (name, text_after_colon) = match authority.split_once(':') {
        Some((name, rest)) => (name, Some(rest)),
        None => (authority, None),
    };
    let is_name_equal_to = |expected_name: &str| name.eq_ignore_ascii_case(expected_name);
    let has_scheme = text_after_colon.is_some() && is_valid_scheme(name);
    if has_scheme && (is_name_equal_to("http") || is_name_equal_to("https")) {
        return Ok(TargetFormat::Url);
    }

    let has_www = name.get(..4).is_some_and(|prefix| prefix.eq_ignore_ascii_case("www."));
    let has_port = text_after_colon.is_some_and(|port| port.parse::<u16>().is_ok())
        && (name.contains('.') || is_name_equal_to("localhost"));
    let is_host =
        is_probable_host(authority) || is_name_equal_to("localhost") || is_ipv4_address(authority);
    let has_host_and_path = is_host && text[authority.len()..].starts_with('/');
    let has_alphanumeric_start = text.starts_with(char::is_alphanumeric);
    if has_alphanumeric_start && (has_www || has_port || has_host_and_path) {
        Ok(TargetFormat::UrlWithoutScheme)
    } else if has_scheme && !text_after_colon.is_some_and(|rest| rest.starts_with(' ')) {
        Err(TargetError::Scheme(name.to_owned()))
    } else if is_path_without_slash(text) {
        Ok(TargetFormat::PathWithoutSlash)
    } else if has_replacement_character(text) {
        Err(TargetError::Garbled)
    } else {
        Err(TargetError::NotATarget)
    }
}

/// Returns true for `text` such as `cart/items`, `.well-known/a` and `?s=1`.
///
/// The check is strict because arbitrary text parsed as a path would match few rules, so a refused
/// URL embedded in that text would be reported as permitted.
fn is_path_without_slash(text: &str) -> bool {
    let first_segment = extract_authority(text);
    let is_valid_segment =
        first_segment.chars().all(|c| c.is_alphanumeric() || "-._~%+@".contains(c))
            && !first_segment.starts_with(['-', '+'])
            && !first_segment.ends_with('.');
    let is_invalid_path_char = |c: char| c.is_whitespace() || "\"<>\\`".contains(c);
    let path = text.split('?').next().unwrap_or(text);
    (is_valid_segment && !first_segment.is_empty() || text.starts_with('?'))
        && !text.contains(is_invalid_path_char)
        // Reject a URL with a mistyped scheme, such as `https//example.com/a`.
        && !path.contains("//")
}

fn is_ipv4_address(name: &str) -> bool {
    name.parse::<Ipv4Addr>().is_ok()
}

fn is_valid_scheme(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
}

fn is_probable_host(name: &str) -> bool {
    let Some((labels, last_label)) = name.rsplit_once('.') else { return false };
    let is_valid_label = |label: &str| {
        !label.is_empty()
            && label
                .chars()
                .all(|c| !c.is_ascii() || c.is_ascii_alphanumeric() || c == '-' || c == '_')
    };
    labels.split('.').all(is_valid_label)
        && !last_label.is_empty()
        && last_label.chars().all(|c| !c.is_ascii() || c.is_ascii_alphabetic())
        && !FILE_EXTENSIONS.split(' ').any(|extension| extension.eq_ignore_ascii_case(last_label))
}

impl fmt::Display for TargetNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::RewrittenByUrlParser(path) => write!(
                f,
                "The path was matched as typed, but a URL parser would rewrite it to {path}"
            ),
            Self::SchemeAdded => f.write_str(
                "The target was read as a URL without its scheme. Start it with / if it is a path.",
            ),
            Self::HostParsedAsPath => {
                f.write_str("The target was read as a path. Add https:// if it is a host name.")
            }
        }
    }
}
