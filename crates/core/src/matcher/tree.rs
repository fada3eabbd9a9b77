//! A radix tree that limits matching to the rules whose literal prefix matches the path.
//!
//! A rule's *literal prefix* is the start of its pattern, before any wildcard. Every path that the
//! rule matches starts with it. The tree is keyed by these prefixes. For example:
//!
//! ```text
//! rule                    literal prefix
//! Disallow: /*.pdf$       /
//! Disallow: /shop/        /shop/
//! Disallow: /shop/*?sort  /shop/
//! Allow:    /shop/sale    /shop/sale
//! Disallow: /search       /search
//! ```
//!
//! Each node has a *label*. The labels from the root to a node concatenate to the literal prefix of
//! that node's rules, which are sorted in descending order of precedence:
//!
//! ```text
//! "/"                rules: /*.pdf$
//!  └ "s"             rules: none (a branch node)
//!     ├ "earch"      rules: /search
//!     └ "hop/"       rules: /shop/*?sort, /shop/
//!        └ "sale"    rules: /shop/sale
//! ```
//!
//! A search for `/shop/hats` descends the tree once. At `/`, `*.pdf$` does not match the rest of
//! the path. The search passes `s` and selects `hop/` by its first octet. There `*?sort` does not
//! match and `/shop/` does. No child starts with `h`, so the search ends without evaluating
//! `/search` or `/shop/sale`.
//!
//! Thousands of rules can share a prefix, such as all that start with `/*`. A node with many rules
//! uses a [`TrigramFilter`] to select candidates.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::range::Range;

use super::packed_rules::{PackedRule, PackedRules};
use super::search::RuleSearch;
use super::trigram_filter::TrigramFilter;
use crate::offsets::{to_u32_range, to_usize_range};
use crate::rule::Rule;

/// Maximum number of rules that a node scans without a [`TrigramFilter`].
const MAX_RULES_WITHOUT_FILTER: usize = 4;

#[derive(Debug)]
pub(crate) struct RadixTree {
    /// All rules, ordered so that each subtree is contiguous and starts with its root's rules.
    packed_rules: PackedRules,
    /// The nodes in breadth-first order, so the root is first and siblings are contiguous.
    nodes: Vec<RadixNode>,
    /// The first octet of each node's label, stored separately to make child lookup cache-friendly.
    first_octets: Vec<u8>,
    filters: Vec<TrigramFilter>,
}

#[derive(Debug)]
struct RadixNode {
    /// The range of the label in [`PackedRules::pattern_text`].
    label: Range<u32>,
    /// The range of this node's rules, followed by the rules of all its descendants.
    subtree_rules: Range<u32>,
    node_rule_count: u32,
    children: Range<u32>,
    /// An index into [`RadixTree::filters`].
    filter_index: Option<u32>,
}

/// A queued range of rules whose node has not been built yet.
struct PendingNode {
    subtree_rules: Range<u32>,
    /// The total length of the ancestors' labels.
    parent_depth: usize,
}

impl RadixTree {
    pub(crate) fn new(mut packed_rules: PackedRules) -> Self {
        packed_rules.pattern_text.shrink_to_fit();
        let rule_count = packed_rules.rules.len();
        // Each rule adds at most one leaf and one branch node.
        let mut tree = Self {
            packed_rules,
            nodes: Vec::with_capacity(rule_count * 2),
            first_octets: Vec::with_capacity(rule_count * 2),
            filters: Vec::new(),
        };
        // Breadth-first construction makes the children of each node contiguous.
        let mut queue = VecDeque::with_capacity(rule_count);
        if rule_count > 0 {
            queue.push_back(PendingNode {
                subtree_rules: to_u32_range(0..rule_count),
                parent_depth: 0,
            });
        }
        while let Some(pending_node) = queue.pop_front() {
            tree.add_node(&pending_node, &mut queue);
        }
        tree.nodes.shrink_to_fit();
        tree
    }

    /// Builds the node for `pending_node` and appends its children to `queue`.
    fn add_node(&mut self, pending_node: &PendingNode, queue: &mut VecDeque<PendingNode>) {
        let pattern_text = self.packed_rules.pattern_text.as_bytes();
        let rules = &mut self.packed_rules.rules[to_usize_range(pending_node.subtree_rules)];

        // The label is the longest common prefix of the literal prefixes after `parent_depth`.
        let label_start = rules[0].pattern.start as usize + pending_node.parent_depth;
        let mut label = &rules[0].get_literal_prefix(pattern_text)[pending_node.parent_depth..];
        for rule in &rules[1..] {
            label = find_common_prefix(
                label,
                &rule.get_literal_prefix(pattern_text)[pending_node.parent_depth..],
            );
        }
        let depth = pending_node.parent_depth + label.len();

        // Sort by the prefix octet at `depth`. Prefixes that end here give `None` and sort first.
        for rule in rules.iter_mut() {
            rule.sort_key = rule.get_literal_prefix(pattern_text).get(depth).copied();
        }
        rules.sort_unstable_by_key(|rule| rule.sort_key);
        let node_rule_count = rules.iter().take_while(|rule| rule.sort_key.is_none()).count();
        let (node_rules, descendant_rules) = rules.split_at_mut(node_rule_count);
        node_rules.sort_unstable_by_key(|rule| Reverse(rule.get_precedence()));

        let mut filter_index = None;
        if node_rules.len() > MAX_RULES_WITHOUT_FILTER {
            filter_index = Some(self.filters.len() as u32);
            self.filters.push(build_trigram_filter(node_rules, pattern_text, depth));
        }

        // Nodes are built in queue order, so these children follow every node already in `queue`.
        let node_count = self.nodes.len() + 1;
        let first_child_index = node_count + queue.len();
        let mut start = pending_node.subtree_rules.start as usize + node_rule_count;
        for child_rules in descendant_rules.chunk_by(|a, b| a.sort_key == b.sort_key) {
            let rules = to_u32_range(start..start + child_rules.len());
            queue.push_back(PendingNode { subtree_rules: rules, parent_depth: depth });
            start += child_rules.len();
        }

        // Only the root's label can be empty, and the root is never looked up by its first octet.
        self.first_octets.push(label.first().copied().unwrap_or_default());
        self.nodes.push(RadixNode {
            label: to_u32_range(label_start..label_start + label.len()),
            subtree_rules: pending_node.subtree_rules,
            node_rule_count: node_rule_count as u32,
            children: to_u32_range(first_child_index..node_count + queue.len()),
            filter_index,
        });
    }

    /// Records in `search` the rules that match `search.path`.
    #[inline]
    pub(crate) fn search<'a>(&'a self, search: &mut RuleSearch<'_, 'a>) {
        let path = search.path;
        let mut depth = 0;
        // The number of octets of the next label that are known to match: 0 for the root and 1 for
        // a child. Many labels have only one octet, so their text is never read.
        let mut verified_length = 0;
        let mut next_node = self.nodes.first();
        while let Some(node) = next_node {
            let label = self.get_label(node);
            let label_suffix = &label[verified_length..];
            if find_common_prefix(label_suffix, &path[depth + verified_length..]).len()
                < label_suffix.len()
            {
                return;
            }
            depth += label.len();
            if node.node_rule_count > 0 {
                self.search_node_rules(node, depth, search);
            }
            next_node = path.get(depth).and_then(|&octet| self.find_child(node, octet));
            verified_length = 1;
        }
    }

    /// Matches the rules of `node`, whose literal prefix equals the first `depth` path octets.
    #[inline]
    fn search_node_rules<'a>(
        &'a self,
        node: &RadixNode,
        depth: usize,
        search: &mut RuleSearch<'_, 'a>,
    ) {
        let node_rules = self.get_node_rules(node);
        let path_suffix = &search.path[depth..];
        // Static analysis charges its work budget in the rule filter. Prefiltering would discard
        // rules before that call, so the work spent on them would not be counted.
        let should_prefilter = !search.has_rule_filter();
        let mut try_rule = |rule_index: usize| {
            let rule = &node_rules[rule_index];
            if search.has_better_match(rule) {
                // The rules are sorted by descending precedence, so no later rule can win either.
                return ControlFlow::Break(());
            }
            if search.matches_rule(&self.packed_rules, rule, depth) {
                search.record_match(self.packed_rules.unpack_rule(rule));
            }
            ControlFlow::Continue(())
        };
        if let Some(filter_index) = node.filter_index {
            self.filters[filter_index as usize].for_each_candidate(
                path_suffix,
                should_prefilter,
                try_rule,
            );
            return;
        }
        for rule_index in 0..node_rules.len() {
            if try_rule(rule_index).is_break() {
                break;
            }
        }
    }

    /// Returns the rules that could match a path that starts with `prefix`: those whose literal
    /// prefix is a prefix of `prefix` or starts with `prefix`.
    pub(crate) fn find_candidate_rules(
        &self,
        prefix: &[u8],
    ) -> impl Iterator<Item = Rule<'_>> + use<'_> {
        let mut rule_slices: Vec<&[PackedRule]> = Vec::new();
        let mut rest = prefix;
        let mut next_node = self.nodes.first();
        while let Some(node) = next_node {
            let label = self.get_label(node);
            if label.starts_with(rest) {
                rule_slices.push(&self.packed_rules.rules[to_usize_range(node.subtree_rules)]);
                break;
            }
            let Some(remaining_prefix) = rest.strip_prefix(label) else { break };
            rule_slices.push(self.get_node_rules(node));
            rest = remaining_prefix;
            next_node = self.find_child(node, rest[0]);
        }
        rule_slices.into_iter().flatten().map(|rule| self.packed_rules.unpack_rule(rule))
    }

    #[inline]
    fn get_label(&self, node: &RadixNode) -> &[u8] {
        &self.packed_rules.pattern_text.as_bytes()[to_usize_range(node.label)]
    }

    #[inline]
    fn get_node_rules(&self, node: &RadixNode) -> &[PackedRule] {
        &self.packed_rules.rules[node.subtree_rules.start as usize..]
            [..node.node_rule_count as usize]
    }

    /// Returns the child of `node` whose label starts with `octet`.
    #[inline]
    fn find_child(&self, node: &RadixNode, octet: u8) -> Option<&RadixNode> {
        let child_offset = self.first_octets[to_usize_range(node.children)]
            .iter()
            .position(|&first_octet| first_octet == octet)?;
        Some(&self.nodes[node.children.start as usize + child_offset])
    }
}

/// Builds a filter over the patterns of `rules`, excluding their `depth`-octet literal prefix.
fn build_trigram_filter(rules: &[PackedRule], pattern_text: &[u8], depth: usize) -> TrigramFilter {
    let get_pattern_suffix = |rule: &PackedRule| -> &[u8] {
        // `%2A` can match `*`, so the pattern's octets need not occur in the path. An empty pattern
        // makes the rule a candidate for every path.
        if rule.has_symbol_escape {
            b""
        } else {
            &pattern_text[to_usize_range(rule.pattern)][depth..]
        }
    };
    TrigramFilter::new(&rules.iter().map(get_pattern_suffix).collect::<Vec<_>>())
}

/// Returns the longest common prefix of `a` and `b`.
#[inline]
fn find_common_prefix<'a>(a: &'a [u8], b: &[u8]) -> &'a [u8] {
    &a[..a.iter().zip(b).take_while(|(a, b)| a == b).count()]
}
