//! Tests that every edit stays within its declared scope, alone and in a batch.

use robots_tester_analysis::compare::compare_robots;
use robots_tester_analysis::edit::Edit;
use robots_tester_analysis::edit::verify::{EditScope, VerifyError, verify_edits};
use robots_tester_analysis::lint::{self, LintCode, LintOptions, Severity};
use robots_tester_core::{Reading, Robots, decide, parse_robots, proof};

use crate::common::{
    apply_first_fix, are_equivalent, collect_findings, format_findings, format_shorthand,
    get_first_finding, load_corpus_file, load_fixture, parse_shorthand,
};

fn run_fix(robots: &Robots) -> String {
    format_shorthand(&lint::apply_safe_fixes(robots, &LintOptions::default()).robots)
}

fn run_tidy(robots: &Robots) -> String {
    format_shorthand(&lint::apply_tidy_fixes(robots, &LintOptions::default()).robots)
}

fn run_fix_all(robots: &Robots, code: LintCode) -> Robots {
    lint::apply_fixes_for_code(robots, code, &LintOptions::default()).robots
}

#[test]
fn verifier_rejects_edits_outside_declared_scope() {
    let robots = parse_shorthand("UA: a|Disallow: /x|UA: b|Crawl-delay: 1|Disallow: /y|");
    let text = str::from_utf8(robots.bytes()).unwrap();
    let verify_replacement = |old_text: &str, new_text: &str, scope: EditScope| {
        let start = text.find(old_text).unwrap();
        let edit = Edit { start, end: start + old_text.len(), text: new_text.into() };
        verify_edits(&robots, &[edit], &scope).map(|_| ()).map_err(|error| error.to_string())
    };
    let build_crawler_scope = |name: &str| EditScope::RefusesCrawlers(vec![name.into()]);
    assert_eq!(verify_replacement("/x", "/x*", EditScope::ChangesNothing), Ok(()));
    assert_eq!(verify_replacement("/x", "/", EditScope::Refuses), Ok(()));
    assert_eq!(verify_replacement("/x", "/x/", EditScope::Permits), Ok(()));
    assert_eq!(verify_replacement("/x", "/z", EditScope::RewritesRules), Ok(()));
    assert_eq!(verify_replacement("/x", "/", build_crawler_scope("A")), Ok(()));
    assert_eq!(verify_replacement("1", "2", EditScope::RepairsGroups), Ok(()));
    for (result, expected_message) in [
        (verify_replacement("/x", "/x/", EditScope::Refuses), "the edit would also allow /x for a"),
        (verify_replacement("/x", "/", EditScope::Permits), "the edit would also block / for a"),
        (
            verify_replacement("/x", "/", build_crawler_scope("b")),
            "the edit would also block / for a",
        ),
        (
            verify_replacement("1", "2", EditScope::ChangesNothing),
            "the edit would also change a Crawl-delay record",
        ),
        // Removing the only rule of group `a` merges it with group `b`.
        (
            verify_replacement("Disallow: /x\n", "", EditScope::Permits),
            "the edit would also block /y for a",
        ),
    ] {
        assert_eq!(result, Err(expected_message.into()));
    }
}

#[test]
fn fix_retains_one_of_equivalent_rules() {
    let tmp_rules: String =
        ["", "a", "b", "c", "d"].map(|suffix| format!("Disallow: /tmp/{suffix}|")).concat();
    let robots =
        parse_shorthand(&format!("UA: *|{tmp_rules}Disallow: /admin/|Disallow: /admin/*|"));
    assert_eq!(
        format_shorthand(&run_fix_all(&robots, LintCode::RuleHasNoEffect)),
        "UA: *|Disallow: /tmp/|Disallow: /admin/|"
    );
    assert_eq!(
        run_tidy(&load_fixture("twin-rules.txt")),
        "UA: *|Disallow: /shop/*%2B*|Disallow: /admin|"
    );
    assert_eq!(
        run_tidy(&parse_shorthand("UA: *|Disallow: /a*|Disallow: /a**|Disallow: /a|")),
        "UA: *|Disallow: /a*|"
    );
}

#[test]
fn fix_never_removes_last_rule_of_group() {
    let format_rules =
        |field: &str| (0..6).map(|index| format!("{field}: /p{index}/|")).collect::<String>();
    let robots = parse_shorthand(&format!(
        "UA: Googlebot|{}UA: BadBot|Disallow: /|UA: Googlebot|{}",
        format_rules("Allow"),
        format_rules("Disallow")
    ));
    let fixed_robots = run_fix_all(&robots, LintCode::AllowCancelsDisallow);
    assert_eq!(
        format_shorthand(&fixed_robots),
        format!(
            "UA: Googlebot|Disallow:|UA: BadBot|Disallow: /|UA: Googlebot|{}",
            format_rules("Disallow")
        )
    );
    let repeated_groups = "UA: a|Disallow: /x|UA: a|Disallow: /x|Disallow: /x|UA: b|Disallow: /|";
    assert_eq!(
        run_tidy(&parse_shorthand(repeated_groups)),
        repeated_groups.replacen("/x|Disallow: /x", "/x", 1)
    );
}

#[test]
fn only_root_cause_has_fix_and_sorts_first() {
    let merged_groups = parse_shorthand(
        "UA: *|Crawl-delay: 1|UA: Baiduspider|Disallow: /|UA: *|Disallow: /mail/|Allow: /",
    );
    for (robots, cause_code, effect_code) in [
        (merged_groups, LintCode::GroupJoinsNext, LintCode::AllowCancelsDisallow),
        (
            parse_shorthand("User agent: *|Disallow: /a"),
            LintCode::MisspeltField,
            LintCode::RuleOutsideGroup,
        ),
        (
            parse_shorthand("UA: Googlebot|Disalow: /a|UA: BadBot|Disallow: /"),
            LintCode::MisspeltField,
            LintCode::SiteBlocked,
        ),
    ] {
        let findings = collect_findings(&robots);
        assert!(
            findings[0].code == cause_code && findings[0].fix.is_some(),
            "{:?}",
            format_findings(&robots)
        );
        let effect_finding = findings.iter().find(|finding| finding.code == effect_code).unwrap();
        assert!(
            effect_finding.caused_by == Some(findings[0].line) && effect_finding.fix.is_none(),
            "{effect_finding:?}"
        );
        assert_eq!(run_fix_all(&robots, effect_finding.code).bytes(), robots.bytes());
    }
}

#[test]
fn fix_never_blocks_site_without_warning() {
    for agent in ["*", "GPTBot"] {
        assert_eq!(
            apply_first_fix(
                &format!("UA: {agent}|Disallow: https://staging.example.com/"),
                LintCode::PatternNeverMatches
            ),
            None
        );
        assert_eq!(
            apply_first_fix(&format!("UA: {agent}|Disallow: /private /"), LintCode::SuspectPattern),
            None
        );
        assert_eq!(
            apply_first_fix(
                &format!("UA: {agent}|Disallow: /:slug"),
                LintCode::PlaceholderInPattern
            ),
            None
        );
    }
    for (text, code) in [
        ("UA: *|Allow: /|UA: *|Disallow: /", LintCode::AllowCancelsDisallow),
        ("UA: *|Disalow: /", LintCode::MisspeltField),
    ] {
        let description = get_first_finding(&parse_shorthand(text), code).fix.unwrap().description;
        assert!(
            description.ends_with("which closes the site to Googlebot and bingbot"),
            "{description}"
        );
        let batch_result =
            lint::apply_fixes_for_code(&parse_shorthand(text), code, &LintOptions::default());
        assert!(
            batch_result.fix_count == 0
                && matches!(batch_result.first_error, Some(VerifyError::ClosesSite(_)))
        );
    }
}

#[test]
fn fix_corrects_pattern_with_space_or_comma() {
    for (input_pattern, expected_pattern) in [
        ("/ admin", "/admin"),
        ("/admin // keep out", "/admin # keep out"),
        ("/admin -- old", "/admin # old"),
        ("/a.pdf $", "/a.pdf$"),
        ("/a, /b", "/a|Disallow: /b"),
        ("/basket,/orders", "/basket|Disallow: /orders"),
        ("/my files/", "/my%20files/"),
    ] {
        assert_eq!(
            apply_first_fix(&format!("UA: *|Disallow: {input_pattern}"), LintCode::SuspectPattern),
            Some(format!("UA: *|Disallow: {expected_pattern}"))
        );
    }
}

#[test]
fn copying_wildcard_group_rules_never_permits_paths() {
    let text = "UA: *|Disallow: /tmp/|Allow: /tmp/open|Allow: /private/press/|UA: GPTBot|Disallow: /private/";
    assert_eq!(
        apply_first_fix(text, LintCode::NamedGroupDropsRules),
        Some(format!("{text}|Disallow: /tmp/|Allow: /tmp/open"))
    );
}

#[test]
fn tidy_preserves_signal_values() {
    let old_text = "UA: *|Content-Signal: ai-train=yes|Content-Signal: /news/ ai-train=no";
    let new_text = format!("{old_text}|Content-Signal: /*.html$ ai-train=yes");
    let changes =
        compare_robots(&parse_shorthand(old_text), &parse_shorthand(&new_text), &[], Reading::Auto)
            .other_changes;
    assert_eq!(
        Vec::from_iter(changes.iter().map(|change| change.example.as_deref())),
        [Some("/news/page.html")]
    );
    for text in [
        &*format!("{old_text}|Content-Signals: /*.html$ ai-train=yes"),
        "Useragent: __usage_ai-training|Allow: /a",
        "UA: *|Disallow: /x|Useragent: __usage_ai-training|Allow: /a|Allow: /b",
    ] {
        assert_eq!(run_tidy(&parse_shorthand(text)), text);
    }
}

#[test]
fn fix_never_introduces_finding() {
    let text = "UA: *|Disallow: /form/|UA: Googlebot|Allow: /form/|Disallow: /x";
    assert_eq!(run_tidy(&parse_shorthand(text)), text);
    // The corrected rule would refuse the site's stylesheets, which is a new finding.
    assert_eq!(apply_first_fix("UA: *|Disallow: css/", LintCode::PatternNeverMatches), None);
}

#[test]
fn default_fix_removes_only_exact_duplicates() {
    let robots =
        parse_shorthand("UA: *|Disallow: /content/a|Disallow: /b|Disallow: /b|Disallow: /content|");
    assert_eq!(run_fix(&robots), "UA: *|Disallow: /content/a|Disallow: /b|Disallow: /content|");
    assert_eq!(run_tidy(&robots), "UA: *|Disallow: /b|Disallow: /content|");
    assert_eq!(
        get_first_finding(&robots, LintCode::RuleHasNoEffect).message,
        "Disallow: /content on line 5 already covers Disallow: /content/a."
    );
}

#[test]
fn tidy_shrinks_oversized_file_unless_it_blocks_site() {
    let redundant_rules: String =
        (0..30_000).map(|index| format!("Disallow: /a/{index}|")).collect();
    let robots = parse_shorthand(&format!("UA: *|Disallow: /a/|{redundant_rules}Disallow: /late|"));
    assert!(decide(&robots, "Googlebot", "/late").unwrap().allowed);
    assert_eq!(run_fix(&robots), format_shorthand(&robots));
    assert_eq!(run_tidy(&robots), "UA: *|Disallow: /a/|Disallow: /late|");

    let blocking_robots =
        parse_shorthand(&format!("UA: Googlebot|Disallow: /a/|{redundant_rules}Disallow: /|"));
    assert_eq!(run_tidy(&blocking_robots), format_shorthand(&blocking_robots));
}

#[test]
fn comparison_completes_for_space_before_end_anchor() {
    let comparison = compare_robots(
        &parse_shorthand("UA: *|Disallow:"),
        &parse_shorthand("UA: *|Disallow:|Disallow: /a $"),
        &[],
        Reading::Auto,
    );
    assert!(comparison.complete);
    assert!(
        !decide(&parse_shorthand("UA: *|Disallow: /a $"), "*", &comparison.changes[0].example)
            .unwrap()
            .allowed
    );
}

#[test]
#[ignore = "needs ROBOTS_CORPUS"]
fn fixes_handle_corpus_regression_cases() {
    let pinkbike_findings = collect_findings(&load_corpus_file("www.pinkbike.com"));
    let errors: Vec<_> =
        pinkbike_findings.iter().filter(|finding| finding.severity == Severity::Error).collect();
    let actual_errors =
        errors.iter().map(|finding| (finding.code, finding.line, finding.fix.is_some()));
    assert_eq!(
        Vec::from_iter(actual_errors),
        [(LintCode::GroupJoinsNext, 1, true), (LintCode::AllowCancelsDisallow, 4, false)]
    );

    let qvc_robots = load_corpus_file("www.qvc.com");
    assert_eq!(get_first_finding(&qvc_robots, LintCode::RulesForOneCrawler).line, 6);
    let extended_robots =
        parse_robots([qvc_robots.bytes(), b"\nDisallow: /content"].concat()).unwrap();
    let fixed_robots = lint::apply_safe_fixes(&extended_robots, &LintOptions::default()).robots;
    assert!(are_equivalent(
        &qvc_robots,
        &parse_robots(fixed_robots.bytes().strip_suffix(b"Disallow: /content").unwrap()).unwrap()
    ));

    let message =
        get_first_finding(&load_corpus_file("docs.oracle.com"), LintCode::Over500Kib).message;
    assert!(
        message.contains("into Disallow: /html/E,") && message.contains("The most rules are for /"),
        "{message}"
    );

    let oversized_robots =
        parse_robots([load_corpus_file("www.expert.de").bytes(), b"\n"].concat().repeat(4))
            .unwrap();
    let tidy_result = lint::apply_tidy_fixes(&oversized_robots, &LintOptions::default());
    assert!(tidy_result.is_complete && tidy_result.robots.bytes().len() < 512_000);
    assert!(are_equivalent(&proof::remove_size_limit(&oversized_robots), &tidy_result.robots));
}
