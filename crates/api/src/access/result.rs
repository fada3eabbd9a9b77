//! Machine-readable access levels of all known crawlers.

use indexmap::IndexMap;
use robots_tester_analysis::access::{self, AccessLevel, CrawlerAccess};
use robots_tester_analysis::policy::Policy;
use robots_tester_core::crawlers::{Purpose, TRAINING_TOKEN};
use robots_tester_core::{Reading, Robots};
use robots_tester_text::{RichText, format_count, format_thousands, join_with_and};
use serde::Serialize;

/// The access level of each known crawler, and the contradictions between rules and signals.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Access"))]
pub struct AccessResult {
    /// One summary sentence per crawler purpose.
    pub summary: Vec<String>,
    pub crawlers: Vec<CrawlerAccess>,
    pub contradictions: Vec<String>,
}

impl AccessResult {
    pub(super) fn new(robots: &Robots, reading: Reading) -> Self {
        let access = access::analyze_access(robots, reading);
        Self {
            summary: Policy::PURPOSES
                .map(|purpose| format_purpose_summary(&access.crawlers, purpose))
                .into(),
            contradictions: access.contradictions.iter().map(RichText::to_string).collect(),
            crawlers: access.crawlers,
        }
    }
}

/// Returns the `crawlers` with `purpose`, excluding the training token, which is only a signal.
pub(super) fn filter_by_purpose(
    crawlers: &[CrawlerAccess],
    purpose: Purpose,
) -> impl Iterator<Item = &CrawlerAccess> {
    crawlers.iter().filter(move |crawler_access| {
        crawler_access.crawler.purpose == purpose && crawler_access.crawler.token != TRAINING_TOKEN
    })
}

/// Summarises the access of the `crawlers` with `purpose`, such as
/// `Training: mostly open to 20 of 23 crawlers and refused to 3 by name.`
pub(super) fn format_purpose_summary(crawlers: &[CrawlerAccess], purpose: Purpose) -> String {
    let mut counts: IndexMap<(&str, &str), usize> = IndexMap::new();
    for crawler_access in filter_by_purpose(crawlers, purpose) {
        let qualifier = match crawler_access.summary.level {
            AccessLevel::Refused if crawler_access.named => " by name",
            AccessLevel::Refused => " without being named",
            _ => "",
        };
        *counts.entry((crawler_access.summary.get_label(), qualifier)).or_default() += 1;
    }
    counts.sort_by(|_, a, _, b| b.cmp(a));
    let total_count = counts.values().sum();
    let clauses = counts.iter().enumerate().map(|(index, ((label, qualifier), &crawler_count))| {
        let count_text = match index {
            0 if crawler_count == total_count => {
                format!("all {}", format_count(total_count, "crawler"))
            }
            0 => format!(
                "{} of {}",
                format_thousands(crawler_count),
                format_count(total_count, "crawler")
            ),
            _ => format_thousands(crawler_count),
        };
        format!("{} to {count_text}{qualifier}", label.to_lowercase())
    });
    format!("{}: {}.", purpose.label(), join_with_and(&Vec::from_iter(clauses)))
}
