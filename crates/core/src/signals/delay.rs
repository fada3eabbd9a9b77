//! Evaluation of `Crawl-delay` records.

use std::fmt;

use super::syntax::parse_delay;
use crate::matcher::selection::GroupSelection;
use crate::offsets::to_usize_range;
use crate::parser::lines::ExtensionKind;

/// A `Crawl-delay` that applies to an agent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "CrawlDelay"))]
#[non_exhaustive]
pub struct CrawlDelay {
    /// The delay between requests, in seconds. The value always fits in a [`std::time::Duration`].
    pub seconds: f64,
    /// The 1-based number of the line that sets the delay.
    #[cfg_attr(feature = "serde", serde(rename = "lineNumber"))]
    pub line: u32,
    /// True if the crawler's operator documents that it ignores `Crawl-delay`.
    pub ignored: bool,
}

impl fmt::Display for CrawlDelay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} s", self.seconds)
    }
}

/// Returns the valid `Crawl-delay` records that apply to `selection`, in file order.
pub(crate) fn collect_delays(selection: &GroupSelection) -> Vec<CrawlDelay> {
    let is_ignored =
        selection.crawler().is_some_and(|crawler| crawler.honours_crawl_delay == Some(false));
    let run_ids = selection.collect_selected_run_ids();
    let delays =
        selection.iter_extension_lines(&run_ids, ExtensionKind::CrawlDelay).filter_map(|record| {
            let seconds = parse_delay(&selection.document.file[to_usize_range(record.value)])?;
            Some(CrawlDelay { seconds, line: record.line_number, ignored: is_ignored })
        });
    delays.collect()
}
