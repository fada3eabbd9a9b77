//! The `ai` operation: per-crawler results, a grouped overview, and statistics over many files.

mod overview;
mod result;
mod stats;

use robots_tester_analysis::access::{CrawlerAccess, compute_crawler_access};
use robots_tester_core::{Reading, Robots};

pub use self::overview::{AccessOverview, CrawlerGroup, PurposeOverview, SignalLines};
pub use self::result::AccessResult;
pub use self::stats::{AccessStats, RefusalCounts};

#[derive(Clone, Copy, Default)]
pub struct AccessRequest {
    pub reading: Reading,
}

impl AccessRequest {
    pub fn run(self, robots: &Robots) -> AccessResult {
        AccessResult::new(robots, self.reading)
    }

    /// Returns the result in a form for people, with similar crawlers grouped.
    pub fn build_overview(self, robots: &Robots) -> AccessOverview {
        AccessOverview::new(robots, self.reading)
    }

    /// Returns only [`AccessResult::crawlers`], which is faster than [`Self::run`].
    pub fn list_crawlers(self, robots: &Robots) -> Vec<CrawlerAccess> {
        compute_crawler_access(robots, self.reading)
    }
}
