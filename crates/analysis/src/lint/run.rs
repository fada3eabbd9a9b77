//! The runner that applies every lint in [`LINTS`] to a file.

use robots_tester_core::inspect::{InspectRobots, ParsedLine};
use robots_tester_core::{Reading, Robots};

use super::LintOptions;
use super::context::LintContext;
use super::definition::{Lint, LintCheck, Violation};
use super::finding::{Finding, LintReport, Severity};
use super::rules::{LINTS, LintCode};
use super::suppression::Suppressions;
use crate::budget::{Budget, BudgetResult};

/// The lints to run, selected by their default severity.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SeverityFilter {
    All,
    /// Skips the lints of severity `Note`, which are the slowest.
    ErrorsAndWarnings,
}

/// Runs the lints that `severity_filter` selects on `robots`. The findings are ordered by lint,
/// then by severity, then by line. Their examples and fixes are not yet verified.
pub(super) fn run_lints(
    robots: &Robots,
    options: &LintOptions,
    severity_filter: SeverityFilter,
    budget: &Budget,
) -> LintReport {
    let context = LintContext::new(robots, Suppressions::from_robots(robots), budget);
    let mut report = LintReport::default();
    let mut incomplete_codes = Vec::new();
    // The highest severity that a line check has reported on each record, by record index.
    let mut highest_severities = vec![None; context.get_records().len()];

    for lint in LINTS
        .iter()
        .filter(|lint| severity_filter == SeverityFilter::All || lint.severity != Severity::Note)
    {
        let mut violations = Vec::new();
        let check_result = budget.run_with_half(|| match lint.check {
            LintCheck::Line(check_line) => run_line_check(
                &context,
                lint.severity,
                check_line,
                &mut highest_severities,
                &mut violations,
            ),
            LintCheck::File(check_file) => check_file(&context, &mut violations),
            LintCheck::FileWithFindings(check_file) => {
                check_file(&context, &report.findings, &mut violations)
            }
        });
        let is_ignored = options.ignored_codes.contains(&lint.code);
        if check_result.is_err() && !is_ignored {
            incomplete_codes.push(lint.code.as_str());
            report.record_unchecked_severity(lint.severity);
        }
        let violation_count = violations.len();
        violations.retain(|violation| {
            !is_ignored && !context.suppressions.is_suppressed(violation.line, lint.code)
        });
        report.suppressed_count += violation_count - violations.len();
        add_findings(&context, lint, violations, &mut report.findings);
        if lint.code == LintCode::NotRobotsTxt && !report.findings.is_empty() {
            return report;
        }
    }

    if let Some(line_number) = context.get_rfc_outline().first_omitted_line {
        report.record_unchecked_severity(Severity::Error);
        report
            .unchecked_messages
            .push(format!("The work budget left line {line_number} and those after it unchecked."));
    }
    if !incomplete_codes.is_empty() {
        let code_list = incomplete_codes.join(", ");
        report.unchecked_messages.push(format!(
            "The work budget ran out before these were checked in full: {code_list}."
        ));
    }
    report
}

/// Calls `check_line` on each record whose entry in `highest_severities` is unset or less severe
/// than `severity`, and appends the results to `violations`.
fn run_line_check(
    context: &LintContext<'_>,
    severity: Severity,
    check_line: fn(&LintContext<'_>, &ParsedLine) -> Option<Violation>,
    highest_severities: &mut [Option<Severity>],
    violations: &mut Vec<Violation>,
) -> BudgetResult {
    for (line, highest_severity) in context.get_records().iter().zip(highest_severities) {
        if highest_severity.is_none_or(|highest_severity| severity < highest_severity)
            && let Some(violation) = check_line(context, line)
        {
            *highest_severity = Some(violation.severity.unwrap_or(severity));
            violations.push(violation);
            context.budget.charge(1000)?;
        } else {
            context.budget.charge(1)?;
        }
    }
    Ok(())
}

/// Converts `violations` to findings and appends them to `findings`, sorted by severity and then
/// by line. Resolves all byte ranges in one pass over the file.
fn add_findings(
    context: &LintContext<'_>,
    lint: &Lint,
    mut violations: Vec<Violation>,
    findings: &mut Vec<Finding>,
) {
    violations.sort_by_key(|violation| violation.line);
    let start_index = findings.len();
    let mut lines = context.robots.lines(Reading::Rfc9309).peekable();
    for violation in violations {
        // The outline omits comments and records past `MAX_RECORDS`, so fall back to `lines`.
        // An empty file has no lines, which gives `None`.
        let line = context.get_rfc_outline().find_record(violation.line).or_else(|| {
            while lines.next_if(|line| line.number < violation.line).is_some() {}
            lines.peek()
        });
        findings.push(lint.build_finding(violation, line));
    }
    findings[start_index..].sort_by_key(|finding| finding.severity);
}
