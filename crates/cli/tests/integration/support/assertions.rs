//! String assertions that print the string when they fail.

use regex::Regex;

#[track_caller]
pub(crate) fn assert_contains(text: &str, expected: &str) {
    assert!(text.contains(expected), "expected {expected:?} in:\n{text}");
}

#[track_caller]
pub(crate) fn assert_match(text: &str, pattern: &str) {
    assert!(Regex::new(pattern).unwrap().is_match(text), "expected /{pattern}/ in:\n{text}");
}

#[track_caller]
pub(crate) fn assert_no_match(text: &str, pattern: &str) {
    assert!(!Regex::new(pattern).unwrap().is_match(text), "unexpected /{pattern}/ in:\n{text}");
}
