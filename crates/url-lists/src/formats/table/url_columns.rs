//! Ranks a table's columns by how likely each is to contain the row's page URL.

use std::cmp::Reverse;

use super::headers::{UrlHeaderScore, score_url_header};
use super::records::TableRow;
use crate::entry::extract_url::is_target;

/// The sampled cells and header score of one column.
pub(crate) struct ColumnSample<'a> {
    header_score: UrlHeaderScore,
    /// The column's non-empty cells.
    cells: Vec<&'a str>,
    target_count: usize,
}

impl<'a> ColumnSample<'a> {
    pub(crate) fn new(data_rows: &[&'a TableRow], column_index: usize, header: &str) -> Self {
        let cells = data_rows.iter().filter_map(|row| row.get(column_index)).map(String::as_str);
        let cells: Vec<&str> = cells.filter(|cell| !cell.is_empty()).collect();
        let target_count = cells.iter().filter(|cell| is_target(cell) && !is_xpath(cell)).count();
        Self { header_score: score_url_header(header), cells, target_count }
    }

    /// Returns true if more than half of `cells` satisfy `predicate`.
    pub(crate) fn has_majority(&self, predicate: impl Fn(&str) -> bool) -> bool {
        self.cells.iter().filter(|cell| predicate(cell)).count() * 2 > self.cells.len()
    }
}

/// Returns true if `cell` is an XPath. Crawler exports list one for each link, under a header such
/// as `Link Path`, and it would otherwise count as a URL path.
fn is_xpath(cell: &str) -> bool {
    ["//body", "//head", "//html", "//*", "/html/body", "/html/head"]
        .iter()
        .any(|prefix| cell.starts_with(prefix))
}

/// Returns the indexes of the `columns` that contain URLs or paths, best-ranked first. If no column
/// contains a target, only the headers are considered.
pub(crate) fn rank_url_columns(columns: &[ColumnSample<'_>]) -> Vec<usize> {
    let max_target_count = columns.iter().map(|column| column.target_count).max().unwrap_or(0);
    let is_url_column = |column: &ColumnSample<'_>| {
        let has_url_header = column.header_score > UrlHeaderScore::NoMatch;
        // Require at least half, because a column of search queries contains a few URL-like cells.
        let has_enough_targets =
            column.target_count * 2 >= column.cells.len().max(max_target_count).max(1);
        has_enough_targets || has_url_header && (column.target_count > 0 || max_target_count == 0)
    };
    let compute_sort_key = |column: &ColumnSample<'_>| {
        let has_absolute_urls = column.has_majority(|cell| cell.contains("://"));
        let is_primary_url = column.header_score != UrlHeaderScore::RelatedUrl;
        let has_header_and_absolute_urls =
            has_absolute_urls && column.header_score > UrlHeaderScore::NoMatch;
        let has_exact_header = column.header_score == UrlHeaderScore::ExactMatch;
        Reverse((
            is_primary_url,
            has_header_and_absolute_urls,
            has_exact_header,
            has_absolute_urls,
            column.header_score,
        ))
    };
    let mut indexes: Vec<usize> =
        (0..columns.len()).filter(|&index| is_url_column(&columns[index])).collect();
    indexes.sort_by_cached_key(|&index| compute_sort_key(&columns[index]));
    indexes
}
