//! Reader for delimited records. It is as lenient as a spreadsheet, but rejects quoting errors
//! that would lose rows.

use std::borrow::Cow;
use std::io::{self, Read};

use crate::entry::extract_url::{is_target, trim_invisible};
use crate::error::ListError;
use crate::input::decode::ByteStream;

pub const DELIMITERS: [u8; 4] = *b"\t;,|";
pub(crate) const MAX_SAMPLE_ROWS: usize = 200;
const BUFFER_BYTES: usize = 1 << 16;

/// The trimmed cells of one row.
pub type TableRow = Vec<String>;

/// A cursor over the rows of delimited text that detects unclosed and stray quotes.
pub struct RecordReader<'a> {
    reader: csv::Reader<RetainingReader<'a>>,
    delimiter: u8,
    record: csv::ByteRecord,
    row_number: usize,
    /// The byte offset of the current row in the stream.
    row_offset: u64,
    should_check_quotes: bool,
}

impl<'a> RecordReader<'a> {
    pub fn new(stream: ByteStream<'a>, delimiter: u8) -> Self {
        // Append a newline, so that a cell with an unclosed quote always contains a line break.
        let inner = Box::new(stream.chain(&b"\n"[..]));
        let reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .buffer_capacity(BUFFER_BYTES)
            .delimiter(delimiter)
            .from_reader(RetainingReader { inner, retained_bytes: Vec::new(), buffer_offset: 0 });
        Self {
            reader,
            delimiter,
            record: csv::ByteRecord::new(),
            row_number: 0,
            row_offset: 0,
            should_check_quotes: true,
        }
    }

    /// Disables quote validation, for generated CSV and for samples that are validated later.
    pub(crate) fn without_quote_checks(self) -> Self {
        Self { should_check_quotes: false, ..self }
    }

    /// Parses up to `MAX_SAMPLE_ROWS` rows from `sample`, without quote validation.
    pub fn parse_sample(sample: &str, delimiter: u8) -> Vec<TableRow> {
        let mut reader =
            RecordReader::new(Box::new(sample.as_bytes()), delimiter).without_quote_checks();
        let mut rows = Vec::new();
        while rows.len() < MAX_SAMPLE_ROWS && reader.read_next_row().unwrap_or(false) {
            rows.push(reader.iter_cells().map(Cow::into_owned).collect());
        }
        rows
    }

    /// Returns the 1-based number of the current row. Empty lines are not counted.
    pub fn row_number(&self) -> usize {
        self.row_number
    }

    /// Reads the next row. Returns false at the end of the input.
    ///
    /// # Errors
    ///
    /// Fails if the stream cannot be read or the row has an unclosed quote.
    #[inline]
    pub fn read_next_row(&mut self) -> Result<bool, ListError> {
        self.row_number += 1;
        let previous_cell_count = self.record.len();
        self.row_offset = self.reader.position().byte();
        self.reader.get_mut().discard_before(self.row_offset);
        // A flexible byte-record reader can fail only on an I/O error from the underlying stream.
        let has_row =
            self.reader.read_byte_record(&mut self.record).map_err(|error| match error.kind() {
                csv::ErrorKind::Io(error) => error.into(),
                _ => ListError::Unreadable(error.to_string()),
            })?;
        if self.should_check_quotes && has_line_break(self.record.as_slice()) {
            self.check_quotes(previous_cell_count)?;
        }
        Ok(has_row)
    }

    /// Fails if a multi-line cell of the current row is incorrectly quoted or contains merged rows.
    ///
    /// After a stray quote, the CSV parser reads all text up to the next quote as one cell.
    fn check_quotes(&self, previous_cell_count: usize) -> Result<(), ListError> {
        let raw_row = String::from_utf8_lossy(self.get_raw_row());
        let mut rest = &*raw_row;
        for cell in self.record.iter().filter(|cell| has_line_break(cell)) {
            let cell = String::from_utf8_lossy(cell);
            let quoted_cell = format!("\"{}\"", cell.replace('"', "\"\""));
            match rest.split_once(&quoted_cell) {
                Some((_, remaining_text))
                    if !self.contains_merged_rows(&cell, previous_cell_count) =>
                {
                    rest = remaining_text
                }
                _ => {
                    let cell_prefix = cell.lines().next().unwrap_or_default().to_owned();
                    return Err(ListError::UnclosedQuote {
                        row_number: self.row_number,
                        cell_prefix,
                    });
                }
            }
        }
        Ok(())
    }

    fn get_raw_row(&self) -> &[u8] {
        self.reader.get_ref().get_range(self.row_offset, self.reader.position().byte())
    }

    /// Returns true if the quotes of the cell at `column_index` close before its intended end, as
    /// in `""/a,b"`, which the CSV parser truncates to `/a`.
    #[inline]
    pub(crate) fn has_stray_quote(&self, column_index: usize) -> bool {
        let raw_row = self.get_raw_row();
        let cell = self.record.get(column_index).unwrap_or_default().trim_ascii_end();
        if !self.should_check_quotes || self.has_quotes_only_around_cells() || cell.contains(&b'"')
        {
            return false;
        }
        let is_intact_at = |offset: usize| {
            raw_row[..offset].last() != Some(&b'"')
                || raw_row[offset + cell.len()..].trim_ascii_start().starts_with(b"\"")
        };
        !memchr::memmem::find_iter(raw_row, cell).any(is_intact_at)
    }

    #[inline]
    fn has_quotes_only_around_cells(&self) -> bool {
        let raw_row = self.get_raw_row();
        let is_cell_boundary = |offset: Option<usize>| {
            let byte = offset.and_then(|offset| raw_row.get(offset));
            byte.is_none_or(|&byte| byte == self.delimiter || byte == b'\n' || byte == b'\r')
        };
        memchr::memchr_iter(b'"', raw_row).enumerate().all(|(quote_index, offset)| {
            let is_opening_quote = quote_index % 2 == 0;
            is_cell_boundary(if is_opening_quote {
                offset.checked_sub(1)
            } else {
                Some(offset + 1)
            })
        })
    }

    /// Returns true if `cell` appears to contain other rows. For example, the CSV parser reads the
    /// quoted text in `/a,"Best 27⏎/b,Best 32"` as one cell.
    fn contains_merged_rows(&self, cell: &str, previous_cell_count: usize) -> bool {
        let delimiter = char::from(self.delimiter);
        let has_full_row_of_cells = cell.matches(delimiter).count() + 1 >= self.record.len();
        let has_width_mismatch = self.record.len() != previous_cell_count;
        // A space after the delimiter indicates a sentence rather than a cell boundary.
        let is_target_cell =
            |segment: &str| !segment.starts_with(' ') && is_target(segment.trim_matches('"'));
        let has_target = cell.split([delimiter, '\n', '\r']).any(is_target_cell);
        has_target && (has_full_row_of_cells || has_width_mismatch)
    }

    /// Returns the trimmed cell at `column_index`, or `""` if the row is too short. Invalid UTF-8
    /// becomes U+FFFD, which makes the target an error rather than a different URL.
    #[inline]
    pub fn get_cell(&self, column_index: usize) -> Cow<'_, str> {
        decode_trimmed(self.record.get(column_index).unwrap_or_default())
    }

    pub(crate) fn iter_cells(&self) -> impl ExactSizeIterator<Item = Cow<'_, str>> {
        self.record.iter().map(decode_trimmed)
    }

    /// Returns the number of cells in the current row, excluding trailing empty cells.
    pub fn compute_width(&self) -> usize {
        (0..self.record.len())
            .rfind(|&column_index| !self.record[column_index].trim_ascii().is_empty())
            .map_or(0, |last_index| last_index + 1)
    }
}

#[inline]
pub(crate) fn decode_trimmed(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => trim_invisible(text).into(),
        Err(_) => trim_invisible(&String::from_utf8_lossy(bytes)).to_owned().into(),
    }
}

#[inline]
pub(crate) fn has_line_break(bytes: &[u8]) -> bool {
    memchr::memchr2(b'\n', b'\r', bytes).is_some()
}

/// A reader that retains recently read bytes, because the CSV parser does not expose a row's raw
/// text.
struct RetainingReader<'a> {
    inner: ByteStream<'a>,
    retained_bytes: Vec<u8>,
    /// The stream offset of the first byte in `retained_bytes`.
    buffer_offset: u64,
}

impl RetainingReader<'_> {
    #[inline]
    fn discard_before(&mut self, position: u64) {
        let discard_length = (position - self.buffer_offset) as usize;
        if discard_length >= BUFFER_BYTES {
            self.retained_bytes.drain(..discard_length);
            self.buffer_offset = position;
        }
    }

    fn get_range(&self, start: u64, end: u64) -> &[u8] {
        &self.retained_bytes
            [(start - self.buffer_offset) as usize..(end - self.buffer_offset) as usize]
    }
}

impl Read for RetainingReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.inner.read(buffer)?;
        self.retained_bytes.extend_from_slice(&buffer[..length]);
        Ok(length)
    }
}
