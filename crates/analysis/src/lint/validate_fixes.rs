//! Fix validation and root-cause detection.
//!
//! A fix is valid if it passes edit verification, resolves its finding, and adds no error or
//! warning. The last two conditions are checked by linting the fixed file. If the fix of a root
//! cause also resolves other findings, those are *secondary*: they are sorted after the root cause
//! and their own fixes are removed.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use robots_tester_core::Robots;
use robots_tester_core::inspect::InspectRobots;
use robots_tester_text::join_with_and;

use super::LintOptions;
use super::finding::{Finding, Severity};
use super::rules::LintCode;
use super::run::{SeverityFilter, run_lints};
use crate::budget::Budget;
use crate::edit::verify::{self, EditScope, VerifiedEdit, VerifyError};
use crate::edit::{Edit, EditRanges};

/// A verified edit, and the findings of the error and warning lints on the edited file.
pub(super) struct AppliedFix {
    pub(super) verified_edit: VerifiedEdit,
    remaining_findings: Vec<Finding>,
}

/// Applies `edits` to `robots` and lints the result. Fails if the edits exceed `scope`, or if any
/// code has more errors or warnings than it has in `original_findings`.
pub(super) fn apply_and_validate(
    robots: &Robots,
    options: &LintOptions,
    original_findings: &[Finding],
    edits: &[&Edit],
    scope: &EditScope,
    budget: &Budget,
) -> Result<AppliedFix, VerifyError> {
    let verified_edit = verify::verify_with_budget(robots, edits, scope, budget)?;
    let report =
        run_lints(&verified_edit.robots, options, SeverityFilter::ErrorsAndWarnings, budget);
    if report.highest_unchecked_severity.is_some() {
        return Err(VerifyError::Inconclusive);
    }
    let original_counts = count_errors_and_warnings(original_findings);
    for (key @ (code, _), count) in count_errors_and_warnings(&report.findings) {
        // If the edit blocks the site, the caller rejects the fix or says so in its description.
        let is_handled_by_caller =
            code == LintCode::SiteBlocked && !verified_edit.blocked_engines.is_empty();
        if !is_handled_by_caller && count > original_counts.get(&key).copied().unwrap_or(0) {
            return Err(VerifyError::AddsFinding(code));
        }
    }
    Ok(AppliedFix { verified_edit, remaining_findings: report.findings })
}

/// Counts the errors and warnings in `findings` by code and severity.
fn count_errors_and_warnings(findings: &[Finding]) -> IndexMap<(LintCode, Severity), usize> {
    let mut counts = IndexMap::new();
    for finding in findings.iter().filter(|finding| finding.severity != Severity::Note) {
        *counts.entry((finding.code, finding.severity)).or_default() += 1;
    }
    counts
}

/// Applies and validates the fix of `findings[index]`. Returns the verified edit and the indexes
/// of the findings of other codes that the fix also resolves.
pub(super) fn validate_fix(
    robots: &Robots,
    options: &LintOptions,
    findings: &[Finding],
    index: usize,
    budget: &Budget,
) -> Result<(VerifiedEdit, Vec<usize>), VerifyError> {
    let fixed_finding = &findings[index];
    let fix = fixed_finding.fix.as_ref().ok_or(VerifyError::FindingRemains(fixed_finding.code))?;
    let edits = Vec::from_iter(&fix.edits);
    let AppliedFix { verified_edit, remaining_findings } =
        apply_and_validate(robots, options, findings, &edits, &fix.scope, budget)?;
    if !verified_edit.blocked_engines.is_empty() && !fix.can_block_site {
        return Err(VerifyError::ClosesSite(verified_edit.blocked_engines));
    }

    // A finding is unresolved if the edited file has one of the same code on its remapped line.
    let edit_ranges = EditRanges::from_edits(edits);
    let line_starts: Vec<usize> =
        verified_edit.robots.lines(Default::default()).map(|line| line.span.start).collect();
    let remaining_keys: HashSet<(LintCode, u32)> =
        remaining_findings.iter().map(|finding| (finding.code, finding.line)).collect();
    let is_resolved = |finding: &Finding| {
        let offset = edit_ranges.map_offset(finding.range.start);
        let line_number = line_starts.partition_point(|&start| start <= offset) as u32;
        finding.severity != Severity::Note && !remaining_keys.contains(&(finding.code, line_number))
    };
    let has_fewer_findings =
        remaining_keys.iter().filter(|(code, _)| *code == fixed_finding.code).count()
            < findings.iter().filter(|finding| finding.code == fixed_finding.code).count();
    if fixed_finding.severity != Severity::Note && !has_fewer_findings {
        return Err(VerifyError::FindingRemains(fixed_finding.code));
    }
    let resolved_indexes = (0..findings.len()).filter(|&other_index| {
        findings[other_index].code != fixed_finding.code && is_resolved(&findings[other_index])
    });
    let resolved_indexes = resolved_indexes.collect();
    Ok((verified_edit, resolved_indexes))
}

/// Returns one flag per finding, true for the first `max_per_code` findings of each code.
/// Findings of the same code must be contiguous in `findings`.
pub(super) fn compute_visibility_flags(findings: &[Finding], max_per_code: usize) -> Vec<bool> {
    let code_chunks = findings.chunk_by(|a, b| a.code == b.code);
    code_chunks.flat_map(|chunk| (0..chunk.len()).map(|index| index < max_per_code)).collect()
}

/// Validates the fix of each finding whose entry in `visibility_flags` is true. Removes the fixes
/// that fail, and links secondary findings to their root causes.
pub(super) fn validate_visible_fixes(
    robots: &Robots,
    options: &LintOptions,
    findings: &mut [Finding],
    visibility_flags: &[bool],
    budget: &Budget,
) {
    // Root causes go first, because the fixes of their secondary findings then need no validation.
    let mut ordered_indexes: Vec<usize> =
        (0..findings.len()).filter(|&index| visibility_flags[index]).collect();
    ordered_indexes.sort_by_key(|&index| !is_root_cause(&findings[index]));
    for index in ordered_indexes {
        if findings[index].fix.is_none() {
            continue;
        }
        match budget.run_with_half(|| validate_fix(robots, options, findings, index, budget)) {
            Ok((verified_edit, resolved_indexes)) => {
                let blocked_engines = &verified_edit.blocked_engines;
                if let Some(fix) =
                    findings[index].fix.as_mut().filter(|_| !blocked_engines.is_empty())
                {
                    fix.description +=
                        &format!(", which closes the site to {}", join_with_and(blocked_engines));
                }
                mark_secondary_findings(findings, index, resolved_indexes);
            }
            Err(error) => {
                findings[index].fix = None;
                findings[index].has_unverified_fix = error == VerifyError::Inconclusive;
            }
        }
    }
}

/// Removes the fixes of secondary findings, so that a batch cannot fix one instead of its cause.
pub(super) fn remove_secondary_fixes(
    robots: &Robots,
    options: &LintOptions,
    findings: &mut [Finding],
    budget: &Budget,
) {
    let visibility_flags = compute_visibility_flags(findings, options.max_visible_per_code);
    for index in (0..findings.len()).filter(|&index| visibility_flags[index]) {
        if is_root_cause(&findings[index])
            && let Ok((_, resolved_indexes)) =
                validate_fix(robots, options, findings, index, budget)
        {
            mark_secondary_findings(findings, index, resolved_indexes);
        }
    }
}

fn is_root_cause(finding: &Finding) -> bool {
    finding.code.get_lint().is_root_cause
}

/// If `findings[cause_index]` is a root cause, sets `caused_by` and removes the fix of each finding
/// in `resolved_indexes`, the findings that its fix also resolves.
fn mark_secondary_findings(
    findings: &mut [Finding],
    cause_index: usize,
    resolved_indexes: Vec<usize>,
) {
    if !is_root_cause(&findings[cause_index]) {
        return;
    }
    let line_number = findings[cause_index].line;
    for index in resolved_indexes {
        let secondary_finding = &mut findings[index];
        // An earlier root cause retains its own fix, which has already been validated.
        let is_earlier_root_cause = index < cause_index && is_root_cause(secondary_finding);
        if secondary_finding.caused_by.is_none() && !is_earlier_root_cause {
            secondary_finding.caused_by = Some(line_number);
            secondary_finding.fix = None;
        }
    }
}

/// Sorts `findings` by severity and then by line. A root cause and its secondary findings stay
/// adjacent, and are ranked by the highest severity among them.
pub(super) fn sort_findings(findings: &mut [Finding]) {
    let mut severity_by_cause_line: HashMap<u32, Severity> = HashMap::new();
    for finding in findings.iter() {
        if let Some(cause_line) = finding.caused_by {
            let highest_severity =
                severity_by_cause_line.entry(cause_line).or_insert(finding.severity);
            *highest_severity = finding.severity.min(*highest_severity);
        }
    }
    for finding in findings.iter().filter(|finding| finding.fix.is_some()) {
        severity_by_cause_line.entry(finding.line).and_modify(|highest_severity| {
            *highest_severity = finding.severity.min(*highest_severity)
        });
    }
    findings.sort_by_cached_key(|finding| {
        let cause_line = finding.caused_by.unwrap_or(finding.line);
        let is_cause_or_secondary = finding.caused_by.is_some() || finding.fix.is_some();
        let severity = severity_by_cause_line
            .get(&cause_line)
            .filter(|_| is_cause_or_secondary)
            .copied()
            .unwrap_or(finding.severity);
        (severity, cause_line, finding.caused_by.is_some(), finding.severity, finding.line)
    });
}
