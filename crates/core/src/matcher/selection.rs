//! Selection of the groups that apply to a product token (RFC 9309 §2.2.1).

use std::borrow::Cow;
use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use super::index::RuleIndex;
use super::search::{RuleFilter, RuleSearch};
use crate::crawlers::{self, Crawler};
use crate::offsets::to_usize_range;
use crate::parser::document::{AgentLine, Document, ExtensionLine};
use crate::parser::lines::{self, ExtensionKind};
use crate::reading::Reading;
use crate::rule::Rule;
use crate::signals::syntax::parse_delay;
use crate::target::Target;

/// The way in which a product token was matched to the groups of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GroupMatchKind {
    /// At least one group names the token.
    ProductToken,
    /// No group names the token, but one names the fallback token that the operator documents.
    Fallback,
    /// No group names the token, so the `*` groups apply.
    Wildcard,
    /// Only `*` groups would apply, and this crawler ignores them.
    WildcardIgnored,
    /// No group applies.
    NoGroup,
}

/// The merged groups that apply to one product token.
#[derive(Clone, Debug)]
pub struct GroupSelection {
    pub(crate) document: Arc<Document>,
    pub(crate) identity: CrawlerIdentity,
    match_kind: GroupMatchKind,
    /// The first `User-agent` line that selected a group.
    first_agent_line: Option<AgentLine>,
    group_indexes: Vec<u32>,
    pub(crate) rule_indexes: Vec<Arc<RuleIndex>>,
}

/// The tokens and options that determine which groups apply to a crawler.
#[derive(Clone, Debug)]
pub(crate) struct CrawlerIdentity {
    pub(crate) token: String,
    pub(crate) crawler: Option<&'static Crawler>,
    pub(crate) fallback_token: Option<&'static str>,
    pub(crate) should_ignore_wildcard: bool,
}

impl CrawlerIdentity {
    /// Builds the identity for `token`. A known crawler's fallback token and `*` handling apply
    /// only if `reading` is `Auto`.
    pub(crate) fn new(token: &str, reading: Reading) -> Self {
        let crawler = crawlers::find(token);
        let documented_crawler = crawler.filter(|_| reading == Reading::Auto);
        Self {
            token: token.to_owned(),
            crawler,
            fallback_token: documented_crawler.and_then(|crawler| crawler.fallback),
            should_ignore_wildcard: documented_crawler.is_some_and(|crawler| crawler.ignores_star),
        }
    }

    fn resolve_match_kind(&self, document: &Document) -> GroupMatchKind {
        let has_group = |name: &str| !document.find_agent_lines(name).is_empty();
        if self.token != "*" && has_group(&self.token) {
            GroupMatchKind::ProductToken
        } else if self.fallback_token.is_some_and(has_group) {
            GroupMatchKind::Fallback
        } else if !has_group("*") {
            GroupMatchKind::NoGroup
        } else if self.should_ignore_wildcard {
            GroupMatchKind::WildcardIgnored
        } else {
            GroupMatchKind::Wildcard
        }
    }

    /// Returns the `User-agent` name of the groups for `match_kind`, or `""` if no group applies.
    fn get_group_name(&self, match_kind: GroupMatchKind) -> &str {
        match match_kind {
            GroupMatchKind::ProductToken => &self.token,
            GroupMatchKind::Fallback => self.fallback_token.unwrap_or_default(),
            GroupMatchKind::Wildcard => "*",
            GroupMatchKind::WildcardIgnored | GroupMatchKind::NoGroup => "",
        }
    }
}

impl GroupSelection {
    pub(crate) fn new(document: &Arc<Document>, identity: CrawlerIdentity) -> Self {
        let match_kind = identity.resolve_match_kind(document);
        let agent_lines = document.find_agent_lines(identity.get_group_name(match_kind));
        let group_indexes = collect_sorted_unique(agent_lines.iter().map(|line| line.group_index));
        Self {
            document: document.clone(),
            identity,
            match_kind,
            first_agent_line: agent_lines
                .iter()
                .min_by_key(|agent_line| agent_line.line_number)
                .copied(),
            rule_indexes: document.get_or_build_indexes(&group_indexes),
            group_indexes,
        }
    }

    /// Returns the product token that was used to select groups, or `*`.
    pub fn token(&self) -> &str {
        &self.identity.token
    }

    /// Returns the token's entry in the crawler table, or `None` for an unknown crawler.
    pub fn crawler(&self) -> Option<&'static Crawler> {
        self.identity.crawler
    }

    /// Returns the effective reading, which is never `Auto`.
    #[inline]
    pub fn reading(&self) -> Reading {
        self.document.reading
    }

    /// Returns how the token was matched to the selected groups.
    pub fn match_kind(&self) -> GroupMatchKind {
        self.match_kind
    }

    /// Returns the token that selected the groups, as spelt at its first occurrence in the file.
    pub fn get_matched_group(&self) -> Option<&str> {
        let raw_value = &self.document.file[to_usize_range(self.first_agent_line?.value)];
        str::from_utf8(raw_value.get(..self.identity.get_group_name(self.match_kind).len())?).ok()
    }

    /// Returns the line number and value of the first `User-agent` line that selected a group.
    pub fn get_first_agent_line(&self) -> Option<(u32, Cow<'_, str>)> {
        let agent_line = self.first_agent_line?;
        Some((
            agent_line.line_number,
            lines::to_text(&self.document.file[to_usize_range(agent_line.value)]),
        ))
    }

    /// Returns the range of line numbers of each selected group, in file order.
    pub fn iter_group_line_ranges(&self) -> impl ExactSizeIterator<Item = Range<u32>> {
        self.group_indexes
            .iter()
            .map(|&group_index| self.document.groups[group_index as usize].line_range.into())
    }

    /// Returns the highest-precedence rule that matches `target`, or `None` if no rule matches.
    #[inline]
    pub fn find_winning_rule(&self, target: &Target<'_>) -> Option<Rule<'_>> {
        self.find_filtered_winning_rule(target, None)
    }

    pub(crate) fn find_filtered_winning_rule(
        &self,
        target: &Target<'_>,
        rule_filter: Option<RuleFilter<'_>>,
    ) -> Option<Rule<'_>> {
        let mut search = RuleSearch::new_best_match(self.get_path_to_match(target)?, rule_filter);
        for index in &self.rule_indexes {
            index.search(&mut search);
        }
        search.winning_rule
    }

    /// Returns all rules that match `target`, in descending order of precedence.
    pub fn find_matching_rules(&self, target: &Target<'_>) -> Vec<Rule<'_>> {
        let Some(path) = self.get_path_to_match(target) else { return Vec::new() };
        let mut search = RuleSearch::new_all_matches(path);
        for index in &self.rule_indexes {
            index.search(&mut search);
        }
        let mut rules = search.all_matches.unwrap_or_default();
        rules.sort_unstable_by_key(|rule| Reverse(rule.precedence()));
        rules
    }

    /// Returns the line number of the first applicable `Crawl-delay` whose value is not a valid
    /// number of seconds.
    pub fn find_invalid_delay_line(&self) -> Option<u32> {
        let run_ids = self.collect_selected_run_ids();
        let mut records = self.iter_extension_lines(&run_ids, ExtensionKind::CrawlDelay);
        let invalid_record = records.find(|record| {
            parse_delay(&self.document.file[to_usize_range(record.value)]).is_none()
        });
        invalid_record.map(|record| record.line_number)
    }

    /// Returns the comparison form of `target`, or `None` for `/robots.txt`, to which no rule
    /// applies (RFC 9309 §2.2.2).
    #[inline]
    fn get_path_to_match<'a>(&self, target: &'a Target<'_>) -> Option<&'a [u8]> {
        let path = target.path(self.reading());
        (path != "/robots.txt").then_some(path.as_bytes())
    }

    /// Returns the sorted [run IDs](AgentLine::run_id) of the lines that selected the groups.
    pub(crate) fn collect_selected_run_ids(&self) -> Vec<u32> {
        self.find_run_ids(self.identity.get_group_name(self.match_kind))
    }

    pub(crate) fn find_run_ids(&self, name: &str) -> Vec<u32> {
        collect_sorted_unique(self.document.find_agent_lines(name).iter().map(|line| line.run_id))
    }

    /// Returns the extension records of `kind` that belong to the runs in `run_ids`.
    pub(crate) fn iter_extension_lines(
        &self,
        run_ids: &[u32],
        kind: ExtensionKind,
    ) -> impl Iterator<Item = &ExtensionLine> {
        let extension_lines = &self.document.extension_lines;
        run_ids
            .iter()
            .flat_map(|&run_id| {
                let start = extension_lines.partition_point(|record| record.run_id < run_id);
                extension_lines[start..].iter().take_while(move |record| record.run_id == run_id)
            })
            .filter(move |record| record.kind == kind)
    }
}

fn collect_sorted_unique(numbers: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut numbers: Vec<u32> = numbers.collect();
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}
