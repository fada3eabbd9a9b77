//! Parses one row as a target.
//!
//! An explicit argument such as `admin` is always parsed as a target. A row of a list may instead
//! be a header, a total, or a URL followed by a remark, so it must pass stricter checks.

mod ambiguity;
pub(crate) mod extract_url;

use robots_tester_core::{Target, TargetError};
use thiserror::Error;

use self::ambiguity::find_ambiguity;

const SEPARATORS: [char; 3] = [',', ';', '|'];
const QUOTES: [char; 2] = ['"', '\''];

/// A row of the grid: its input text, and the target or error that the text parses to.
#[derive(Clone, Debug)]
pub struct Entry<'a> {
    pub text: &'a str,
    pub target: Result<Target<'a>, EntryError>,
}

/// The reason that a row cannot be tested.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum EntryError {
    #[error(transparent)]
    Target(#[from] TargetError),
    #[error("this could be a host or a path; start a path with /, or a URL with https://")]
    AmbiguousHostOrPath,
    #[error("this row contains more than one URL or path; put each on a separate line")]
    MultipleTargets,
    #[error(
        "other text follows the URL; remove it or, if it is part of the URL, write it with \
         escapes such as %20"
    )]
    TrailingText,
    #[error("the URL ends in an ellipsis, so it was truncated; use the complete URL")]
    Truncated,
}

impl<'a> Entry<'a> {
    /// Parses `text` that the caller explicitly passed as a target, such as a CLI argument.
    #[inline]
    pub fn parse_lenient(text: &'a str) -> Self {
        Self { text, target: Target::parse(text).map_err(EntryError::from) }
    }

    /// Parses `text` from a row of a list. Unlike [`Self::parse_lenient`], it stores an error in
    /// `target` if `text` is ambiguous, such as two URLs or a URL followed by other text.
    #[inline]
    pub fn parse_strict(text: &'a str) -> Self {
        let mut entry = Self::parse_lenient(text);
        if let Ok(target) = &entry.target
            && !is_simple_target(text)
            && let Some(ambiguity) = find_ambiguity(text, target)
        {
            entry.target = Err(ambiguity);
        }
        entry
    }
}

/// Returns true if `text` is an HTTP(S) URL or an absolute path that has no special bytes and does
/// not end in `.`, `)` or `]`.
///
/// This is the fast path for nearly all real rows. Other rows need [`find_ambiguity`].
#[inline]
pub(crate) fn is_simple_target(text: &str) -> bool {
    let rest = match text.as_bytes() {
        [b'h', b't', b't', b'p', b's', b':', b'/', b'/', rest @ ..] => rest,
        [b'h', b't', b't', b'p', b':', b'/', b'/', rest @ ..] => rest,
        [b'/', b'/', ..] => return false,
        [b'/', rest @ ..] => rest,
        _ => return false,
    };
    // Test 16-byte blocks with no per-byte branch. `last_block` may overlap the previous block.
    let needs_full_check = match rest.last_chunk::<16>() {
        Some(last_block) => {
            rest.as_chunks::<16>().0.iter().any(|block| has_special_byte(block))
                || has_special_byte(last_block)
        }
        None => has_special_byte(rest),
    };
    !needs_full_check && !matches!(rest, [.., b'.' | b')' | b']'])
}

/// Returns true if `bytes` contains a space, a control or non-ASCII byte, or one of `!",:;|<>`.
#[inline]
fn has_special_byte(bytes: &[u8]) -> bool {
    let is_special = |byte: u8| {
        let is_separator = (byte == b',') | (byte == b':') | (byte == b';') | (byte == b'|');
        is_separator | (byte <= b'"') | (byte == b'<') | (byte == b'>') | (byte >= 127)
    };
    bytes.iter().fold(false, |has_match, &byte| has_match | is_special(byte))
}

/// Returns true if `target` ends in `/` or a file extension, so following text is not part of it.
pub(crate) fn ends_with_slash_or_extension(target: &str) -> bool {
    target.ends_with('/') || has_file_extension(target)
}

/// Returns true if `text` ends in `.` and 2 to 5 ASCII letters or digits, starting with a letter.
pub(crate) fn has_file_extension(text: &str) -> bool {
    text.rsplit_once('.').is_some_and(|(_, extension)| {
        (2..=5).contains(&extension.len())
            && extension.starts_with(|c: char| c.is_ascii_alphabetic())
            && extension.chars().all(|c| c.is_ascii_alphanumeric())
    })
}

fn is_url_with_host(text: &str) -> bool {
    Target::parse(text).is_ok_and(|target| target.host().is_some())
}

/// Returns true if `text` starts with `/`, `http://`, `https://` or `www.`.
pub(crate) fn has_target_prefix(text: &str) -> bool {
    text.starts_with('/') || has_http_scheme(text) || starts_with_ignore_case(text, "www.")
}

pub(crate) fn has_http_scheme(text: &str) -> bool {
    starts_with_ignore_case(text, "https://") || starts_with_ignore_case(text, "http://")
}

/// Returns true if `text` starts with `prefix`, ignoring ASCII case.
pub(crate) fn starts_with_ignore_case(text: &str, prefix: &str) -> bool {
    text.get(..prefix.len()).is_some_and(|actual_prefix| actual_prefix.eq_ignore_ascii_case(prefix))
}

/// Returns true if `text` has a target prefix or parses as a URL with a host. It may be malformed.
pub(crate) fn is_explicit_target(text: &str) -> bool {
    has_target_prefix(text) || is_url_with_host(text)
}

/// Returns true if a URL or a path occurs anywhere in `text`.
pub fn contains_target(text: &str) -> bool {
    // A path's `/` is at the start of a word, unlike the `/` in an end tag or a date.
    let is_path_start = |(offset, _): (usize, &str)| {
        !text[..offset].ends_with(|c: char| c.is_alphanumeric() || c == '<')
            && text[offset + 1..].starts_with(|c: char| !c.is_whitespace() && c != '>')
    };
    let is_url =
        |word: &str| is_explicit_target(word.trim_start_matches(|c: char| !c.is_alphanumeric()));
    text.match_indices('/').any(is_path_start) || split_tokens(text).any(is_url)
}

/// Splits `text` wherever another target could start: at whitespace, and after a separator as in
/// `/a,/b`. Trailing separators are removed from each token.
pub(crate) fn split_tokens(text: &str) -> impl Iterator<Item = &str> {
    let tokens = text.split_whitespace().flat_map(|mut word| {
        std::iter::from_fn(move || {
            let (token, rest) = word.split_at(get_first_token_length(word));
            word = rest;
            Some(token).filter(|token| !token.is_empty())
        })
    });
    tokens.map(|token| token.trim_end_matches(SEPARATORS)).filter(|token| !token.is_empty())
}

/// Returns the byte offset of the second target in `word`, or `word.len()` if there is none.
fn get_first_token_length(word: &str) -> usize {
    let is_path = word.trim_start_matches(QUOTES).starts_with('/');
    let mut is_in_query = false;
    let mut previous_char = ' ';
    for (offset, c) in word.char_indices() {
        if SEPARATORS.contains(&previous_char) {
            let rest = word[offset..].trim_start_matches(QUOTES);
            if has_http_scheme(rest) || is_path && !is_in_query && rest.starts_with('/') {
                return offset;
            }
        }
        is_in_query |= c == '?';
        previous_char = c;
    }
    word.len()
}
