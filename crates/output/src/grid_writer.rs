//! Streaming export of a verdict grid, used by both the page and the command line.

use std::io::{self, Write};

use robots_tester_api::check::{Checker, build_checkers};
use robots_tester_batch::grid::{Grid, GridCell};
use robots_tester_batch::outcome::TargetOutcome;
use robots_tester_url_lists::{Entry, EntryError};

use crate::Format;
use crate::formats::json::{self, JsonSequenceWriter};
use crate::formats::{csv, markdown};

/// Evaluates batches of targets and writes their verdicts as CSV, JSON, JSON Lines or Markdown.
pub struct GridWriter {
    format: Format,
    grid: Grid,
    checkers: Vec<Checker>,
    json_writer: JsonSequenceWriter,
    is_header_written: bool,
    /// The most severe outcome among the rows written so far.
    pub worst_outcome: TargetOutcome,
}

impl GridWriter {
    pub fn new(format: Format, grid: Grid) -> Self {
        Self {
            format,
            checkers: build_checkers(&grid),
            grid,
            json_writer: JsonSequenceWriter::new(format),
            is_header_written: false,
            worst_outcome: TargetOutcome::default(),
        }
    }

    /// Evaluates a batch of `entries` and writes their rows to `out`.
    ///
    /// # Errors
    ///
    /// Returns an error if `out` fails, or if the writer's format has no grid formatter.
    pub fn write_rows<'a>(
        &mut self,
        entries: impl Iterator<Item = Entry<'a>>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let should_write_header = !std::mem::replace(&mut self.is_header_written, true);
        let outcome = match self.format {
            Format::Csv => csv::write_grid(&self.grid, entries, should_write_header, out),
            Format::Markdown => markdown::write_grid(&self.grid, entries, should_write_header, out),
            Format::Json | Format::Jsonl => {
                json::write_grid(&self.checkers, entries, &mut self.json_writer, out)
            }
            format => Err(format.build_unsupported_error("check")),
        }?;
        self.worst_outcome = self.worst_outcome.max(outcome);
        Ok(())
    }

    /// Completes the output. Must be called once, after the last batch.
    pub fn finish(&mut self, out: &mut impl Write) -> io::Result<()> {
        // An empty batch writes the header if no row has been written.
        self.write_rows(std::iter::empty(), out)?;
        self.json_writer.finish(out)
    }
}

/// Evaluates `entry` into `cells` and updates `worst_outcome`. Returns the cells, or the parse
/// error if `entry` is invalid.
#[inline]
pub(crate) fn evaluate_entry<'c, 'g>(
    grid: &'g Grid,
    entry: &'c Entry<'_>,
    cells: &'c mut Vec<GridCell<'g>>,
    worst_outcome: &mut TargetOutcome,
) -> Result<&'c [GridCell<'g>], &'c EntryError> {
    let target = entry.target.as_ref().inspect_err(|_| *worst_outcome = TargetOutcome::Invalid)?;
    grid.fill_row(target, cells);
    *worst_outcome = TargetOutcome::from_allowed(cells.iter().all(|cell| cell.verdict.allowed))
        .max(*worst_outcome);
    Ok(cells)
}
