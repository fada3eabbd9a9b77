//! Rules prepared for matching, with their normalised patterns concatenated in one string.

use std::range::Range;

use super::pattern;
use crate::offsets::{to_u32_range, to_usize_range};
use crate::reading::Reading;
use crate::rule::{Precedence, Rule, RuleKind};
use crate::url::normalize;

/// The approximate mean pattern length in real files, used to preallocate the pattern text.
const AVERAGE_PATTERN_BYTES: usize = 24;

/// A rule whose pattern is borrowed from the file and not yet normalised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RawRule<'a> {
    pub(crate) kind: RuleKind,
    pub(crate) pattern: &'a [u8],
    pub(crate) line_number: u32,
}

#[derive(Debug)]
pub(crate) struct PackedRules {
    pub(crate) pattern_text: String,
    pub(crate) rules: Vec<PackedRule>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PackedRule {
    /// The range of the pattern in [`PackedRules::pattern_text`].
    pub(crate) pattern: Range<u32>,
    /// The length of the literal prefix. See [`pattern::compute_prefix_length`].
    prefix_length: u32,
    pub(crate) line_number: u32,
    kind: RuleKind,
    /// True if the pattern contains a `%2A` or `%24` that also matches `*` or `$`.
    pub(crate) has_symbol_escape: bool,
    /// Scratch space that caches the rule's sort key during radix tree construction.
    pub(crate) sort_key: Option<u8>,
}

impl RawRule<'_> {
    /// Returns true if the rule has the same semantics in the RFC 9309 and Google readings.
    pub(crate) fn is_reading_independent(&self) -> bool {
        if self.find_index_page_directory().is_some() {
            return false;
        }
        if !self.pattern.contains(&b'%') {
            return true;
        }
        let normalized_pattern = normalize::to_comparison_form(self.pattern, Reading::Rfc9309);
        !normalized_pattern.has_decoded_escape
            && !pattern::has_symbol_escape(normalized_pattern.text.as_bytes())
    }

    /// Returns `/a/` for `Allow: /a/index.html`, and `None` unless the rule allows an index page.
    /// Google's parser also permits the URL of that directory.
    fn find_index_page_directory(&self) -> Option<&[u8]> {
        if self.kind != RuleKind::Allow {
            return None;
        }
        let slash_index = memchr::memrchr(b'/', self.pattern)?;
        self.pattern[slash_index..]
            .starts_with(b"/index.htm")
            .then(|| &self.pattern[..=slash_index])
    }
}

impl PackedRule {
    #[inline]
    fn from_raw(rule: RawRule<'_>, reading: Reading, pattern_text: &mut Vec<u8>) -> Self {
        let start = pattern_text.len();
        let mut has_symbol_escape = false;
        if normalize::is_trivially_normalized(rule.pattern) {
            pattern_text.extend_from_slice(rule.pattern);
        } else {
            normalize::append_normalized(pattern_text, rule.pattern, reading);
            has_symbol_escape =
                reading.has_symbol_escapes() && pattern::has_symbol_escape(&pattern_text[start..]);
        }
        Self {
            pattern: to_u32_range(start..pattern_text.len()),
            prefix_length: pattern::compute_prefix_length(&pattern_text[start..], has_symbol_escape)
                as u32,
            line_number: rule.line_number,
            kind: rule.kind,
            has_symbol_escape,
            sort_key: None,
        }
    }

    /// Returns the literal prefix of the pattern. `pattern_text` must come from the [`PackedRules`]
    /// that contains this rule.
    #[inline]
    pub(crate) fn get_literal_prefix<'a>(&self, pattern_text: &'a [u8]) -> &'a [u8] {
        &pattern_text[self.pattern.start as usize..][..self.prefix_length as usize]
    }

    #[inline]
    fn get_octet_length(&self) -> u32 {
        self.pattern.end - self.pattern.start
    }

    #[inline]
    pub(crate) fn get_precedence(&self) -> Precedence {
        Precedence::new(self.get_octet_length(), self.kind, self.line_number)
    }
}

impl PackedRules {
    pub(crate) fn new<'a>(raw_rules: impl Iterator<Item = RawRule<'a>>, reading: Reading) -> Self {
        let (rule_count, _) = raw_rules.size_hint();
        let mut pattern_text = Vec::with_capacity(rule_count * AVERAGE_PATTERN_BYTES);
        let mut rules = Vec::with_capacity(rule_count);
        // Every path starts with `/`, so only patterns that start with `/` or `*` can match.
        for rule in raw_rules.filter(|rule| matches!(rule.pattern, [b'/' | b'*', ..])) {
            rules.push(PackedRule::from_raw(rule, reading, &mut pattern_text));
            if reading == Reading::Google
                && let Some(directory) = rule.find_index_page_directory()
            {
                let implied_rule = RawRule { pattern: &[directory, b"$"].concat(), ..rule };
                rules.push(PackedRule::from_raw(implied_rule, reading, &mut pattern_text));
            }
        }
        Self {
            pattern_text: String::from_utf8(pattern_text).expect("the comparison form is ASCII"),
            rules,
        }
    }

    /// Returns true if `rule` matches `path`. The caller guarantees that the first `prefix_length`
    /// octets of `path` and the pattern are equal.
    #[inline]
    pub(crate) fn matches_rule(
        &self,
        rule: &PackedRule,
        path: &[u8],
        prefix_length: usize,
    ) -> bool {
        let rest = &self.pattern_text.as_bytes()[to_usize_range(rule.pattern)][prefix_length..];
        rest.is_empty() || pattern::is_match(rest, &path[prefix_length..], rule.has_symbol_escape)
    }

    #[inline]
    pub(crate) fn unpack_rule(&self, rule: &PackedRule) -> Rule<'_> {
        Rule {
            kind: rule.kind,
            pattern: self.pattern_text[to_usize_range(rule.pattern)].into(),
            octet_length: rule.get_octet_length(),
            line: rule.line_number,
        }
    }
}
