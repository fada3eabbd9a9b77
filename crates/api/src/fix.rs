//! The `lint --fix` operation and its summary message.

use robots_tester_analysis::lint::{self, FixedFile, LintCode, LintOptions};
use robots_tester_core::Robots;
use robots_tester_core::limits::GOOGLE_FILE_BYTES;
use robots_tester_text::{format_count, format_thousands};

use crate::ApiError;
use crate::lint::parse_lint_codes;

#[derive(Clone, Default)]
pub struct FixRequest {
    /// Codes to leave unfixed.
    pub ignored_codes: Vec<LintCode>,
    /// True to also remove redundant rules.
    pub should_tidy: bool,
}

/// The fixed file and a summary of the applied fixes.
pub struct FixResult {
    pub robots: Robots,
    /// Number of findings that were fixed.
    pub fix_count: usize,
    /// False if the work budget ran out before every fix was attempted.
    pub is_complete: bool,
    /// Message that reports `fix_count`, any effect of Google's size limit, and `is_complete`.
    pub summary: String,
}

impl FixRequest {
    /// Builds a request from the names of the `ignored_codes`. `should_tidy` is false by default.
    ///
    /// # Errors
    ///
    /// Returns an error if one of `ignored_codes` is not a lint code.
    pub fn parse(ignored_codes: &[String], should_tidy: Option<bool>) -> Result<Self, ApiError> {
        Ok(Self {
            ignored_codes: parse_lint_codes(ignored_codes)?,
            should_tidy: should_tidy.unwrap_or_default(),
        })
    }

    /// Applies the fixes that change no verdict to `original_robots`.
    pub fn run(&self, original_robots: &Robots) -> FixResult {
        let should_tidy = self.should_tidy;
        let options =
            &LintOptions { ignored_codes: self.ignored_codes.clone(), ..LintOptions::default() };
        let FixedFile { robots, fix_count, is_complete, .. } = if should_tidy {
            lint::apply_tidy_fixes(original_robots, options)
        } else {
            lint::apply_safe_fixes(original_robots, options)
        };
        let problem_count_text = format_count(fix_count, "problem");
        let exceeds_google_limit = original_robots.bytes().len() > GOOGLE_FILE_BYTES;
        let mut summary = if exceeds_google_limit && should_tidy && fix_count > 0 {
            let size_bytes = robots.bytes().len();
            let extent_text =
                if size_bytes > GOOGLE_FILE_BYTES { "more of it" } else { "more: all of it" };
            format!(
                "Fixed {problem_count_text} with no change to any verdict of the whole file. It now has {} bytes, so Google will read {extent_text}, and obey rules that were past its limit.",
                format_thousands(size_bytes)
            )
        } else {
            format!("Fixed {problem_count_text} with no change to any verdict.")
        };
        if exceeds_google_limit && !should_tidy {
            summary += " To shorten a file over 500 KiB, tidy it too.";
        }
        if !is_complete {
            summary += " The work budget left others untried.";
        }
        FixResult { robots, fix_count, is_complete, summary }
    }
}
