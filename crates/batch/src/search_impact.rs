//! The listed URLs that a file blocks for the main search engines, grouped by rule and weighted.

use std::collections::{BTreeMap, BTreeSet};

use robots_tester_analysis::agents::MAIN_SEARCH_ENGINES;
use robots_tester_core::inspect::find_matched_ranges;
use robots_tester_core::{Agent, Reading, Robots, Rule, Target};
use robots_tester_url_lists::Entry;

use crate::totals::WeightedCount;

const MAX_EXAMPLES: usize = 3;

/// Accumulator of the URLs blocked for the main search engines. Rows can be added in batches.
pub struct SearchImpact {
    search_engines: Vec<(&'static str, Agent)>,
    impacts_by_line: BTreeMap<u32, RuleImpact>,
    /// Number of rows added, including invalid targets.
    pub row_count: usize,
    /// Total of the URLs refused to at least one search engine.
    pub refused_total: WeightedCount,
}

pub struct RuleImpact {
    pub rule: Rule<'static>,
    pub engine_names: BTreeSet<&'static str>,
    pub refused_urls: UrlSample,
    /// The subset of `refused_urls` where the match ends inside a word, as `/p` does in `/pricing`.
    pub mid_word_matches: UrlSample,
}

#[derive(Default)]
pub struct UrlSample {
    pub total: WeightedCount,
    /// Up to `MAX_EXAMPLES` `(url, weight)` pairs by descending weight, with ties in list order.
    pub examples: Vec<(String, f64)>,
}

impl SearchImpact {
    pub fn new(robots: &Robots, reading: Reading) -> Self {
        let search_engines = MAIN_SEARCH_ENGINES.map(|name| (name, robots.agent(name, reading)));
        Self {
            search_engines: search_engines.into(),
            impacts_by_line: BTreeMap::new(),
            row_count: 0,
            refused_total: WeightedCount::default(),
        }
    }

    /// Evaluates a batch of `(entry, weight)` rows and adds the refused ones to the totals.
    pub fn add_rows<'a>(&mut self, rows: impl Iterator<Item = (Entry<'a>, f64)>) {
        for (Entry { text, target }, weight) in rows {
            self.row_count += 1;
            let Ok(target) = target else { continue };
            // Count the URL once per rule, even if the rule refuses it to both search engines.
            let mut last_rule_line = None;
            for (name, agent) in &self.search_engines {
                let Some(rule) = agent.verdict(&target).rule.filter(|rule| !rule.allows()) else {
                    continue;
                };
                let impact =
                    self.impacts_by_line.entry(rule.line).or_insert_with(|| RuleImpact::new(&rule));
                impact.engine_names.insert(name);
                if last_rule_line.replace(rule.line) == Some(rule.line) {
                    continue;
                }
                impact.refused_urls.add_url(text, weight);
                if is_mid_word_match(&rule, &target, agent.reading()) {
                    impact.mid_word_matches.add_url(text, weight);
                }
            }
            if last_rule_line.is_some() {
                self.refused_total.add_target(weight);
            }
        }
    }

    /// Returns the impact of each blocking rule, by descending weight and then URL count.
    pub fn get_sorted_impacts(&self) -> Vec<&RuleImpact> {
        let mut impacts: Vec<&RuleImpact> = self.impacts_by_line.values().collect();
        impacts.sort_by(|a, b| b.refused_urls.total.cmp_by_weight(a.refused_urls.total));
        impacts
    }
}

impl RuleImpact {
    fn new(rule: &Rule<'_>) -> Self {
        Self {
            rule: rule.clone().into_owned(),
            engine_names: BTreeSet::new(),
            refused_urls: UrlSample::default(),
            mid_word_matches: UrlSample::default(),
        }
    }
}

impl UrlSample {
    fn add_url(&mut self, target: &str, weight: f64) {
        self.total.add_target(weight);
        let insert_index =
            self.examples.partition_point(|(_, example_weight)| *example_weight >= weight);
        if insert_index < MAX_EXAMPLES {
            self.examples.insert(insert_index, (target.to_owned(), weight));
            self.examples.truncate(MAX_EXAMPLES);
        }
    }
}

/// Returns true if the match of `rule` in the path of `target` ends between two ASCII letters.
/// A pattern ending in `*` explicitly accepts any suffix, so it never counts.
fn is_mid_word_match(rule: &Rule<'_>, target: &Target<'_>, reading: Reading) -> bool {
    if !rule.pattern.ends_with(|c: char| c.is_ascii_alphabetic()) {
        return false;
    }
    let path = target.path(reading);
    let match_end =
        find_matched_ranges(rule, path, reading).and_then(|ranges| Some(ranges.last()?.end));
    match_end
        .is_some_and(|match_end| path[match_end..].starts_with(|c: char| c.is_ascii_alphabetic()))
}
