//! Text for a terminal.

mod check;
mod terminal;

use std::io::{self, Write};

use robots_tester_analysis::lint::Severity;
use robots_tester_api::access::{AccessOverview, AccessStats};
use robots_tester_api::diff::{ChangeRow, DiffResult};
use robots_tester_api::expectations::ExpectationFailure;
use robots_tester_api::lint::LintResult;
use robots_tester_api::logs::LogResult;
use robots_tester_api::status::ExitStatus;
use robots_tester_text::{format_count, truncate_with_ellipsis};

pub use self::check::{write_explanation, write_grid};
pub use self::terminal::Terminal;
use self::terminal::{BOLD_STYLE, DIM_STYLE, ERROR_STYLE, WARNING_STYLE, get_verdict_style};
use crate::escape::escape_terminal;
use crate::table::{Cell, Table};

/// Number of spaces between two columns.
const COLUMN_GAP: u16 = 2;
/// Maximum number of rules, and separately of paths, that are printed for each crawler.
const MAX_DETAIL_ROWS: usize = 3;

/// Writes the findings of `result`. `prefix` starts each summary line, to name the file in a batch.
pub fn write_lint(
    result: &LintResult,
    file_name: &str,
    prefix: &str,
    out: &mut Terminal<impl Write>,
) -> io::Result<()> {
    for finding in &result.findings {
        let style = match finding.severity {
            Severity::Error => ERROR_STYLE,
            Severity::Warning => WARNING_STYLE,
            Severity::Note => DIM_STYLE,
        };
        let severity = out.apply_style(style, finding.severity.as_str());
        let location = format!("{file_name}:{}", finding.line_number);
        writeln!(out, "{}", out.apply_style(BOLD_STYLE, &finding.title))?;
        writeln!(
            out,
            "{}: {severity}[{}]: {}",
            escape_terminal(&location),
            finding.code,
            escape_terminal(&finding.message)
        )?;
        for (label, detail) in finding.format_details() {
            writeln!(out, "  {} {}", out.apply_style(DIM_STYLE, label), escape_terminal(&detail))?;
        }
        writeln!(out)?;
    }
    for message in &result.unchecked {
        writeln!(out, "{}", out.apply_style(WARNING_STYLE, &format!("{prefix}{message}")))?;
    }
    out.write_line(&format!("{prefix}{}", result.format_summary()))
}

pub fn write_diff(result: &DiffResult<'_>, out: &mut Terminal<impl Write>) -> io::Result<()> {
    out.write_line(&result.comparison.format_summary())?;
    for row in result.iter_change_rows() {
        writeln!(out, "\n{}", format_change(&row, out))?;
        for (label, value) in [
            ("for   ", row.agents_text),
            ("before", row.before.describe_rule().to_string()),
            ("after ", row.after.describe_rule().to_string()),
        ] {
            writeln!(out, "  {} {}", out.apply_style(DIM_STYLE, label), escape_terminal(&value))?;
        }
    }
    if !result.comparison.other_changes.is_empty() {
        writeln!(out, "\nChanges that affect no verdict:")?;
    }
    for change in &result.comparison.other_changes {
        out.write_line(&format!("  {}", change.describe()))?;
    }
    if let Some(verdict_changes) = &result.targets {
        writeln!(out, "\n{}", verdict_changes.format_summary())?;
        for row in verdict_changes.iter_rows() {
            writeln!(
                out,
                "  {} for {}",
                format_change(&row, out),
                escape_terminal(&row.agents_text)
            )?;
        }
    }
    Ok(())
}

/// Formats the verdict change and path of `row`, such as `Newly refused: /a`.
fn format_change(row: &ChangeRow<'_>, out: &Terminal<impl Write>) -> String {
    let change =
        out.apply_style(get_verdict_style(row.after.allowed), row.after.get_change_label());
    format!("{change}: {}", escape_terminal(row.path))
}

pub fn write_access_overview(
    overview: &AccessOverview,
    out: &mut Terminal<impl Write>,
) -> io::Result<()> {
    for purpose in &overview.purposes {
        writeln!(out, "{}", out.apply_style(BOLD_STYLE, &purpose.summary))?;
        for crawler_group in &purpose.groups {
            out.write_line(&format!("  {}", crawler_group.describe_access()))?;
        }
    }
    for signal in overview.describe_signals() {
        out.write_line(&signal.to_string())?;
    }
    for warning in &overview.warnings {
        writeln!(out, "{}", out.apply_style(WARNING_STYLE, &warning.to_string()))?;
    }
    Ok(())
}

pub fn write_access_stats(stats: &AccessStats, out: &mut Terminal<impl Write>) -> io::Result<()> {
    writeln!(out, "{}\n", out.apply_style(BOLD_STYLE, &stats.format_summary()))?;
    write_table(&Table::from_access_stats(stats), out)
}

pub fn write_logs(result: &LogResult, out: &mut Terminal<impl Write>) -> io::Result<()> {
    writeln!(out, "{}\n", out.apply_style(BOLD_STYLE, &result.headline))?;
    if !result.crawlers.is_empty() {
        write_table(&Table::from_log_result(result), out)?;
        writeln!(out)?;
    }
    for row in result.crawlers.iter().filter(|row| row.refused > 0) {
        writeln!(out, "{}", out.apply_style(BOLD_STYLE, &row.token))?;
        for rule in row.rules.iter().take(MAX_DETAIL_ROWS) {
            let request_count_text = format_count(rule.requests, "request");
            out.write_line(&format!(
                "  {request_count_text} against line {}, {}",
                rule.line_number, rule.rule
            ))?;
        }
        for path in row.paths.iter().take(MAX_DETAIL_ROWS) {
            out.write_line(&format!(
                "  {} for {}",
                format_count(path.requests, "request"),
                truncate_with_ellipsis(&path.path)
            ))?;
        }
        for caveat in &row.caveats {
            out.write_line(&format!("  {caveat}"))?;
        }
        writeln!(out)?;
    }
    result.notes.iter().try_for_each(|note| out.write_line(&note.to_string()))
}

pub fn write_expectation_failure(
    failure: &ExpectationFailure<'_>,
    out: &mut Terminal<impl Write>,
) -> io::Result<()> {
    let label = out.apply_style(ERROR_STYLE, "FAIL");
    writeln!(out, "{label} {}", escape_terminal(&failure.to_string()))
}

/// Writes the `summary` of a `test` run, styled by its `status`.
pub fn write_test_summary(
    summary: &str,
    status: ExitStatus,
    out: &mut Terminal<impl Write>,
) -> io::Result<()> {
    writeln!(out, "{}", out.apply_style(get_verdict_style(status == ExitStatus::Pass), summary))
}

/// Writes `table` without borders, with each column as wide as its widest cell.
fn write_table(table: &Table, out: &mut Terminal<impl Write>) -> io::Result<()> {
    let escape_row = |row: &Vec<Cell>| {
        Vec::from_iter(row.iter().map(|cell| escape_terminal(&cell.to_string()).into_owned()))
    };
    let mut layout = comfy_table::Table::new();
    layout.load_style(comfy_table::presets::NOTHING);
    layout.add_rows([&table.headers].into_iter().chain(&table.rows).map(escape_row));
    layout.column_iter_mut().for_each(|column| _ = column.set_padding((0, COLUMN_GAP)));
    for (index, line) in layout.lines().enumerate() {
        let style = if index == 0 { DIM_STYLE } else { anstyle::Style::new() };
        writeln!(out, "{}", out.apply_style(style, line.trim_end()))?;
    }
    Ok(())
}
