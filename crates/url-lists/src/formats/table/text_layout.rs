//! Distinguishes a plain list from a table, and detects the table's delimiter.
//!
//! URLs may contain commas and semicolons, so the presence of a delimiter does not imply a table.

use super::headers::{UrlHeaderScore, count_non_empty_cells, has_target, score_url_header};
use super::layout::{TableLayout, WHOLE_LINE_COLUMN, collect_data_rows};
use super::records::{DELIMITERS, MAX_SAMPLE_ROWS, RecordReader, TableRow};
use crate::entry::extract_url::{extract_targets, is_target};
use crate::entry::{Entry, ends_with_slash_or_extension, is_explicit_target};
use crate::error::ListError;

const COMMON_STATUS_CODES: [&str; 12] =
    ["200", "301", "302", "304", "307", "308", "401", "403", "404", "410", "500", "503"];

pub(crate) enum TextLayout {
    Lines {
        /// The headers that the text would have as a table. Empty if it cannot be a table.
        headers: Vec<String>,
    },
    Table(TableLayout),
}

/// The layout and score that result from parsing the sample with one delimiter.
struct TableCandidate {
    score: TableScore,
    layout: TableLayout,
}

/// The rank of a [`TableCandidate`]. Fields compare in declaration order; the highest score wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct TableScore {
    is_definite_table: bool,
    has_url_column: bool,
    has_matching_header_width: bool,
    has_data_columns: bool,
}

impl TextLayout {
    /// Detects the layout of `sample`. `requested_column` is a header or a 1-based column number.
    pub(crate) fn from_sample(
        sample: &str,
        file_name: &str,
        requested_column: Option<&str>,
    ) -> Result<Self, ListError> {
        // An early stray quote can defeat table detection, so retry without stray quotes. The
        // table reader then reports the quote as an error.
        let mut best_candidate = find_best_candidate(sample, file_name);
        let is_definite = |candidate: &TableCandidate| candidate.score.is_definite_table;
        if !best_candidate.as_ref().is_some_and(is_definite)
            && let Some(repaired_sample) = strip_stray_quotes(sample)
        {
            best_candidate = find_best_candidate(&repaired_sample, file_name)
                .filter(is_definite)
                .or(best_candidate);
        }
        let Some(TableCandidate { score, layout }) = best_candidate else {
            return match requested_column {
                None | Some(WHOLE_LINE_COLUMN | "1") => Ok(Self::Lines { headers: Vec::new() }),
                Some(requested_column) => {
                    Err(ListError::NotATable { requested_column: requested_column.into() })
                }
            };
        };
        if requested_column == Some(WHOLE_LINE_COLUMN)
            || requested_column.is_none() && !score.is_definite_table
        {
            return Ok(Self::Lines { headers: layout.headers });
        }
        layout.with_column(requested_column).map(Self::Table)
    }
}

/// Removes all double quotes from each line of `sample` that has an odd number of them. Returns
/// `None` if there is no such line.
fn strip_stray_quotes(sample: &str) -> Option<String> {
    let repair_line = |line: &str| match line.matches('"').count() % 2 {
        0 => line.to_owned(),
        _ => line.replace('"', ""),
    };
    let repaired_sample: String = sample.split_inclusive(['\n', '\r']).map(repair_line).collect();
    Some(repaired_sample).filter(|repaired_sample| repaired_sample != sample)
}

fn find_best_candidate(sample: &str, file_name: &str) -> Option<TableCandidate> {
    let present_delimiters =
        DELIMITERS.into_iter().filter(|delimiter| sample.as_bytes().contains(delimiter));
    let candidates =
        present_delimiters.filter_map(|delimiter| evaluate_delimiter(sample, delimiter, file_name));
    // Link markup can contain a delimiter, as in `[Rye, sliced](/rye)` and `[Rye|/rye]`.
    let is_target_in_markup =
        |line: &str| Entry::parse_strict(line).target.is_err() && extract_targets(line).is_some();
    let get_sample_lines = || sample.lines().filter(|line| !line.is_empty()).take(MAX_SAMPLE_ROWS);
    let is_markup_delimiter = |candidate: &TableCandidate| match candidate.layout.delimiter {
        _ if !candidate.score.has_url_column => get_sample_lines().any(is_target_in_markup),
        b'|' => get_sample_lines().all(is_target_in_markup),
        _ => false,
    };
    let candidates = candidates.filter(|candidate| !is_markup_delimiter(candidate));
    // `max_by_key` returns the last maximum, so reverse to prefer the first delimiter in a tie.
    candidates.rev().max_by_key(|candidate| candidate.score)
}

/// Parses `sample` with `delimiter` and scores it. Returns `None` if it does not resemble a table.
fn evaluate_delimiter(sample: &str, delimiter: u8, file_name: &str) -> Option<TableCandidate> {
    let rows = RecordReader::parse_sample(sample, delimiter);
    let layout = TableLayout::from_rows(&rows, delimiter)?;
    let data_rows = collect_data_rows(&rows, layout.data_start_index);
    let column_count = layout.headers.len();
    let url_column = layout.url_columns.first().copied();

    let has_uniform_width =
        column_count > 1 && is_true_for_three_quarters(&data_rows, |row| row.len() == column_count);
    let has_data_columns = is_true_for_three_quarters(&data_rows, |row| {
        row.iter().skip(1).any(|cell| is_data_cell(cell))
    });
    let has_multiple_cells = is_true_for_three_quarters(&data_rows, |row| row.len() > 1);
    let is_definite_table = if layout.has_header {
        let header_score = url_column
            .map_or(UrlHeaderScore::NoMatch, |index| score_url_header(&layout.headers[index]));
        has_uniform_width
            || header_score == UrlHeaderScore::ExactMatch
            || header_score == UrlHeaderScore::PartialMatch && has_multiple_cells
    } else if has_single_url_header(&rows, &layout) {
        return None;
    } else if data_rows.iter().all(|row| has_only_targets(row)) {
        false
    } else if url_column.is_none() {
        has_uniform_width && !data_rows.iter().any(|row| has_target(row))
    } else if url_column != Some(0)
        || delimiter == b'\t'
        || sample.starts_with('"') && !sample.starts_with("\"\"")
    {
        has_uniform_width
    } else {
        has_multiple_cells && has_table_indicators(&data_rows, file_name)
    };
    let is_possible_table = is_definite_table || has_uniform_width && has_data_columns;
    let score = TableScore {
        is_definite_table,
        has_url_column: url_column.is_some(),
        has_matching_header_width: layout.has_header && has_uniform_width,
        has_data_columns,
    };
    is_possible_table.then_some(TableCandidate { score, layout })
}

/// Returns true if `row` has several non-empty cells and all are targets. Without a header, such
/// rows are read as lines so that every target is imported.
fn has_only_targets(row: &TableRow) -> bool {
    count_non_empty_cells(row) > 1 && row.iter().all(|cell| cell.is_empty() || is_target(cell))
}

/// Returns true if the row before the data is a single URL header, such as `URL`. Any delimiter
/// in the data is then part of a URL.
fn has_single_url_header(rows: &[TableRow], layout: &TableLayout) -> bool {
    let preceding_row = rows[..layout.data_start_index].last().map(Vec::as_slice);
    matches!(preceding_row, Some([cell]) if score_url_header(cell) == UrlHeaderScore::ExactMatch)
}

/// Returns true if the cells of `data_rows` or the extension of `file_name` indicate a table.
///
/// A line such as `/art,2,print` could be one URL. Splitting it would truncate the URL, so that the
/// rules written for it would not match. Such lines are therefore split only on this evidence.
fn has_table_indicators(data_rows: &[&TableRow], file_name: &str) -> bool {
    let normalized_name = file_name.to_ascii_lowercase();
    let normalized_name = normalized_name.trim_end_matches(".gz");
    let has_words_or_url =
        |row: &TableRow| row[1..].iter().any(|cell| cell.contains(' ') || is_explicit_target(cell));
    let has_status_code =
        |row: &TableRow| row[1..].iter().any(|cell| COMMON_STATUS_CODES.contains(&cell.as_str()));
    let has_data_after_url = |row: &TableRow| {
        ends_with_slash_or_extension(&row[0]) && row[1..].iter().all(|cell| is_data_cell(cell))
    };

    let has_table_extension = (normalized_name.ends_with(".csv")
        || normalized_name.ends_with(".tsv"))
        && data_rows.len() > 1;
    let has_text_extension = normalized_name.ends_with(".txt");
    has_table_extension
        || is_true_for_three_quarters(data_rows, has_words_or_url)
        || !has_text_extension
            && is_true_for_three_quarters(data_rows, |row| {
                has_status_code(row) || has_data_after_url(row)
            })
}

/// Returns true if at least 75% of `data_rows` satisfy `predicate`.
fn is_true_for_three_quarters(
    data_rows: &[&TableRow],
    predicate: impl Fn(&TableRow) -> bool,
) -> bool {
    data_rows.iter().filter(|row| predicate(row)).count() * 4 >= data_rows.len() * 3
}

/// Returns true if `cell` is empty or contains a phrase, a number or another target, rather than
/// the remainder of a URL that contains the delimiter.
fn is_data_cell(cell: &str) -> bool {
    cell.contains(' ')
        || is_target(cell)
        || cell.bytes().all(|byte| b"0123456789.,-%".contains(&byte))
}
