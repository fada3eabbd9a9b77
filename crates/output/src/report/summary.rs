//! The report's summary: the most severe problem, its impact and the recommended actions.

use maud::{Html, html};
use robots_tester_analysis::agents::is_search_engine;
use robots_tester_analysis::lint::Severity;
use robots_tester_api::lint::GroupedFinding;
use robots_tester_api::report::ReportResult;
use robots_tester_batch::totals::WeightedCount;
use robots_tester_text::{
    RichText, format_count, format_thousands, join_with_and, truncate_with_ellipsis,
};

use super::components::{render_bar, render_rich_text, render_text};

/// Maximum entries of each kind in the recommendations: changes to revert, findings and crawlers.
const MAX_RECOMMENDATIONS_PER_KIND: usize = 3;

pub(super) fn render_summary(report: &ReportResult<'_>) -> Html {
    let (headline, is_failure) = format_headline(report);
    let refused_total = report.search_impact.refused_total;
    let [error_count, warning_count] = [Severity::Error, Severity::Warning]
        .map(|severity| report.lint_result.count_findings(severity));
    let recommendations = build_recommendations(report);
    html! {
        p.headline.bad[is_failure] { (render_text(&headline)) }
        .figures {
            @if report.totals.count_tested_rows() > 0 {
                div {
                    b { (format_thousands(refused_total.target_count)) } "of " (format_count(report.totals.count_tested_rows(), "URL")) " refused to a search engine"
                    (render_bar(refused_total.target_count as f64, report.totals.count_tested_rows() as f64))
                }
            }
            @if let Some((weighting, column)) = report.get_weighting().zip(report.request.weights) {
                div {
                    b { (weighting.format_percentage(refused_total)) } "of the " (render_text(&truncate_with_ellipsis(&column.header).to_lowercase())) " are on those URLs"
                    (render_bar(refused_total.weight, report.totals.total_weight))
                }
            }
            div { b { (format_count(error_count, "error")) } "and " (format_count(warning_count, "warning")) " in the file" }
        }
        @if !recommendations.is_empty() {
            h2 { "What to do" }
            ol { @for recommendation in &recommendations { li { (render_rich_text(recommendation)) } } }
        }
    }
}

/// Returns a sentence about the most severe problem, and whether to style it as a failure.
fn format_headline(report: &ReportResult<'_>) -> (String, bool) {
    let newly_blocked_total = report
        .comparison
        .as_ref()
        .map(|comparison| comparison.newly_blocked_total)
        .unwrap_or_default();
    let first_error = iter_root_findings(report, Severity::Error).next();
    let log_with_violations =
        report.request.log.filter(|log| log.crawlers.iter().any(|row| row.refused > 0));
    let sentence = if newly_blocked_total.target_count > 0 {
        format!(
            "Since the earlier file, search engines have been shut out of {}.",
            format_url_total(report, newly_blocked_total)
        )
    } else if let Some(finding) = first_error {
        format!("{}, on line {}.", finding.title, finding.line_number)
    } else if report.search_impact.refused_total.target_count > 0 {
        format!(
            "Search engines may not fetch {}.",
            format_url_total(report, report.search_impact.refused_total)
        )
    } else if let Some(finding) = iter_root_findings(report, Severity::Warning).next() {
        format!("{}, on line {}.", finding.title, finding.line_number)
    } else if let Some(log) = log_with_violations {
        log.headline.clone()
    } else if report.comparison.as_ref().is_some_and(|comparison| !comparison.changes.is_equivalent)
    {
        return (
            "The file has no errors, but does not give the verdicts of the earlier one.".into(),
            false,
        );
    } else {
        return ("Nothing is wrong in what was checked.".into(), false);
    };
    (sentence, true)
}

/// Formats `total` with its weighted share, if any, such as `242 URLs with 76% of your clicks`.
pub(super) fn format_url_total(report: &ReportResult<'_>, total: WeightedCount) -> String {
    let share =
        report.get_weighting().map(|weighting| format!(" with {}", weighting.format_share(total)));
    format_count(total.target_count, "URL") + &share.unwrap_or_default()
}

/// Returns the findings with `severity`, except those that another finding's fix resolves.
fn iter_root_findings<'a>(
    report: &'a ReportResult<'_>,
    severity: Severity,
) -> impl Iterator<Item = &'a GroupedFinding> {
    report
        .lint_result
        .findings
        .iter()
        .filter(move |finding| finding.severity == severity && finding.caused_by.is_none())
}

fn build_recommendations(report: &ReportResult<'_>) -> Vec<RichText> {
    let mut recommendations = Vec::new();
    let mut reported_lines = Vec::new();
    if let Some(url_changes) = report.comparison.as_ref().map(|comparison| &comparison.url_changes)
    {
        let mut changes_by_rule = url_changes.get_sorted_changes();
        changes_by_rule.retain(|rule_changes| {
            !rule_changes.cause.is_now_allowed
                && url_changes
                    .get_agent_names(rule_changes)
                    .iter()
                    .any(|name| is_search_engine(name))
        });
        for rule_changes in changes_by_rule.into_iter().take(MAX_RECOMMENDATIONS_PER_KIND) {
            reported_lines.push(rule_changes.cause.line_number);
            let prefix = RichText::new("Unless it is meant, take back the change by which ")
                .code(&rule_changes.rule_text);
            recommendations.push(
                prefix.text(" on ").line(rule_changes.cause.line_number).text(format!(
                    " now refuses {}.",
                    format_url_total(report, rule_changes.total)
                )),
            );
        }
    }

    let mut findings = Vec::from_iter(
        iter_root_findings(report, Severity::Error)
            .chain(iter_root_findings(report, Severity::Warning)),
    );
    findings.dedup_by_key(|finding| &finding.code);
    for finding in findings.into_iter().take(MAX_RECOMMENDATIONS_PER_KIND) {
        let fix = finding.fix.as_ref().map(|fix| format!(" Fix: {}", fix.description));
        recommendations.push(RichText::new("Mend ").line(finding.line_number).text(format!(
            ". {}.{}",
            finding.title,
            fix.unwrap_or_default()
        )));
    }

    if let Some(impact) = report
        .search_impact
        .get_sorted_impacts()
        .into_iter()
        .find(|impact| !reported_lines.contains(&impact.rule.line))
    {
        let prefix = RichText::new("Check that ")
            .code(&impact.rule.to_string())
            .text(" on ")
            .line(impact.rule.line);
        recommendations.push(prefix.text(format!(
            " is meant. It refuses {}.",
            format_url_total(report, impact.refused_urls.total)
        )));
    }
    let violating_crawlers = report
        .request
        .log
        .iter()
        .flat_map(|log| &log.crawlers)
        .filter(|row| row.refused_served > 0);
    let tokens = Vec::from_iter(
        violating_crawlers.take(MAX_RECOMMENDATIONS_PER_KIND).map(|row| row.token.as_str()),
    );
    if !tokens.is_empty() {
        recommendations.push(
            RichText::new("Look into ")
                .names(join_with_and(&tokens))
                .text(" in the log. Only the server can stop a crawler that ignores the file."),
        );
    }
    recommendations
}
