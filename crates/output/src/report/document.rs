//! The report's HTML document structure and its line-numbered file listing.

use std::collections::HashSet;

use maud::{DOCTYPE, Html, html};
use robots_tester_api::report::{MAX_SECTION_ROWS, ReportResult};
use robots_tester_core::inspect::InspectRobots;
use robots_tester_core::{Reading, Target};
use robots_tester_text::{format_count, truncate_with_ellipsis};

use super::components::render_text;
use super::sections::{
    render_access_section, render_changes_section, render_findings_section, render_log_section,
    render_search_impact_section,
};
use super::summary::render_summary;

/// Size of the listing's HTML beyond which only the lines referenced by the report are included.
const MAX_LISTING_BYTES: usize = 200_000;

/// Returns `report` as a complete HTML document.
pub fn render_report(report: &ReportResult<'_>) -> String {
    let title = match find_site_host(report) {
        Some(host) => format!("robots.txt report for {}", truncate_with_ellipsis(&host)),
        None => "robots.txt report".into(),
    };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (render_text(&title)) }
                style { (Html::from_already_escaped_const(include_str!("report.css"))) }
            }
            body { main {
                h1 { (render_text(&title)) }
                (render_summary(report))
                (render_search_impact_section(report))
                (render_changes_section(report))
                (render_findings_section(report))
                (render_access_section(report))
                (render_log_section(report))
                h2 { "Not checked" }
                ul { @for sentence in report.collect_limitations() { li { (render_text(&truncate_with_ellipsis(&sentence))) } } }
                @if report.request.reading != Reading::Auto { p { "Every crawler was given the " (report.request.reading) " reading." } }
                (render_file_listing(report))
            } }
        }
    };
    page.into_string() + "\n"
}

/// Returns the first host in the URL list, or else the host of the file's first sitemap.
fn find_site_host(report: &ReportResult<'_>) -> Option<String> {
    let get_sitemap_host = || {
        Some(
            Target::parse(&report.request.robots.sitemaps(Reading::Rfc9309).next()?)
                .ok()?
                .host()?
                .to_owned(),
        )
    };
    report.totals.hosts.first().cloned().or_else(get_sitemap_host)
}

fn render_file_listing(report: &ReportResult<'_>) -> Html {
    let robots = report.request.robots;
    let (impacts, findings) =
        (report.search_impact.get_sorted_impacts(), &report.lint_result.findings);
    let blocking_lines = impacts.iter().map(|impact| impact.rule.line);
    let finding_lines = findings.iter().map(|finding| finding.line_number);
    let merged_finding_lines =
        findings.iter().flat_map(|finding| finding.more_lines.iter().copied());
    let highlighted_lines: HashSet<u32> =
        blocking_lines.clone().chain(finding_lines.clone()).chain(merged_finding_lines).collect();
    // Earlier sections cite these lines, so they are exempt from `MAX_LISTING_BYTES`.
    let referenced_lines: HashSet<u32> =
        blocking_lines.take(MAX_SECTION_ROWS).chain(finding_lines.take(MAX_SECTION_ROWS)).collect();

    let mut rows_html = String::new();
    let mut omitted_count = 0;
    for line in robots.lines(Reading::Rfc9309) {
        let is_highlighted = highlighted_lines.contains(&line.number);
        if rows_html.len() > MAX_LISTING_BYTES && !referenced_lines.contains(&line.number) {
            omitted_count += 1;
            continue;
        }
        let row = html! { li value=(line.number) class=[is_highlighted.then_some("marked")] { (render_text(&truncate_with_ellipsis(&robots.get_text(&line.span)))) } };
        rows_html += &row.into_string();
    }
    html! {
        @if !rows_html.is_empty() {
            h2 { "The file" }
            @if !highlighted_lines.is_empty() { p.muted { "The lines that refuse your URLs or have a problem are marked." } }
            @if omitted_count > 0 { p.muted { "It is long, so " (format_count(omitted_count, "later line")) " are left out." } }
            ol.file { (Html::from_already_escaped(rows_html)) }
        }
    }
}
