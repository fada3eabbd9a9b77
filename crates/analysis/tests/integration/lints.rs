//! Tests of each lint code on a minimal file that triggers it, and of the result of its fix.

use std::collections::BTreeSet;

use robots_tester_analysis::access::analyze_access;
use robots_tester_analysis::compare::compare_robots;
use robots_tester_analysis::edit;
use robots_tester_analysis::lint::{self, LINTS, LintCode, Severity};
use robots_tester_core::{Reading, parse_robots};

/// A tuple of lint code, expected line number, input file, expected example path and expected fixed
/// file. Both files use `|` for a line break and `UA` for `User-agent`.
type LintCase<'a> = (LintCode, u32, &'a str, Option<&'a str>, Option<&'a str>);

const CASES: &[LintCase<'_>] = &[
    (LintCode::NotRobotsTxt, 1, "<!doctype html>|<p>Not found", None, None),
    (
        LintCode::GroupJoinsNext,
        1,
        "UA: a|Crawl-delay: 5|UA: b|Disallow: /",
        Some("/"),
        Some("UA: a|Crawl-delay: 5|Disallow:|UA: b|Disallow: /"),
    ),
    (
        LintCode::AllowCancelsDisallow,
        4,
        "UA: *|Allow: /|UA: *|Disallow: /",
        Some("/"),
        Some("UA: *|Disallow:|UA: *|Disallow: /"),
    ),
    (LintCode::RuleOutsideGroup, 1, "Disallow: /a", Some("/a"), Some("UA: *|Disallow: /a")),
    (
        LintCode::PatternNeverMatches,
        2,
        "UA: *|Disallow: https://example.com/a*b",
        Some("/apageb"),
        Some("UA: *|Disallow: /a*b"),
    ),
    (LintCode::SiteBlocked, 2, "UA: *|Disallow: /", Some("/"), None),
    (LintCode::AssetsBlocked, 2, "UA: *|Disallow: /*.js$", Some("/page.js"), None),
    (LintCode::AssetsBlocked, 2, "UA: Googlebot|Disallow: /css/", Some("/css/site.css"), None),
    (
        LintCode::NamedGroupDropsRules,
        3,
        "UA: *|Disallow: /a|UA: GPTBot|Allow: /",
        Some("/a"),
        Some("UA: *|Disallow: /a|UA: GPTBot|Allow: /|Disallow: /a"),
    ),
    (
        LintCode::MisspeltField,
        2,
        "UA: *|Disalow: /a # keep",
        Some("/a"),
        Some("UA: *|Disallow: /a # keep"),
    ),
    (LintCode::MisspeltField, 2, "UA: *|Crawl-dealy: 1", None, Some("UA: *|Crawl-delay: 1")),
    (LintCode::MissingColon, 2, "UA: *|Disallow /a", Some("/a"), Some("UA: *|Disallow: /a")),
    (
        LintCode::MissingColon,
        1,
        "Sitemap https://example.com/",
        None,
        Some("Sitemap: https://example.com/"),
    ),
    (LintCode::InvalidLine, 1, "keep out", None, None),
    (LintCode::InvalidLine, 1, "UA: * Disallow: /a", Some("/a"), Some("UA: *|Disallow: /a")),
    (
        LintCode::InvisibleCharacter,
        2,
        "UA: *|\u{200B}Disallow:\u{A0}/a",
        Some("/a"),
        Some("UA: *|Disallow: /a"),
    ),
    (
        LintCode::MisspeltAgent,
        1,
        "UA: GTPBot|Disallow: /",
        Some("/"),
        Some("UA: GPTBot|Disallow: /"),
    ),
    (
        LintCode::AgentListOnOneLine,
        1,
        "UA: GPTBot, CCBot|Disallow: /",
        Some("/"),
        Some("UA: GPTBot|UA: CCBot|Disallow: /"),
    ),
    (
        LintCode::SuspectPattern,
        2,
        "UA: *|Disallow: /a b",
        Some("/a%20b"),
        Some("UA: *|Disallow: /a%20b"),
    ),
    (LintCode::SuspectPattern, 2, "UA: *|Disallow: /a$b", None, None),
    (LintCode::SuspectPattern, 2, "UA: *|Disallow: /[0-9]+", None, None),
    (LintCode::NoindexIgnored, 1, "Noindex: /a", None, None),
    (LintCode::SitemapNotAbsolute, 1, "Sitemap: /sitemap.xml", None, None),
    (LintCode::BadValue, 2, "UA: *|Crawl-delay: 5s", None, None),
    (LintCode::BadValue, 1, "Content-Signal: ai-train=never", None, None),
    (
        LintCode::RuleHasNoEffect,
        3,
        "UA: *|Disallow: /a/|Disallow: /a/b # why",
        None,
        Some("UA: *|Disallow: /a/|# why"),
    ),
    (LintCode::RepeatedGroup, 3, "UA: a|Disallow: /a|UA: A|Disallow: /b", None, None),
    (LintCode::AgentCutShort, 1, "UA: Bot/2.1|Disallow: /", None, Some("UA: Bot|Disallow: /")),
    (LintCode::EmptyFile, 1, "# to do", None, None),
    (LintCode::BadIgnoreComment, 1, "Host: a # robots-tester: ignore sight-blocked", None, None),
    (LintCode::SitemapUnreachable, 1, "Sitemap: http://localhost/s.xml", None, None),
    (
        LintCode::SitemapRefused,
        3,
        "UA: *|Disallow: /*.xml|Sitemap: https://example.com/s.xml",
        Some("/s.xml"),
        Some("UA: *|Disallow: /*.xml|Allow: /s.xml$|Sitemap: https://example.com/s.xml"),
    ),
    (
        LintCode::AllowOutranked,
        2,
        "UA: *|Allow: /*.css$|Disallow: /themes/",
        Some("/themes/page.css"),
        Some("UA: *|Allow: /*.css$|Disallow: /themes/|Allow: /themes/*.css$"),
    ),
    (
        LintCode::PlaceholderInPattern,
        2,
        "UA: *|Disallow: /a/:id/b",
        Some("/a/page/b"),
        Some("UA: *|Disallow: /a/*/b"),
    ),
    (
        LintCode::RulesForOneCrawler,
        1,
        "UA: bingbot|Disallow: /1|Disallow: /2|Disallow: /3|Disallow: /4|Disallow: /5|Disallow: /6|Disallow: /7|Disallow: /8",
        Some("/1"),
        None,
    ),
    (
        LintCode::RetiredAgent,
        1,
        "UA: Claude-Web|Disallow: /",
        Some("/"),
        Some("UA: ClaudeBot|UA: Claude-Web|Disallow: /"),
    ),
    (
        LintCode::ShortPrefix,
        2,
        "UA: *|Disallow: /p",
        Some("/pricing"),
        Some("UA: *|Disallow: /p$|Disallow: /p?|Disallow: /p/"),
    ),
    (LintCode::UnknownField, 1, "Colour: blue", None, None),
];

fn expand_shorthand(shorthand: &str, line_break: &str) -> String {
    shorthand.replace("UA", "User-agent").replace('|', line_break)
}

#[test]
fn lints_report_expected_line_example_and_fix() {
    for (&(code, expected_line, text, expected_path, expected_text), line_break) in
        CASES.iter().flat_map(|case| ["\n", "\r\n", "\r"].map(|line_break| (case, line_break)))
    {
        let robots = parse_robots(expand_shorthand(text, line_break) + line_break).unwrap();
        let report = lint::lint_robots(&robots, &Default::default());
        let finding = report.findings.first().expect(text);
        assert_eq!((finding.code, finding.line), (code, expected_line), "{text}");
        assert_eq!(finding.example.as_ref().map(|example| &*example.path), expected_path, "{text}");
        let fixed_text = finding.fix.as_ref().map(|_| {
            String::from_utf8(edit::apply_edits(robots.bytes(), finding.get_edits())).unwrap()
        });
        assert_eq!(
            fixed_text,
            expected_text
                .map(|expected_text| expand_shorthand(expected_text, line_break) + line_break)
        );
        let fixed_report = lint::lint_robots(
            &parse_robots(fixed_text.unwrap_or_default()).unwrap(),
            &Default::default(),
        );
        assert!(
            expected_text.is_none()
                || fixed_report.findings.iter().all(|finding| finding.code != code),
            "{text}"
        );
    }
    assert!(
        LINTS.iter().all(|lint| lint.code == LintCode::Over500Kib
            || CASES.iter().any(|case| case.0 == lint.code))
    );
}

#[test]
fn findings_match_snapshot() {
    let padding = "#".repeat(511_980);
    let oversized_text = format!("UA: *|{padding}|Disallow: /late");
    let mut snapshot = String::new();
    for shorthand in CASES.iter().map(|case| case.2).chain([&*oversized_text]) {
        let text = expand_shorthand(shorthand, "\n");
        snapshot += &format!("{}\n", shorthand.replace(&padding, "#…"));
        for finding in
            lint::lint_robots(&parse_robots(&text).unwrap(), &Default::default()).findings
        {
            let (severity, highlighted_text) = (finding.severity.as_str(), &text[finding.range]);
            snapshot += &format!(
                "  line {}, at {highlighted_text:?}: {severity}[{}] {}\n",
                finding.line, finding.code, finding.title
            );
            snapshot += &format!("    {}\n", finding.message);
            if let Some(example) = finding.example {
                snapshot += &format!("    Example: {} {}\n", example.format_prefix(), example.path);
            }
            if let Some(fix) = finding.fix {
                snapshot += &format!("    Fix: {}\n", fix.description);
            }
        }
    }
    insta::assert_snapshot!(snapshot);
}

#[test]
fn finding_past_record_limit_has_range() {
    let text = format!("{}User-agent: *\nDisallow: /", "Host: a\n".repeat(400_000));
    let report = lint::lint_robots(&parse_robots(&text).unwrap(), &Default::default());
    let site_blocked_finding =
        report.findings.iter().find(|finding| finding.code == LintCode::SiteBlocked).unwrap();
    assert_eq!(&text[site_blocked_finding.range.clone()], "Disallow: /");
}

#[test]
fn intentional_rules_produce_no_errors_or_warnings() {
    for text in [
        "UA: *|Disallow:|Host: example.com|Clean-param: ref|Request-rate: 1/5|Content-Signal: use=reference",
        "UA: GPTBot|Disallow: /|UA: *|Disallow: /a|Disallow: /js/tracker.js|Disallow: /*?f[]=",
        "UA: *|Disallow: /a|UA: Bot|Allow: /a|Disallow: /",
        "UA: *|Disallow: /a|UA: AdsBot-Google|Disallow: /b",
        "UA: *|Crawl-delay: 1|UA: *|Disallow: /می\u{200C}شود",
    ] {
        let report = lint::lint_robots(
            &parse_robots(expand_shorthand(text, "\n")).unwrap(),
            &Default::default(),
        );
        assert!(
            report.findings.iter().all(|finding| finding.severity == Severity::Note),
            "{report:?}"
        );
    }
}

#[test]
fn oversized_file_reports_truncated_line_and_all_findings() {
    let text = format!("User-agent: *\n{}Disallow: /late\n", "Noindex: /a\n".repeat(50_000));
    let report = lint::lint_robots(&parse_robots(text).unwrap(), &Default::default());
    let first_finding = &report.findings[0];
    assert_eq!(
        (first_finding.code, first_finding.line, &*first_finding.example.as_ref().unwrap().path),
        (LintCode::Over500Kib, 42_667, "/late")
    );
    let warnings = report.findings.iter().filter(|finding| finding.severity == Severity::Warning);
    assert_eq!((report.findings.len(), warnings.count()), (50_001, 50_000));
}

#[test]
fn compare_sorts_search_engines_first_and_separates_records() {
    let [old_robots, new_robots] = [
        "UA: a|Disallow: /x|UA: *|Crawl-delay: 1|Disallow:|Sitemap: https://a/",
        "UA: a|Disallow: /y|UA: *|Crawl-delay: 2|Content-Signal: /d ai-train=no|Disallow: /z",
    ]
    .map(|text| parse_robots(expand_shorthand(text, "\n")).unwrap());
    let comparison = compare_robots(&old_robots, &new_robots, &[], Reading::Auto);
    assert_eq!(
        Vec::from_iter(comparison.changes.iter().map(|change| &*change.example)),
        ["/z", "/y", "/x"]
    );
    assert!(
        ["*", "Googlebot", "GPTBot"]
            .iter()
            .all(|name| comparison.changes[0].agents.iter().any(|agent| agent == name))
    );
    let fields =
        comparison.other_changes.iter().map(|change| serde_json::to_string(&change.field).unwrap());
    assert_eq!(
        BTreeSet::from_iter(fields),
        ["Content-Signal ai-train", "Crawl-delay", "Sitemap"]
            .map(|field| format!("{field:?}"))
            .into()
    );
}

#[test]
fn exhausted_budget_is_not_reported_as_equivalent() {
    let build_wildcard_pattern = |letters: &str| {
        format!(
            "/{}",
            letters.chars().map(|letter| format!("*{letter}")).collect::<String>().repeat(10)
        )
    };
    let text = format!("User-agent: *\nDisallow: /\nAllow: {}\n", build_wildcard_pattern("ab"));
    let [old_robots, new_robots] = [
        text.clone(),
        format!(
            "{text}Allow: {}\nDisallow: {}x",
            build_wildcard_pattern("cd"),
            build_wildcard_pattern("ef")
        ),
    ]
    .map(|text| parse_robots(text).unwrap());
    let comparison = compare_robots(&old_robots, &new_robots, &[], Reading::Auto);
    assert!(
        !comparison.complete
            && !comparison.equivalent
            && comparison.format_summary().starts_with("Incomplete")
    );
}

#[test]
fn access_reports_contradictory_signals() {
    let text = "Content-Signal: ai-train=no, search=yes|UA: *|Content-Usage: search=n|Disallow:|UA: GPTBot|Disallow: /";
    let contradictions =
        analyze_access(&parse_robots(expand_shorthand(text, "\n")).unwrap(), Reading::Auto)
            .contradictions;
    let messages = contradictions.iter().map(|message| format!("{message}\n")).collect::<String>();
    let expected_message = "Content-Signal ai-train on line 1 says no, but the rules let in \
                            Google-Extended, Applebot-Extended, ClaudeBot";
    assert!(messages.contains(expected_message), "{messages}");
    assert!(
        messages.contains(
            "Content-Signal search on line 1 says yes, but Content-Usage search on line 3 says no."
        ),
        "{messages}"
    );
}

#[test]
fn fix_leaves_intentional_lines_unchanged() {
    for text in [
        "UA: __usage_ai-training|Allow: /|Disallow: /$",
        "UA: Googlebot/Bingbot/Slurp|Disallow: /a",
        "Sitemap below|Host unknown",
    ] {
        assert_eq!(
            lint::apply_safe_fixes(
                &parse_robots(expand_shorthand(text, "\n")).unwrap(),
                &Default::default()
            )
            .fix_count,
            0,
            "{text}"
        );
    }
    let [old_robots, new_robots] = ["no", "yes"].map(|signal_value| {
        parse_robots(format!(
            "Content-Signal: /$ ai-train=no\nContent-Signal: ai-train={signal_value}"
        ))
        .unwrap()
    });
    assert_eq!(compare_robots(&old_robots, &new_robots, &[], Reading::Auto).other_changes.len(), 1);
}

#[test]
fn lint_reference_is_up_to_date() {
    assert!(
        include_str!("../../../../docs/problems.md") == lint::render_reference(),
        "docs/problems.md is out of date; run `make docs`"
    );
}

#[test]
fn severity_parser_ignores_case_and_names_invalid_value() {
    assert_eq!(
        ["Error", "warning", "NOTE"].map(|name| name.parse::<Severity>().unwrap()),
        Severity::ALL
    );
    assert_eq!(
        "fatal".parse::<Severity>().unwrap_err().to_string(),
        "the severity must be error, warning or note, not \"fatal\""
    );
}

#[test]
fn lint_codes_have_one_name_in_text_and_json() {
    for code in LINTS.iter().map(|lint| lint.code) {
        let json = format!("\"{code}\"");
        assert_eq!(serde_json::to_string(&code).unwrap(), json);
        assert_eq!(serde_json::from_str::<LintCode>(&json).unwrap(), code);
        assert_eq!(code.as_str().to_uppercase().parse(), Ok(code));
        assert_eq!(code.get_lint().code, code);
    }
}
