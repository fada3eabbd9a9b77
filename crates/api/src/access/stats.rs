//! AI access across many files: the refusal rate of each crawler.

use std::cmp::Reverse;

use robots_tester_analysis::access::{AccessLevel, CrawlerAccess};
use robots_tester_core::crawlers::{self, Crawler};
use robots_tester_text::format_count;

/// Number of files that block each known crawler from the whole site.
pub struct AccessStats {
    pub file_count: usize,
    /// One entry per known crawler, in the order of [`crawlers::all`].
    refusal_counts: Vec<RefusalCounts>,
}

/// The number of files that block one crawler from the whole site.
#[derive(Clone, Copy, Default)]
pub struct RefusalCounts {
    pub total_count: usize,
    /// The number of those files that name the crawler.
    pub named_count: usize,
}

impl Default for AccessStats {
    fn default() -> Self {
        Self {
            file_count: 0,
            refusal_counts: vec![RefusalCounts::default(); crawlers::all().len()],
        }
    }
}

impl AccessStats {
    pub fn from_file(crawler_accesses: &[CrawlerAccess]) -> Self {
        let refusal_counts = crawler_accesses.iter().map(|crawler_access| {
            let is_refused = crawler_access.summary.level == AccessLevel::Refused;
            RefusalCounts {
                total_count: is_refused.into(),
                named_count: (is_refused && crawler_access.named).into(),
            }
        });
        Self { file_count: 1, refusal_counts: refusal_counts.collect() }
    }

    pub fn merge(&mut self, other: &Self) {
        self.file_count += other.file_count;
        for (counts, other_counts) in self.refusal_counts.iter_mut().zip(&other.refusal_counts) {
            counts.total_count += other_counts.total_count;
            counts.named_count += other_counts.named_count;
        }
    }

    pub fn format_summary(&self) -> String {
        format!(
            "The share of {} that refuses each crawler the whole site.",
            format_count(self.file_count, "file")
        )
    }

    /// Returns each crawler with its counts, by descending refusal count. A crawler outside the main
    /// tier is included only if at least one file refuses it by name.
    pub fn list_refusals(&self) -> Vec<(&'static Crawler, RefusalCounts)> {
        let mut rows =
            Vec::from_iter(crawlers::all().iter().zip(self.refusal_counts.iter().copied()));
        rows.retain(|(crawler, counts)| crawler.is_main || counts.named_count > 0);
        rows.sort_by_key(|(_, counts)| Reverse((counts.total_count, counts.named_count)));
        rows
    }
}
