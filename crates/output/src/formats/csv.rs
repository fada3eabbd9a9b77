//! CSV, with every cell escaped so that a spreadsheet does not evaluate it.

use core::fmt::NumBuffer;
use std::io::{self, Write};

use robots_tester_analysis::access::CrawlerAccess;
use robots_tester_api::logs::LogResult;
use robots_tester_batch::expectations::ExpectationSet;
use robots_tester_batch::grid::{Grid, GridCell, GridColumn};
use robots_tester_batch::outcome::TargetOutcome;
use robots_tester_core::Reading;
use robots_tester_core::crawlers::Purpose;
use robots_tester_core::inspect::InspectAgent;
use robots_tester_text::csv_formula::{FORMULA_ESCAPE_PREFIXES, escape_csv_formula};
use robots_tester_url_lists::{Entry, EntryError};

use crate::grid_writer::evaluate_entry;
use crate::table::format_boolean;

/// Header of the grid. The grid is also a valid expectations file, of which only the first four
/// columns are read.
const GRID_HEADER: &str = "target,agent,verdict,reading,group,line,rule,readings_differ,error\n";
const EXPECTATIONS_HEADER: &str = "target,agent,verdict,reading\n";
const LOGS_HEADER: &str = "crawler,operator,purpose,obeys,named,requests,refused,refused_served,\
                           robots_txt_requests,forged,last_refused,notes\n";
/// Header for the rows of [`format_access_rows`].
pub const ACCESS_HEADER: &str = "file,crawler,operator,purpose,level,home_page,named\n";

/// Returns one row for each of `crawlers` in the file named `file_name`.
pub fn format_access_rows(file_name: &str, crawlers: &[CrawlerAccess]) -> Vec<u8> {
    let (mut csv, mut file_cell) = (Vec::new(), Vec::new());
    push_cell(&mut file_cell, file_name);
    file_cell.push(b',');
    for CrawlerAccess { crawler, summary, named: is_named, .. } in crawlers {
        csv.extend_from_slice(&file_cell);
        let cells = [
            crawler.token,
            crawler.operator,
            crawler.purpose.name(),
            summary.level.as_str(),
            TargetOutcome::from_allowed(summary.home_page_permitted).as_str(),
            format_boolean(*is_named),
        ];
        push_row(&mut csv, &cells);
    }
    csv
}

/// Returns an expectations file with the `expectations` whose target satisfies `should_include`.
pub fn format_expectations(
    expectations: &ExpectationSet,
    should_include: impl Fn(&str) -> bool,
) -> Vec<u8> {
    let mut csv = Vec::from(EXPECTATIONS_HEADER);
    for (target, agent, reading, is_allowed) in expectations.iter() {
        if should_include(target) {
            let verdict = TargetOutcome::from_allowed(is_allowed).as_str();
            push_row(&mut csv, &[target, agent, verdict, reading.name()]);
        }
    }
    csv
}

pub(crate) fn write_logs(result: &LogResult, out: &mut impl Write) -> io::Result<()> {
    let mut csv = Vec::from(LOGS_HEADER);
    for row in &result.crawlers {
        let cells: [&str; _] = [
            &row.token,
            row.operator.as_deref().unwrap_or_default(),
            row.purpose.map_or("", Purpose::name),
            row.obeys.as_str(),
            format_boolean(row.named),
            &row.requests.to_string(),
            &row.refused.to_string(),
            &row.refused_served.to_string(),
            &row.robots_txt_requests.to_string(),
            &row.forged.map(|forged_count| forged_count.to_string()).unwrap_or_default(),
            row.last_refused.as_deref().unwrap_or_default(),
            &row.caveats.join(" "),
        ];
        push_row(&mut csv, &cells);
    }
    out.write_all(&csv)
}

/// Writes one row for each of `entries` and each column of `grid`, and returns the worst outcome.
pub(crate) fn write_grid<'a>(
    grid: &Grid,
    entries: impl Iterator<Item = Entry<'a>>,
    should_write_header: bool,
    out: &mut impl Write,
) -> io::Result<TargetOutcome> {
    if should_write_header {
        out.write_all(GRID_HEADER.as_bytes())?;
    }
    let mut worst_outcome = TargetOutcome::default();
    let mut row_suffixes = vec![CsvRowSuffix::default(); grid.columns().len()];
    let mut cells = Vec::new();
    let mut target_cell = Vec::new();
    let mut line_buffer = Vec::new();
    for entry in entries {
        let row = evaluate_entry(grid, &entry, &mut cells, &mut worst_outcome);
        target_cell.clear();
        push_cell(&mut target_cell, entry.text);
        line_buffer.clear();
        for (index, (column, row_suffix)) in
            grid.columns().iter().zip(&mut row_suffixes).enumerate()
        {
            row_suffix.update(column, grid.requested_reading(), row.map(|cells| &cells[index]));
            line_buffer.extend_from_slice(&target_cell);
            line_buffer.extend_from_slice(&row_suffix.bytes);
        }
        out.write_all(&line_buffer)?;
    }
    Ok(worst_outcome)
}

/// The serialised part of a CSV row after the target cell. Consecutive rows of one grid column
/// usually have the same verdict, so `bytes` is reused while the cell equals `cached_cell`.
#[derive(Clone, Default)]
struct CsvRowSuffix<'a> {
    cached_cell: Option<GridCell<'a>>,
    bytes: Vec<u8>,
}

impl<'a> CsvRowSuffix<'a> {
    #[inline]
    fn update(
        &mut self,
        column: &GridColumn,
        requested_reading: Reading,
        cell: Result<&GridCell<'a>, &EntryError>,
    ) {
        if cell.is_ok() && cell.ok() == self.cached_cell.as_ref() {
            return;
        }
        self.cached_cell = cell.ok().cloned();
        self.bytes.clear();
        let outcome = cell.map_or(TargetOutcome::Invalid, |cell| {
            TargetOutcome::from_allowed(cell.verdict.allowed)
        });
        self.push_cells(&[&column.name, outcome.as_str(), requested_reading.name()]);
        match cell {
            Ok(GridCell { verdict, readings_differ }) => {
                self.push_cells(&[column
                    .agent
                    .get_deciding_selection(verdict)
                    .get_matched_group()
                    .unwrap_or_default()]);
                match &verdict.rule {
                    Some(rule) => {
                        let rule_text = [rule.kind.field(), ": ", &rule.pattern].concat();
                        self.push_cells(&[
                            rule.line.format_into(&mut NumBuffer::new()),
                            &rule_text,
                        ]);
                    }
                    None => self.push_cells(&["", ""]),
                }
                self.push_cells(&[format_boolean(*readings_differ), ""]);
            }
            Err(error) => self.push_cells(&["", "", "", "", &error.to_string()]),
        }
        self.bytes.push(b'\n');
    }

    fn push_cells(&mut self, cells: &[&str]) {
        for cell in cells {
            self.bytes.push(b',');
            push_cell(&mut self.bytes, cell);
        }
    }
}

/// Appends `cells` to `out` as one row, with its line break.
#[inline]
fn push_row(out: &mut Vec<u8>, cells: &[&str]) {
    for cell in cells {
        push_cell(out, cell);
        out.push(b',');
    }
    out.pop();
    out.push(b'\n');
}

/// Appends `text` to `out` as one CSV cell, formula-escaped and quoted if necessary.
#[inline]
fn push_cell(out: &mut Vec<u8>, text: &str) {
    // Many spreadsheets also treat an unquoted `;` as a delimiter.
    let is_special = |byte: u8| (byte < b' ') | (byte == b',') | (byte == b'"') | (byte == b';');
    // `fold` does not short-circuit, which lets the compiler vectorise the loop.
    let has_special = text.bytes().fold(false, |has_match, byte| has_match | is_special(byte));
    if !has_special && !text.starts_with(FORMULA_ESCAPE_PREFIXES) && !text.starts_with(' ') {
        return out.extend_from_slice(text.as_bytes());
    }
    let cell = escape_csv_formula(text);
    let quote: &[u8] = if has_special { b"\"" } else { b"" };
    out.extend_from_slice(quote);
    let start = out.len();
    out.resize(start + cell.len() * 2, 0);
    let (_, _, written_bytes) =
        csv_core::quote(cell.as_bytes(), &mut out[start..], b'"', b'"', true);
    out.truncate(start + written_bytes);
    out.extend_from_slice(quote);
}
