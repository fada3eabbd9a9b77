//! SARIF 2.1.0 output of lint findings, with every property that GitHub code scanning requires.

use robots_tester_analysis::lint::{Finding, LINTS, LintReport};
use robots_tester_api::lint::GroupedFinding;
use robots_tester_core::inspect::{InspectRobots, ParsedLine};
use robots_tester_core::{Reading, Robots};
use robots_tester_text::format_count;
use serde_json::{Value, json};

/// Maximum results per run. GitHub code scanning rejects a run with more.
const MAX_RESULTS: usize = 25_000;

/// Builder of a SARIF log with a single run that covers any number of files.
#[derive(Default)]
pub struct SarifBuilder {
    results: Vec<Value>,
    notifications: Vec<String>,
}

impl SarifBuilder {
    /// Adds the findings in `report` for the file at `uri`. Findings are not grouped, so each
    /// result has its own location.
    pub fn add_file(&mut self, uri: &str, robots: &Robots, report: &LintReport) {
        let lines = Vec::from_iter(robots.lines(Reading::Rfc9309));
        let (included_findings, omitted_findings) =
            report.findings.split_at(report.findings.len().min(MAX_RESULTS - self.results.len()));
        for finding in included_findings {
            let region =
                build_region(robots, lines.get((finding.line as usize).saturating_sub(1)), finding);
            self.results.push(json!({
                "ruleId": finding.code,
                "level": finding.severity,
                "message": { "text": escape_message(&GroupedFinding::new(finding).format_full_message()) },
                "locations": [{ "physicalLocation": { "artifactLocation": { "uri": uri }, "region": region } }],
            }));
        }
        self.notifications
            .extend(report.unchecked_messages.iter().map(|sentence| format!("{uri}: {sentence}")));
        for (finding_count, reason) in [
            (report.suppressed_count, "silenced"),
            (omitted_findings.len(), "left out, past the limit of 25,000"),
        ] {
            if finding_count > 0 {
                self.notifications
                    .push(format!("{uri}: {} {reason}.", format_count(finding_count, "finding")));
            }
        }
    }

    pub fn into_json(self, is_complete: bool) -> Value {
        let rules = LINTS.iter().map(|lint| {
            json!({
                "id": lint.code,
                "shortDescription": { "text": escape_message(lint.title) },
                "fullDescription": { "text": escape_message(lint.explanation) },
                "help": { "text": escape_message(lint.explanation), "markdown": escape_braces(lint.explanation) },
                "defaultConfiguration": { "level": lint.severity },
            })
        });
        let notifications = self
            .notifications
            .iter()
            .map(|text| json!({ "message": { "text": escape_message(text) } }));
        json!({
            "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
            "version": "2.1.0",
            "runs": [{
                "tool": { "driver": {
                    "name": "robots-tester",
                    "version": env!("CARGO_PKG_VERSION"),
                    "rules": Value::from_iter(rules),
                } },
                "invocations": [{
                    "executionSuccessful": is_complete,
                    "toolExecutionNotifications": Value::from_iter(notifications),
                }],
                "columnKind": "utf16CodeUnits",
                "results": self.results,
            }],
        })
    }
}

/// Builds the SARIF region of `finding`, with 1-based UTF-16 columns. `line` is `None` if the file
/// is empty.
fn build_region(robots: &Robots, line: Option<&ParsedLine>, finding: &Finding) -> Value {
    let compute_column = |offset: usize| {
        let prefix_range =
            line.map_or(0..0, |line| line.span.start..offset.clamp(line.span.start, line.span.end));
        robots.get_text(&prefix_range).encode_utf16().count() + 1
    };
    json!({
        "startLine": finding.line,
        "startColumn": compute_column(finding.range.start),
        "endLine": finding.line,
        "endColumn": compute_column(finding.range.end),
    })
}

/// Escapes `text` for a SARIF message, where brackets denote links and braces placeholders.
fn escape_message(text: &str) -> String {
    escape_braces(text).replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]")
}

/// Doubles the braces in `text`, which SARIF would otherwise interpret as placeholders.
fn escape_braces(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}
