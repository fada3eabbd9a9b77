//! Rendering of the report's sections. A section without content is omitted.

use maud::{Html, html};
use robots_tester_analysis::access::AccessLevel;
use robots_tester_analysis::agents::format_agent_names;
use robots_tester_api::access::CrawlerGroup;
use robots_tester_api::report::{BaselineComparison, MAX_SECTION_ROWS, ReportResult};
use robots_tester_batch::totals::WeightedCount;
use robots_tester_text::{format_count, format_thousands, join_with_and};

use super::components::{
    render_bar, render_code, render_omitted_count, render_rich_text, render_text,
};
use super::summary::format_url_total;

/// Renders `total` as a share of the list: by weight if weights were supplied, else by count.
fn render_share_bar(report: &ReportResult<'_>, total: WeightedCount) -> Html {
    match report.request.weights {
        Some(_) => render_bar(total.weight, report.totals.total_weight),
        None => render_bar(total.target_count as f64, report.totals.count_tested_rows() as f64),
    }
}

pub(super) fn render_search_impact_section(report: &ReportResult<'_>) -> Html {
    let impacts = report.search_impact.get_sorted_impacts();
    html! {
        @if !impacts.is_empty() {
            h2 { "Rules that refuse your URLs to a search engine" }
            @for impact in impacts.iter().take(MAX_SECTION_ROWS) {
                .entry {
                    p {
                        (render_code(&impact.rule.to_string())) " on line " (impact.rule.line) " refuses " b { (render_text(&format_url_total(report, impact.refused_urls.total))) }
                        " to " (join_with_and(&Vec::from_iter(impact.engine_names.iter().copied()))) "."
                        @if impact.mid_word_matches.total.target_count > 0 { " It catches " (format_thousands(impact.mid_word_matches.total.target_count)) " of them in mid-word." }
                    }
                    (render_share_bar(report, impact.refused_urls.total))
                    ul.examples { @for (url, _) in &impact.refused_urls.examples { li { (render_code(url)) } } }
                }
            }
            (render_omitted_count(impacts.len()))
        }
    }
}

pub(super) fn render_changes_section(report: &ReportResult<'_>) -> Html {
    let Some(BaselineComparison { changes: change_list, url_changes, .. }) = &report.comparison
    else {
        return html! {};
    };
    let changes_by_rule = url_changes.get_sorted_changes();
    let get_verdict_name = |is_allowed| if is_allowed { "permitted" } else { "refused" };
    html! {
        h2 { "Changes from the earlier file" }
        @if report.totals.count_tested_rows() > 0 && url_changes.is_complete() { p { "Verdicts flip for " (format_thousands(url_changes.changed_total.target_count)) " of your " (format_count(report.totals.count_tested_rows(), "URL")) "." } }
        @for rule_changes in changes_by_rule.iter().take(MAX_SECTION_ROWS) {
            .entry { p {
                b.(get_verdict_name(rule_changes.cause.is_now_allowed)) { "Now " (get_verdict_name(rule_changes.cause.is_now_allowed)) } ": " (render_text(&format_url_total(report, rule_changes.total)))
                ", such as " (render_code(&rule_changes.example.0)) ". " (render_code(&rule_changes.rule_text)) " on line " (rule_changes.cause.line_number)
                (if rule_changes.cause.is_in_old_file { " of the earlier file no longer applies to " } else { " decides for " })
                (render_text(&format_agent_names(&url_changes.get_agent_names(rule_changes)))) "."
            } }
        }
        (render_omitted_count(changes_by_rule.len()))
        p { "Over all possible paths: " (change_list.summary) }
        @for change in &change_list.verdict_changes {
            .entry {
                p { b.(get_verdict_name(change.after.allowed)) { (change.after.get_change_label()) } " " (render_code(&change.example_path)) " for " (render_text(&format_agent_names(&change.agents))) "." }
                p.muted { "Before: " (render_rich_text(&change.before.describe_rule())) ". After: " (render_rich_text(&change.after.describe_rule())) "." }
            }
        }
        @for change in &change_list.record_changes { .entry { p { (render_rich_text(change)) "." } } }
        (render_omitted_count(MAX_SECTION_ROWS + change_list.omitted_count))
    }
}

pub(super) fn render_findings_section(report: &ReportResult<'_>) -> Html {
    let findings = &report.lint_result.findings;
    html! {
        @if !findings.is_empty() {
            h2 { "Problems" }
            p { (report.lint_result.format_summary()) }
            @for finding in findings.iter().take(MAX_SECTION_ROWS) {
                .entry {
                    p { span.badge.(finding.severity.as_str()) { (finding.severity.as_str()) } " " b { (finding.title) } ", line " (finding.line_number) }
                    p { (render_text(&finding.message)) }
                    @for (label, detail) in finding.format_details() { p.muted { (label) " " (render_text(&detail)) } }
                }
            }
            (render_omitted_count(findings.len()))
        }
    }
}

pub(super) fn render_access_section(report: &ReportResult<'_>) -> Html {
    let get_css_class = |group: &CrawlerGroup| match group.access.level {
        AccessLevel::Open => "open",
        AccessLevel::PartlyRefused if group.access.mostly_open => "mostly",
        AccessLevel::PartlyRefused | AccessLevel::Refused => "closed",
        AccessLevel::Unchecked => "unknown",
    };
    let notes = Vec::from_iter(
        report.access.warnings.iter().cloned().chain(report.access.describe_signals()),
    );
    html! {
        h2 { "AI access" }
        @for purpose in &report.access.purposes {
            .entry {
                p { b { (purpose.summary) } }
                span.bar { @for group in &purpose.groups { span.(get_css_class(group)) style={ "flex:" (group.tokens.len()) } {} } }
                @for group in &purpose.groups { p.muted { (render_rich_text(&group.describe_access())) } }
            }
        }
        @for note in notes.iter().take(MAX_SECTION_ROWS) { p { (render_rich_text(note)) } }
        (render_omitted_count(notes.len()))
    }
}

pub(super) fn render_log_section(report: &ReportResult<'_>) -> Html {
    let Some(log) = report.request.log else { return html! {} };
    let violating_crawlers = Vec::from_iter(log.crawlers.iter().filter(|row| row.refused > 0));
    html! {
        h2 { "Who obeys" }
        p { b { (log.headline) } }
        @for note in &log.notes { p.muted { (render_text(&note.to_string())) } }
        @if !violating_crawlers.is_empty() {
            table {
                thead { tr { @for header in ["Crawler", "Refused requests", "Served", "Last refused", "Says it obeys"] { th { (header) } } } }
                tbody { @for row in violating_crawlers.iter().take(MAX_SECTION_ROWS) { tr {
                    td { (render_text(&row.token)) }
                    td { (format_thousands(row.refused)) " of " (format_thousands(row.requests)) (render_bar(row.refused as f64, row.requests as f64)) }
                    td { (format_thousands(row.refused_served)) }
                    td { (row.last_refused.as_deref().and_then(|time| time.split('T').next()).unwrap_or_default()) }
                    td { (row.obeys.as_str()) }
                } } }
            }
            (render_omitted_count(violating_crawlers.len()))
        }
    }
}
