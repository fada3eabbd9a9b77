//! Batch application of fixes. Each batch is verified as a whole and bisected if it fails.

use robots_tester_core::limits::GOOGLE_FILE_BYTES;
use robots_tester_core::{Robots, parse_robots, proof};

use super::LintOptions;
use super::finding::{Finding, Fix};
use super::rules::LintCode;
use super::run::{SeverityFilter, run_lints};
use super::validate_fixes::{self, apply_and_validate};
use crate::budget::Budget;
use crate::edit::Edit;
use crate::edit::sequence::EditStep;
use crate::edit::verify::{EditScope, VerifyError, find_newly_blocked_engines};

/// Maximum number of lint-and-fix rounds. Several are needed because one fix can expose another:
/// removing a rule can make the rule that it overrode redundant.
const MAX_ROUNDS: usize = 8;
/// Number of standard work budgets per round, since a round lints and compares several times.
const BUDGET_MULTIPLIER: usize = 2;

/// The result of applying fixes to a file.
pub struct FixedFile {
    pub robots: Robots,
    /// The edits of each round. Each step applies to the output of the previous step.
    pub steps: Vec<EditStep>,
    /// Number of findings that were fixed.
    pub fix_count: usize,
    /// False if the work budget ran out or `MAX_ROUNDS` was reached, so that fixes may remain.
    pub is_complete: bool,
    /// The verification error of the first fix that the last round rejected.
    pub first_error: Option<VerifyError>,
}

/// Applies the fixes that are verified to change no verdict, delay or signal. Removes a rule only
/// if it is an exact duplicate, because a covered rule is needed again if the covering
/// rule is deleted.
pub fn apply_safe_fixes(robots: &Robots, options: &LintOptions) -> FixedFile {
    let should_apply = |_: &Finding, fix: &Fix| can_preserve_verdicts(fix) && !fix.is_tidy_only;
    fix_until_stable(robots, options, should_apply, Some(EditScope::ChangesNothing))
}

/// Applies the same fixes as [`apply_safe_fixes`], and also removes rules that other rules cover.
pub fn apply_tidy_fixes(robots: &Robots, options: &LintOptions) -> FixedFile {
    fix_without_size_limit(robots, |unlimited_robots| {
        fix_until_stable(
            unlimited_robots,
            options,
            |_, fix| can_preserve_verdicts(fix),
            Some(EditScope::ChangesNothing),
        )
    })
}

/// Applies the fixes of all findings of `code`. Rejects any fix that blocks the site to a main
/// search engine, because a batch does not show the user the description of each fix.
pub fn apply_fixes_for_code(robots: &Robots, code: LintCode, options: &LintOptions) -> FixedFile {
    let apply_fixes = |robots: &Robots| {
        fix_until_stable(robots, options, |finding, _| finding.code == code, None)
    };
    if code == LintCode::RuleHasNoEffect {
        fix_without_size_limit(robots, apply_fixes)
    } else {
        apply_fixes(robots)
    }
}

/// Returns the verified edit step that fixes the finding of `code` on `line_number`, or `None` if
/// there is no such finding or it has no fix.
///
/// # Errors
///
/// The inner result is an error if the fix exceeds its scope, adds an error or a warning, does not
/// resolve the finding, blocks the site unexpectedly, or cannot be verified within the work budget.
pub fn fix_finding(
    robots: &Robots,
    code: LintCode,
    line_number: u32,
    options: &LintOptions,
) -> Option<Result<EditStep, VerifyError>> {
    let budget = Budget::with_multiplier(BUDGET_MULTIPLIER);
    let findings =
        budget.run_with_half(|| run_lints(robots, options, SeverityFilter::All, &budget)).findings;
    let is_requested = |finding: &Finding| {
        finding.code == code && finding.line == line_number && finding.fix.is_some()
    };
    let index = findings.iter().position(is_requested)?;
    let validation_result =
        validate_fixes::validate_fix(robots, options, &findings, index, &budget);
    Some(validation_result.map(|_| EditStep {
        old_robots: robots.clone(),
        edits: findings[index].get_edits().to_vec(),
    }))
}

/// Returns true if `fix` has one of the two scopes in which a fix may preserve every verdict.
/// A fix with any other scope exists to change a verdict, so `--fix` skips it.
fn can_preserve_verdicts(fix: &Fix) -> bool {
    matches!(fix.scope, EditScope::ChangesNothing | EditScope::RepairsGroups)
}

/// Calls `apply_fixes` on `robots` parsed without Google's 500 KiB limit. Shortening a larger file
/// makes Google read more rules, which is the purpose of tidying it but would fail verification.
/// Returns `robots` unchanged, with an error, if a main search engine would lose the home page.
fn fix_without_size_limit(
    robots: &Robots,
    apply_fixes: impl FnOnce(&Robots) -> FixedFile,
) -> FixedFile {
    if robots.bytes().len() <= GOOGLE_FILE_BYTES {
        return apply_fixes(robots);
    }
    let mut fixed_file = apply_fixes(&proof::remove_size_limit(robots));
    fixed_file.robots = parse_robots(fixed_file.robots.bytes())
        .expect("verification checked the size against limits::ROBOTS");
    let blocked_engines = find_newly_blocked_engines(robots, &fixed_file.robots);
    if blocked_engines.is_empty() {
        return fixed_file;
    }
    FixedFile {
        first_error: Some(VerifyError::ClosesSite(blocked_engines)),
        ..FixedFile::from_unchanged(robots)
    }
}

/// Lints `robots` and applies the fixes that `should_apply` selects, until a round accepts none or
/// `MAX_ROUNDS` is reached. `scope_override`, if set, replaces the scope of every fix.
fn fix_until_stable(
    robots: &Robots,
    options: &LintOptions,
    should_apply: impl Fn(&Finding, &Fix) -> bool,
    scope_override: Option<EditScope>,
) -> FixedFile {
    let mut fixed_file = FixedFile::from_unchanged(robots);
    for _ in 0..MAX_ROUNDS {
        let budget = Budget::with_multiplier(BUDGET_MULTIPLIER);
        let mut report = budget
            .run_with_half(|| run_lints(&fixed_file.robots, options, SeverityFilter::All, &budget));
        if scope_override.is_none() {
            budget.run_with_half(|| {
                validate_fixes::remove_secondary_fixes(
                    &fixed_file.robots,
                    options,
                    &mut report.findings,
                    &budget,
                )
            });
        }
        let has_selected_fix =
            |finding: &&Finding| finding.fix.as_ref().is_some_and(|fix| should_apply(finding, fix));
        let fixable_findings: Vec<&Finding> =
            report.findings.iter().filter(has_selected_fix).collect();
        let batch = FixBatch {
            robots: &fixed_file.robots,
            options,
            findings: &report.findings,
            scope_override: scope_override.as_ref(),
            budget: &budget,
        };
        let FixBatchResult { robots, accepted_findings, first_error } =
            batch.apply_by_bisection(&fixable_findings);

        fixed_file.is_complete = report.highest_unchecked_severity.is_none()
            && budget.check_remaining().is_ok()
            && first_error != Some(VerifyError::Inconclusive);
        fixed_file.first_error = first_error;
        if accepted_findings.is_empty() {
            return fixed_file;
        }
        let edits =
            accepted_findings.iter().flat_map(|finding| finding.get_edits()).cloned().collect();
        fixed_file.steps.push(EditStep {
            old_robots: std::mem::replace(&mut fixed_file.robots, robots),
            edits,
        });
        fixed_file.fix_count += accepted_findings.len();
        if !fixed_file.is_complete {
            return fixed_file;
        }
    }
    FixedFile { is_complete: false, ..fixed_file }
}

impl FixedFile {
    fn from_unchanged(robots: &Robots) -> Self {
        Self {
            robots: robots.clone(),
            steps: Vec::new(),
            fix_count: 0,
            is_complete: true,
            first_error: None,
        }
    }
}

/// The inputs against which one round's fixes are verified.
struct FixBatch<'a> {
    robots: &'a Robots,
    options: &'a LintOptions,
    findings: &'a [Finding],
    scope_override: Option<&'a EditScope>,
    budget: &'a Budget,
}

struct FixBatchResult<'a> {
    /// The file with the fixes of `accepted_findings` applied.
    robots: Robots,
    accepted_findings: Vec<&'a Finding>,
    first_error: Option<VerifyError>,
}

impl FixBatch<'_> {
    /// Applies the fixes of `fixable_findings` that pass verification together, bisecting any
    /// subset that fails.
    fn apply_by_bisection<'f>(&self, fixable_findings: &[&'f Finding]) -> FixBatchResult<'f> {
        let mut batch_result = FixBatchResult {
            robots: self.robots.clone(),
            accepted_findings: Vec::new(),
            first_error: None,
        };
        // Fixes of one code usually all pass or all fail, so start with one subset per code.
        let mut pending_subsets: Vec<&[&Finding]> =
            fixable_findings.chunk_by(|a, b| a.code == b.code).collect();
        while let Some(subset) = pending_subsets.pop()
            && self.budget.check_remaining().is_ok()
        {
            match self.apply_subset(&[&batch_result.accepted_findings, subset].concat()) {
                Ok(robots) => {
                    batch_result.accepted_findings.extend(subset);
                    batch_result.robots = robots;
                }
                Err(_) if subset.len() > 1 => {
                    pending_subsets.extend(subset.chunks(subset.len().div_ceil(2)).rev())
                }
                Err(error) => _ = batch_result.first_error.get_or_insert(error),
            }
        }
        batch_result
    }

    fn apply_subset(&self, selected_findings: &[&Finding]) -> Result<Robots, VerifyError> {
        let edits: Vec<&Edit> =
            selected_findings.iter().flat_map(|finding| finding.get_edits()).collect();
        let scopes =
            selected_findings.iter().filter_map(|finding| Some(&finding.fix.as_ref()?.scope));
        let scope = self.scope_override.cloned().unwrap_or_else(|| EditScope::from_union(scopes));
        let verified_edit = apply_and_validate(
            self.robots,
            self.options,
            self.findings,
            &edits,
            &scope,
            self.budget,
        )?
        .verified_edit;
        if verified_edit.blocked_engines.is_empty() {
            Ok(verified_edit.robots)
        } else {
            Err(VerifyError::ClosesSite(verified_edit.blocked_engines))
        }
    }
}
