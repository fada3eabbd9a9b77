//! Detects a row that parses as a target but may not be exactly one complete target.

use robots_tester_core::inspect::{TargetNote, get_target_note};
use robots_tester_core::{Target, TargetError};

use super::{
    EntryError, SEPARATORS, ends_with_slash_or_extension, has_file_extension, has_http_scheme,
    has_target_prefix, is_url_with_host, split_tokens,
};

/// Returns an error if `text`, although it parses as `target`, may not be exactly one whole target.
pub(super) fn find_ambiguity(text: &str, target: &Target<'_>) -> Option<EntryError> {
    let is_url = target.host().is_some();
    if split_tokens(text).skip(1).any(has_target_prefix) || has_concatenated_url(text) {
        Some(EntryError::MultipleTargets)
    } else if text.contains('\t')
        || has_text_after_extension(text)
        || is_url && has_text_after_url(text)
    {
        Some(EntryError::TrailingText)
    } else if is_url && (text.ends_with('…') || text.ends_with("...")) {
        Some(EntryError::Truncated)
    } else if get_target_note(target) == Some(TargetNote::HostParsedAsPath) {
        Some(EntryError::AmbiguousHostOrPath)
    } else if let Some(rest) = text.strip_prefix("//") {
        // In HTML, `//cdn.example.com/a` is a protocol-relative URL rather than a path.
        is_url_with_host(rest).then_some(EntryError::AmbiguousHostOrPath)
    } else if !is_url && !text.starts_with('/') && !is_likely_relative_path(text) {
        Some(TargetError::NotATarget.into())
    } else {
        None
    }
}

/// Returns true if an HTTP(S) scheme directly follows a letter or digit before the query, as when
/// two files are concatenated without a newline. A URL in the query or after a `/` is valid.
fn has_concatenated_url(text: &str) -> bool {
    let before_query = text.split('?').next().unwrap_or(text);
    let mut offsets = before_query.match_indices("http").map(|(offset, _)| offset);
    offsets.any(|offset| {
        text[..offset].ends_with(char::is_alphanumeric) && has_http_scheme(&text[offset..])
    })
}

/// Returns true if text follows the file extension, as in `/a.pdf,200` or a sentence-final
/// `/a.pdf.`. Returns false for `/a.js,b.js` and `/a.jsp;id=1`.
fn has_text_after_extension(text: &str) -> bool {
    let Some((_, last_segment)) = text.rsplit_once('/').filter(|_| !text.contains(['?', '=']))
    else {
        return false;
    };
    let end = last_segment
        .find(SEPARATORS)
        .unwrap_or_else(|| last_segment.trim_end_matches(['.', '!', '。', ')', ']']).len());
    let (file_name, rest) = last_segment.split_at(end);
    !rest.is_empty()
        && has_file_extension(file_name)
        && !file_name.contains('(')
        && !has_file_extension(rest)
}

/// Returns true if `text`, which has no leading `/`, has path syntax, as in `cart/items`,
/// `index.html` or `?s=1`. Returns false for `Total`, `N/A` and dates.
fn is_likely_relative_path(text: &str) -> bool {
    let has_path_syntax =
        text.contains(['/', '?']) && !text.ends_with('?') || has_file_extension(text);
    has_path_syntax && text.contains(char::is_alphabetic) && !text.eq_ignore_ascii_case("n/a")
}

/// Returns true if `url` is followed by stray punctuation or other text.
///
/// A URL may contain a space, as in `https://example.com/Annual report.pdf`. The space ends the URL
/// if the text before it ends in `/`, `:` or a file extension or contains a separator, or if the
/// text after it neither starts with a letter nor ends in a file extension.
fn has_text_after_url(url: &str) -> bool {
    // Double quotes are accepted only in the query, and only in pairs.
    let (before_query, query) = url.split_once('?').unwrap_or((url, ""));
    let has_stray_punctuation = before_query.contains('"')
        || query.matches('"').count() % 2 == 1
        || url.contains("</")
        || url.ends_with(['>', ',', ';']);
    let Some((first_word, rest)) = url.split_once(char::is_whitespace) else {
        return has_stray_punctuation;
    };
    let is_followed_by_word = rest.starts_with(char::is_alphabetic) || has_file_extension(rest);
    has_stray_punctuation
        || ends_with_slash_or_extension(first_word)
        || first_word.contains(SEPARATORS)
        || first_word.ends_with(':')
        || !is_followed_by_word
}
