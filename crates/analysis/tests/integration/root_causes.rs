//! Tests of common editing mistakes: the root cause that is reported and the output of its fix.

use robots_tester_analysis::lint::{self, LintCode, LintOptions};

use crate::common::{
    apply_first_fix, collect_findings, format_findings, format_shorthand, get_first_finding,
    parse_shorthand,
};

#[test]
fn tidy_retains_rules_covered_only_by_suspect_lines() {
    for text in [
        "UA: *|Disallow: /admin/|Disallow: /cart/|Disallow: /#old",
        "UA: *|Disallow: /admin/|# UA: GPTBot|Disallow: /",
        "UA: *|Disallow: /admin/|Disallow: / # robots-tester: ignore site-blocked",
        "UA: *|Disallow: /shop/cart|Disallow: /shop/#reviews",
    ] {
        assert_eq!(
            format_shorthand(
                &lint::apply_tidy_fixes(&parse_shorthand(text), &LintOptions::default()).robots
            ),
            text
        );
    }
}

#[test]
fn tidy_preserves_target_of_ignore_comment() {
    let text = "UA: *|Disallow: /a/|# robots-tester: ignore assets-blocked|Disallow: /a/x.js|Disallow: /js/";
    let tidied_robots =
        lint::apply_tidy_fixes(&parse_shorthand(text), &LintOptions::default()).robots;
    assert_eq!(format_findings(&tidied_robots), ["5 warning assets-blocked"]);
}

#[test]
fn allow_with_trailing_wildcard_cancels_disallow() {
    assert_eq!(
        apply_first_fix("UA: *|Disallow: /admin/|Allow: /admin/*|", LintCode::AllowCancelsDisallow)
            .unwrap(),
        "UA: *|Disallow: /admin/|"
    );
}

#[test]
fn allow_outranked_offers_no_fix_for_private_directories() {
    for rules in ["Disallow: /admin/|Allow: /*.php", "Disallow: /private/|Allow: /*.jpg$"] {
        assert_eq!(apply_first_fix(&format!("UA: *|{rules}"), LintCode::AllowOutranked), None);
    }
}

#[test]
fn fix_rewrites_only_unambiguous_patterns() {
    for (input, code, expected) in [
        ("/* .pdf", LintCode::SuspectPattern, Some("/*.pdf")),
        ("/*. pdf$", LintCode::SuspectPattern, Some("/*.pdf$")),
        ("/annual report", LintCode::SuspectPattern, Some("/annual%20report")),
        ("/admin/;", LintCode::SuspectPattern, Some("/admin/")),
        ("/admin - private", LintCode::SuspectPattern, None),
        ("/admin, tmp", LintCode::SuspectPattern, None),
        ("/*.{pdf,doc}", LintCode::SuspectPattern, None),
        ("\"/admin/\"", LintCode::PatternNeverMatches, Some("/admin/")),
        ("./admin/", LintCode::PatternNeverMatches, Some("/admin/")),
        ("^/admin", LintCode::PatternNeverMatches, Some("/admin")),
        (": /admin", LintCode::PatternNeverMatches, Some("/admin")),
        ("\"/\"", LintCode::PatternNeverMatches, None),
        ("all", LintCode::PatternNeverMatches, None),
        ("None", LintCode::PatternNeverMatches, None),
    ] {
        let build_file = |pattern: &str| format!("UA: *|Disallow: {pattern}");
        assert_eq!(apply_first_fix(&build_file(input), code), expected.map(build_file), "{input}");
    }
}

#[test]
fn fix_splits_records_on_one_line() {
    for (text, expected) in [
        ("UA: * Disallow: /a/ Allow: /a/b", "UA: *|Disallow: /a/|Allow: /a/b"),
        (
            "UA: *|Allow: /|Sitemap: https://a.example/s.xmlUA: GPTBot|Disallow: /blog/",
            "UA: *|Allow: /|Sitemap: https://a.example/s.xml|UA: GPTBot|Disallow: /blog/",
        ),
        (
            "Sitemap: https://a.example/1.xml, https://a.example/2.xml",
            "Sitemap: https://a.example/1.xml|Sitemap: https://a.example/2.xml",
        ),
    ] {
        assert_eq!(apply_first_fix(text, LintCode::InvalidLine).unwrap(), expected);
    }
}

#[test]
fn empty_wildcard_group_merges_with_next_group() {
    for separator in ["||", "|# Disallow: /||"] {
        assert_eq!(
            apply_first_fix(
                &format!("UA: *{separator}UA: GPTBot|Disallow: /"),
                LintCode::GroupJoinsNext
            )
            .unwrap(),
            format!("UA: *|Disallow:{separator}UA: GPTBot|Disallow: /")
        );
    }
    assert_eq!(
        format_findings(&parse_shorthand("UA: *|# It ignores *|UA: AdsBot-Google|Disallow: /a/")),
        [""; 0]
    );
}

#[test]
fn fix_replaces_agent_name_with_product_token() {
    for (input, code, expected) in [
        ("Googlebot Image", LintCode::MisspeltAgent, "Googlebot-Image"),
        ("Googlebot-Images", LintCode::MisspeltAgent, "Googlebot-Image"),
        ("Mozilla/5.0 (compatible; GPTBot/1.0)", LintCode::MisspeltAgent, "GPTBot"),
        ("OpenAI", LintCode::MisspeltAgent, "GPTBot"),
        ("GPTBot CCBot", LintCode::AgentListOnOneLine, "GPTBot|UA: CCBot"),
        ("GPTBot; CCBot", LintCode::AgentListOnOneLine, "GPTBot|UA: CCBot"),
    ] {
        let build_group = |name: &str| format!("UA: {name}|Disallow: /");
        assert_eq!(
            apply_first_fix(&build_group(input), code),
            Some(build_group(expected)),
            "{input}"
        );
    }
    assert_eq!(
        format_findings(&parse_shorthand("UA: OpenAI|UA: GPTBot|UA: Check&amp;Get|Disallow: /")),
        [""; 0]
    );
    let finding = get_first_finding(
        &parse_shorthand("UA: GPTBot, Googlebot|Disallow: /"),
        LintCode::AgentListOnOneLine,
    );
    assert_eq!(finding.example.unwrap().agent, "Googlebot");
}

#[test]
fn fix_corrects_field_name() {
    assert_eq!(
        apply_first_fix("UA: *|Deny: /admin", LintCode::MisspeltField).unwrap(),
        "UA: *|Disallow: /admin"
    );
    assert_eq!(
        apply_first_fix("ï»¿UA: *|Disallow: /admin", LintCode::InvisibleCharacter).unwrap(),
        "UA: *|Disallow: /admin"
    );
}

#[test]
fn lints_ignore_documented_opt_outs_and_tracking_scripts() {
    for text in ["UA: Googlebot-News|Disallow: /", "UA: *|Disallow: /cdn/wpm/*.js"] {
        assert_eq!(format_findings(&parse_shorthand(text)), [""; 0], "{text}");
    }
}

#[test]
fn messages_name_root_cause() {
    for (text, expected_substring) in [
        ("Sitemap: https://https://a.example/s.xml", "its scheme twice"),
        ("Sitemap: https://a.examplesitemap.xml", "no / between"),
        ("Sitemap: <https://a.example/s.xml>", "not a full URL"),
        ("# robots-tester: ignore site-blocked staging", "a reason goes after"),
    ] {
        let message = &collect_findings(&parse_shorthand(text))[0].message;
        assert!(message.contains(expected_substring), "{message}");
    }
}

#[test]
fn cancelled_rule_is_not_copied_to_named_group() {
    let text = "UA: *|Disallow: /|Allow: /|Disallow: /mail/|UA: slurp|Disallow: /photo/";
    assert_eq!(
        apply_first_fix(text, LintCode::NamedGroupDropsRules).unwrap(),
        format!("{text}|Allow: /|Disallow: /mail/")
    );
}
