//! Locates a table's header, data rows and columns.

use super::headers::{count_non_empty_cells, find_header_row, has_target};
use super::numbers::is_number;
use super::records::{RecordReader, TableRow};
use super::url_columns::{ColumnSample, rank_url_columns};
use crate::error::ListError;

/// The column selector that means whole lines, without splitting at delimiters.
pub(super) const WHOLE_LINE_COLUMN: &str = "0";
const MAX_SCANNED_COLUMNS: usize = 1000;

pub(crate) struct TableLayout {
    pub(crate) delimiter: u8,
    /// The index of the first data row, which equals the number of title and header rows.
    pub(crate) data_start_index: usize,
    pub(crate) has_header: bool,
    pub(crate) headers: Vec<String>,
    /// True if any sampled data row has more than one non-empty cell.
    pub(crate) has_multiple_columns: bool,
    /// The index in `headers` of the column that targets are read from.
    pub(crate) selected_column: usize,
    /// The indexes of the columns that contain URLs or paths, best-ranked first.
    pub(crate) url_columns: Vec<usize>,
    pub(crate) numeric_columns: Vec<usize>,
}

impl TableLayout {
    /// Detects the layout of a worksheet from its CSV `sample`. A worksheet is always a table.
    pub(crate) fn from_sheet(
        sample: &str,
        requested_column: Option<&str>,
    ) -> Result<Self, ListError> {
        let mut rows = RecordReader::parse_sample(sample, b',');
        // Pad the rows: a sheet omits trailing empty cells, and a header needs at least two cells.
        let column_count = rows.iter().map(Vec::len).max().unwrap_or(0).max(2);
        for row in &mut rows {
            row.resize(column_count, String::new());
        }
        let layout = Self::from_rows(&rows, b',').ok_or(ListError::NoTargets)?;
        layout.with_column(
            requested_column.filter(|&requested_column| requested_column != WHOLE_LINE_COLUMN),
        )
    }

    /// Infers the header and column types from `rows`. Returns `None` if `rows` is empty.
    pub(super) fn from_rows(rows: &[TableRow], delimiter: u8) -> Option<Self> {
        let header_index = find_header_row(rows);
        let header_row = header_index.map(|index| &rows[index]);
        let data_start_index = match header_index {
            Some(index) => index + 1,
            None => rows.iter().position(has_target).unwrap_or(0),
        };
        let data_rows = collect_data_rows(rows, data_start_index);
        let column_count = header_row.map(Vec::len).or_else(|| compute_median_width(&data_rows))?;
        let get_header = |index: usize| header_row.map_or("", |header_row| &header_row[index]);
        let format_column_label = |index: usize| match get_header(index) {
            "" => format!("Column {}", index + 1),
            header => header.to_owned(),
        };
        let scanned_range = 0..column_count.min(MAX_SCANNED_COLUMNS);
        let columns: Vec<ColumnSample<'_>> = scanned_range
            .clone()
            .map(|index| ColumnSample::new(&data_rows, index, get_header(index)))
            .collect();
        Some(Self {
            delimiter,
            data_start_index,
            has_header: header_row.is_some(),
            headers: (0..column_count).map(format_column_label).collect(),
            has_multiple_columns: data_rows.iter().any(|row| count_non_empty_cells(row) > 1),
            selected_column: 0,
            url_columns: rank_url_columns(&columns),
            numeric_columns: scanned_range
                .filter(|&index| columns[index].has_majority(is_number))
                .collect(),
        })
    }

    pub(super) fn with_column(self, requested_column: Option<&str>) -> Result<Self, ListError> {
        let selected_column = match (requested_column, self.url_columns.first()) {
            (Some(requested_column), _) => self.find_column_index(requested_column)?,
            (None, Some(&best_column)) => best_column,
            (None, None) => return Err(ListError::NoUrlColumn { headers: self.headers }),
        };
        Ok(Self { selected_column, ..self })
    }

    /// Returns the 0-based index of `requested_column`, which is a header or a 1-based number.
    pub(crate) fn find_column_index(&self, requested_column: &str) -> Result<usize, ListError> {
        let header_match =
            self.headers.iter().position(|header| header.eq_ignore_ascii_case(requested_column));
        let number_match =
            requested_column.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        header_match.or(number_match).filter(|&index| index < self.headers.len()).ok_or_else(|| {
            ListError::NoSuchColumn {
                requested_column: requested_column.into(),
                headers: self.headers.clone(),
            }
        })
    }
}

pub(super) fn collect_data_rows(rows: &[TableRow], data_start_index: usize) -> Vec<&TableRow> {
    rows[data_start_index..].iter().filter(|row| count_non_empty_cells(row) > 0).collect()
}

/// Returns the median cell count of `data_rows`, which is robust to outliers such as a title row.
fn compute_median_width(data_rows: &[&TableRow]) -> Option<usize> {
    let mut widths: Vec<usize> = data_rows.iter().map(|row| row.len()).collect();
    widths.sort_unstable();
    widths.get(widths.len() / 2).copied()
}
