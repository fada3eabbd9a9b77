//! Matching of one pattern against one path (RFC 9309 §2.2.3), both in comparison form.
//!
//! The *literals* of a pattern are the substrings between its `*` wildcards: `/a*b*.pdf$` has `/a`,
//! `b` and `.pdf`. They are matched from left to right. The leftmost match of each literal leaves
//! the longest remainder for the next one, so the matcher never backtracks.

use std::ops::Range;

use super::symbol_escapes::{self, decode_symbol_escape};

/// Number of `memchr` searches for a literal's first octet before falling back to `memmem`. These
/// resolve most literals in less time than `memmem` needs for its setup.
const MAX_MEMCHR_ATTEMPTS: usize = 8;

/// Returns true if `pattern` contains `%2A` or `%24`. See [`symbol_escapes`].
pub(crate) fn has_symbol_escape(pattern: &[u8]) -> bool {
    find_symbol_escape(pattern).is_some()
}

fn find_symbol_escape(pattern: &[u8]) -> Option<usize> {
    memchr::memchr_iter(b'%', pattern)
        .find(|&offset| decode_symbol_escape(&pattern[offset..]).is_some())
}

/// Returns the length of the literal prefix of `pattern`, with which every matching path starts.
/// If `has_symbol_escapes` is true, the prefix ends before the first `%2A` or `%24`.
pub(crate) fn compute_prefix_length(pattern: &[u8], has_symbol_escapes: bool) -> usize {
    let unanchored_pattern = pattern.strip_suffix(b"$").unwrap_or(pattern);
    let first_literal = &unanchored_pattern
        [..memchr::memchr(b'*', unanchored_pattern).unwrap_or(unanchored_pattern.len())];
    if has_symbol_escapes && let Some(escape_offset) = find_symbol_escape(first_literal) {
        return escape_offset;
    }
    first_literal.len()
}

/// Splits `pattern` at each `*`, after removing a trailing `$`. Literals may be empty.
pub(crate) fn split_literals(pattern: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    pattern.strip_suffix(b"$").unwrap_or(pattern).split(|&byte| byte == b'*')
}

#[inline]
pub(crate) fn is_match(pattern: &[u8], path: &[u8], has_symbol_escapes: bool) -> bool {
    match_literals(pattern, path, has_symbol_escapes, |_| ())
}

/// Returns true if `pattern` matches `path`. Calls `on_literal` with the range of `path` that each
/// literal matched.
#[inline]
pub(crate) fn match_literals(
    pattern: &[u8],
    path: &[u8],
    has_symbol_escapes: bool,
    mut on_literal: impl FnMut(Range<usize>),
) -> bool {
    // Symbol escapes affect the result only if `path` contains `*` or `$`.
    let should_match_escapes = has_symbol_escapes && memchr::memchr2(b'*', b'$', path).is_some();
    let is_anchored = pattern.ends_with(b"$");
    let mut literals = split_literals(pattern);

    let first_literal = literals.next().unwrap_or_default();
    let Some(mut path_offset) = match_prefix(first_literal, path, should_match_escapes) else {
        return false;
    };
    on_literal(0..path_offset);

    // With a `$` anchor, the last literal must match at the end of `path`, not leftmost.
    let last_literal = if is_anchored { literals.next_back() } else { None };
    for literal in literals.filter(|literal| !literal.is_empty()) {
        let Some(range) = find_literal(literal, &path[path_offset..], should_match_escapes) else {
            return false;
        };
        on_literal(path_offset + range.start..path_offset + range.end);
        path_offset += range.end;
    }

    let Some(last_literal) = last_literal else { return !is_anchored || path_offset == path.len() };
    let Some(start) = match_suffix(last_literal, &path[path_offset..], should_match_escapes) else {
        return false;
    };
    on_literal(path_offset + start..path.len());
    true
}

/// Returns the length of the prefix of `path` that `literal` matches, or `None` on a mismatch.
#[inline]
fn match_prefix(literal: &[u8], path: &[u8], should_match_escapes: bool) -> Option<usize> {
    if should_match_escapes {
        return symbol_escapes::match_prefix(literal, path);
    }
    (literal.is_empty() || path.starts_with(literal)).then_some(literal.len())
}

/// Returns the offset of the suffix of `path` that `literal` matches, or `None` on a mismatch.
#[inline]
fn match_suffix(literal: &[u8], path: &[u8], should_match_escapes: bool) -> Option<usize> {
    if should_match_escapes {
        return symbol_escapes::match_suffix(literal, path);
    }
    path.strip_suffix(literal).map(<[u8]>::len)
}

/// Returns the leftmost range of `path` that the non-empty `literal` matches.
#[inline]
fn find_literal(literal: &[u8], path: &[u8], should_match_escapes: bool) -> Option<Range<usize>> {
    if should_match_escapes {
        return symbol_escapes::find_literal(literal, path);
    }
    let mut start = 0;
    for _ in 0..MAX_MEMCHR_ATTEMPTS {
        start += memchr::memchr(literal[0], &path[start..])?;
        let candidate = path.get(start..start + literal.len())?;
        // For a few octets, a loop is faster than `==`, which calls `memcmp`.
        if candidate.iter().zip(literal).all(|(a, b)| a == b) {
            return Some(start..start + literal.len());
        }
        start += 1;
    }
    start += memchr::memmem::find(&path[start..], literal)?;
    Some(start..start + literal.len())
}
