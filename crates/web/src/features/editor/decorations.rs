//! Syntax highlighting, line classes and diagnostics for the editor's visible lines.

use std::ops::Range;

use robots_tester_analysis::lint::{Finding, Severity};
use robots_tester_api::edit::EditRequest;
use robots_tester_api::warnings::get_ignore_reason;
use robots_tester_core::inspect::{InspectAgent, InspectRobots, LineKind, ParsedLine};
use robots_tester_core::{Robots, RuleKind};
use robots_tester_text::format_count;
use serde::Serialize;

use crate::app::{Action, EncodedAction, Page};
use crate::features::grid::SelectedCell;
use crate::features::preview::PreviewAction;

/// The decorations of one editor line. The field names must match `www/decorations.ts`.
#[derive(Debug, PartialEq, Serialize)]
pub(crate) struct LineDecorations {
    pub(crate) number: u32,
    pub(crate) classes: Vec<&'static str>,
    /// The annotation displayed after the line.
    pub(crate) note: Option<String>,
    /// The gutter text: the number of URLs that the line decided in the last completed evaluation.
    /// `None` if it decided no URL.
    pub(crate) count: Option<String>,
    pub(crate) spans: Vec<SyntaxSpan>,
    pub(crate) underlines: Vec<Underline>,
}

#[derive(Debug, PartialEq, Serialize)]
pub(crate) struct SyntaxSpan {
    /// The range in UTF-16 code units from the start of the line, which is the editor's unit.
    columns: Range<usize>,
    class: &'static str,
}

#[derive(Debug, PartialEq, Serialize)]
pub(crate) struct Underline {
    pub(crate) columns: Range<usize>,
    severity: Severity,
    pub(crate) title: String,
    message: String,
    fix: Option<FixButton>,
}

#[derive(Debug, PartialEq, Serialize)]
struct FixButton {
    label: String,
    /// The value of the button's `data-do` attribute.
    action: EncodedAction,
}

/// Returns the decorations of the lines in `line_numbers` (1-based). The groups and the deciding
/// line of the selected cell are highlighted. Returns no lines if the file is over the size limit.
pub(crate) fn compute_editor_decorations(
    page: &Page,
    line_numbers: Range<u32>,
) -> Vec<LineDecorations> {
    let Page { workspace, evaluation, problems, .. } = page;
    if workspace.is_too_large() {
        return Vec::new();
    }
    let mut group_ranges = Vec::new();
    let mut deciding_line = None;
    if let Some(SelectedCell { agent, target: Ok(target), .. }) = page.get_selected_cell() {
        let is_visible =
            |group: &Range<u32>| group.start < line_numbers.end && line_numbers.start < group.end;
        group_ranges.extend(
            agent
                .selections()
                .iter()
                .flat_map(|selection| selection.iter_group_line_ranges())
                .filter(is_visible),
        );
        deciding_line = agent.verdict(&target).line();
    }
    let findings: Vec<&Finding> = problems
        .get_current_findings(workspace.revision())
        .iter()
        .filter(|finding| line_numbers.contains(&finding.line))
        .collect();

    let robots = workspace.robots();
    let lines =
        robots.lines(workspace.reading()).skip(line_numbers.start.saturating_sub(1) as usize);
    let mut decorations = Vec::new();
    for line in lines.take(line_numbers.len()) {
        // The findings of a line are ordered by descending severity.
        let line_findings: Vec<&Finding> =
            findings.iter().copied().filter(|finding| finding.line == line.number).collect();
        let mut classes = get_problem_classes(&line, line_findings.first().copied());
        if group_ranges.iter().any(|group| group.contains(&line.number)) {
            classes.push("line-group");
        }
        if deciding_line == Some(line.number) {
            classes.push("line-deciding");
        }
        decorations.push(LineDecorations {
            number: line.number,
            classes,
            note: format_line_note(&line, line_findings.first().copied()),
            count: evaluation
                .totals
                .get_line_total(&line)
                .filter(|total| total.target_count > 0)
                .map(|total| format_count(total.target_count, "URL")),
            spans: build_syntax_spans(robots, &line),
            underlines: line_findings
                .iter()
                .map(|finding| build_underline(robots, &line, finding))
                .collect(),
        });
    }
    decorations
}

/// Returns the CSS classes that set the colour of the note on `line`. `primary_finding` is the
/// line's finding with the highest severity.
fn get_problem_classes(line: &ParsedLine, primary_finding: Option<&Finding>) -> Vec<&'static str> {
    let mut classes = Vec::new();
    if line.kind.get_invalid_reason().is_some() {
        classes.push("line-invalid");
    }
    match primary_finding.map(|finding| finding.severity) {
        Some(Severity::Error) => classes.push("line-error"),
        Some(Severity::Note) if get_ignore_reason(line.kind).is_none() => classes.push("line-note"),
        _ => {}
    }
    classes
}

/// Returns the note for `line`: the title of `primary_finding`, or the parser's reason for
/// ignoring the line. An invalid line always gets the parser's reason, which is more specific.
fn format_line_note(line: &ParsedLine, primary_finding: Option<&Finding>) -> Option<String> {
    match primary_finding {
        Some(finding) if line.kind.get_invalid_reason().is_none() => {
            Some(finding.title.to_string())
        }
        _ => get_ignore_reason(line.kind).map(String::from),
    }
}

fn build_syntax_spans(robots: &Robots, line: &ParsedLine) -> Vec<SyntaxSpan> {
    let (field_class, value_class) = match line.kind {
        _ if line.kind.get_invalid_reason().is_some() => (None, None),
        LineKind::Unknown => (None, None),
        LineKind::UserAgent { .. } => (Some("token-field"), Some("token-agent")),
        LineKind::Rule(RuleKind::Allow) => (Some("token-allow"), None),
        LineKind::Rule(RuleKind::Disallow) => (Some("token-disallow"), None),
        _ => (Some("token-record"), None),
    };
    let mut syntax_spans = Vec::new();
    for (span, class) in [
        (&line.field, field_class),
        (&line.value, value_class),
        (&line.comment, Some("token-comment")),
    ] {
        if let Some(class) = class
            && !span.is_empty()
        {
            syntax_spans.push(SyntaxSpan { columns: to_utf16_columns(robots, line, span), class });
        }
    }
    syntax_spans
}

fn build_underline(robots: &Robots, line: &ParsedLine, finding: &Finding) -> Underline {
    Underline {
        columns: to_utf16_columns(robots, line, &finding.range),
        severity: finding.severity,
        title: finding.title.to_string(),
        message: finding.message.clone(),
        fix: build_fix_button(finding),
    }
}

fn build_fix_button(finding: &Finding) -> Option<FixButton> {
    let label = match &finding.fix {
        Some(fix) => format!("Fix: {}", fix.description),
        // The fix is not verified until the user requests its preview.
        None if finding.has_unverified_fix => "Preview a fix".into(),
        None => return None,
    };
    let edit_request = EditRequest::Fix { code: finding.code, line: finding.line };
    Some(FixButton { label, action: PreviewAction::Open(edit_request).encode() })
}

/// Converts `span` from byte offsets in the file to UTF-16 columns within `line`.
fn to_utf16_columns(robots: &Robots, line: &ParsedLine, span: &Range<usize>) -> Range<usize> {
    let count_utf16_units = |span: &Range<usize>| robots.get_text(span).encode_utf16().count();
    let start = count_utf16_units(&(line.span.start..span.start));
    start..start + count_utf16_units(span)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn syntax_span_columns_use_utf16_units() {
        let robots = robots_tester_core::parse_robots("\u{FEFF}Sitemap: /🍞日本 # note").unwrap();
        let line = robots.lines(Default::default()).next().unwrap();
        let actual_spans =
            build_syntax_spans(&robots, &line).into_iter().map(|span| (span.columns, span.class));
        assert_eq!(
            Vec::from_iter(actual_spans),
            [(0..7, "token-record"), (15..21, "token-comment")]
        );
    }
}
