//! Tests on the real robots.txt files in the directory that `ROBOTS_CORPUS` names.

use std::collections::{HashMap, HashSet};

use robots_tester_analysis::compare::compare_robots;
use robots_tester_analysis::edit::verify::EditScope;
use robots_tester_analysis::lint::{self, Finding, LintCode, LintOptions, Severity};
use robots_tester_core::inspect::{InspectRobots, LineKind};
use robots_tester_core::{Reading, Robots, decide, parse_robots, proof};

use crate::common::{CorpusFile, apply_fix, are_equivalent, get_corpus_files};

#[test]
#[ignore = "needs ROBOTS_CORPUS"]
fn fix_and_tidy_preserve_verdicts_and_converge() {
    for file @ CorpusFile { file_name, robots, .. } in get_corpus_files() {
        // Append a newline so that the bytes differ and the comparison has to compare the rules.
        let padded_robots = parse_robots([robots.bytes(), b"\n"].concat()).unwrap();
        let fix_result = lint::apply_safe_fixes(robots, &LintOptions::default());
        let tidy_result = lint::apply_tidy_fixes(robots, &LintOptions::default());
        assert!(fix_result.is_complete && tidy_result.is_complete, "{file_name}");
        assert!(
            are_equivalent(robots, &padded_robots) && are_equivalent(robots, &fix_result.robots),
            "{file_name}"
        );
        // The remaining checks compare the tidied file with the original, or repeat the same run.
        if tidy_result.fix_count == 0 {
            assert_eq!(tidy_result.robots.bytes(), robots.bytes(), "{file_name}");
            continue;
        }
        assert!(
            are_equivalent(
                &proof::remove_size_limit(robots),
                &proof::remove_size_limit(&tidy_result.robots)
            ),
            "{file_name}"
        );
        assert_eq!(
            lint::apply_tidy_fixes(&tidy_result.robots, &LintOptions::default()).fix_count,
            0,
            "{file_name}"
        );
        assert_adds_no_finding(file_name, &file.get_lint_report().findings, &tidy_result.robots);

        let collect_comments = |robots: &Robots| {
            robots
                .lines(Reading::Auto)
                .map(|line| robots.get_text(&line.comment).into_owned())
                .collect::<String>()
        };
        assert_eq!(collect_comments(robots), collect_comments(&tidy_result.robots), "{file_name}");
    }
}

/// Counts the errors and warnings in `findings` by code.
fn count_errors_and_warnings(findings: &[Finding]) -> HashMap<LintCode, usize> {
    let mut counts = HashMap::new();
    for finding in findings.iter().filter(|finding| finding.severity != Severity::Note) {
        *counts.entry(finding.code).or_default() += 1;
    }
    counts
}

/// Asserts that no code has more errors and warnings in `edited_robots` than in
/// `original_findings`, and returns the findings of `edited_robots`.
fn assert_adds_no_finding(
    case_label: &str,
    original_findings: &[Finding],
    edited_robots: &Robots,
) -> Vec<Finding> {
    let remaining_findings = lint::lint_robots(
        edited_robots,
        &LintOptions { max_visible_per_code: 0, ..LintOptions::default() },
    )
    .findings;
    for (code, count) in count_errors_and_warnings(&remaining_findings) {
        assert!(
            Some(&count) <= count_errors_and_warnings(original_findings).get(&code),
            "{case_label} adds {code}"
        );
    }
    remaining_findings
}

/// Asserts that the changes from `old_robots` to `new_robots` are within `scope`. Uses the public
/// comparison API, so that the check is independent of the verifier that accepted the fix.
fn assert_within_scope(
    case_label: &str,
    old_robots: &Robots,
    new_robots: &Robots,
    scope: &EditScope,
) {
    for reading in Reading::ALL {
        let comparison = compare_robots(old_robots, new_robots, &[], reading);
        assert!(comparison.complete, "{case_label}");
        let has_change_to =
            |is_allowed| comparison.changes.iter().any(|change| change.after.allowed == is_allowed);
        let has_same_records = comparison.other_changes.is_empty();
        let is_within_scope = match scope {
            EditScope::ChangesNothing => comparison.equivalent && has_same_records,
            EditScope::Refuses => !has_change_to(true) && has_same_records,
            EditScope::RefusesCrawlers(_) => !has_change_to(true),
            EditScope::Permits => !has_change_to(false) && has_same_records,
            EditScope::RewritesRules => has_same_records,
            EditScope::RepairsGroups => true,
            EditScope::SetsCrawlers { .. } | EditScope::RewritesRulesFor(_) => {
                unreachable!("no lint fix has the scope {scope:?}")
            }
        };
        assert!(is_within_scope, "{case_label} in {reading}");
    }
}

fn is_home_page_newly_blocked(old_robots: &Robots, new_robots: &Robots) -> bool {
    let is_home_page_allowed = |robots| decide(robots, "Googlebot", "/").unwrap().allowed;
    is_home_page_allowed(old_robots) && !is_home_page_allowed(new_robots)
}

#[test]
#[ignore = "needs ROBOTS_CORPUS"]
fn fixes_stay_in_scope_and_add_no_findings() {
    for file @ CorpusFile { file_name, robots, .. } in get_corpus_files() {
        let original_findings = &file.get_lint_report().findings;
        let count_findings = |findings: &[Finding], code: LintCode| {
            findings.iter().filter(|finding| finding.code == code).count()
        };
        for finding in original_findings {
            let Some(fix) = &finding.fix else { continue };
            let case_label = format!("{file_name}:{} {}", finding.line, finding.code);
            let edited_robots = apply_fix(robots, finding);
            assert_within_scope(&case_label, robots, &edited_robots, &fix.scope);
            if fix.description.contains("closes the site") {
                continue;
            }
            assert!(!is_home_page_newly_blocked(robots, &edited_robots), "{case_label}");
            let remaining_findings =
                assert_adds_no_finding(&case_label, original_findings, &edited_robots);
            let is_same_finding = |remaining_finding: &Finding| {
                (remaining_finding.code, remaining_finding.line, &remaining_finding.message)
                    == (finding.code, finding.line, &finding.message)
            };
            assert!(
                count_findings(&remaining_findings, finding.code)
                    < count_findings(original_findings, finding.code)
                    || !remaining_findings.iter().any(is_same_finding),
                "{case_label}"
            );
        }

        let fixable_findings = original_findings
            .iter()
            .filter(|finding| finding.fix.is_some() || finding.has_unverified_fix);
        for code in fixable_findings.map(|finding| finding.code).collect::<HashSet<_>>() {
            let case_label = format!("{file_name}, all {code}");
            let fix_result = lint::apply_fixes_for_code(robots, code, &LintOptions::default());
            assert!(fix_result.is_complete, "{case_label}");
            if fix_result.fix_count == 0 {
                assert_eq!(fix_result.robots.bytes(), robots.bytes(), "{case_label}");
                continue;
            }
            for fix in original_findings
                .iter()
                .filter(|finding| finding.code == code)
                .filter_map(|finding| finding.fix.as_ref())
                .take(1)
            {
                assert_within_scope(&case_label, robots, &fix_result.robots, &fix.scope);
            }
            assert!(!is_home_page_newly_blocked(robots, &fix_result.robots), "{case_label}");
            assert_adds_no_finding(&case_label, original_findings, &fix_result.robots);
            assert_eq!(
                lint::apply_fixes_for_code(&fix_result.robots, code, &LintOptions::default())
                    .fix_count,
                0,
                "{case_label}"
            );
        }
    }
}

#[test]
#[ignore = "needs ROBOTS_CORPUS"]
fn lints_complete_and_examples_reproduce() {
    for file @ CorpusFile { file_name, robots, .. } in get_corpus_files() {
        let report = file.get_lint_report();
        assert_eq!(report.unchecked_messages, [""; 0], "{file_name}");
        for example in report.findings.iter().flat_map(|finding| &finding.example) {
            assert_eq!(
                decide(robots, &example.agent, &example.path).unwrap().allowed,
                example.allowed,
                "{file_name} {example:?}"
            );
        }
    }
}

#[test]
#[ignore = "needs ROBOTS_CORPUS"]
fn comparison_completes_after_rule_deletion() {
    for CorpusFile { file_name, robots, .. } in get_corpus_files() {
        let rules: Vec<_> = robots
            .lines(Reading::Auto)
            .filter(|line| matches!(line.kind, LineKind::Rule(_)))
            .collect();
        // Test every rule of a file with at most 200 rules, and about 25 rules of a larger file.
        for rule in rules.iter().step_by(if rules.len() > 200 { rules.len() / 25 } else { 1 }) {
            let robots_without_rule = parse_robots(
                [&robots.bytes()[..rule.span.start], &robots.bytes()[rule.span.end..]].concat(),
            )
            .unwrap();
            assert!(
                compare_robots(robots, &robots_without_rule, &[], Reading::Auto).complete,
                "{file_name}:{}",
                rule.number
            );
        }
    }
}
