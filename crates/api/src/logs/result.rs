//! The result of analysing an access log. It serialises losslessly, for the page's worker.

use std::cmp::Reverse;

use robots_tester_access_logs::{AccessLog, UnreadableLine};
use robots_tester_core::{Reading, Robots};
use robots_tester_text::RichText;
use serde::{Deserialize, Serialize};

use super::notes;
use super::row::CrawlerRow;
use crate::status::ExitStatus;

/// Unreadable lines tolerated where 1% of the log is fewer, since real logs usually contain some.
/// The tolerance never exceeds half of the log.
const MIN_UNREADABLE_LINE_TOLERANCE: usize = 10;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LogResult {
    pub headline: String,
    pub lines: usize,
    pub unreadable_lines: usize,
    pub first_unreadable: Option<UnreadableLine>,
    pub from: String,
    pub to: String,
    /// Notes on the accuracy and the limitations of the counts.
    pub notes: Vec<RichText>,
    /// One row per crawler, by descending number of refused requests.
    pub crawlers: Vec<CrawlerRow>,
}

impl LogResult {
    /// Evaluates the requests in `log` against `robots`.
    ///
    /// # Panics
    ///
    /// Panics if `log` has no requests, which cannot happen once it has finished without an error.
    pub fn new(log: &AccessLog, robots: &Robots, reading: Reading) -> Self {
        let stats = log.stats();
        let (start_time, end_time) = stats.time_range.expect("a finished log has a request");
        let client_totals = log.compute_totals(robots, reading).into_iter();
        let mut crawlers: Vec<CrawlerRow> = client_totals
            .map(|(client, totals)| CrawlerRow::new(client, totals, robots, start_time))
            .collect();
        crawlers
            .sort_by_cached_key(|row| (Reverse((row.refused, row.requests)), row.token.clone()));
        Self {
            headline: notes::format_summary(&crawlers, start_time, end_time),
            lines: stats.line_count,
            unreadable_lines: stats.unreadable_line_count,
            first_unreadable: stats.first_unreadable_line.clone(),
            from: start_time.to_string(),
            to: end_time.to_string(),
            notes: notes::collect_log_notes(log, &crawlers, robots, reading),
            crawlers,
        }
    }

    /// Returns `Fail` if any crawler requested a refused URL. Otherwise returns `Inconclusive` if
    /// too many lines were unreadable to rule that out, and `Pass` if not.
    pub fn get_exit_status(&self) -> ExitStatus {
        let max_unreadable_lines =
            (self.lines / 100).max(MIN_UNREADABLE_LINE_TOLERANCE).min(self.lines / 2);
        if self.crawlers.iter().any(|row| row.refused > 0) {
            ExitStatus::Fail
        } else if self.unreadable_lines > max_unreadable_lines {
            ExitStatus::Inconclusive
        } else {
            ExitStatus::Pass
        }
    }
}
