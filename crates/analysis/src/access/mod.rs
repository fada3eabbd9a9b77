//! Access level of each known crawler, and the usage signals that contradict the rules.

mod contradictions;
mod level;

use robots_tester_core::{Reading, Robots};
use robots_tester_text::RichText;

pub(crate) use self::level::AccessCache;
pub use self::level::{AccessLevel, AccessSummary, CrawlerAccess, compute_crawler_access};
use crate::budget::Budget;

/// Result of [`analyze_access`].
pub struct AccessReport {
    pub crawlers: Vec<CrawlerAccess>,
    pub contradictions: Vec<RichText>,
}

/// Computes the access of every known crawler to `robots`, and finds contradictory signals.
pub fn analyze_access(robots: &Robots, reading: Reading) -> AccessReport {
    let budget = Budget::new();
    let crawlers = compute_crawler_access(robots, reading);
    let contradictions = contradictions::find_contradictions(robots, &crawlers, &budget)
        .unwrap_or_else(|_| {
            vec![RichText::new("The work budget ran out before the signals were checked.")]
        });
    AccessReport { crawlers, contradictions }
}
