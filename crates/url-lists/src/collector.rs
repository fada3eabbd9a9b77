//! The row sink shared by all formats. It validates, counts, limits and batches one file's rows.

use std::ops::ControlFlow;

use robots_tester_core::TargetError;
use robots_tester_core::limits::OverLimit;

use crate::entry::{Entry, EntryError, extract_url, is_simple_target};
use crate::error::ListError;
use crate::import_stats::{ImportStats, ImportSummary, RowEvent};
use crate::limits::{MAX_DECOMPRESSED_SIZE, MAX_TARGETS};
use crate::target_list::TargetList;

const MAX_BATCH_ROWS: usize = 10_000;
const MAX_BATCH_BYTES: usize = 2 << 20;
/// Maximum number of rows to count. Counting continues past [`MAX_TARGETS`] so that the error can
/// report the actual size, but stops here to bound the run time.
const MAX_COUNTED_ROWS: usize = 5_000_000;
/// Minimum number of invalid rows that can reject a file, unless all of its rows are invalid.
const MIN_ERRORS_TO_REJECT: usize = 3;

/// Callback that receives each batch of rows and returns `Break` to cancel reading.
pub(crate) type BatchCallback<'a> = &'a mut dyn FnMut(&TargetList) -> ControlFlow<()>;

pub(crate) struct RowCollector<'a> {
    on_batch: BatchCallback<'a>,
    batch: TargetList,
    pub(crate) stats: ImportStats,
    row_count: usize,
    byte_count: usize,
    mode: ReadMode,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ReadMode {
    /// The list limits apply, and the error ratio is checked at the end of the file.
    Bounded,
    /// The file may be of any length. Delivered batches cannot be retracted, so the error ratio is
    /// checked before each batch.
    Streaming,
    /// The input is the content of a text box. Neither limits nor the error ratio are checked.
    TextBox,
}

impl<'a> RowCollector<'a> {
    pub(crate) fn new(on_batch: BatchCallback<'a>, mode: ReadMode) -> Self {
        let batch = TargetList::default();
        Self { on_batch, batch, stats: ImportStats::default(), row_count: 0, byte_count: 0, mode }
    }

    /// Returns the number of rows added, including invalid ones.
    pub(crate) fn row_count(&self) -> usize {
        self.row_count
    }

    /// Adds the targets in `text`, a trimmed, non-empty line or cell. Skips a comment, and adds
    /// any other invalid text as a row error.
    #[inline]
    pub(crate) fn add_text(&mut self, text: &str) -> Result<(), ListError> {
        if is_simple_target(text) {
            self.push_classified(text, true)
        } else {
            self.add_slow_path(text)
        }
    }

    fn add_slow_path(&mut self, text: &str) -> Result<(), ListError> {
        let Err(error) = Entry::parse_strict(text).target else { return self.push_row(text) };
        if let Some(targets) = extract_url::extract_targets(text) {
            self.stats.record_event(RowEvent::UrlExtracted, text);
            return targets.iter().try_for_each(|target| self.push_row(target));
        }
        match error {
            EntryError::Target(TargetError::Garbled) => {
                self.stats.record_event(RowEvent::InvalidUtf8, text)
            }
            _ if is_comment(text) => {
                self.stats.record_event(RowEvent::Comment, text);
                return Ok(());
            }
            _ => self.stats.record_event(RowEvent::InvalidTarget, text),
        }
        self.push_row(text)
    }

    /// Appends `row` unchanged, without URL extraction or event recording.
    pub(crate) fn push_row(&mut self, row: &str) -> Result<(), ListError> {
        self.push_classified(row, is_simple_target(row))
    }

    #[inline]
    fn push_classified(&mut self, row: &str, is_simple: bool) -> Result<(), ListError> {
        self.row_count += 1;
        self.byte_count = self.byte_count.saturating_add(row.len());
        if self.mode == ReadMode::Bounded && self.row_count > MAX_TARGETS.max {
            if self.row_count > MAX_COUNTED_ROWS {
                return Err(OverLimit { limit: &MAX_TARGETS, size: None }.into());
            }
            return Ok(());
        }
        self.batch.push_classified(row, is_simple);
        if self.batch.len() >= MAX_BATCH_ROWS || self.batch.as_str().len() >= MAX_BATCH_BYTES {
            self.flush_batch()?;
        }
        Ok(())
    }

    fn flush_batch(&mut self) -> Result<(), ListError> {
        // The rows can be larger than the file, as when `xml:base` is prepended to every link.
        if self.mode == ReadMode::Bounded && self.byte_count > MAX_DECOMPRESSED_SIZE.max {
            return Err(OverLimit { limit: &MAX_DECOMPRESSED_SIZE, size: None }.into());
        }
        if self.mode == ReadMode::Streaming {
            self.check_error_ratio()?;
        }
        let flow = (self.on_batch)(&self.batch);
        self.batch.clear();
        if flow.is_break() { Err(ListError::Cancelled) } else { Ok(()) }
    }

    /// Flushes the last batch and returns the summary. Depending on `mode`, fails if the file has
    /// no rows, too many rows or too many invalid rows.
    pub(crate) fn finish(mut self) -> Result<ImportSummary, ListError> {
        if self.mode == ReadMode::Bounded {
            MAX_TARGETS.check(self.row_count)?;
            self.check_error_ratio()?;
        }
        if self.mode != ReadMode::TextBox && self.row_count == 0 {
            return Err(ListError::NoTargets);
        }
        self.flush_batch()?;
        let error_stats = [RowEvent::InvalidTarget, RowEvent::InvalidUtf8]
            .map(|event| self.stats.get_event_stats(event));
        let error_count = error_stats.iter().flatten().map(|(row_count, _)| row_count).sum();
        Ok(ImportSummary {
            note: self.stats.format_note(),
            row_count: self.row_count,
            error_count,
            ..ImportSummary::default()
        })
    }

    /// Fails if all rows are [`RowEvent::InvalidTarget`], or if over half of them and at least
    /// [`MIN_ERRORS_TO_REJECT`] are.
    fn check_error_ratio(&self) -> Result<(), ListError> {
        let Some((error_count, first_invalid_row)) =
            self.stats.get_event_stats(RowEvent::InvalidTarget)
        else {
            return Ok(());
        };
        let has_error_majority =
            error_count >= MIN_ERRORS_TO_REJECT && error_count * 2 > self.row_count;
        if !has_error_majority && error_count < self.row_count {
            return Ok(());
        }
        let reason = Entry::parse_strict(first_invalid_row)
            .target
            .err()
            .unwrap_or(TargetError::NotATarget.into());
        Err(ListError::TooManyInvalidRows {
            error_count,
            row_count: self.row_count,
            first_invalid_row: first_invalid_row.to_owned(),
            reason,
        })
    }
}

/// Returns true if `text` starts with `#` and is not a spreadsheet error value such as `#REF!`.
pub(crate) fn is_comment(text: &str) -> bool {
    const SPREADSHEET_ERRORS: [&str; 5] = ["#REF!", "#N/A", "#VALUE!", "#NAME?", "#ERROR!"];
    text.starts_with('#') && !SPREADSHEET_ERRORS.contains(&text)
}
