//! Reader for plain lists with one target per line.

use std::io::{BufRead, BufReader};

use super::table::headers::is_title;
use super::table::records::decode_trimmed;
use crate::collector::{RowCollector, is_comment};
use crate::error::ListError;
use crate::import_stats::RowEvent;
use crate::input::decode::TextInput;

/// Maximum number of lines before the first target that are skipped as titles.
const MAX_TITLE_LINES: usize = 10;

pub(crate) fn read_lines(
    text: TextInput<'_>,
    collector: &mut RowCollector<'_>,
) -> Result<(), ListError> {
    let mut title_count = 0;
    for_each_line(text, |line| {
        if collector.row_count() == 0
            && title_count < MAX_TITLE_LINES
            && !is_comment(line)
            && is_title(line)
        {
            title_count += 1;
            collector.stats.record_event(RowEvent::Title, line);
            return Ok(());
        }
        collector.add_text(line)
    })
}

/// Calls `on_line` with each non-empty line of `text`, trimmed. LF or CR terminates a line.
fn for_each_line(
    text: TextInput<'_>,
    mut on_line: impl FnMut(&str) -> Result<(), ListError>,
) -> Result<(), ListError> {
    let mut process_line = |bytes: &[u8]| {
        text.size_limiter.start_line();
        let line = decode_trimmed(bytes);
        if is_empty_row(&line) { Ok(()) } else { on_line(&line) }
    };
    let mut reader = BufReader::with_capacity(1 << 16, text.stream);
    // The incomplete last line of the previous buffer.
    let mut partial_line = Vec::new();
    loop {
        let buffer = reader.fill_buf()?;
        if buffer.is_empty() {
            return process_line(&partial_line);
        }
        let mut start = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', buffer) {
            if !partial_line.is_empty() {
                partial_line.extend_from_slice(&buffer[..end]);
                process_line(&std::mem::take(&mut partial_line))?;
            } else if end > start {
                process_line(&buffer[start..end])?;
            }
            start = end + 1;
        }
        partial_line.extend_from_slice(&buffer[start..]);
        let length = buffer.len();
        reader.consume(length);
    }
}

/// Returns true if `line` is empty or has only commas, semicolons and quotes, like a blank CSV row.
#[inline]
fn is_empty_row(line: &str) -> bool {
    line.bytes().all(|byte| matches!(byte, b',' | b';' | b'"'))
}
