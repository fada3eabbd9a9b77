//! The result types of linting: [`LintReport`], [`Finding`], [`Example`] and [`Fix`].

use std::borrow::Cow;
use std::ops::Range;

use robots_tester_text::truncate_with_ellipsis;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};
use thiserror::Error;

use super::rules::LintCode;
use crate::edit::Edit;
use crate::edit::verify::EditScope;

/// The findings for one file, and which checks were incomplete or suppressed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct LintReport {
    pub findings: Vec<Finding>,
    /// Messages that name the lines and lints left unchecked when the work budget ran out.
    pub unchecked_messages: Vec<String>,
    /// Highest severity that an incomplete check could report, or `None` if all checks completed.
    pub highest_unchecked_severity: Option<Severity>,
    /// Number of findings suppressed by an ignore comment or by `LintOptions::ignored_codes`.
    pub suppressed_count: usize,
}

/// One mistake that a lint detected on one line.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub code: LintCode,
    /// Short description of the kind of mistake, copied from the lint.
    pub title: Cow<'static, str>,
    pub severity: Severity,
    pub line: u32,
    /// Byte range in the file of the erroneous part of `line`.
    pub range: Range<usize>,
    /// Description of the mistake's consequence.
    pub message: String,
    /// A request that demonstrates the finding, if it affects a verdict.
    pub example: Option<Example>,
    /// The fix, present in a final report only if it passed verification.
    pub fix: Option<Fix>,
    /// Whether a fix exists but has not been verified. Fixing all findings of `code` verifies it.
    pub has_unverified_fix: bool,
    /// Line number of the root-cause finding whose fix also resolves this finding.
    pub caused_by: Option<u32>,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = ParseSeverityError, parse_err_fn = ParseSeverityError::new)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Severity"))]
pub enum Severity {
    Error,
    Warning,
    Note,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Example"))]
pub struct Example {
    pub agent: String,
    pub path: String,
    /// Whether the unedited file permits `agent` to fetch `path`.
    pub allowed: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Fix"))]
pub struct Fix {
    pub description: String,
    /// The text replacements, as byte ranges of the file.
    pub edits: Vec<Edit>,
    #[serde(skip)]
    pub scope: EditScope,
    /// Whether the fix may block the whole site, because it only makes the file's own rules apply.
    #[serde(skip)]
    pub(super) can_block_site: bool,
    /// Whether the fix removes a rule that another covers, which `--fix` does only with `--tidy`.
    #[serde(skip)]
    pub(super) is_tidy_only: bool,
}

impl LintReport {
    pub(super) fn record_unchecked_severity(&mut self, severity: Severity) {
        self.highest_unchecked_severity = Some(
            self.highest_unchecked_severity
                .map_or(severity, |highest_severity| highest_severity.min(severity)),
        );
    }
}

impl Finding {
    /// Returns the edits of `fix`, or an empty slice if the finding has no fix.
    pub fn get_edits(&self) -> &[Edit] {
        self.fix.as_ref().map_or(&[], |fix| &fix.edits)
    }
}

impl Severity {
    /// All severities, from highest to lowest.
    pub const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.as_array().unwrap();

    pub fn as_str(self) -> &'static str {
        self.into()
    }
}

/// The error for a string that is not the name of a [`Severity`].
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("the severity must be error, warning or note, not \"{name}\"")]
pub struct ParseSeverityError {
    name: String,
}

impl ParseSeverityError {
    fn new(name: &str) -> Self {
        Self { name: name.to_owned() }
    }
}

impl Example {
    /// Returns the text that precedes `path` in a message, such as `GPTBot may fetch`.
    pub fn format_prefix(&self) -> String {
        let agent_label = if self.agent == "*" {
            "A crawler that is not named".into()
        } else {
            truncate_with_ellipsis(&self.agent)
        };
        format!("{agent_label} {} fetch", if self.allowed { "may" } else { "may not" })
    }
}
