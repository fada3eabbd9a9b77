//! The `logs` operation: reports which crawlers requested URLs that robots.txt refuses them.

mod notes;
mod result;
mod row;

use robots_tester_access_logs::{AccessLog, IpRanges, LogOptions, UnixTime};
use robots_tester_core::{Reading, Robots};

pub use self::result::LogResult;
pub use self::row::{CrawlerRow, DayCount, PathCount, RuleCount};

#[derive(Default)]
pub struct LogsRequest {
    pub reading: Reading,
    /// Start of the time range. Earlier requests are excluded.
    pub since: Option<UnixTime>,
    /// Host filter. A request whose record names a different host is excluded.
    pub host: Option<String>,
    /// Pairs of a product token and its IP ranges. A request from outside them counts as forged.
    pub ranges: Vec<(String, IpRanges)>,
}

impl LogsRequest {
    /// Returns an empty log. The caller reads files into it, finishes it, and then passes it to
    /// [`LogResult::new`], once for each version of `robots`.
    pub fn open_log(self, robots: &Robots) -> AccessLog {
        let Self { reading, since, host, ranges } = self;
        AccessLog::new(robots, LogOptions { reading, since, host, ranges, ..LogOptions::default() })
    }
}
