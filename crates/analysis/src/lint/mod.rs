//! Lints that report mistakes in a robots.txt, each with a byte range, a message and, where
//! possible, an example request and a verified fix.

mod context;
mod definition;
mod examples;
mod finding;
mod fix;
mod patterns;
mod redundant_rules;
mod reference;
mod rules;
mod run;
mod suppression;
mod validate_fixes;

use robots_tester_core::{Reading, Robots};

pub use self::definition::Lint;
pub use self::finding::{Example, Finding, Fix, LintReport, ParseSeverityError, Severity};
pub use self::fix::{
    FixedFile, apply_fixes_for_code, apply_safe_fixes, apply_tidy_fixes, fix_finding,
};
pub use self::reference::render_reference;
pub use self::rules::{LINTS, LintCode, UnknownCodeError};
pub use self::suppression::build_ignore_comment_edit;
use crate::budget::Budget;

/// Options for linting a file.
#[derive(Clone)]
pub struct LintOptions {
    /// Maximum number of findings of each code that get an example and a verified fix. Each such
    /// finding can cost several whole-file comparisons.
    pub max_visible_per_code: usize,
    /// The reading in which examples must reproduce. The findings do not depend on it.
    pub reading: Reading,
    /// Lint codes to suppress on every line.
    pub ignored_codes: Vec<LintCode>,
}

impl Default for LintOptions {
    fn default() -> Self {
        Self { max_visible_per_code: 5, reading: Reading::Auto, ignored_codes: Vec::new() }
    }
}

/// Runs every lint on `robots` and returns the findings, sorted by severity and then by line,
/// except that a root cause directly precedes the findings that it causes.
///
/// Only the first `options.max_visible_per_code` findings of each code get an example and a fix.
pub fn lint_robots(robots: &Robots, options: &LintOptions) -> LintReport {
    let budget = Budget::new();
    let mut report = run::run_lints(robots, options, run::SeverityFilter::All, &budget);
    let visibility_flags =
        validate_fixes::compute_visibility_flags(&report.findings, options.max_visible_per_code);
    for (finding, &is_visible) in report.findings.iter_mut().zip(&visibility_flags) {
        let should_have_example =
            is_visible && (finding.severity != Severity::Note || finding.example.is_some());
        finding.example = if should_have_example {
            examples::find_example(robots, finding, options.reading, &budget)
        } else {
            None
        };
    }
    validate_fixes::validate_visible_fixes(
        robots,
        options,
        &mut report.findings,
        &visibility_flags,
        &Budget::new(),
    );
    for (finding, _) in
        report.findings.iter_mut().zip(visibility_flags).filter(|(_, is_visible)| !is_visible)
    {
        finding.has_unverified_fix = finding.fix.take().is_some();
    }
    validate_fixes::sort_findings(&mut report.findings);
    report
}
