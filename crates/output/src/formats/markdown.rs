//! Markdown, as GitHub renders it in a pull request or a job summary.

use std::io::{self, Write};

use robots_tester_api::access::{AccessOverview, AccessStats};
use robots_tester_api::diff::{ChangeRow, DiffResult};
use robots_tester_api::logs::LogResult;
use robots_tester_batch::grid::Grid;
use robots_tester_batch::outcome::TargetOutcome;
use robots_tester_text::{
    RichText, Segment, format_count, format_thousands, truncate_with_ellipsis,
};
use robots_tester_url_lists::Entry;

use crate::escape::{escape_markdown, format_markdown};
use crate::grid_writer::evaluate_entry;
use crate::table::{Cell, Table};

/// Maximum rows per table or list of a diff, since GitHub limits a comment to 65,536 characters.
const MAX_DIFF_ROWS: usize = 100;

pub fn write_diff(result: &DiffResult<'_>, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "### robots.txt\n")?;
    for warning in &result.warnings {
        writeln!(out, "**Warning.** {warning}\n")?;
    }
    writeln!(out, "{}", result.comparison.format_summary())?;
    write_change_table("Example", result.iter_change_rows(), out)?;

    let record_changes = &result.comparison.other_changes;
    if !record_changes.is_empty() {
        writeln!(out, "\nChanges that affect no verdict:\n")?;
    }
    for change in record_changes.iter().take(MAX_DIFF_ROWS) {
        writeln!(out, "- {}", format_markdown(&change.describe()))?;
    }
    write_omitted_count(record_changes.len(), out)?;

    if let Some(target_changes) = &result.targets {
        writeln!(out, "\n{}", target_changes.format_summary())?;
        write_change_table("Target", target_changes.iter_rows(), out)?;
    }
    Ok(())
}

fn write_change_table<'a>(
    path_header: &str,
    changes: impl ExactSizeIterator<Item = ChangeRow<'a>>,
    out: &mut impl Write,
) -> io::Result<()> {
    let change_count = changes.len();
    if change_count > 0 {
        writeln!(out)?;
        write_table(&Table::from_changes(path_header, changes.take(MAX_DIFF_ROWS)), out)?;
    }
    write_omitted_count(change_count, out)
}

fn write_omitted_count(row_count: usize, out: &mut impl Write) -> io::Result<()> {
    if row_count > MAX_DIFF_ROWS {
        writeln!(
            out,
            "\nAnd {} more; `--format json` lists them all.",
            format_thousands(row_count - MAX_DIFF_ROWS)
        )?;
    }
    Ok(())
}

pub fn write_access_overview(overview: &AccessOverview, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "## AI access")?;
    for purpose in &overview.purposes {
        writeln!(out, "\n**{}**\n", purpose.summary)?;
        for group in &purpose.groups {
            writeln!(out, "- {}", format_markdown(&group.describe_access()))?;
        }
    }
    for sentence in overview.describe_signals().iter().chain(&overview.warnings) {
        writeln!(out, "\n{}", format_markdown(sentence))?;
    }
    Ok(())
}

pub fn write_access_stats(stats: &AccessStats, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}\n", stats.format_summary())?;
    write_table(&Table::from_access_stats(stats), out)
}

pub(crate) fn write_logs(result: &LogResult, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "## {}\n", result.headline)?;
    for note in &result.notes {
        writeln!(out, "- {}", format_markdown(note))?;
    }
    writeln!(out)?;
    write_table(&Table::from_log_result(result), out)?;
    for row in result.crawlers.iter().filter(|row| row.refused > 0) {
        writeln!(out, "\n### {}\n", escape_markdown(&row.token))?;
        if !row.caveats.is_empty() {
            writeln!(out, "{}\n", row.caveats.join(" "))?;
        }
        for rule in &row.rules {
            let requests_text = format_count(rule.requests, "request");
            writeln!(
                out,
                "- {} on line {}: {requests_text}",
                escape_markdown(&rule.rule),
                rule.line_number
            )?;
        }
        for path in &row.paths {
            writeln!(
                out,
                "- {}: {}",
                escape_markdown(&truncate_with_ellipsis(&path.path)),
                format_count(path.requests, "request")
            )?;
        }
    }
    Ok(())
}

/// Writes a table row for each of `entries`, and returns the worst outcome.
pub(crate) fn write_grid<'a>(
    grid: &Grid,
    entries: impl Iterator<Item = Entry<'a>>,
    should_write_header: bool,
    out: &mut impl Write,
) -> io::Result<TargetOutcome> {
    let mut row = vec![Cell::from("Target")];
    row.extend(grid.columns().iter().map(|column| Cell::UserInput(column.name.clone())));
    if should_write_header {
        write_header(&row, out)?;
    }
    let column_count = row.len();
    let mut worst_outcome = TargetOutcome::default();
    let mut grid_cells = Vec::new();
    for entry in entries {
        row.clear();
        row.push(Cell::UserInput(entry.text.into()));
        match evaluate_entry(grid, &entry, &mut grid_cells, &mut worst_outcome) {
            Ok(cells) => row.extend(cells.iter().map(|cell| cell.format_verdict().into())),
            Err(error) => {
                let segments = [Segment::Text("Error: ".into()), Segment::Code(error.to_string())];
                row.push(Cell::Rich(RichText(segments.into())));
                row.resize(column_count.max(row.len()), "".into());
            }
        }
        write_row(&row, out)?;
    }
    Ok(worst_outcome)
}

fn write_table(table: &Table, out: &mut impl Write) -> io::Result<()> {
    write_header(&table.headers, out)?;
    table.rows.iter().try_for_each(|row| write_row(row, out))
}

fn write_header(headers: &[Cell], out: &mut impl Write) -> io::Result<()> {
    write_row(headers, out)?;
    writeln!(out, "|{}", "---|".repeat(headers.len()))
}

fn write_row(cells: &[Cell], out: &mut impl Write) -> io::Result<()> {
    for cell in cells {
        match cell {
            Cell::Plain(text) if text.is_empty() => write!(out, "| "),
            Cell::Plain(text) => write!(out, "| {text} "),
            Cell::UserInput(text) => write!(out, "| {} ", escape_markdown(text)),
            Cell::Rich(rich_text) => write!(out, "| {} ", format_markdown(rich_text)),
        }?;
    }
    writeln!(out, "|")
}
