//! Reads the URL column and the numeric columns of a table.

pub(crate) mod headers;
pub(crate) mod layout;
mod numbers;
pub mod records;
pub(crate) mod text_layout;
pub(crate) mod url_columns;

use std::collections::HashSet;

use robots_tester_text::{format_count, join_with_and, truncate_with_ellipsis};

use self::headers::{UrlHeaderScore, is_label, is_total_or_placeholder, score_url_header};
use self::layout::TableLayout;
use self::numbers::NumericColumnParser;
use self::records::{RecordReader, has_line_break};
use crate::collector::{RowCollector, is_comment};
use crate::entry::extract_url::trim_invisible;
use crate::entry::{contains_target, has_target_prefix};
use crate::error::ListError;
use crate::import_stats::{ImportSummary, RowEvent};
use crate::input::decode::ByteStream;
use crate::numeric_columns::NumericColumns;
use crate::options::NumericColumnFilter;

const MAX_NUMERIC_COLUMNS: usize = 12;
/// Header substrings that give a numeric column priority under [`MAX_NUMERIC_COLUMNS`].
const WEIGHT_HEADER_WORDS: [&str; 10] = [
    "click",
    "klick",
    "clic",
    "impression",
    "session",
    "view",
    "visit",
    "user",
    "traffic",
    "revenue",
];

pub(crate) struct TableReader<'a> {
    layout: TableLayout,
    records: RecordReader<'a>,
    /// True for delimited text, where an extra or missing delimiter shifts cells to other columns.
    /// False for a worksheet.
    can_cells_shift: bool,
    numeric_parsers: Vec<NumericColumnParser>,
    /// The URLs read so far. Set only for this tool's verdict export, which repeats each URL once
    /// for every agent and must be deduplicated.
    seen_urls: Option<HashSet<String>>,
}

impl<'a> TableReader<'a> {
    pub(crate) fn from_text(stream: ByteStream<'a>, layout: TableLayout) -> Self {
        let has_column_named =
            |name: &&str| layout.headers.iter().any(|header| header.eq_ignore_ascii_case(name));
        let seen_urls = ["target", "verdict"].iter().all(has_column_named).then(HashSet::new);
        let records = RecordReader::new(stream, layout.delimiter);
        Self { layout, records, can_cells_shift: true, numeric_parsers: Vec::new(), seen_urls }
    }

    pub(crate) fn from_sheet(csv_stream: ByteStream<'a>, layout: TableLayout) -> Self {
        let table = Self::from_text(csv_stream, layout);
        Self { records: table.records.without_quote_checks(), can_cells_shift: false, ..table }
    }

    pub(crate) fn read_rows(
        mut self,
        numeric_filter: &NumericColumnFilter,
        mut collector: RowCollector<'_>,
    ) -> Result<(ImportSummary, NumericColumns), ListError> {
        let numeric_indexes = self.select_numeric_columns(numeric_filter)?.into_iter();
        self.numeric_parsers = numeric_indexes
            .map(|index| NumericColumnParser::new(index, &self.layout.headers[index]))
            .collect();
        while self.records.read_next_row()? {
            self.read_row(&mut collector)?;
        }

        let mut summary = collector.finish()?.prepend_note(&self.describe_selected_column());
        if let (NumericColumnFilter::Column(_), [weight_parser]) =
            (numeric_filter, &self.numeric_parsers[..])
            && weight_parser.non_numeric_count > 0
        {
            let cells_phrase = format_count(weight_parser.non_numeric_count, "cell");
            summary.note += &format!(
                " Counted {cells_phrase} of “{}” with no number as 0.",
                truncate_with_ellipsis(weight_parser.header())
            );
        }
        let columns = self
            .numeric_parsers
            .into_iter()
            .map(|parser| parser.finish(summary.row_count))
            .collect();
        summary.column_number = self.layout.selected_column + 1;
        summary.column_headers = self.layout.headers;
        Ok((summary, NumericColumns { columns }))
    }

    fn select_numeric_columns(
        &self,
        numeric_filter: &NumericColumnFilter,
    ) -> Result<Vec<usize>, ListError> {
        let TableLayout { headers, numeric_columns, .. } = &self.layout;
        match numeric_filter {
            NumericColumnFilter::None => Ok(Vec::new()),
            NumericColumnFilter::Column(requested_column) => {
                match self.layout.find_column_index(requested_column)? {
                    index if numeric_columns.contains(&index) => Ok(vec![index]),
                    index => Err(ListError::NonNumericColumn { header: headers[index].clone() }),
                }
            }
            NumericColumnFilter::All => {
                let is_likely_weight = |index: usize| {
                    let header = headers[index].to_lowercase();
                    WEIGHT_HEADER_WORDS.iter().any(|word| header.contains(word))
                };
                let mut indexes = numeric_columns.clone();
                indexes.sort_by_key(|&index| !is_likely_weight(index));
                // Weights are selected by header, so drop columns with duplicate headers.
                let mut seen_headers = HashSet::new();
                indexes.retain(|&index| seen_headers.insert(headers[index].to_ascii_lowercase()));
                indexes.truncate(MAX_NUMERIC_COLUMNS);
                Ok(indexes)
            }
        }
    }

    #[inline]
    fn read_row(&mut self, collector: &mut RowCollector<'_>) -> Result<(), ListError> {
        let layout = &self.layout;
        let records = &self.records;
        let row_number = records.row_number();
        let cell_count = records.compute_width();
        let is_header = layout.has_header && row_number == layout.data_start_index;
        if cell_count == 0 || is_header {
            return Ok(());
        }
        let cell = records.get_cell(layout.selected_column);
        if (row_number <= layout.data_start_index || !has_target_prefix(&cell))
            && let Some(reason) = self.find_skip_reason(&cell)?
        {
            let non_empty_cells: Vec<_> =
                records.iter_cells().filter(|cell| !cell.is_empty()).collect();
            collector.stats.record_event(reason, &non_empty_cells.join(", "));
            return Ok(());
        }
        if self.can_cells_shift && cell_count > layout.headers.len() {
            return Err(ListError::TooManyCells { row_number });
        }
        if records.has_stray_quote(layout.selected_column) {
            return Err(ListError::StrayQuote { row_number });
        }
        if self.seen_urls.as_mut().is_some_and(|seen_urls| !seen_urls.insert(cell.to_string())) {
            collector.stats.record_event(RowEvent::Duplicate, &cell);
            return Ok(());
        }

        let first_added_index = collector.row_count();
        if has_line_break(cell.as_bytes()) {
            if self.can_cells_shift {
                return Err(ListError::LineBreakInUrl { row_number });
            }
            cell.split(['\n', '\r'])
                .map(trim_invisible)
                .filter(|line| !line.is_empty())
                .try_for_each(|line| collector.add_text(line))?;
        } else {
            collector.add_text(&cell)?;
        }
        if collector.row_count() > first_added_index {
            for parser in &mut self.numeric_parsers {
                parser.set_value(first_added_index, &records.get_cell(parser.column_index));
            }
        }
        Ok(())
    }

    /// Returns the reason to skip the current row, or `None` to import it. `cell` is the row's
    /// value in the selected column. Fails if the row's URL is in an unexpected column.
    fn find_skip_reason(&self, cell: &str) -> Result<Option<RowEvent>, ListError> {
        let Self { layout, records, .. } = self;
        if records.row_number() <= layout.data_start_index {
            return Ok(Some(RowEvent::Title));
        }
        if is_comment(&records.get_cell(0)) && layout.selected_column == 0 {
            return Ok(Some(RowEvent::Comment));
        }
        // Concatenated exports repeat their header row.
        if layout.has_header && cell == layout.headers[layout.selected_column] {
            return Ok(Some(RowEvent::Title));
        }
        if !cell.is_empty() && !is_label(cell) {
            return Ok(None);
        }

        let mut cells = records.iter_cells().enumerate();
        let is_short = self.can_cells_shift && cells.len() < layout.headers.len();
        let has_stray_url = cells.any(|(index, other_cell)| {
            contains_target(&other_cell)
                && (is_short || !layout.has_header || !layout.url_columns.contains(&index))
        });
        let is_user_selected = layout.url_columns.first() != Some(&layout.selected_column);
        if has_stray_url && !is_user_selected {
            return Err(ListError::MisplacedUrl { row_number: records.row_number() });
        }
        if cell.is_empty() {
            return Ok(Some(RowEvent::EmptyCell));
        }
        // Any other label may be link text whose URL was lost, so import it as a row error.
        let is_remark = layout.has_multiple_columns
            && records.iter_cells().filter(|cell| !cell.is_empty()).count() == 1;
        Ok((is_remark || is_total_or_placeholder(cell)).then_some(RowEvent::Label))
    }

    fn describe_selected_column(&self) -> String {
        let TableLayout { headers, selected_column, url_columns, .. } = &self.layout;
        let selection_sentence = format!(
            "Took column {} of {}, “{}”.",
            selected_column + 1,
            headers.len(),
            truncate_with_ellipsis(&headers[*selected_column])
        );
        let is_alternative_column = |&&index: &&usize| {
            index != *selected_column
                && score_url_header(&headers[index]) != UrlHeaderScore::RelatedUrl
        };
        let alternative_indexes = url_columns.iter().filter(is_alternative_column).take(3);
        let alternative_headers: Vec<String> = alternative_indexes
            .map(|&index| format!("“{}”", truncate_with_ellipsis(&headers[index])))
            .collect();
        if alternative_headers.is_empty() {
            return selection_sentence;
        }
        format!(
            "{selection_sentence} There are URLs in {} too.",
            join_with_and(&alternative_headers)
        )
    }
}
