//! A lazily built search index over the rules of one or more groups.
//!
//! Many callers match only one path, so the first [`MAX_SCANS_BEFORE_TREE`] searches scan the rules
//! linearly. The next search builds a [`RadixTree`].

use std::range::Range;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, OnceLock};

use super::packed_rules::{PackedRules, RawRule};
use super::search::RuleSearch;
use super::tree::RadixTree;
use crate::offsets::to_usize_range;
use crate::reading::Reading;
use crate::rule::RuleKind;

const MAX_SCANS_BEFORE_TREE: u32 = 2;

/// An `Allow` or `Disallow` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RuleLine {
    pub(crate) kind: RuleKind,
    /// The byte range of the pattern in the file.
    pub(crate) pattern: Range<u32>,
    pub(crate) line_number: u32,
}

#[derive(Debug)]
pub(crate) struct RuleIndex {
    file: Arc<[u8]>,
    reading: Reading,
    rules: Vec<RuleLine>,
    scan_count: AtomicU32,
    tree: OnceLock<RadixTree>,
    is_reading_independent: OnceLock<bool>,
}

impl RuleIndex {
    pub(crate) fn new(file: Arc<[u8]>, reading: Reading, rules: Vec<RuleLine>) -> Self {
        Self {
            file,
            reading,
            rules,
            scan_count: AtomicU32::new(0),
            tree: OnceLock::new(),
            is_reading_independent: OnceLock::new(),
        }
    }

    fn iter_raw_rules(&self) -> impl Iterator<Item = RawRule<'_>> {
        self.rules.iter().map(|rule| RawRule {
            kind: rule.kind,
            pattern: &self.file[to_usize_range(rule.pattern)],
            line_number: rule.line_number,
        })
    }

    pub(crate) fn get_or_build_tree(&self) -> &RadixTree {
        self.tree
            .get_or_init(|| RadixTree::new(PackedRules::new(self.iter_raw_rules(), self.reading)))
    }

    /// Records in `search` the rules that match `search.path`.
    #[inline]
    pub(crate) fn search<'a>(&'a self, search: &mut RuleSearch<'_, 'a>) {
        if self.tree.get().is_none()
            && self.scan_count.fetch_add(1, Ordering::Relaxed) < MAX_SCANS_BEFORE_TREE
        {
            self.scan_rules(search);
        } else {
            self.get_or_build_tree().search(search);
        }
    }

    fn scan_rules(&self, search: &mut RuleSearch<'_, '_>) {
        let path = search.path;
        let candidates = self.iter_raw_rules().filter(|rule| self.may_match(rule.pattern, path));
        let packed_rules = PackedRules::new(candidates, self.reading);
        for rule in &packed_rules.rules {
            if search.matches_rule(&packed_rules, rule, 0) && !search.has_better_match(rule) {
                search.record_match(packed_rules.unpack_rule(rule).into_owned());
            }
        }
    }

    /// Returns false if the raw `pattern` cannot match `path`. This prefilter avoids packing most
    /// rules.
    fn may_match(&self, pattern: &[u8], path: &[u8]) -> bool {
        let is_same_literal = |(a, b): &(&u8, &u8)| a == b && **a != b'%' && **a != b'*';
        let common_prefix_length = pattern.iter().zip(path).take_while(is_same_literal).count();
        match pattern.get(common_prefix_length) {
            None => true,
            // Wildcards, anchors, escapes and non-ASCII octets cannot be compared byte for byte.
            Some(b'*' | b'$' | b'%' | 128..) => true,
            // In the Google reading, `Allow: /a/index.html` also matches the shorter path `/a/`.
            Some(_) => self.reading == Reading::Google && common_prefix_length == path.len(),
        }
    }

    /// Returns true if `other` has the same rules on the same lines, with the same semantics.
    pub(crate) fn has_same_rules(&self, other: &Self) -> bool {
        let has_same_text = if Arc::ptr_eq(&self.file, &other.file) {
            self.rules == other.rules
        } else {
            self.iter_raw_rules().eq(other.iter_raw_rules())
        };
        has_same_text && (self.reading == other.reading || self.is_reading_independent())
    }

    fn is_reading_independent(&self) -> bool {
        *self
            .is_reading_independent
            .get_or_init(|| self.iter_raw_rules().all(|rule| rule.is_reading_independent()))
    }
}
