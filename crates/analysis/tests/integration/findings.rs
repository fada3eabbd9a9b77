//! Tests of lint detection, false positives and suppression.

use robots_tester_analysis::lint::{self, LintCode, LintOptions};
use robots_tester_core::{Reading, Target};

use crate::common::{
    apply_fix, collect_findings, format_findings, format_shorthand, get_first_finding,
    load_fixture, parse_shorthand,
};

#[test]
fn fixture_files_produce_expected_findings() {
    for (file_name, expected) in [
        ("allow-list-refuses-assets.txt", &["4 warning assets-blocked"][..]),
        ("allow-outranked.txt", &["2 warning allow-outranked"]),
        ("comma-joined-paths.txt", &["2 warning suspect-pattern"]),
        ("own-sitemap-refused.txt", &["4 warning assets-blocked", "6 warning sitemap-refused"]),
        ("retired-agent.txt", &["1 warning retired-agent", "2 warning retired-agent"]),
        (
            "route-placeholder.txt",
            &["2 warning placeholder-in-pattern", "3 warning placeholder-in-pattern"],
        ),
        ("short-prefix.txt", &["2 note short-prefix", "3 note short-prefix"]),
        ("sitemap-on-localhost.txt", &["5 warning sitemap-unreachable"]),
        ("twin-rules.txt", &["3 note rule-has-no-effect"]),
    ] {
        assert_eq!(format_findings(&load_fixture(file_name)), expected, "{file_name}");
    }
    let robots = load_fixture("allow-outranked.txt");
    let fixed_text = format_shorthand(&apply_fix(
        &robots,
        &get_first_finding(&robots, LintCode::AllowOutranked),
    ));
    assert!(
        fixed_text
            .ends_with("Disallow: /extensions/|Allow: /extensions/*.css|Allow: /extensions/*.js|"),
        "{fixed_text}"
    );
}

#[test]
fn lints_detect_input_variants() {
    let nine_rules: String = (0..9).map(|index| format!("|Disallow: /page-{index}/")).collect();
    for (text, expected) in [
        ("UA: *|Disallow: /$", "2 error site-blocked"),
        ("UA: bingbot|Disallow: /*", "2 error site-blocked"),
        ("UA: Baiduspider|Disallow: /", "2 warning site-blocked"),
        ("UA: *|Disallow: /*.xml$|Sitemap: https://example.com/a.xml", "3 warning sitemap-refused"),
        (
            "UA: *|Disallow: /*?|Sitemap: https://shop.example.com/index.php?map",
            "3 warning sitemap-refused",
        ),
        ("Sitemap: http://192.168.1.5/s.xml", "1 warning sitemap-unreachable"),
        ("Sitemap: http://100.64.0.1/s.xml", "1 warning sitemap-unreachable"),
        ("Sitemap: http://[::ffff:10.0.0.1]/s.xml", "1 warning sitemap-unreachable"),
        ("Sitemap: http://[::1]/s.xml", "1 warning sitemap-unreachable"),
        ("Sitemap: https://shop.local/s.xml", "1 warning sitemap-unreachable"),
        ("Sitemap: {{ site.url }}/s.xml", "1 warning sitemap-unreachable"),
        ("Sitemap: https://${HOST}/s.xml", "1 warning sitemap-unreachable"),
        ("Sitemap: https://your-domain.com/s.xml", "1 warning sitemap-unreachable"),
        (
            "UA: *|Allow: /wp-content/*.js|Disallow: /wp-content/uploads/",
            "2 warning allow-outranked",
        ),
        ("UA: *|Allow: /*.pdf$|Disallow: /downloads/", "2 warning allow-outranked"),
        ("UA: *|Disallow: /user/[id]/edit", "2 warning placeholder-in-pattern"),
        ("UA: *|Disallow: /docs/[...slug]$", "2 warning placeholder-in-pattern"),
        ("UA: *|Disallow: /post/<int:id>", "2 warning placeholder-in-pattern"),
        (
            &format!("UA: *|Disallow: /a/|UA: Googlebot|Disallow: /a/{nine_rules}"),
            "3 warning rules-for-one-crawler",
        ),
        ("UA: *|Disallow: /a/|UA: Claude-Web|Disallow: /a/", "3 note retired-agent"),
        ("UA: *|Disallow: /new", "2 note short-prefix"),
        ("UA: *|Disallow: /wp-admin/|Disallow: /*?", "3 warning assets-blocked"),
        ("UA: *|Disallow: /*.css?*", "2 warning assets-blocked"),
        ("UA: *|Disallow: /cart;/orders", "2 warning suspect-pattern"),
        ("UA: *|Disallow: /shop/#reviews", "2 warning suspect-pattern"),
        ("UA: *|Disallow: \u{A0}/account", "2 error invisible-character"),
        ("{\"error\":\"Not found\"}", "1 error not-robots-txt"),
        ("404 page not found|", "1 error not-robots-txt"),
        ("https://example.com/robots.txt", "1 error not-robots-txt"),
        ("GIF89a", "1 error not-robots-txt"),
        ("", "1 note empty-file"),
        ("# nothing yet||", "1 note empty-file"),
    ] {
        assert_eq!(format_findings(&parse_shorthand(text)), [expected], "{text}");
    }
}

#[test]
fn lints_report_no_false_positives() {
    let nine_rules: String = (0..9).map(|index| format!("|Disallow: /page-{index}/")).collect();
    for text in [
        "UA: *|Allow: /",
        "Sitemap: http://203.0.113.1/s.xml|Sitemap: http://[2001:db8::1]/s.xml",
        "UA: *|Allow: /|Allow: /blog/|Disallow: /admin/",
        "UA: *|Disallow: /café|Disallow: /caf%C3%A9",
        "UA: MJ12bot|UA: AI2Bot|UA: 008|UA: Offline Explorer|Disallow: /",
        "UA: *|Disallow: /wiki/Special:Search|Disallow: /*?filter[size]=|Disallow: /*,/|Disallow: /go?to=a;/b",
        "UA: *|Disallow: /admin|Disallow: /api|Disallow: /p/|Disallow: /p$|Disallow: /tmp # old",
        "UA: *|Disallow: /maps/|Sitemap: https://cdn.example.com/maps/a.xml",
        "UA: *|Disallow: /maps/|Sitemap: https://example.com/a.xml|Sitemap: https://other.example/maps/a.xml",
        "UA: *|Allow: /*.css$|Disallow: /*?|Disallow: /a/|Disallow: /checkout/",
        "UA: *|Allow: /$|Allow: /*.css$|Allow: /*.js$|Disallow: /",
        "UA: anthropic-ai|UA: ClaudeBot|Disallow: /",
        &format!("UA: *|Allow: /|UA: Baiduspider{nine_rules}"),
        &format!("UA: *|Allow: /|UA: Googlebot-Image{nine_rules}"),
    ] {
        assert_eq!(format_findings(&parse_shorthand(text)), [""; 0], "{text}");
    }
    assert_eq!(
        format_findings(&parse_shorthand("UA: *|Disallow: /|Sitemap: https://example.com/a.xml")),
        ["2 error site-blocked"]
    );

    let redundant_rules: String = (0..6).map(|index| format!("|Disallow: /tmp/{index}")).collect();
    assert_eq!(
        format_findings(&parse_shorthand(&format!("UA: *|Disallow: /tmp/{redundant_rules}"))),
        ["3 note rule-has-no-effect"]
    );
}

#[test]
fn messages_explain_non_obvious_causes() {
    for (text, code, expected_substring) in [
        ("UA: *|Disallow: /#old", LintCode::SiteBlocked, "The # begins a comment"),
        ("", LintCode::EmptyFile, "is empty, so it permits all"),
        (
            "UA: a|Crawl-delay: 1|UA: *|Disallow: /x",
            LintCode::GroupJoinsNext,
            "copy those rules under it",
        ),
        (
            "UA: *|Allow: /a|Disallow: /a*",
            LintCode::RuleHasNoEffect,
            "Disallow: /a* on line 3 outranks Allow: /a",
        ),
    ] {
        let message = get_first_finding(&parse_shorthand(text), code).message;
        assert!(message.contains(expected_substring), "{message}");
    }
}

#[test]
fn examples_reproduce_in_requested_reading() {
    let robots = parse_shorthand("UA: *|Disalow: /a|Disallow /b|UA: Bot|Disallow: /c|Disallow: d");
    for reading in Reading::ALL {
        let report = lint::lint_robots(&robots, &LintOptions { reading, ..LintOptions::default() });
        let examples: Vec<_> =
            report.findings.iter().flat_map(|finding| &finding.example).collect();
        assert!(!examples.is_empty());
        for example in examples {
            let target = Target::parse(&example.path).unwrap();
            assert_eq!(
                robots.agent(&example.agent, reading).allows(&target),
                example.allowed,
                "{reading} {example:?}"
            );
        }
    }
}

#[test]
fn ignore_comment_and_option_suppress_codes() {
    let run_lint = |text: &str, ignored_codes: &[LintCode]| {
        let report = lint::lint_robots(
            &parse_shorthand(text),
            &LintOptions { ignored_codes: ignored_codes.into(), ..LintOptions::default() },
        );
        (
            Vec::from_iter(report.findings.iter().map(|finding| finding.line)),
            report.suppressed_count,
        )
    };
    assert_eq!(
        run_lint("UA: *|Disallow: / # robots-tester: ignore site-blocked", &[]),
        (vec![], 1)
    );
    assert_eq!(
        run_lint(
            "UA: *|Disallow: / # staging #Robots-Tester:ignore Site-Blocked -- on purpose",
            &[]
        ),
        (vec![], 1)
    );
    let standalone_comment_text =
        "# robots-tester: ignore bad-value, noindex-ignored||# a remark|Noindex: /a|Noindex: /b";
    assert_eq!(run_lint(standalone_comment_text, &[]), (vec![5], 1));
    assert_eq!(run_lint(standalone_comment_text, &[LintCode::NoindexIgnored]), (vec![], 2));
    assert_eq!(
        run_lint("Noindex: /a # robots-tester: ignore bad-value|Noindex: /b", &[]),
        (vec![1, 2], 0)
    );

    for directive in ["ignore site-block", "ignore", "disable site-blocked"] {
        let robots = parse_shorthand(&format!("UA: *|# robots-tester: {directive}|Disallow: /"));
        assert_eq!(
            format_findings(&robots),
            ["2 error bad-ignore-comment", "3 error site-blocked"]
        );
    }
    assert!(
        collect_findings(&parse_shorthand("# robots-tester: ignore site-block"))[0]
            .message
            .contains("the nearest is site-blocked")
    );

    let suppressed_rule_text = "UA: *|Disallow: /a|Disallow: /a/b|Disallow: /a/c # robots-tester: ignore rule-has-no-effect|";
    assert_eq!(
        format_shorthand(
            &lint::apply_tidy_fixes(
                &parse_shorthand(suppressed_rule_text),
                &LintOptions::default()
            )
            .robots
        ),
        suppressed_rule_text.replace("Disallow: /a/b|", "")
    );
}
