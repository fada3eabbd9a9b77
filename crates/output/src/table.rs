//! The table model that the text and Markdown formats render, and the table of each result type.

use std::fmt;

use robots_tester_api::access::AccessStats;
use robots_tester_api::diff::ChangeRow;
use robots_tester_api::logs::{CrawlerRow, LogResult};
use robots_tester_core::crawlers::Purpose;
use robots_tester_text::{RichText, format_thousands, truncate_with_ellipsis};

pub(crate) struct Table {
    pub(crate) headers: Vec<Cell>,
    pub(crate) rows: Vec<Vec<Cell>>,
}

/// The unescaped content of a table cell. The variant determines how a format escapes it.
#[derive(Clone)]
pub(crate) enum Cell {
    /// Text that contains no user input.
    Plain(String),
    UserInput(String),
    Rich(RichText),
}

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self::Plain(text.into())
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(text) | Self::UserInput(text) => f.write_str(text),
            Self::Rich(rich_text) => rich_text.fmt(f),
        }
    }
}

impl Table {
    /// Creates a table in which every row has one cell for each of `headers`.
    fn new<const N: usize>(headers: [&str; N], rows: impl Iterator<Item = [Cell; N]>) -> Self {
        Self { headers: headers.map(Cell::from).into(), rows: rows.map(Vec::from).collect() }
    }

    /// Builds the table of `result`, with one row per crawler.
    pub(crate) fn from_log_result(result: &LogResult) -> Self {
        let headers = [
            "Crawler",
            "Purpose",
            "Requests",
            "Refused",
            "Served",
            "Read robots.txt",
            "Last refused",
            "Says it obeys",
            "Forged",
        ];
        let build_row = |row: &CrawlerRow| {
            [
                Cell::UserInput(row.token.clone()),
                row.purpose.map_or("unknown", Purpose::name).into(),
                format_thousands(row.requests).into(),
                format_thousands(row.refused).into(),
                format_thousands(row.refused_served).into(),
                format_boolean(row.robots_txt_requests > 0).into(),
                row.last_refused.as_deref().unwrap_or("never").into(),
                row.obeys.as_str().into(),
                row.forged.map_or("unchecked".into(), format_thousands).into(),
            ]
        };
        Self::new(headers, result.crawlers.iter().map(build_row))
    }

    /// Builds the table of the percentage of files in `stats` that block each crawler.
    pub(crate) fn from_access_stats(stats: &AccessStats) -> Self {
        let format_percentage = |file_count: usize| {
            format!("{:.1}%", file_count as f64 * 100.0 / stats.file_count.max(1) as f64)
        };
        let rows = stats.list_refusals().into_iter().map(|(crawler, counts)| {
            [
                crawler.token.into(),
                crawler.operator.into(),
                crawler.purpose.name().into(),
                format_percentage(counts.total_count).into(),
                format_percentage(counts.named_count).into(),
            ]
        });
        Self::new(["Crawler", "Operator", "Purpose", "Refused wholly", "By name"], rows)
    }

    /// Builds a table of verdict `changes`, whose column of paths has the header `path_header`.
    pub(crate) fn from_changes<'a>(
        path_header: &str,
        changes: impl Iterator<Item = ChangeRow<'a>>,
    ) -> Self {
        let rows = changes.map(|change| {
            [
                change.after.get_change_label().into(),
                Cell::UserInput(truncate_with_ellipsis(change.path).into()),
                Cell::Rich(RichText::default().names(change.agents_text)),
                Cell::Rich(change.before.describe_rule()),
                Cell::Rich(change.after.describe_rule()),
            ]
        });
        Self::new(["Change", path_header, "Agents", "Before", "After"], rows)
    }
}

/// Returns `yes` or `no`.
pub(crate) fn format_boolean(value: bool) -> &'static str {
    if value { "yes" } else { "no" }
}
