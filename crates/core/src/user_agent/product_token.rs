//! Extraction of a product token from a user-supplied agent name or `User-Agent` header.

use crate::parser::lines;
use crate::user_agent;

/// How a product token was obtained.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenSource {
    /// The input was a name, optionally with a version.
    Name,
    /// The token is one of the product names in a full header.
    Header,
    /// The header names no crawler, so the token is `*`.
    Browser,
}

/// Returns the product token in `input` and how it was obtained. `has_group` returns true for a
/// name that has a group in the robots.txt.
pub(crate) fn extract_token(input: &str, has_group: impl Fn(&str) -> bool) -> (&str, TokenSource) {
    let value = extract_agent_value(input);
    let name = &value[..lines::extract_full_name(value.as_bytes()).len()];
    let has_header_syntax =
        value.contains(['(', '[']) || value.contains('/') && value.contains(' ');
    // A name with extra text is used verbatim if the file has a group with exactly that name.
    if has_header_syntax || has_text_besides_name(value) && !has_group(name) {
        return user_agent::find_product_name(value, has_group)
            .map_or(("*", TokenSource::Browser), |name| (name, TokenSource::Header));
    }
    (if name.is_empty() { "*" } else { name }, TokenSource::Name)
}

/// Returns `input` without a leading `User-agent:`, and without surrounding quotes and whitespace.
pub fn extract_agent_value(input: &str) -> &str {
    let value = match input.split_once(':') {
        Some((field, value)) if field.trim().eq_ignore_ascii_case("user-agent") => value,
        _ => input,
    };
    value.trim().trim_matches(['"', '\'']).trim()
}

/// Returns true if `value` contains a comment, an address or a space-separated version.
fn has_text_besides_name(value: &str) -> bool {
    let is_version = |word: &str| {
        word.contains('.') && word.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.'))
    };
    let has_extra_text = |(_, last_word)| {
        is_version(last_word) || value.contains(" - ") || value.contains([';', '@'])
    };
    value.contains("://") || value.rsplit_once(' ').is_some_and(has_extra_text)
}
