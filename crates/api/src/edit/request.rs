//! Edits that the page can request. Each is verified against its declared scope before preview.

use robots_tester_analysis::edit::Edit;
use robots_tester_analysis::edit::sequence::{EditStep, RewriteError};
use robots_tester_analysis::edit::verify::{self, EditScope, VerifyError};
use robots_tester_analysis::lint::{self, LintCode, LintOptions};
use robots_tester_analysis::policy::{self, Policy};
use robots_tester_analysis::suggest::QuickFix;
use robots_tester_batch::expectations::ExpectationSet;
use robots_tester_core::{Reading, Robots};
use robots_tester_url_lists::TargetList;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::preview::EditPreview;
use crate::suggest::SuggestResult;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum EditRequest {
    Fix {
        code: LintCode,
        line: u32,
    },
    FixAll {
        code: LintCode,
    },
    /// Adds an ignore comment that suppresses the finding with `code` on `line`.
    Suppress {
        code: LintCode,
        line: u32,
    },
    Policy(Policy),
    QuickFix(QuickFix),
    /// Adds rules that satisfy the expectations without changing any other listed target's verdict.
    Suggest {
        /// The expectations, serialised by [`ExpectationSet::to_text`].
        expectations_text: String,
        /// The listed targets, one per line.
        targets_text: String,
    },
}

/// Reason an [`EditRequest`] cannot be applied. Each message is a clause to embed in a sentence.
#[derive(Debug, Error)]
pub enum EditError {
    #[error(transparent)]
    Verification(#[from] VerifyError),
    #[error(transparent)]
    Rewrite(#[from] RewriteError),
    #[error("the file already has that effect")]
    AlreadyApplied,
    #[error("the file has changed, so the edit no longer applies")]
    Outdated,
    #[error("no change passed verification")]
    NoSafeEdit,
}

impl EditRequest {
    /// Applies this request to `robots` and returns the preview and the edited file. The preview
    /// lists up to `max_items` changed lines and up to `max_items` changes of each kind.
    ///
    /// # Errors
    ///
    /// Returns an error if the edit fails verification, no longer applies, or changes nothing.
    pub fn build_preview(
        &self,
        robots: &Robots,
        reading: Reading,
        max_items: usize,
    ) -> Result<(EditPreview, Robots), EditError> {
        let options = LintOptions::default();
        let mut notes = Vec::new();
        let steps = match self {
            Self::Fix { code, line } => {
                vec![
                    lint::fix_finding(robots, *code, *line, &options)
                        .ok_or(EditError::Outdated)??,
                ]
            }
            Self::FixAll { code } => {
                let fix_result = lint::apply_fixes_for_code(robots, *code, &options);
                let verify_error = fix_result
                    .first_error
                    .or((!fix_result.is_complete).then_some(VerifyError::Inconclusive));
                if fix_result.steps.is_empty() {
                    return Err(verify_error.map_or(EditError::NoSafeEdit, EditError::Verification));
                }
                notes.extend(
                    verify_error.map(|error| format!("At least one fix is left out, as {error}.")),
                );
                fix_result.steps
            }
            Self::Suppress { code, line } => {
                let edit = lint::build_ignore_comment_edit(robots, *code, *line)
                    .ok_or(EditError::Outdated)?;
                vec![build_verified_step(robots, vec![edit], &EditScope::ChangesNothing)?]
            }
            Self::Policy(policy) => {
                let rewrite = policy::apply_policy(robots, policy)?;
                notes = crate::policy::describe_side_effects(robots, &rewrite.robots, policy);
                rewrite.steps
            }
            Self::QuickFix(quick_fix) => quick_fix.build_verified_edits(robots, reading)?.steps,
            Self::Suggest { expectations_text, targets_text } => {
                let (expectations, target_list) = (
                    ExpectationSet::from_text(expectations_text),
                    TargetList::from_lines(targets_text),
                );
                let entries = Vec::from_iter(target_list.iter_entries());
                let listed_targets =
                    Vec::from_iter(entries.iter().filter_map(|entry| entry.target.clone().ok()));
                let result = SuggestResult::new(
                    robots,
                    &expectations.collect_expected_verdicts(&entries, robots, reading),
                    &listed_targets,
                    reading,
                )?;
                notes = result.notes;
                result.rewrite.steps
            }
        };
        if steps.is_empty() {
            return Err(EditError::AlreadyApplied);
        }
        Ok(EditPreview::new(robots, &steps, notes, reading, max_items)
            .map_err(VerifyError::from)?)
    }
}

fn build_verified_step(
    robots: &Robots,
    edits: Vec<Edit>,
    scope: &EditScope,
) -> Result<EditStep, EditError> {
    if edits.is_empty() {
        return Err(EditError::NoSafeEdit);
    }
    verify::verify_edits(robots, &edits, scope)?;
    Ok(EditStep { old_robots: robots.clone(), edits })
}
