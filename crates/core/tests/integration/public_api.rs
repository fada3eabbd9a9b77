//! Tests that the case files cannot express: notes, errors, limits, delays, signals and fetch
//! policies.

use std::time::Duration;

use robots_tester_core::crawlers::{self, Purpose};
use robots_tester_core::fetch::{Action, Policy, Response};
use robots_tester_core::inspect::{TargetNote, get_target_note, is_same_host};
use robots_tester_core::signals::Signals;
use robots_tester_core::*;

fn compute_signals(file: &str, agent: &str, path: &str) -> Signals {
    parse_robots(file).unwrap().agent(agent, Reading::Auto).signals(&Target::parse(path).unwrap())
}

#[test]
fn target_parser_reports_notes_and_errors() {
    let get_note = |input| get_target_note(&Target::parse(input).unwrap());
    assert_eq!(get_note("/a/../b c"), Some(TargetNote::RewrittenByUrlParser("/b%20c".into())));
    assert_eq!(get_note("/café/.well-known"), None);
    assert_eq!(get_note("localhost:3000/a"), Some(TargetNote::SchemeAdded));
    assert_eq!(get_note("example.com"), Some(TargetNote::HostParsedAsPath));
    assert_eq!(get_note("index.html"), None);
    assert_eq!(Target::parse("?s=1").unwrap().path(Reading::Auto), "/?s=1");
    assert_eq!(Target::parse("https://u:p@a.example:8/x").unwrap().host(), Some("a.example:8"));
    assert_eq!(Target::parse("mailto:a@example.com"), Err(TargetError::Scheme("mailto".into())));
    assert_eq!(Target::parse("/caf\u{FFFD}"), Err(TargetError::Garbled));
    assert!(matches!(Target::parse("https://a b/"), Err(TargetError::BadUrl(_))));
}

#[test]
fn target_parser_distinguishes_paths_from_other_text() {
    for input in [
        "- https://example.com/a",
        "1.https://example.com/a",
        "<loc>https://example.com/a</loc>",
        "\"/a\"",
        "(/a)",
        "200,/a",
        "./a",
        "https//example.com/a",
        "Disallow: /a",
        "two words",
        "\u{200B}/a",
        "／a",
        "#top",
    ] {
        assert_eq!(Target::parse(input), Err(TargetError::NotATarget), "{input}");
    }
    for (input, expected_path) in [
        ("admin", "/admin"),
        (".well-known/a", "/.well-known/a"),
        ("wiki/Special:Search?to=https://a.example/", "/wiki/Special:Search?to=https://a.example/"),
        ("café/menu", "/caf%C3%A9/menu"),
        ("localhost/a", "/a"),
        ("192.0.2.1/a", "/a"),
    ] {
        assert_eq!(Target::parse(input).unwrap().path(Reading::Auto), expected_path);
    }
}

#[test]
fn validates_international_host_names() {
    let parse_path =
        |input| Target::parse(input).map(|target| target.path(Reading::Auto).to_owned());
    for valid_url in ["https://bücher.example/a", "https://xn--bcher-kva.example/a", "例え.jp/a"]
    {
        assert_eq!(parse_path(valid_url), Ok("/a".into()), "{valid_url}");
    }
    for invalid_url in
        ["https://example.com／private", "https://xn--a.example/", "https://a\u{A0}b/"]
    {
        assert!(matches!(parse_path(invalid_url), Err(TargetError::BadUrl(_))), "{invalid_url}");
    }
    assert!(is_same_host("Bücher.example:8", "xn--bcher-kva.example:8"));
    assert!(!is_same_host("bücher.example", "bucher.example") && !is_same_host("a.b:8", "a.b"));
    assert_eq!(parse_path("https://b\u{FFFD}cher.example/"), Err(TargetError::Garbled));
}

#[test]
fn size_limit_errors_report_size_and_limit() {
    let error = parse_robots(vec![b'#'; (16 << 20) + 1]).unwrap_err().to_string();
    assert_eq!(error, "the robots.txt has 16777217 bytes; the limit is 16 MiB");
    let error = Target::parse(&"/".repeat(32_769)).unwrap_err().to_string();
    assert_eq!(error, "the target has 32769 bytes; the limit is 32 KiB");
}

#[test]
fn google_reading_truncates_long_files_and_lines() {
    let evaluate_path = |file: String, path: &str| {
        let decision = decide(&parse_robots(file).unwrap(), "Googlebot", path).unwrap();
        (decision.allowed, decision.readings_differ)
    };
    assert_eq!(
        evaluate_path(format!("User-agent: *\n#{}\nDisallow: /", "x".repeat(512_000)), "/a"),
        (true, true)
    );
    let retained_text = "a".repeat(16_663 - "Disallow: /".len());
    assert_eq!(
        evaluate_path(
            format!("User-agent: *\nDisallow: /{retained_text}b"),
            &format!("/{retained_text}")
        ),
        (false, true)
    );
    assert_eq!(evaluate_path("User-agent: *\nDisallow: /a\0b".into(), "/a"), (false, true));
}

#[test]
fn crawl_delay_applies_to_preceding_agent_run() {
    let file = "User-agent: a\nCrawl-delay: 5\nUser-agent: b\nDisallow: /\n\
                User-agent: a\nUser-agent: Googlebot\nCrawl-delay: 7.5\nCrawl-delay: soon";
    let robots = parse_robots(file).unwrap();
    let get_delay = |agent| {
        robots
            .agent(agent, Reading::Auto)
            .crawl_delay()
            .map(|delay| (delay.seconds, delay.line, delay.ignored))
    };
    assert_eq!(
        [get_delay("a"), get_delay("b"), get_delay("Googlebot")],
        [Some((7.5, 7, false)), None, Some((7.5, 7, true))]
    );
}

#[test]
fn crawl_delay_requires_decimal_within_duration_range() {
    let format_delay = |value: &str| {
        let robots = parse_robots(format!("User-agent: *\nCrawl-delay: {value}")).unwrap();
        robots.agent("a", Reading::Auto).crawl_delay().map(|delay| delay.to_string())
    };
    for (value, expected) in [("10", "10 s"), ("0.50", "0.5 s"), (".1", "0.1 s"), ("2.", "2 s")] {
        assert_eq!(format_delay(value).as_deref(), Some(expected));
    }
    for value in ["", ".", "1.2.3", "-1", "+1", "1e3", "inf", "NaN", "5s", &"9".repeat(30)] {
        assert_eq!(format_delay(value), None, "{value}");
    }
}

#[test]
fn content_signals_fall_back_per_key() {
    let file = "Content-Signal: search=yes\nUser-agent: *\nContent-Signal: ai-input=no, ai-train=no, use=reference\n\
                Content-Signal: /blog/ ai-input=yes\nAllow: /\nUser-agent: a\nContent-Signal: ai-train=yes\n\
                Content-Signal: /x ai-train=yes\nContent-Signal: /x ai-train=no";
    let collect_preferences = |path| -> Vec<_> {
        let preferences = compute_signals(file, "a", path).content_signal;
        ["ai-input", "ai-train", "search"]
            .iter()
            .filter_map(|&key| {
                preferences.get(key).map(|preference| (key, preference.allowed, preference.line))
            })
            .collect()
    };
    assert_eq!(
        collect_preferences("/blog/1"),
        [("ai-input", true, 4), ("ai-train", true, 7), ("search", true, 1)]
    );
    assert_eq!(
        collect_preferences("/x"),
        [("ai-input", false, 3), ("ai-train", false, 9), ("search", true, 1)]
    );
    assert_eq!(compute_signals(file, "b", "/").unknown, ["use=reference"]);
}

#[test]
fn content_usage_and_training_do_not_inherit_wildcard_group() {
    let file = "User-agent: *\nContent-Usage: ai-use=n\nDisallow: /x\nUser-agent: a\nAllow: /\n\
                User-agent: __usage_ai-training\nDisallow: /paid";
    let named_agent_signals = compute_signals(file, "a", "/x");
    assert_eq!(named_agent_signals.content_usage, Signals::default().content_usage);
    assert_eq!(
        named_agent_signals.training_group.map(|preference| (preference.allowed, preference.line)),
        Some((true, 6))
    );
    let wildcard_agent_signals = compute_signals(file, "b", "/paid");
    assert_eq!(
        wildcard_agent_signals.ai_input().map(|preference| (preference.allowed, preference.line)),
        Some((false, 2))
    );
    assert_eq!(
        wildcard_agent_signals
            .training_group
            .map(|preference| (preference.allowed, preference.line)),
        Some((false, 7))
    );
}

#[test]
fn fetch_policies_map_responses_to_actions() {
    use Action::*;
    use Response::*;
    for (response, failure_hours, copy_age_hours, expected) in [
        (Status(200), 0, None, [ObeyFile; 3]),
        (TooManyRedirects, 0, None, [FetchAll; 3]),
        (Status(404), 0, None, [FetchAll; 3]),
        (Status(403), 0, None, [FetchAll; 3]),
        (Challenge, 0, None, [NotCovered, FetchNothing, NotCovered]),
        (Status(429), 1, None, [FetchAll, FetchNothing, FetchNothing]),
        (Status(503), 1, Some(24), [FetchNothing, ObeyCopy, FetchNothing]),
        (Status(503), 13, Some(24), [FetchNothing, ObeyCopy, ObeyCopy]),
        (NoResponse, 13, None, [FetchNothing, FetchNothing, FetchAll]),
        (NoResponse, 800, Some(900), [ObeyCopy, FetchNothing, FetchAllIfSiteAnswers]),
        (NoResponse, 800, None, [FetchAll, FetchNothing, FetchAllIfSiteAnswers]),
    ] {
        let actions = Policy::ALL.map(|policy| {
            policy
                .outcome(
                    response,
                    Duration::from_hours(failure_hours),
                    copy_age_hours.map(Duration::from_hours),
                )
                .action
        });
        assert_eq!(actions, expected, "{response:?} {failure_hours} {copy_age_hours:?}");
    }
}

#[test]
fn enum_names_round_trip_ignoring_case() {
    assert_eq!(Reading::ALL.map(Reading::name), ["auto", "rfc9309", "google"]);
    assert_eq!(Policy::ALL.map(Policy::name), ["rfc9309", "polite-crawler", "google"]);
    assert_eq!(
        Purpose::ALL.map(Purpose::name),
        ["training", "ai-search", "assistant", "search", "other"]
    );
    for reading in Reading::ALL {
        assert_eq!(reading.to_string().to_uppercase().parse(), Ok(reading));
    }
    for policy in Policy::ALL {
        assert_eq!(policy.to_string().to_uppercase().parse(), Ok(policy));
    }
    for purpose in Purpose::ALL {
        assert_eq!(Purpose::named(&purpose.to_string().to_uppercase()), Some(purpose));
    }
    assert_eq!(Policy::default(), Policy::Rfc9309);
}

#[test]
fn enum_parse_errors_name_the_value() {
    assert_eq!(
        "bing".parse::<Reading>().unwrap_err().to_string(),
        "the reading must be auto, rfc9309 or google, not \"bing\""
    );
    assert_eq!(
        "bing".parse::<Policy>().unwrap_err().to_string(),
        "the fetch policy must be rfc9309, polite-crawler or google, not \"bing\""
    );
    assert_eq!(
        "ads".parse::<Purpose>().unwrap_err().to_string(),
        "the purpose must be training, ai-search, assistant, search or other, not \"ads\""
    );
}

#[test]
fn crawler_enums_display_and_serialize_as_table_cells() {
    let rows = Vec::from_iter(include_str!("../../src/crawlers/crawlers.tsv").lines().skip(1));
    assert_eq!(rows.len(), crawlers::all().len());
    for (row, crawler) in rows.into_iter().zip(crawlers::all()) {
        let cells = Vec::from_iter(row.split('\t'));
        assert_eq!([crawler.role.as_str(), crawler.obeys.as_str()], [cells[3], cells[6]]);
        #[cfg(feature = "serde")]
        {
            let json = serde_json::to_value(crawler).unwrap();
            assert_eq!([&json["role"], &json["obeys"]], [cells[3], cells[6]]);
        }
    }
}
