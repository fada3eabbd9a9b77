//! Reader for one list file in any supported format.

use std::io::Read;
use std::ops::ControlFlow;
use std::rc::Rc;

use crate::collector::{ReadMode, RowCollector};
use crate::error::ListError;
use crate::formats::table::text_layout::TextLayout;
use crate::formats::{ListFormat, archive};
use crate::import_stats::ImportSummary;
use crate::input::decode::{ByteInput, TextInput};
use crate::limits::MAX_DECOMPRESSED_SIZE;
use crate::numeric_columns::NumericColumns;
use crate::options::ListOptions;
use crate::target_list::TargetList;

/// A list file whose format has been detected and whose rows are ready to be read.
pub struct ListReader<'a> {
    source: ListSource<'a>,
    options: ListOptions,
    mode: ReadMode,
}

enum ListSource<'a> {
    Text(TextInput<'a>, ListFormat),
    /// The whole archive, buffered because a zip's central directory is at its end.
    Zip(Vec<u8>),
}

impl<'a> ListReader<'a> {
    /// Opens `input` and detects its format from its first bytes.
    ///
    /// # Errors
    ///
    /// Fails if `input` cannot be read, exceeds the size limit or has an unsupported file type, or
    /// if the requested column or a URL column cannot be found.
    pub fn open(input: impl Read + 'a, options: ListOptions) -> Result<Self, ListError> {
        let mut byte_input = ByteInput::open(input, Rc::default())?;
        if !byte_input.is_zip() {
            return Self::new(byte_input.into_text()?, options);
        }
        let mut zip_bytes = Vec::new();
        byte_input.stream.read_to_end(&mut zip_bytes)?;
        Ok(Self { source: ListSource::Zip(zip_bytes), options, mode: ReadMode::Bounded })
    }

    /// Opens pasted `text`, which is treated as UTF-8 regardless of any XML encoding declaration.
    ///
    /// # Errors
    ///
    /// Fails in the same cases as [`Self::open`].
    pub fn from_text(text: &'a str, options: ListOptions) -> Result<Self, ListError> {
        MAX_DECOMPRESSED_SIZE.check(text.len())?;
        Self::new(TextInput::from_utf8(text.as_bytes())?, options)
    }

    fn new(text: TextInput<'a>, options: ListOptions) -> Result<Self, ListError> {
        let format = ListFormat::from_sample(&text.sample, &options)?;
        Ok(Self { source: ListSource::Text(text, format), options, mode: ReadMode::Bounded })
    }

    /// Enables streaming if the input is an uncompressed plain list, and returns true if enabled.
    /// Streaming uses constant memory, so only the size of each line is limited.
    pub fn try_enable_streaming(&mut self) -> bool {
        if let ListSource::Text(text, ListFormat::Rows(TextLayout::Lines { .. })) = &self.source
            && !text.is_gzipped
        {
            text.size_limiter.enable_per_line_limit();
            self.mode = ReadMode::Streaming;
        }
        self.mode == ReadMode::Streaming
    }

    /// Passes the rows to `on_batch` in batches, and returns the summary and the numeric columns.
    ///
    /// # Errors
    ///
    /// Returns [`ListError::Cancelled`] if `on_batch` returns `Break`. Fails if the file is
    /// malformed or exceeds a limit, which can happen after some batches have been delivered.
    pub fn read_batches(
        self,
        mut on_batch: impl FnMut(&TargetList) -> ControlFlow<()>,
    ) -> Result<(ImportSummary, NumericColumns), ListError> {
        match self.source {
            ListSource::Text(text, format) => {
                format.read_rows(text, &self.options, RowCollector::new(&mut on_batch, self.mode))
            }
            ListSource::Zip(bytes) => {
                let part = archive::read_archive(&bytes, &self.options)?;
                let mut collector = RowCollector::new(&mut on_batch, ReadMode::Bounded);
                part.rows.iter().try_for_each(|row| collector.push_row(row))?;
                collector.finish()?;
                Ok((part.summary, part.numeric_columns))
            }
        }
    }
}
