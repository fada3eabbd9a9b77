use robots_tester_analysis::lint::Severity;
use robots_tester_api::fix::FixRequest;
use robots_tester_api::lint::{LintRequest, LintResult};
use robots_tester_api::status::ExitStatus;
use robots_tester_core::parse_robots;

fn run_lint(file: &str, failure_severity: Severity) -> LintResult {
    LintRequest { fail_on: failure_severity, ..LintRequest::default() }
        .run(&parse_robots(file).unwrap())
}

#[test]
fn merges_findings_beyond_per_code_limit() {
    let file = format!("User-agent: *\n{}Disallow: a", "Noindex: /a\nSitemap: s\n".repeat(17));
    let result = run_lint(&file, Severity::Error);
    assert_eq!(result.format_summary(), "1 error, 34 warnings, 0 notes.");
    assert_eq!(result.exit_status(), ExitStatus::Fail);
    let actual =
        result.findings.iter().map(|finding| (finding.line_number, finding.more_lines.len()));
    let expected = [
        (36, 0),
        (2, 0),
        (3, 0),
        (4, 0),
        (5, 0),
        (6, 0),
        (7, 0),
        (8, 0),
        (9, 0),
        (10, 12),
        (11, 12),
    ];
    assert_eq!(Vec::from_iter(actual), expected);
    assert_eq!(
        result.findings[9].format_more_lines().unwrap(),
        "12 more like it, on lines 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, …"
    );
}

#[test]
fn json_has_documented_fields() {
    let result = run_lint("User-agent: *\nDisalow: /a", Severity::Error);
    insta::assert_snapshot!(serde_json::to_string_pretty(&result).unwrap());
}

#[test]
fn fails_at_or_above_requested_severity() {
    let get_failed_flags =
        |file: &str| Severity::ALL.map(|failure_severity| run_lint(file, failure_severity).failed);
    assert_eq!(get_failed_flags("User-agent: *\nDisallow: /"), [true, true, true]);
    assert_eq!(get_failed_flags("Noindex: /a"), [false, true, true]);
    assert_eq!(get_failed_flags("Colour: blue"), [false, false, true]);
    let suppressed_result =
        run_lint("Noindex: /a # robots-tester: ignore noindex-ignored", Severity::Note);
    assert_eq!(
        (suppressed_result.failed, &*suppressed_result.format_summary()),
        (false, "No problems found. 1 finding silenced.")
    );
}

#[test]
fn fix_summary_mentions_google_limit_for_oversized_file() {
    let file = format!("User-agent: *\n{}Disallow: /late", "Disallow: /a/\n".repeat(40_000));
    let get_summary = |should_tidy| {
        FixRequest { should_tidy, ..FixRequest::default() }
            .run(&parse_robots(&file).unwrap())
            .summary
    };
    assert!(
        get_summary(false).contains("tidy it too")
            && get_summary(true).contains("Google will read more"),
        "{}",
        get_summary(true)
    );
}
