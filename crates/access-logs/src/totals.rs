//! Request totals for one crawler under one robots.txt.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::time::UnixTime;

/// Maximum number of refused paths to store. The paths with the highest request counts are stored.
const MAX_REFUSED_PATHS: usize = 100;

#[derive(Clone, Debug, Default)]
pub struct CrawlerTotals {
    pub request_count: usize,
    pub refused_count: usize,
    /// Number of refused requests whose response status was 2xx or 304.
    pub refused_served_count: usize,
    pub robots_txt_request_count: usize,
    /// Number of requests from outside the crawler's IP ranges, which every other total excludes.
    /// `None` if no ranges were supplied for the crawler.
    pub forged_count: Option<usize>,
    pub last_refused_time: Option<UnixTime>,
    /// Totals for each rule that refused a request, keyed by line number.
    pub rules: BTreeMap<u32, RuleTotal>,
    /// Refused paths with their request counts, in descending order of count. The IP address of
    /// the client that requested a path is redacted from it.
    pub refused_paths: Vec<(String, usize)>,
    /// Daily totals, keyed by [`UnixTime::to_epoch_day`].
    pub days: BTreeMap<u32, DayTotal>,
}

#[derive(Clone, Debug)]
pub struct RuleTotal {
    pub rule: String,
    pub request_count: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct DayTotal {
    pub request_count: usize,
    pub refused_count: usize,
}

impl CrawlerTotals {
    /// Merges the request counts of `distinct_paths` and `redacted_counts` into `refused_paths`,
    /// summing those of equal paths, and truncates the result to `MAX_REFUSED_PATHS`.
    ///
    /// `distinct_paths` can have millions of entries, so it is not converted to a map.
    pub(crate) fn merge_refused_paths(
        &mut self,
        distinct_paths: Vec<(&str, usize)>,
        redacted_counts: BTreeMap<&str, usize>,
    ) {
        let previous_paths = std::mem::take(&mut self.refused_paths);
        let mut other_counts = redacted_counts;
        for (path, request_count) in &previous_paths {
            *other_counts.entry(path).or_default() += request_count;
        }
        let mut merged_paths = distinct_paths;
        for (path, request_count) in &mut merged_paths {
            *request_count += other_counts.remove(*path).unwrap_or_default();
        }
        merged_paths.extend(other_counts);
        merged_paths.sort_unstable_by_key(|&(path, request_count)| (Reverse(request_count), path));
        self.refused_paths = merged_paths
            .iter()
            .take(MAX_REFUSED_PATHS)
            .map(|&(path, request_count)| (path.into(), request_count))
            .collect();
    }
}
