//! Matching of pattern literals in which `%2A` also matches `*` and `%24` also matches `$`.
//!
//! `*` and `$` are metacharacters in a pattern, so RFC 9309 (Figure 6) lets their escapes match
//! them: `/a%2Ab` matches both `/a%2Ab` and `/a*b`. The Google reading has no such rule.

use std::ops::Range;

/// Each metacharacter with its percent escape in comparison form.
const SYMBOL_ESCAPES: [(u8, &[u8; ESCAPE_LENGTH]); 2] = [(b'*', b"%2A"), (b'$', b"%24")];
pub(crate) const ESCAPE_LENGTH: usize = 3;
/// Minimum literal length for a `memmem` search. A shorter literal is tried at every path offset.
const MIN_MEMMEM_LITERAL_BYTES: usize = 64;

/// Returns `*` if `pattern` starts with `%2A`, `$` if it starts with `%24`, and otherwise `None`.
#[inline]
pub(crate) fn decode_symbol_escape(pattern: &[u8]) -> Option<u8> {
    SYMBOL_ESCAPES
        .iter()
        .find(|(_, escape)| pattern.starts_with(*escape))
        .map(|(symbol, _)| *symbol)
}

/// Returns the length of the prefix of `path` that `literal` matches, or `None` on a mismatch.
pub(crate) fn match_prefix(mut literal: &[u8], path: &[u8]) -> Option<usize> {
    let mut matched_length = 0;
    while let Some(&expected_octet) = literal.first() {
        let octet = *path.get(matched_length)?;
        if decode_symbol_escape(literal) == Some(octet) {
            literal = &literal[ESCAPE_LENGTH..];
        } else if expected_octet == octet {
            literal = &literal[1..];
        } else {
            return None;
        }
        matched_length += 1;
    }
    Some(matched_length)
}

/// Returns the offset of the suffix of `path` that `literal` matches, or `None` on a mismatch.
pub(crate) fn match_suffix(literal: &[u8], path: &[u8]) -> Option<usize> {
    // The suffix and `literal` have equal lengths when fully escaped, which determines `start`.
    let mut remaining_length = literal.iter().flat_map(escape_symbol).count();
    let mut start = path.len();
    while remaining_length > 0 && start > 0 {
        start -= 1;
        remaining_length = remaining_length.saturating_sub(escape_symbol(&path[start]).len());
    }
    let end = start + match_prefix(literal, &path[start..])?;
    (end == path.len()).then_some(start)
}

/// Returns the leftmost range of `path` that `literal` matches.
pub(crate) fn find_literal(literal: &[u8], path: &[u8]) -> Option<Range<usize>> {
    let match_at_offset =
        |start: usize| Some(start..start + match_prefix(literal, &path[start..])?);
    if literal.len() < MIN_MEMMEM_LITERAL_BYTES {
        return (0..path.len()).find_map(match_at_offset);
    }

    // Trying a long literal at every offset would take quadratic time. After escaping every symbol
    // in both `literal` and `path`, a substring search finds the candidate offsets.
    let escaped_literal: Vec<u8> = literal.iter().flat_map(escape_symbol).copied().collect();
    let escaped_path: Vec<u8> = path.iter().flat_map(escape_symbol).copied().collect();
    let finder = memchr::memmem::Finder::new(&escaped_literal);
    // `start` and `escaped_start` are corresponding offsets in `path` and `escaped_path`.
    let mut start = 0;
    let mut escaped_start = 0;
    loop {
        let candidate_offset = escaped_start + finder.find(&escaped_path[escaped_start..])?;
        while escaped_start <= candidate_offset {
            if escaped_start == candidate_offset
                && let Some(range) = match_at_offset(start)
            {
                return Some(range);
            }
            escaped_start += escape_symbol(&path[start]).len();
            start += 1;
        }
    }
}

/// Returns the percent escape of `octet` if it is `*` or `$`, and otherwise `octet` itself.
fn escape_symbol(octet: &u8) -> &[u8] {
    match SYMBOL_ESCAPES.iter().find(|(symbol, _)| symbol == octet) {
        Some((_, escape)) => *escape,
        None => std::slice::from_ref(octet),
    }
}
