//! Tests that a path with the client's IP address is matched in full and reported redacted.

use robots_tester_access_logs::{AccessLog, CrawlerTotals, LogOptions, MemoryLimits};
use robots_tester_core::{Reading, Robots, parse_robots};

use crate::common::{GPTBOT_USER_AGENT, format_log_line};

fn format_request(address: &str, path: &str) -> String {
    format_log_line("PATH", GPTBOT_USER_AGENT).replace("192.0.2.1", address).replace("PATH", path)
}

fn build_robots(disallow_pattern: &str) -> Robots {
    parse_robots(format!("User-agent: *\nDisallow: {disallow_pattern}")).unwrap()
}

fn read_log(text: &str, robots: &Robots, memory_limits: MemoryLimits) -> AccessLog {
    let mut log = AccessLog::new(robots, LogOptions { memory_limits, ..LogOptions::default() });
    log.read_file("access.log", text.as_bytes()).unwrap();
    log.finish().unwrap();
    log
}

fn compute_totals(log: &AccessLog, robots: &Robots) -> CrawlerTotals {
    log.compute_totals(robots, Reading::Rfc9309).remove(0).1
}

#[test]
fn address_in_path_is_matched_and_redacted_in_every_escaping() {
    let format_w3c_log = |separator: &str, path: &str| {
        let values = ["2026-12-01", "2001:db8::1", path, "200", "GPTBot"].join(separator);
        format!("#Fields: date c-ip cs-uri-stem sc-status cs(User-Agent)\n{values}")
    };
    let json_log = concat!(
        r#"{"ts":1796083200,"ip":"192.0.2.1","#,
        r#""uri":"/whois/192\u002e0.2.1","status":200,"ua":"GPTBot"}"#
    );
    for (text, pattern) in [
        (format_request("192.0.2.1", "/whois/192.0.2.1"), "/whois/192."),
        (format_request("192.0.2.1", "/whois/192%2E0%2e2.%31"), "/whois/192."),
        (format_request("192.0.2.1", r"/whois/192\x2E0.2.1"), "/whois/192."),
        (format_request("192.0.2.1", "http://192.0.2.1/whois/192.0.2.1"), "/whois/192."),
        (format_request("::ffff:192.0.2.1", "/whois/192.0.2.1"), "/*.2.1$"),
        (format_request("2001:db8::1", "/whois/2001:DB8::1"), "/whois/2001:"),
        (format_request("2001:db8::1", "/whois/2001%3adb8%3A%3a1"), "/whois/2001%3A"),
        (format_w3c_log(" ", "/whois/2001:db8::1"), "/whois/2001:"),
        (format_w3c_log("\t", "/whois/2001%253Adb8%253A%253A1"), "/whois/2001%3A"),
        (json_log.into(), "/whois/192."),
    ] {
        let robots = build_robots(pattern);
        // The second case evaluates a log that was read before the rule was added.
        for initial_robots in [&robots, &Robots::default()] {
            let log = read_log(&text, initial_robots, MemoryLimits::default());
            let totals = compute_totals(&log, &robots);
            assert_eq!(totals.refused_paths, [("/whois/[address]".into(), 1)], "{text}");
            let (paths, omitted_count) = log.collect_paths(&["GPTBot".into()]);
            assert!(paths.is_empty() && omitted_count > 0, "{text}");
            assert_eq!(compute_totals(&log, &build_robots("/*address")).refused_count, 0, "{text}");
        }
    }
}

#[test]
fn redacted_paths_merge_after_separate_verdicts() {
    let text = [
        format_request("192.0.2.1", "/whois/192.0.2.1"),
        format_request("192.0.2.2", "/whois/192.0.2.2"),
        format_request("198.51.100.1", "/whois/198.51.100.1"),
        format_request("192.0.2.1", "/whois/192.0.2.1"),
        format_request("198.51.100.1", "/whois/192.0.2.1"),
        format_request("198.51.100.1", "/whois/[address]"),
    ];
    let robots = build_robots("/whois/192.\nDisallow: /whois/[");
    let default_limits = MemoryLimits::default();
    for (memory_limits, flushed_request_count) in [
        (default_limits, 0),
        (MemoryLimits { max_requests: 2, ..default_limits }, 4),
        (MemoryLimits { max_path_bytes: 1, ..default_limits }, 5),
    ] {
        let log = read_log(&text.concat(), &robots, memory_limits);
        assert_eq!(log.stats().flushed_request_count, flushed_request_count);
        let totals = compute_totals(&log, &robots);
        assert_eq!((totals.request_count, totals.refused_count), (6, 5));
        assert_eq!(
            totals.refused_paths,
            [("/whois/[address]".into(), 4), ("/whois/192.0.2.1".into(), 1)]
        );
    }
}
