//! The `lint` operation. Findings that repeat a code are grouped.

use std::collections::HashMap;

use robots_tester_analysis::lint::{
    self, Example, Finding, Fix, LintCode, LintOptions, LintReport, Severity,
};
use robots_tester_core::{Reading, Robots};
use robots_tester_text::{format_count, format_thousands, truncate_with_ellipsis};
use serde::Serialize;

use crate::ApiError;
use crate::options::parse_option;
use crate::status::ExitStatus;

/// Maximum findings listed per code and severity. Further ones are merged into the last listed.
const MAX_FINDINGS_PER_CODE: usize = 5;
const MAX_LISTED_LINES: usize = 10;

#[derive(Clone)]
pub struct LintRequest {
    /// Codes to suppress on every line.
    pub ignored_codes: Vec<LintCode>,
    /// The lowest severity of a finding that fails the file.
    pub fail_on: Severity,
    /// The reading in which examples must reproduce. The findings do not depend on it.
    pub reading: Reading,
}

impl Default for LintRequest {
    fn default() -> Self {
        Self { ignored_codes: Vec::new(), fail_on: Severity::Error, reading: Reading::default() }
    }
}

impl LintRequest {
    /// Builds a request from the names of its options.
    ///
    /// # Errors
    ///
    /// Returns an error if one of `ignored_codes` is not a lint code, or `fail_on` not a severity.
    pub fn parse(ignored_codes: &[String], fail_on: Option<&str>) -> Result<Self, ApiError> {
        let defaults = Self::default();
        Ok(Self {
            ignored_codes: parse_lint_codes(ignored_codes)?,
            fail_on: fail_on.map_or(Ok(defaults.fail_on), parse_option)?,
            ..defaults
        })
    }

    pub fn run(&self, robots: &Robots) -> LintResult {
        self.group_findings(&self.build_report(robots))
    }

    /// Returns every finding of `robots`, ungrouped. Examples and verified fixes are computed only
    /// for the findings that [`Self::group_findings`] lists.
    pub fn build_report(&self, robots: &Robots) -> LintReport {
        let options = LintOptions {
            max_visible_per_code: MAX_FINDINGS_PER_CODE,
            reading: self.reading,
            ignored_codes: self.ignored_codes.clone(),
        };
        lint::lint_robots(robots, &options)
    }

    /// Builds the result from a `report` that [`Self::build_report`] returned.
    pub fn group_findings(&self, report: &LintReport) -> LintResult {
        LintResult::from_report(report, self.fail_on)
    }
}

pub(crate) fn parse_lint_codes(names: &[String]) -> Result<Vec<LintCode>, ApiError> {
    names.iter().map(|name| Ok(name.parse()?)).collect()
}

/// The lint findings for one file.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "LintAnswer"))]
pub struct LintResult {
    /// The findings, sorted by severity and then line. A root cause precedes those it causes.
    pub findings: Vec<GroupedFinding>,
    /// Messages that describe the checks skipped because the work budget ran out.
    pub unchecked: Vec<String>,
    /// Number of findings suppressed by an ignore comment or an option.
    pub silenced: usize,
    /// True if a finding reaches the failure severity, or a skipped check could have produced one.
    pub failed: bool,
    #[serde(skip)]
    exit_status: ExitStatus,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Finding"))]
pub struct GroupedFinding {
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub code: LintCode,
    /// Short description of the kind of problem.
    pub title: String,
    pub severity: Severity,
    pub line_number: u32,
    /// One sentence that describes the effect of the problem.
    pub message: String,
    /// An example request that demonstrates the problem, if it affects a verdict.
    pub example: Option<Example>,
    pub fix: Option<Fix>,
    /// Line number of the root-cause finding whose fix also resolves this one.
    pub caused_by: Option<u32>,
    /// Line numbers of further findings with the same code that were merged into this one.
    pub more_lines: Vec<u32>,
}

impl LintResult {
    fn from_report(report: &LintReport, failure_severity: Severity) -> Self {
        let mut findings: Vec<GroupedFinding> = Vec::new();
        // Indexes into `findings`, keyed by code and severity.
        let mut indexes_by_code: HashMap<(LintCode, Severity), Vec<usize>> = HashMap::new();
        for finding in &report.findings {
            let indexes = indexes_by_code.entry((finding.code, finding.severity)).or_default();
            if let Some(&last_index) = indexes.get(MAX_FINDINGS_PER_CODE - 1) {
                findings[last_index].more_lines.push(finding.line);
            } else {
                indexes.push(findings.len());
                findings.push(GroupedFinding::new(finding));
            }
        }
        let exit_status = if findings.iter().any(|finding| finding.severity <= failure_severity) {
            ExitStatus::Fail
        } else if report
            .highest_unchecked_severity
            .is_some_and(|severity| severity <= failure_severity)
        {
            ExitStatus::Inconclusive
        } else {
            ExitStatus::Pass
        };
        let unchecked_messages = report.unchecked_messages.clone();
        Self {
            findings,
            unchecked: unchecked_messages,
            silenced: report.suppressed_count,
            failed: exit_status != ExitStatus::Pass,
            exit_status,
        }
    }

    /// Returns the number of findings with `severity`, including those merged into `more_lines`.
    pub fn count_findings(&self, severity: Severity) -> usize {
        let findings = self.findings.iter().filter(|finding| finding.severity == severity);
        findings.map(|finding| 1 + finding.more_lines.len()).sum()
    }

    pub fn format_summary(&self) -> String {
        let [errors_text, warnings_text, notes_text] = Severity::ALL
            .map(|severity| format_count(self.count_findings(severity), severity.as_str()));
        let summary = match (self.findings.is_empty(), self.unchecked.is_empty()) {
            (true, true) => "No problems found.".into(),
            (true, false) => "No problems found in what was checked.".into(),
            (false, _) => format!("{errors_text}, {warnings_text}, {notes_text}."),
        };
        match self.format_suppressed_count() {
            Some(suppressed_text) => format!("{summary} {suppressed_text}"),
            None => summary,
        }
    }

    pub fn format_suppressed_count(&self) -> Option<String> {
        (self.silenced > 0).then(|| format!("{} silenced.", format_count(self.silenced, "finding")))
    }

    pub fn exit_status(&self) -> ExitStatus {
        self.exit_status
    }
}

impl GroupedFinding {
    pub fn new(finding: &Finding) -> Self {
        Self {
            code: finding.code,
            title: finding.title.to_string(),
            severity: finding.severity,
            line_number: finding.line,
            message: finding.message.clone(),
            example: finding.example.clone(),
            fix: finding.fix.clone(),
            caused_by: finding.caused_by,
            more_lines: Vec::new(),
        }
    }

    /// Formats `more_lines`, such as `12 more like it, on lines 7, 9, …`. Returns `None` if it is
    /// empty.
    pub fn format_more_lines(&self) -> Option<String> {
        let extra_line_count = self.more_lines.len();
        if extra_line_count == 0 {
            return None;
        }
        let mut line_numbers: Vec<String> =
            self.more_lines.iter().take(MAX_LISTED_LINES).map(u32::to_string).collect();
        if extra_line_count > MAX_LISTED_LINES {
            line_numbers.push("…".into());
        }
        let noun = if extra_line_count == 1 { "line" } else { "lines" };
        Some(format!(
            "{} more like it, on {noun} {}",
            format_thousands(extra_line_count),
            line_numbers.join(", ")
        ))
    }

    /// Returns `message` followed by each detail in parentheses, as a single line.
    pub fn format_full_message(&self) -> String {
        let details =
            self.format_details().into_iter().map(|(label, detail)| format!(" ({label} {detail})"));
        self.message.clone() + &String::from_iter(details)
    }

    /// Returns `(label, text)` pairs for the example, fix, root cause and merged lines, if present.
    pub fn format_details(&self) -> Vec<(&'static str, String)> {
        let mut details = Vec::new();
        if let Some(example) = &self.example {
            details.push((
                "Example:",
                format!("{} {}", example.format_prefix(), truncate_with_ellipsis(&example.path)),
            ));
        }
        if let Some(fix) = &self.fix {
            details.push(("Fix:", fix.description.clone()));
        }
        if let Some(line) = self.caused_by {
            details.push(("Cause:", format!("line {line}, whose fix ends this too")));
        }
        if let Some(more_lines_text) = self.format_more_lines() {
            details.push(("Also:", more_lines_text));
        }
        details
    }
}
