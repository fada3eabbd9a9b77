//! Tests that crawler-specific behaviour and draft standards affect verdicts, signals and warnings.

use robots_tester_analysis::lint::LintCode;
use robots_tester_api::access::AccessRequest;
use robots_tester_api::check::{CheckRequest, Checker};
use robots_tester_api::lint::LintRequest;
use robots_tester_core::signals::Signals;
use robots_tester_core::{Reading, Robots, Target, crawlers, decide, parse_robots};

fn parse_compact_robots(text: &str) -> Robots {
    parse_robots(text.replace("UA:", "User-agent:").replace('|', "\n")).unwrap()
}

fn build_checker(text: &str, user_agent: &str) -> Checker {
    CheckRequest { user_agent, ..CheckRequest::default() }.run(&parse_compact_robots(text)).unwrap()
}

fn get_signals(text: &str, path: &str) -> Signals {
    parse_compact_robots(text).agent("GPTBot", Reading::Auto).signals(&Target::parse(path).unwrap())
}

#[test]
fn crawler_table_has_sources_and_unique_tokens() {
    assert!(crawlers::all().len() >= 120);
    for crawler in crawlers::all() {
        assert!(std::ptr::eq(crawlers::find(&crawler.token.to_uppercase()).unwrap(), crawler));
        assert!(!crawler.source.is_empty(), "{}", crawler.token);
    }
    assert!(
        !decide(&parse_compact_robots("UA: Yandex|Disallow: /"), "YandexImages", "/")
            .unwrap()
            .allowed
    );
    assert!(
        decide(&parse_compact_robots("UA: *|Disallow: /"), "APIs-Google", "/").unwrap().allowed
    );
}

#[test]
fn undocumented_crawler_behaviour_produces_warning() {
    let collect_warnings =
        |text, agent| build_checker(text, agent).iter_warnings().collect::<String>();
    let text = "UA: *|Crawl-delay: 5|Disallow: /|UA: bingbot|Allow: /";
    assert!(
        collect_warnings(text, "Amzn-SearchBot")
            .contains("follows the rules for other search crawlers")
    );
    assert!(collect_warnings(text, "bingbot").contains("Crawl-delay of 5 s on line 2"));
    for agent in ["Amzn-SearchBot", "bingbot"] {
        assert_eq!(collect_warnings("UA: *|Crawl-delay: 5|Disallow: /", agent), "");
    }
}

#[test]
fn training_group_sets_signal_without_contradicting_rules() {
    let text = "UA: __usage_ai-training|Disallow: /a";
    let get_training_signal =
        |text, path| get_signals(text, path).training_group.map(|signal| signal.allowed);
    assert_eq!(
        [
            get_training_signal(text, "/a"),
            get_training_signal(text, "/b"),
            get_training_signal("UA: *|Disallow: /", "/")
        ],
        [Some(false), Some(true), None]
    );
    assert!(AccessRequest::default().run(&parse_compact_robots(text)).contradictions.is_empty());
}

#[test]
fn content_usage_parses_dictionary_and_matches_by_path() {
    for (lines, expected, has_lint) in [
        ("train-ai=n;x=1", Some(false), false),
        ("Train-AI=N", None, true),
        ("train-ai=N", None, true),
        ("train-ai=n, train-ai=y", Some(true), false),
        ("train-ai=n|Content-Usage: train-ai=y", Some(false), false),
        ("train-ai=n|Disallow: /a/", None, false),
        ("train-ai=n|Content-Usage: /a/ train-ai=y", Some(true), false),
        ("train-ai=n|Content-Usage: /a/ search=y", None, false),
    ] {
        let text = format!("UA: *|Content-Usage: {lines}");
        let signal = get_signals(&text, "/a/b").content_usage.get("train-ai");
        assert_eq!(signal.map(|signal| signal.allowed), expected, "{lines}");
        let findings = LintRequest::default().run(&parse_compact_robots(&text)).findings;
        assert_eq!(
            findings.iter().any(|finding| finding.code == LintCode::BadValue),
            has_lint,
            "{lines}"
        );
    }
}

#[test]
fn rfc_deviation_produces_warning_with_cause() {
    for (text, agent, expected_cause) in [
        ("UA: *|Disallow /admin", "Googlebot", "line 2"),
        ("UA: Googlebot|Disallow: /admin", "Applebot", "follows the Googlebot group"),
        ("UA: *|Disallow: /admin", "AdsBot-Google", "ignores the * group"),
    ] {
        let checker = build_checker(text, agent);
        let get_warnings_json = |path| {
            serde_json::to_value(checker.check_target(path)).unwrap()["warnings"].to_string()
        };
        assert!(
            get_warnings_json("/admin").contains("RFC 9309")
                && get_warnings_json("/admin").contains(expected_cause),
            "{}",
            get_warnings_json("/admin")
        );
        assert!(!get_warnings_json("/").contains("RFC 9309"));
    }
}
