//! Tests that the same requests produce the same totals in every log format.

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use robots_tester_access_logs::is_access_log;
use serde_json::json;

use crate::common::*;

/// Unix time of 2026-12-01T00:00:00Z.
const START_UNIX_SECONDS: i64 = 1_796_083_200;
const CLOUDFRONT_ENCODE_SET: &AsciiSet =
    &CONTROLS.add(b' ').add(b'%').add(b'"').add(b'~').add(b'[').add(b']');
const QUOTED_USER_AGENT: &str = "Mozilla/5.0 (compatible; OddBot/2; \"quoted\")";

#[derive(Debug)]
struct TestRequest {
    time: jiff::Timestamp,
    target: &'static str,
    status: u16,
    user_agent: &'static str,
}

impl TestRequest {
    fn new(
        offset_seconds: i64,
        target: &'static str,
        status: u16,
        user_agent: &'static str,
    ) -> Self {
        let time = jiff::Timestamp::from_second(START_UNIX_SECONDS + offset_seconds).unwrap();
        Self { time, target, status, user_agent }
    }

    fn split_target(&self) -> (&str, &str) {
        self.target.split_once('?').unwrap_or((self.target, "-"))
    }

    fn format_combined(&self, escaped_quote: &str, offset_hours: i8) -> String {
        let time = self.time.to_zoned_datetime(jiff::tz::offset(offset_hours).to_time_zone());
        let (time, user_agent) =
            (time.strftime("%d/%b/%Y:%H:%M:%S %z"), self.user_agent.replace('"', escaped_quote));
        format!(
            r#"192.0.2.1 - - [{time}] "GET {} HTTP/1.1" {} 5 "-" "{user_agent}""#,
            self.target, self.status
        )
    }
}

fn generate_request() -> impl Strategy<Value = TestRequest> {
    let targets =
        &["/", "/robots.txt", "/private/a", "/a?sort=[1]", "/caf%C3%A9", "/~me", "/a?b=%2F"];
    let user_agents = &[GPTBOT_USER_AGENT, BROWSER_USER_AGENT, "gptbot/1.0", QUOTED_USER_AGENT];
    (0..300_000_i64, select(targets), select(&[200, 206, 301, 304, 403]), select(user_agents))
        .prop_map(|(offset_seconds, target, status, user_agent)| {
            TestRequest::new(offset_seconds, target, status, user_agent)
        })
}

type FormatCase = (&'static str, fn(&TestRequest) -> String);

/// The log formats under test, each as a file header and a function that formats one request.
const FORMAT_CASES: [FormatCase; 11] = [
    ("", |request| request.format_combined("\\x22", 0)),
    ("", |request| request.format_combined("\\\"", -7)),
    ("", |request| {
        format!("example.com:443 {} \"198.51.100.1\" rt=0.1", request.format_combined("\\\"", 9))
    }),
    ("", |request| {
        request
            .format_combined("\\x22", 0)
            .replace("GET ", "GET https://example.com")
            .replace("%C3%A9", "\\xC3\\xA9")
    }),
    ("", |request| {
        let headers = json!({"Status": ["teapot"], "User-Agent": [request.user_agent]});
        let request_object =
            json!({"remote_ip": "192.0.2.1", "uri": request.target, "headers": headers});
        json!({
            "ts": request.time.as_second() as f64 + 0.25,
            "request": request_object,
            "status": request.status,
        })
        .to_string()
    }),
    ("", |request| {
        let (request_line, status) =
            (format!("GET {} HTTP/2.0", request.target), request.status.to_string());
        json!({
            "time_iso8601": request.time.to_string(),
            "request": request_line,
            "uri": "/index.php",
            "status": status,
            "http_user_agent": request.user_agent,
        })
        .to_string()
    }),
    ("", |request| {
        let (uri, args) = request.split_target();
        let time = request.time.strftime("%d/%b/%Y:%H:%M:%S +0000").to_string();
        json!({
            "time_local": time,
            "uri": uri,
            "args": args,
            "status": request.status,
            "user_agent": request.user_agent,
        })
        .to_string()
    }),
    ("", |request| {
        json!({
            "EdgeStartTimestamp": request.time.as_nanosecond() as i64,
            "ClientRequestPath": request.split_target().0,
            "ClientRequestURI": request.target,
            "EdgeResponseStatus": request.status,
            "ClientRequestUserAgent": request.user_agent,
        })
        .to_string()
    }),
    (
        "#Software: Microsoft Internet Information Services 10.0\n#Fields: date time \
         cs-uri-stem cs-uri-query c-ip cs(User-Agent) sc-status\n",
        |request| {
            let (stem, query) = request.split_target();
            let (stem, user_agent) = (
                percent_decode_str(stem).decode_utf8_lossy(),
                request.user_agent.replace(' ', "+"),
            );
            format!(
                "{} {stem} {query} 192.0.2.1 {user_agent} {}",
                request.time.strftime("%F %T"),
                request.status
            )
        },
    ),
    (
        "#Version: 1.0\n#Fields: date time c-ip cs-uri-stem sc-status cs(User-Agent) \
         cs-uri-query\n",
        |request| {
            let (stem, query) = request.split_target();
            let [stem, query, user_agent] = [stem, query, request.user_agent]
                .map(|text| utf8_percent_encode(text, CLOUDFRONT_ENCODE_SET));
            format!(
                "{}\t192.0.2.1\t{stem}\t{}\t{user_agent}\t{query}",
                request.time.strftime("%F\t%T"),
                request.status
            )
        },
    ),
    ("", |request| {
        let (stem, query) = request.split_target();
        let [stem, query, user_agent] = [stem, query, request.user_agent]
            .map(|text| utf8_percent_encode(text, CLOUDFRONT_ENCODE_SET).to_string());
        json!({
            "date": request.time.strftime("%F").to_string(),
            "time": request.time.strftime("%T").to_string(),
            "cs-uri-stem": stem,
            "cs-uri-query": query,
            "cs(User-Agent)": user_agent,
            "sc-status": request.status.to_string(),
        })
        .to_string()
    }),
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 8,
        rng_seed: RngSeed::Fixed(14),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn all_formats_and_encodings_yield_identical_totals(
        mut requests in vec(generate_request(), 0..400),
    ) {
        // This request guarantees a refused path, so that the compared totals are never empty.
        requests.push(TestRequest::new(0, "/caf%C3%A9", 200, QUOTED_USER_AGENT));
        assert_identical_totals(&requests);
    }
}

fn assert_identical_totals(requests: &[TestRequest]) {
    let summarize_log = |bytes: &[u8]| {
        let log = read_log(bytes);
        let stats = log.stats();
        format!(
            "{:?}",
            (stats.line_count, stats.unreadable_line_count, stats.time_range, compute_totals(&log))
        )
    };
    let build_file = |(file_header, format_request): FormatCase| {
        requests.iter().fold(file_header.to_owned(), |contents, request| {
            contents + &format_request(request) + "\n"
        })
    };
    let expected = summarize_log(build_file(FORMAT_CASES[0]).as_bytes());
    assert!(
        expected.starts_with(&format!("({}, 0,", requests.len()))
            && expected.contains("OddBot")
            && expected.contains("/caf%C3%A9")
    );

    for (format_index, text) in FORMAT_CASES.map(build_file).into_iter().enumerate() {
        assert!(is_access_log(&text), "format {format_index}");
        let (first_half, second_half) = text.as_bytes().split_at(text.len() / 2);
        let encodings: [Vec<u8>; 7] = [
            text.clone().into(),
            [compress_gzip(first_half), compress_gzip(second_half)].concat(),
            text.replace('\n', "\r\n\r\n").into(),
            text.replace('\n', "\r").into(),
            text.trim_end().into(),
            format!("\u{FEFF}{text}").into(),
            format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ];
        for (encoding_index, bytes) in encodings.iter().enumerate() {
            assert_eq!(
                summarize_log(bytes),
                expected,
                "format {format_index}, encoding {encoding_index}"
            );
        }
    }
}
