//! Output of lint findings as GitHub Actions workflow commands.

use std::io::{self, Write};

use robots_tester_analysis::lint::Severity;
use robots_tester_api::lint::{GroupedFinding, LintResult};

use crate::escape::escape_terminal;

/// Writes one annotation per line to `out` for each finding and skipped check in `result`.
pub fn write_annotations(
    result: &LintResult,
    file_name: &str,
    out: &mut impl Write,
) -> io::Result<()> {
    let escape_data = |text: &str| escape_terminal(text).replace('%', "%25");
    let escape_property = |text: &str| escape_data(text).replace(':', "%3A").replace(',', "%2C");
    let file = escape_property(file_name.trim_start_matches("./"));
    for finding in &result.findings {
        let command = match finding.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "notice",
        };
        let GroupedFinding { line_number: line, code, title, .. } = finding;
        let title = escape_property(&format!("{title} ({code})"));
        writeln!(
            out,
            "::{command} file={file},line={line},title={title}::{}",
            escape_data(&finding.format_full_message())
        )?;
    }
    if let Some(suppressed_text) = result.format_suppressed_count() {
        writeln!(out, "{suppressed_text}")?;
    }
    result
        .unchecked
        .iter()
        .try_for_each(|text| writeln!(out, "::warning file={file}::{}", escape_data(text)))
}
