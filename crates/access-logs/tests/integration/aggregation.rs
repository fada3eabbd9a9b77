//! Tests of request totals, filters and the rejection of invalid logs.

use robots_tester_access_logs::{AccessLog, IpRanges, LogOptions, MemoryLimits};
use robots_tester_core::{Reading, parse_robots};
use serde_json::json;

use crate::common::*;

fn get_error_message(bytes: impl AsRef<[u8]>) -> String {
    read_log_with_options(bytes, LogOptions::default())
        .err()
        .expect("the log should be rejected")
        .to_string()
}

#[test]
fn truncated_line_is_counted_and_redacted() {
    let full_line = format_log_line("/private/a", GPTBOT_USER_AGENT);
    for end in 1..full_line.len() - 1 {
        let log = read_log(format!("{full_line}\r\n{}\n{full_line}", &full_line[..end]));
        let unreadable_line = log.stats().first_unreadable_line.clone().unwrap();
        assert_eq!(
            (log.stats().unreadable_line_count, unreadable_line.line_number),
            (1, 3),
            "{end}"
        );
        assert!(!unreadable_line.text.contains("192."), "{}", unreadable_line.text);
        assert_eq!(format_counts(&log), ["GPTBot 2 2"]);
    }
    let joined_lines_log = read_log(format!(
        "{full_line}{}{}",
        &full_line[..full_line.len() - 9],
        format_log_line("/", BROWSER_USER_AGENT)
    ));
    assert_eq!(joined_lines_log.stats().unreadable_line_count, 1);
}

#[test]
fn long_lines_and_invalid_utf8_are_counted() {
    let long_text = "a".repeat(1 << 20);
    let mut bytes = [
        format_log_line("/private/a", &format!("{GPTBOT_USER_AGENT} {long_text}")),
        format_log_line(&format!("/{long_text}"), GPTBOT_USER_AGENT),
        format_log_line("/", &long_text.repeat(9)),
        format_log_line("/private/\\\"a\\\\", GPTBOT_USER_AGENT),
        format_log_line("/private/a b", GPTBOT_USER_AGENT),
        format_log_line("*", GPTBOT_USER_AGENT),
    ]
    .concat()
    .into_bytes();
    bytes.extend(
        format_log_line("/private/~", "Caf~Bot/1.0 (+http://example.com)")
            .bytes()
            .map(|byte| if byte == b'~' { 0xE9 } else { byte }),
    );
    let log = read_log(bytes);
    assert_eq!((log.stats().line_count, log.stats().unreadable_line_count), (7, 2));
    assert_eq!(format_counts(&log)[0], "GPTBot 3 3");
    assert_eq!(compute_totals(&log)[1].1.refused_paths, [("/private/%E9".to_owned(), 1)]);
}

#[test]
fn invalid_log_is_rejected_with_specific_error() {
    let gzip_bytes = compress_gzip(format_log_line("/", GPTBOT_USER_AGENT).repeat(500).as_bytes());
    for end in 2..gzip_bytes.len() {
        assert!(
            get_error_message(&gzip_bytes[..end]).contains("gzip file is corrupt or truncated"),
            "{end}"
        );
    }
    for (text, expected_message) in [
        ("", "no requests"),
        ("User-agent: *\nDisallow: /", "not an access log"),
        ("{\"level\":\"info\"}", "not an access log"),
        (
            "192.0.2.1 - - [01/Dec/2026:10:00:00 +0000] \"GET / HTTP/1.1\" 200 5",
            "access_log PATH combined",
        ),
        ("{\"ClientRequestURI\":\"/\",\"EdgeResponseStatus\":200}", "ClientRequestUserAgent"),
        ("#Fields: date time cs-uri-stem sc-status\n2026-12-01 10:00:00 / 200", "cs(User-Agent)"),
        (&format_log_line("/", "-"), "no User-Agent values"),
    ] {
        assert!(
            get_error_message(text).contains(expected_message),
            "{text}: {}",
            get_error_message(text)
        );
    }
}

#[test]
fn non_bot_client_is_reported_only_when_named() {
    let log = read_log(
        [
            format_log_line("/a", "Xenu/1.3"),
            format_log_line("/a", BROWSER_USER_AGENT),
            format_log_line("/a", "curl/8.0"),
        ]
        .concat(),
    );
    assert_eq!(format_counts(&log), ["curl 1 0"]);
    let edited_robots = parse_robots("User-agent: xenu\nDisallow: /").unwrap();
    let client_totals = log.compute_totals(&edited_robots, Reading::Auto);
    assert_eq!((&*client_totals[0].0.token, client_totals[0].1.refused_count), ("Xenu", 1));
}

#[test]
fn since_and_host_options_filter_requests() {
    let text = format!("a.test {0}b.test:443 {0}", format_log_line("/private/", GPTBOT_USER_AGENT));
    let read_since = |time: &str| {
        read_log_with_options(
            &text,
            LogOptions { since: time.parse().ok(), ..LogOptions::default() },
        )
    };
    for time in ["2026-12-01", "2026-12-01 10:00", "2026-12-01T11:00:00+01:00"] {
        assert_eq!(format_counts(&read_since(time).unwrap()), ["GPTBot 2 2"], "{time}");
    }
    assert!(
        read_since("2026-12-01T10:00:01Z").is_err()
            && read_since("2026-12-01T09:30-01:00").is_err()
    );

    let log = read_log_with_options(
        &text,
        LogOptions { host: Some("B.test".into()), ..LogOptions::default() },
    )
    .unwrap();
    assert_eq!(format_counts(&log), ["GPTBot 1 1"]);
    assert_eq!(log.stats().hosts, ["a.test", "b.test"]);
}

#[test]
fn request_outside_ip_ranges_counts_only_as_forged() {
    let addresses = ["192.0.2.1", "::ffff:192.0.2.255", "2001:db8::1", "192.0.3.0", "2001:db9::"];
    let text: String = addresses
        .map(|address| {
            format_log_line("/private/", GPTBOT_USER_AGENT).replace("192.0.2.1", address)
        })
        .concat();
    for ranges_text in [
        r#"{"prefixes": [{"ipv6Prefix": "2001:db8::/32"}, {"ipv4Prefix": "192.0.2.0/24"}]}"#,
        "\u{FEFF}# ours\r\n192.0.2.0/24\r\n\r\n192.0.2.7\r\n 2001:DB8::/32 ",
    ] {
        let ranges = vec![("gptbot".into(), IpRanges::parse(ranges_text.as_bytes()).unwrap())];
        let log =
            read_log_with_options(&text, LogOptions { ranges, ..LogOptions::default() }).unwrap();
        assert_eq!(
            (format_counts(&log), compute_totals(&log)[0].1.forged_count),
            (vec!["GPTBot 3 3".into()], Some(2))
        );
    }
    for invalid_ranges in ["", "{}", r#"{"prefixes": []}"#, "192.0.2.0/33"] {
        assert!(IpRanges::parse(invalid_ranges.as_bytes()).is_err(), "{invalid_ranges}");
    }
}

#[test]
fn address_after_collector_prefix_is_parsed_and_redacted() {
    let ranges = vec![("GPTBot".into(), IpRanges::parse(b"192.0.2.0/24").unwrap())];
    let request = format_log_line("/private/?ip=192.0.2.1", GPTBOT_USER_AGENT);
    let text = ["Dec  1 10:00:00 web1 nginx[123]: ", "web-1  | ", "\0\0", "10.0.0.1:80 "]
        .map(|prefix| format!("{prefix}{request}"))
        .concat();
    let log = read_log_with_options(text, LogOptions { ranges, ..LogOptions::default() }).unwrap();
    assert_eq!(compute_totals(&log)[0].1.refused_paths, [("/private/?ip=[address]".to_owned(), 4)]);
    assert!(log.stats().hosts.is_empty());
}

#[test]
fn totals_are_exact_after_memory_limit_flush() {
    let format_path = |index: usize| format!("/{}/{}", ["private", "open"][index % 2], index % 14);
    let text: String = (0..6000)
        .map(|index| format_log_line(&format_path(index), &format!("Robot{}Bot/1.0", index % 3000)))
        .collect();
    let unflushed_log = read_log(&text);
    let memory_limits = MemoryLimits { max_requests: 70, ..MemoryLimits::default() };
    let flushed_log =
        read_log_with_options(&text, LogOptions { memory_limits, ..LogOptions::default() })
            .unwrap();
    assert_eq!(
        format!("{:?}", compute_totals(&flushed_log)),
        format!("{:?}", compute_totals(&unflushed_log))
    );
    assert_eq!(format_counts(&unflushed_log).last().unwrap(), "* 2000 1000");

    let is_outdated = |log: &AccessLog| log.is_outdated_for(&Default::default(), Reading::Auto);
    assert!(is_outdated(&flushed_log) && !is_outdated(&unflushed_log));
}

#[test]
#[ignore = "needs ROBOTS_CORPUS"]
fn corpus_log_totals_match_naive_count() {
    let text =
        std::fs::read_to_string(std::env::var("ROBOTS_CORPUS").unwrap() + "/logs/combined.log")
            .unwrap();
    let robots =
        parse_robots("User-agent: *\nDisallow: /blog/\nAllow: /blog/tags/\nDisallow: /files/")
            .unwrap();
    let mut log = AccessLog::new(&robots, LogOptions::default());
    log.read_file("combined.log", text.as_bytes()).unwrap();
    log.finish().unwrap();
    assert_eq!((log.stats().line_count, log.stats().unreadable_line_count), (5000, 0));

    let client_totals = log.compute_totals(&robots, Reading::Auto);
    for token in
        ["Googlebot", "bingbot", "Baiduspider", "YandexBot", "msnbot", "MJ12bot", "archive.org_bot"]
    {
        let mut expected = [0; 4];
        for line in text.lines() {
            let fields: Vec<&str> = line.split('"').collect();
            if ["/", " +"].iter().any(|suffix| fields[5].contains(&format!("{token}{suffix}"))) {
                let (path, status) = (fields[1].split(' ').nth(1).unwrap(), &fields[2][1..4]);
                let is_refused = path.starts_with("/files/")
                    || path.starts_with("/blog/") && !path.starts_with("/blog/tags/");
                let was_served = status.starts_with('2') || status == "304";
                let increments =
                    [true, is_refused, is_refused && was_served, path == "/robots.txt"];
                expected
                    .iter_mut()
                    .zip(increments)
                    .for_each(|(sum, should_increment)| *sum += usize::from(should_increment));
            }
        }
        let (_, actual) =
            client_totals.iter().find(|(client, _)| client.token == token).expect(token);
        assert_eq!(
            [
                actual.request_count,
                actual.refused_count,
                actual.refused_served_count,
                actual.robots_txt_request_count
            ],
            expected,
            "{token}"
        );
    }
}

#[test]
fn host_option_compares_complete_ipv6_address() {
    let text = ["[2001:db8::1]", "[2001:db8::1]:8080", "[2001:db8::2]"].map(|host| {
        let record = json!({
            "time": "2026-12-01", "host": host, "uri": "/", "status": 200, "ua": "GPTBot"
        });
        format!("{record}\n")
    });
    let options = LogOptions { host: Some("[2001:db8::1]".into()), ..LogOptions::default() };
    let log = read_log_with_options(text.concat(), options).unwrap();
    assert_eq!(format_counts(&log), ["GPTBot 2 0"]);
    assert!(log.stats().hosts.is_empty());
}
