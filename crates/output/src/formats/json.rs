//! JSON and JSON Lines.

use std::io::{self, Write};

use robots_tester_api::check::{CheckOutcome, Checker};
use robots_tester_api::logs::LogResult;
use robots_tester_batch::outcome::TargetOutcome;
use robots_tester_text::RichText;
use robots_tester_url_lists::Entry;
use serde::Serialize;

use crate::Format;

/// Writes `value` to `out` as one indented JSON document.
pub fn write_document(value: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, value)?;
    writeln!(out)
}

/// Writes `result`, with each note flattened to a string.
pub(crate) fn write_logs(result: &LogResult, out: &mut impl Write) -> io::Result<()> {
    let mut document = serde_json::to_value(result)?;
    document["notes"] = result.notes.iter().map(RichText::to_string).collect();
    write_document(&document, out)
}

/// Writes the result of each of `checkers` for each of `entries`, and returns the worst outcome.
pub(crate) fn write_grid<'a>(
    checkers: &[Checker],
    entries: impl Iterator<Item = Entry<'a>>,
    writer: &mut JsonSequenceWriter,
    out: &mut impl Write,
) -> io::Result<TargetOutcome> {
    let mut worst_outcome = TargetOutcome::default();
    for entry in entries {
        for checker in checkers {
            let check_outcome = checker.check_entry(&entry);
            worst_outcome = worst_outcome.max(match &check_outcome {
                CheckOutcome::Checked(result) => TargetOutcome::from_allowed(result.allowed),
                CheckOutcome::Failed(_) => TargetOutcome::Invalid,
            });
            writer.write_item(&check_outcome, out)?;
        }
    }
    Ok(worst_outcome)
}

/// Streams values one per line: as an array for [`Format::Json`], and otherwise as JSON Lines.
pub struct JsonSequenceWriter {
    is_array: bool,
    has_items: bool,
    line_buffer: Vec<u8>,
}

impl JsonSequenceWriter {
    pub fn new(format: Format) -> Self {
        Self { is_array: format == Format::Json, has_items: false, line_buffer: Vec::new() }
    }

    /// Writes `result` as one item, with `file_name` in an additional `file` field.
    pub fn write_file_result(
        &mut self,
        file_name: &str,
        result: &impl Serialize,
        out: &mut impl Write,
    ) -> io::Result<()> {
        #[derive(Serialize)]
        struct FileResult<'a, T> {
            file: &'a str,
            #[serde(flatten)]
            result: &'a T,
        }
        self.write_item(&FileResult { file: file_name, result }, out)
    }

    fn write_item(&mut self, value: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
        self.line_buffer.clear();
        if self.is_array {
            self.line_buffer.extend(if self.has_items { b",\n" } else { b"[\n" });
        }
        self.has_items = true;
        serde_json::to_writer(&mut self.line_buffer, value)?;
        if !self.is_array {
            self.line_buffer.push(b'\n');
        }
        out.write_all(&self.line_buffer)
    }

    /// Closes the array, if the format is one. Must be called once, after the last item.
    pub fn finish(&self, out: &mut impl Write) -> io::Result<()> {
        match (self.is_array, self.has_items) {
            (true, true) => out.write_all(b"\n]\n"),
            (true, false) => out.write_all(b"[]\n"),
            (false, _) => Ok(()),
        }
    }
}
