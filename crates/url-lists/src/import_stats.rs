//! Counts the skipped, rewritten and invalid rows of a file, and formats the counts as a note.

use indexmap::IndexMap;
use robots_tester_text::{format_count, truncate_with_ellipsis};
use serde::{Deserialize, Serialize};

/// The outcome of importing one file: row counts, the selected column and part, and a user note.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ImportSummary {
    /// A message for the user about inferred selections and rewritten or skipped rows, if any.
    #[serde(rename = "note")]
    pub note: String,
    /// The number of imported rows, including invalid ones.
    #[serde(rename = "rows")]
    pub row_count: usize,
    /// The number of imported rows that are known to be invalid targets.
    #[serde(rename = "errors")]
    pub error_count: usize,
    /// The column headers if the file is, or could be, a table. Otherwise empty.
    #[serde(rename = "columns")]
    pub column_headers: Vec<String>,
    /// The 1-based number of the selected column, or 0 for whole lines.
    #[serde(rename = "column")]
    pub column_number: usize,
    /// The names of the archive members, worksheets or HAR hosts.
    #[serde(rename = "parts")]
    pub part_names: Vec<String>,
    /// The name of the selected part. Empty if several parts were merged.
    #[serde(rename = "part")]
    pub selected_part: String,
}

impl ImportSummary {
    /// Returns the summary with `sentence` prepended to `note`.
    pub(crate) fn prepend_note(self, sentence: &str) -> Self {
        Self { note: format!("{sentence} {}", self.note).trim_end().to_owned(), ..self }
    }
}

/// The reason that a row was rewritten, skipped or marked invalid.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum RowEvent {
    /// The row's targets were extracted from markup, such as a bullet, quotes or a link.
    UrlExtracted,
    /// The row is not a target. It is imported as a row error.
    InvalidTarget,
    /// The row contains invalid UTF-8. It is imported as a row error.
    InvalidUtf8,
    Title,
    Comment,
    /// A table row with a label in the URL column, such as a total.
    Label,
    EmptyCell,
    Duplicate,
    TextOutsideXml,
    EntryWithoutUrl,
    OtherHost,
    NotHttp,
}

/// The row count and the first row for each [`RowEvent`], in order of first occurrence.
#[derive(Default)]
pub(crate) struct ImportStats(IndexMap<RowEvent, (usize, String)>);

impl ImportStats {
    pub(crate) fn record_event(&mut self, event: RowEvent, row: &str) {
        let (row_count, _) = self.0.entry(event).or_insert_with(|| (0, row.to_owned()));
        *row_count += 1;
    }

    /// Returns the row count and the first row for `event`, or `None` if it never occurred.
    pub(crate) fn get_event_stats(&self, event: RowEvent) -> Option<(usize, &str)> {
        self.0.get(&event).map(|(row_count, first_row)| (*row_count, first_row.as_str()))
    }

    pub(crate) fn format_note(&self) -> String {
        let sentences = self
            .0
            .iter()
            .map(|(event, (row_count, first_row))| describe_event(*event, *row_count, first_row));
        sentences.collect::<Vec<_>>().join(" ")
    }
}

fn describe_event(event: RowEvent, row_count: usize, first_row: &str) -> String {
    let rows_phrase = format_count(row_count, "row");
    let description = match event {
        RowEvent::UrlExtracted => format!("Unwrapped the URLs of {rows_phrase}"),
        RowEvent::InvalidTarget => format!("Could not test {rows_phrase}"),
        RowEvent::InvalidUtf8 => {
            return format!(
                "Could not test {rows_phrase} with bytes that are not UTF-8. Save the file \
                 as UTF-8; in Excel that is “CSV UTF-8”."
            );
        }
        RowEvent::Title => format!("Skipped {rows_phrase} of titles and headings"),
        RowEvent::Comment => format!("Skipped {}", format_count(row_count, "comment")),
        RowEvent::Label => format!("Skipped {rows_phrase} with no URL or path"),
        RowEvent::EmptyCell => format!("Skipped {rows_phrase} with nothing in that column"),
        RowEvent::Duplicate => format!("Skipped {}", format_count(row_count, "repeat")),
        RowEvent::TextOutsideXml => {
            format!("Skipped {} of text outside the XML", format_count(row_count, "line"))
        }
        RowEvent::EntryWithoutUrl => {
            format!("Skipped {} with no URL", format_count(row_count, "element"))
        }
        RowEvent::OtherHost => {
            format!("Set aside {} to other hosts", format_count(row_count, "request"))
        }
        RowEvent::NotHttp => {
            format!("Set aside {} not made over HTTP", format_count(row_count, "request"))
        }
    };
    let connector = if row_count == 1 { ":" } else { ", starting with" };
    format!("{description}{connector} “{}”.", truncate_with_ellipsis(first_row))
}
