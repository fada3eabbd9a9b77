//! The [`Lint`] definition and the [`Violation`] values that its check reports.

use robots_tester_core::inspect::ParsedLine;
use robots_tester_text::truncate_with_ellipsis;

use super::context::LintContext;
use super::finding::{Example, Finding, Fix, Severity};
use super::rules::LintCode;
use crate::budget::BudgetResult;
use crate::edit::Edit;
use crate::edit::verify::EditScope;

/// The metadata and check function of one lint.
pub struct Lint {
    pub code: LintCode,
    /// Short description of the kind of mistake, used as the title of each finding.
    pub title: &'static str,
    /// Default severity, which an individual finding may override.
    pub severity: Severity,
    /// Markdown entry for `docs/problems.md`: what the lint detects and why it matters.
    pub explanation: &'static str,
    pub(super) highlighted_part: LinePart,
    /// Whether the lint detects a misparsed line, which can be the root cause of other findings.
    pub(super) is_root_cause: bool,
    pub(super) check: LintCheck,
}

impl Lint {
    /// Combines `violation` with this lint's metadata. `line` is the parsed line that `violation`
    /// refers to, or `None` for an empty file, in which case the finding's range is `0..0`.
    pub(super) fn build_finding(&self, violation: Violation, line: Option<&ParsedLine>) -> Finding {
        let range = line.map_or(0..0, |line| {
            let part_range = match self.highlighted_part {
                LinePart::Field => line.field.clone(),
                LinePart::Value => line.value.clone(),
                LinePart::Record => line.get_record_span(),
                LinePart::Comment => line.comment.clone(),
            };
            if part_range.is_empty() { line.span.clone() } else { part_range }
        });
        Finding {
            code: self.code,
            title: self.title.into(),
            severity: violation.severity.unwrap_or(self.severity),
            line: violation.line,
            range,
            message: violation.message,
            example: violation.example,
            fix: violation.fix,
            has_unverified_fix: false,
            caused_by: None,
        }
    }
}

/// The part of a line that a finding's byte range covers.
#[derive(Clone, Copy)]
pub(super) enum LinePart {
    Field,
    Value,
    Record,
    Comment,
}

/// A lint's check function, by the input that it inspects.
pub(super) enum LintCheck {
    /// Checks one record. The runner skips a record on which an earlier `Line` check reported a
    /// violation of equal or higher severity.
    Line(fn(&LintContext<'_>, &ParsedLine) -> Option<Violation>),
    /// Checks the whole file. Violations pushed before the work budget runs out are still reported.
    File(fn(&LintContext<'_>, &mut Vec<Violation>) -> BudgetResult),
    /// Checks the whole file as `File` does, and also receives the findings of the earlier lints.
    FileWithFindings(fn(&LintContext<'_>, &[Finding], &mut Vec<Violation>) -> BudgetResult),
}

/// A check's result for one line. [`Lint::build_finding`] converts it to a [`Finding`].
pub(super) struct Violation {
    pub(super) line: u32,
    /// Override for the lint's default severity.
    pub(super) severity: Option<Severity>,
    message: String,
    example: Option<Example>,
    fix: Option<Fix>,
}

impl Violation {
    pub(super) fn new(line: u32, message: impl Into<String>) -> Self {
        Self { line, severity: None, message: message.into(), example: None, fix: None }
    }

    pub(super) fn with_example(self, agent: &str, path: String, is_allowed: bool) -> Self {
        Self { example: Some(Example { agent: agent.into(), path, allowed: is_allowed }), ..self }
    }

    pub(super) fn with_severity(self, severity: Severity) -> Self {
        Self { severity: Some(severity), ..self }
    }

    pub(super) fn with_fix(
        self,
        description: impl Into<String>,
        scope: EditScope,
        edits: impl IntoIterator<Item = Edit>,
    ) -> Self {
        let mut edits: Vec<Edit> = edits.into_iter().collect();
        edits.dedup();
        let can_block_site = scope == EditScope::RepairsGroups;
        let fix = Fix {
            description: description.into(),
            edits,
            scope,
            can_block_site,
            is_tidy_only: false,
        };
        Self { fix: Some(fix), ..self }
    }

    /// Attaches `edit` as a fix for a misparsed line. The fix may change any verdict, but only for
    /// the crawlers of the edited groups.
    pub(super) fn with_syntax_fix(self, description: impl Into<String>, edit: Edit) -> Self {
        self.with_fix(description, EditScope::RepairsGroups, [edit])
    }

    /// Attaches a fix that replaces the pattern on `rule_line` with `pattern`.
    pub(super) fn with_pattern_fix(
        self,
        context: &LintContext<'_>,
        rule_line: &ParsedLine,
        pattern: &str,
    ) -> Self {
        let edit = context.editor.replace(&rule_line.value, pattern);
        self.with_fix(
            format!("Write the pattern as {}", truncate_with_ellipsis(pattern)),
            EditScope::RewritesRules,
            [edit],
        )
    }

    /// Sets `can_block_site` on the attached fix. If the fix does block the site, validation
    /// appends that to its description instead of rejecting it.
    pub(super) fn with_site_blocking_fix(self) -> Self {
        Self { fix: self.fix.map(|fix| Fix { can_block_site: true, ..fix }), ..self }
    }

    /// Sets `is_tidy_only` on the attached fix, so that `--fix` skips it unless `--tidy` is given.
    pub(super) fn with_tidy_only_fix(self) -> Self {
        Self { fix: self.fix.map(|fix| Fix { is_tidy_only: true, ..fix }), ..self }
    }
}
