//! Byte-range edits that preserve the rest of a file, including its comments and line endings.

pub(crate) mod groups;
pub mod sequence;
pub mod verify;

use std::ops::Range;

use robots_tester_core::inspect::ParsedLine;
use serde::{Deserialize, Serialize};

/// Replacement of the byte range `start..end` with `text`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Edit"))]
pub struct Edit {
    pub start: usize,
    pub end: usize,
    pub text: String,
}

/// Builder of [`Edit`] values that use the line ending of `file_bytes`.
#[derive(Clone, Copy)]
pub(crate) struct TextEditor<'a> {
    file_bytes: &'a [u8],
    line_ending: &'static str,
}

impl<'a> TextEditor<'a> {
    pub(crate) fn new(file_bytes: &'a [u8]) -> Self {
        let line_ending = match file_bytes
            .iter()
            .position(|byte| b"\r\n".contains(byte))
            .map(|offset| &file_bytes[offset..])
        {
            Some([b'\r', b'\n', ..]) => "\r\n",
            Some([b'\r', ..]) => "\r",
            _ => "\n",
        };
        Self { file_bytes, line_ending }
    }

    /// Returns an edit that replaces `span` with `text`, converting each `\n` to `line_ending`.
    pub(crate) fn replace(self, span: &Range<usize>, text: &str) -> Edit {
        Edit { start: span.start, end: span.end, text: text.replace('\n', self.line_ending) }
    }

    pub(crate) fn insert(self, offset: usize, text: &str) -> Edit {
        self.replace(&(offset..offset), text)
    }

    /// Returns an edit that inserts `new_lines` below `line`. Each new line must start with `\n`.
    pub(crate) fn insert_after(self, line: &ParsedLine, new_lines: &str) -> Edit {
        self.insert(line.span.end, new_lines)
    }

    /// Extends `removal`, an edit that deletes a line, over the next line if that line is blank.
    pub(crate) fn extend_over_blank_line(self, removal: &mut Edit) {
        if self.file_bytes[removal.end..].starts_with(self.line_ending.as_bytes()) {
            removal.end += self.line_ending.len();
        }
    }

    /// Returns an edit that deletes `line`. If `line` has a comment, the comment is preserved.
    pub(crate) fn remove_line(self, line: &ParsedLine) -> Edit {
        if !line.comment.is_empty() {
            return self.replace(&(line.field.start..line.comment.start), "");
        }
        let line_ending_length = match self.file_bytes[line.span.end..] {
            [] => 0,
            [b'\r', b'\n', ..] => 2,
            _ => 1,
        };
        self.replace(&(line.span.start..line.span.end + line_ending_length), "")
    }
}

/// Sorts `edits` by start offset, and drops each edit that duplicates or overlaps an earlier one.
fn normalize_edits<'a>(edits: impl IntoIterator<Item = &'a Edit>) -> Vec<&'a Edit> {
    let mut edits: Vec<&Edit> = edits.into_iter().collect();
    edits.sort_by_key(|edit| edit.start);
    edits.dedup();
    let mut previous_end = 0;
    edits.retain(|edit| {
        let is_disjoint = edit.start >= previous_end;
        if is_disjoint {
            previous_end = edit.end;
        }
        is_disjoint
    });
    edits
}

/// Returns `file_bytes` with `edits` applied. An edit that overlaps an earlier one is skipped.
///
/// # Panics
///
/// Panics if the range of an edit is outside `file_bytes`.
pub fn apply_edits<'a>(file_bytes: &[u8], edits: impl IntoIterator<Item = &'a Edit>) -> Vec<u8> {
    let mut edited_bytes = Vec::with_capacity(file_bytes.len());
    let mut copy_offset = 0;
    for edit in normalize_edits(edits) {
        edited_bytes.extend_from_slice(&file_bytes[copy_offset..edit.start]);
        edited_bytes.extend_from_slice(edit.text.as_bytes());
        copy_offset = edit.end;
    }
    edited_bytes.extend_from_slice(&file_bytes[copy_offset..]);
    edited_bytes
}

/// The byte ranges of a set of edits, in the original file and in the edited file.
pub(crate) struct EditRanges {
    pub(crate) old_ranges: Vec<Range<usize>>,
    pub(crate) new_ranges: Vec<Range<usize>>,
}

impl EditRanges {
    pub(crate) fn from_edits<'a>(edits: impl IntoIterator<Item = &'a Edit>) -> Self {
        let mut edit_ranges = Self { old_ranges: Vec::new(), new_ranges: Vec::new() };
        for edit in normalize_edits(edits) {
            let start = edit_ranges.map_offset(edit.start);
            edit_ranges.old_ranges.push(edit.start..edit.end);
            edit_ranges.new_ranges.push(start..start + edit.text.len());
        }
        edit_ranges
    }

    /// Maps `offset` from the original file to the edited file. An offset inside a replaced range
    /// maps to the start of the replacement text.
    pub(crate) fn map_offset(&self, offset: usize) -> usize {
        let preceding_count = self.old_ranges.partition_point(|range| range.end <= offset);
        if self.old_ranges.get(preceding_count).is_some_and(|range| range.start <= offset) {
            return self.new_ranges[preceding_count].start;
        }
        match preceding_count.checked_sub(1) {
            Some(previous_index) => {
                self.new_ranges[previous_index].end + (offset - self.old_ranges[previous_index].end)
            }
            None => offset,
        }
    }
}
