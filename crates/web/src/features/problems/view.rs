//! The list of findings.

use maud::{Html, html};
use robots_tester_analysis::lint::{LintCode, Severity};
use robots_tester_api::edit::EditRequest;
use robots_tester_api::lint::GroupedFinding;

use super::{LintFindings, search_impact};
use crate::app::{Action, Page};
use crate::components::{ListLimits, PaginatedList, render_example_path, render_line_link};
use crate::features::preview::PreviewAction;

const COLLAPSED_LINE_LIST: PaginatedList =
    PaginatedList { name: "collapsed-lines", initial_limit: 10 };

/// Lint codes that apply to the whole file or to a comment, so an ignore comment cannot suppress
/// them.
const UNSUPPRESSIBLE_CODES: [LintCode; 3] =
    [LintCode::NotRobotsTxt, LintCode::EmptyFile, LintCode::BadIgnoreComment];

/// Renders the errors and warnings, then the search impact, then the notes.
pub(super) fn render_panel(page: &Page) -> Html {
    page.problems.lint_state.render(&page.workspace, |findings| render_findings(page, findings))
}

fn render_findings(page: &Page, lint_findings: &LintFindings) -> Html {
    let Page { workspace, evaluation, list_limits, .. } = page;
    let LintFindings { grouped_result, last_line_by_code, .. } = lint_findings;
    let has_fix_all_button = |finding: &GroupedFinding| {
        last_line_by_code.get(&finding.code) == Some(&finding.line_number)
    };
    let render_list = |findings: &[GroupedFinding]| {
        html! {
            @if !findings.is_empty() {
                ul.entries {
                    @for finding in findings {
                        (render_finding(finding, has_fix_all_button(finding), list_limits))
                    }
                }
            }
        }
    };
    let last_serious_index =
        grouped_result.findings.iter().rposition(|finding| finding.severity != Severity::Note);
    let (serious_findings, notes) =
        grouped_result.findings.split_at(last_serious_index.map_or(0, |index| index + 1));
    html! {
        h2 { (grouped_result.format_summary()) }
        @for message in &grouped_result.unchecked { p.banner { (message) } }
        (render_list(serious_findings))
        @if let Some(impact_section) = search_impact::render(workspace, evaluation, list_limits) {
            (impact_section)
            @if !notes.is_empty() { h2 { "Notes" } }
        }
        (render_list(notes))
    }
}

fn render_finding(
    finding: &GroupedFinding,
    has_fix_all_button: bool,
    list_limits: &ListLimits,
) -> Html {
    let severity = finding.severity.as_str();
    let max_line_count = list_limits.get_limit(COLLAPSED_LINE_LIST);
    let (code, line) = (finding.code, finding.line_number);
    html! {
        li.effect[finding.caused_by.is_some()] {
            p {
                span.badge.(severity) { (severity) }
                " " strong { (finding.title) }
                span.muted.code { (code.as_str()) } " " (render_line_link(line))
            }
            p { (finding.message) }
            @if let Some(example) = &finding.example {
                p {
                    "Example: " (example.format_prefix()) " "
                    (render_example_path(&example.agent, &example.path))
                }
            }
            @if let Some(cause_line) = finding.caused_by {
                p.muted { "The fix for " (render_line_link(cause_line)) " ends this too." }
            }
            @if !finding.more_lines.is_empty() {
                p.muted {
                    "Also on "
                    @for (index, &line) in
                        finding.more_lines.iter().enumerate().take(max_line_count)
                    {
                        @if index > 0 { ", " } (render_line_link(line))
                    }
                    ". "
                    (list_limits.render_more_button(COLLAPSED_LINE_LIST, finding.more_lines.len()))
                }
            }
            .buttons {
                @if let Some(fix) = &finding.fix {
                    @let edit_request = EditRequest::Fix { code, line };
                    button data-do=(PreviewAction::Open(edit_request).encode()) {
                        "Fix: " (fix.description)
                    }
                }
                @if has_fix_all_button {
                    @let edit_request = EditRequest::FixAll { code };
                    button data-do=(PreviewAction::Open(edit_request).encode()) {
                        "Fix all " (code.as_str())
                    }
                }
                @if code == LintCode::Over500Kib {
                    @let edit_request = EditRequest::FixAll { code: LintCode::RuleHasNoEffect };
                    button data-do=(PreviewAction::Open(edit_request).encode()) {
                        "Remove the rules that change nothing"
                    }
                }
                @if !UNSUPPRESSIBLE_CODES.contains(&code) && finding.caused_by.is_none() {
                    @let edit_request = EditRequest::Suppress { code, line };
                    button.link data-do=(PreviewAction::Open(edit_request).encode())
                        title="Add a comment that silences this finding, here and in CI" {
                        "Ignore on this line"
                    }
                }
            }
        }
    }
}
