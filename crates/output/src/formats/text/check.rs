//! Verdicts as text: an explanation of a single verdict, or a table of several.

use std::io::{self, Write};

use robots_tester_api::check::explain::explain_verdict;
use robots_tester_api::warnings;
use robots_tester_batch::grid::{Grid, get_verdict_label};
use robots_tester_batch::outcome::TargetOutcome;
use robots_tester_core::inspect::InspectAgent;
use robots_tester_core::{Agent, Target, inspect};
use robots_tester_text::{format_count, truncate_with_ellipsis};
use robots_tester_url_lists::Entry;
use unicode_width::UnicodeWidthStr;

use super::terminal::{DIM_STYLE, Terminal, WARNING_STYLE, get_verdict_style};
use crate::escape::escape_terminal;

/// Maximum width to which a cell can expand its column. A wider cell misaligns only its own row.
const MAX_CELL_WIDTH: usize = 80;
const MAX_COMPETING_RULES: usize = 20;

/// Writes a row of verdicts for each of `entries`, and returns the worst outcome. A list can have a
/// million rows, so they are streamed and do not go through a [`Table`](crate::table::Table).
pub fn write_grid<'a>(
    grid: &Grid,
    entries: impl Iterator<Item = Entry<'a>> + Clone,
    out: &mut Terminal<impl Write>,
) -> io::Result<TargetOutcome> {
    let column_names: Vec<String> = grid
        .columns()
        .iter()
        .map(|column| escape_terminal(&truncate_with_ellipsis(&column.name)).into())
        .collect();

    // The first pass computes the column widths, so that rows do not have to be buffered.
    let mut target_width = "Target".len();
    let mut column_widths: Vec<usize> = column_names.iter().map(|name| name.width()).collect();
    let mut cells = Vec::new();
    let mut outcome = TargetOutcome::Permitted;
    for Entry { text, target } in entries.clone() {
        target_width = target_width.max(escape_terminal(text).width().min(MAX_CELL_WIDTH));
        let Ok(target) = target else {
            outcome = TargetOutcome::Invalid;
            continue;
        };
        grid.fill_row(&target, &mut cells);
        for (width, cell) in column_widths.iter_mut().zip(&cells) {
            *width = cell.format_verdict().len().max(*width);
            outcome = outcome.max(TargetOutcome::from_allowed(cell.verdict.allowed));
        }
    }
    // The last column needs no padding.
    if let Some(last_width) = column_widths.last_mut() {
        *last_width = 0;
    }

    let mut header_row = pad_to_width("Target", target_width);
    for (name, &width) in column_names.iter().zip(&column_widths) {
        header_row += &format!("  {}", pad_to_width(name, width));
    }
    writeln!(out, "{}", out.apply_style(DIM_STYLE, &header_row))?;
    for Entry { text, target } in entries {
        let mut row = pad_to_width(&escape_terminal(text), target_width);
        match target {
            Ok(target) => {
                grid.fill_row(&target, &mut cells);
                for (cell, &width) in cells.iter().zip(&column_widths) {
                    row += "  ";
                    row += &out.apply_style(
                        get_verdict_style(cell.verdict.allowed),
                        &pad_to_width(&cell.format_verdict(), width),
                    );
                }
                if let Some(note) = inspect::get_target_note(&target) {
                    row += &out.apply_style(DIM_STYLE, &format!("  {note}"));
                }
            }
            Err(error) => row += &out.apply_style(WARNING_STYLE, &format!("  Error: {error}")),
        }
        writeln!(out, "{row}")?;
    }
    Ok(outcome)
}

/// Pads `text` with spaces to `width` terminal columns. A wide character counts as two columns.
fn pad_to_width(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// Writes the verdict of `agent` for `target`, with the group and the rules that decided it.
pub fn write_explanation(
    agent: &Agent,
    target: &Target<'_>,
    out: &mut Terminal<impl Write>,
) -> io::Result<TargetOutcome> {
    let explanation = explain_verdict(agent, target);
    let verdict_label = out.apply_style(
        get_verdict_style(explanation.is_allowed),
        get_verdict_label(explanation.is_allowed),
    );
    writeln!(out, "{verdict_label}: {}", escape_terminal(&explanation.summary.to_string()))?;
    for token in &explanation.token_explanations {
        out.write_line(&token.group_reason.to_string())?;
        out.write_line(&token.rule_reason.to_string())?;
        if let (Some(source_line), Some(winning_rule)) =
            (&token.deciding_line_text, token.matching_rules.first())
        {
            writeln!(
                out,
                "{} {}",
                out.apply_style(DIM_STYLE, &format!("{:>5} |", winning_rule.line)),
                escape_terminal(source_line)
            )?;
        }
        for rule in token.matching_rules.iter().skip(1).take(MAX_COMPETING_RULES) {
            let length_text = format_count(rule.octet_length as usize, "octet");
            out.write_line(&format!(
                "Also matches: {} on line {}, {length_text}.",
                truncate_with_ellipsis(&rule.to_string()),
                rule.line
            ))?;
        }
        if let omitted_count @ 1.. =
            token.matching_rules.len().saturating_sub(MAX_COMPETING_RULES + 1)
        {
            writeln!(
                out,
                "And {}; --format json lists them all.",
                format_count(omitted_count, "more rule")
            )?;
        }
    }
    for note in &explanation.notes {
        out.write_line(&note.to_string())?;
    }
    for warning in warnings::collect_file_warnings(agent.robots(), agent.reading()) {
        writeln!(out, "{}", out.apply_style(WARNING_STYLE, &format!("Warning: {warning}")))?;
    }
    Ok(TargetOutcome::from_allowed(explanation.is_allowed))
}
