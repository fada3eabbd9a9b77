//! The HTTP API of the `serve` subcommand.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::*;

const ROBOTS: &str = "User-agent: *\nDisallow: /secret\nDisalow: /typo";

/// Returns `ROBOTS` extended to `byte_count` bytes with the ASCII character `padding`.
fn pad_robots(byte_count: usize, padding: &str) -> String {
    ROBOTS.to_owned() + &padding.repeat(byte_count - ROBOTS.len())
}

fn get_keys(object: &Value) -> Vec<&str> {
    object.as_object().unwrap().keys().map(String::as_str).collect()
}

fn open_connection(server: &ApiServer) -> TcpStream {
    let connection = TcpStream::connect(server.address).unwrap();
    connection.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    connection
}

/// Reads a response's status line and headers, and returns the status line.
fn read_status_line(connection: impl Read) -> String {
    let lines = BufReader::new(connection).lines().map(Result::unwrap);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    head.into_iter().next().expect("the server closed the connection without a response")
}

#[track_caller]
fn wait_until(condition: impl Fn() -> bool) {
    for _ in 0..3000 {
        if condition() {
            return;
        }
        thread::sleep(Duration::from_millis(20));
    }
    panic!("the condition was still false after 60 s");
}

#[test]
fn wraps_result_in_envelope_with_metadata() {
    let server = ApiServer::start();
    let envelope = server.get("check", &[("robots", ROBOTS), ("path", "/secret")]).parse_json();
    let (data, meta) = (&envelope["data"], &envelope["meta"]);
    assert_eq!(data["userAgent"], "*");
    assert_eq!(data["allowed"], false);
    assert_eq!([&meta["endpoint"], &meta["route"]], ["robots-txt", "/check"]);
    assert_eq!([&meta["params"]["path"], &meta["params"]["userAgent"]], ["/secret", "*"]);
    assert_eq!(meta["warnings"].as_array().unwrap().len(), 1);
    assert_contains(meta["warnings"][0].as_str().unwrap(), "Line 3");
    let generated_at: jiff::Timestamp = meta["generatedAt"].as_str().unwrap().parse().unwrap();
    assert!(generated_at > jiff::Timestamp::UNIX_EPOCH);
}

#[test]
fn applies_fields_exclude_unwrap_and_pretty_parameters() {
    let server = ApiServer::start();
    let query = [
        ("robots", ROBOTS),
        ("path", "/"),
        ("fields", "allowed"),
        ("unwrap", "true"),
        ("pretty", "1"),
    ];
    assert_eq!(server.get("check", &query).body, "{\n  \"allowed\": true\n}");

    let request_body = json!({ "robots": ROBOTS, "exclude": "groups,warnings", "unwrap": true });
    assert_eq!(
        get_keys(&server.post("parse", request_body).parse_json()),
        ["sitemaps", "otherRecords", "invalidLines", "byteLength", "lineCount"]
    );
}

#[test]
fn invalid_request_returns_400_with_reason() {
    let server = ApiServer::start();
    for (request_body, expected_message) in [
        (json!({ "path": "/" }), "robots is required"),
        (json!({ "robots": 1, "path": "/" }), "robots must be a string"),
        (json!({ "robots": ROBOTS }), "exactly one"),
        (json!({ "robots": ROBOTS, "path": "/", "url": "https://example.com/" }), "exactly one"),
        (json!({ "robots": ROBOTS, "path": "a" }), "start with /"),
        (json!({ "robots": ROBOTS, "url": "/a" }), "absolute"),
        (json!({ "robots": ROBOTS, "url": "https://a b/" }), "not a valid URL"),
        (json!({ "robots": ROBOTS, "path": "/", "reading": "bing" }), "the reading must be"),
        (json!({ "robots": ROBOTS, "path": "/", "useragent": "a" }), "unknown parameter useragent"),
        (json!({ "robots": ROBOTS, "path": "/", "fields": "path", "exclude": "path" }), "not both"),
        (json!({ "robots": ROBOTS, "path": "/", "fields": "nope" }), "unknown field nope"),
        (json!({ "robots": ROBOTS, "path": "/", "userAgent": "" }), "userAgent is empty"),
        (
            json!({ "robots": ROBOTS, "path": "/", "userAgent": "https://example.com/a" }),
            "not a user agent",
        ),
        (
            json!({ "robots": ROBOTS, "path": "/", "userAgent": "Googlebot,bingbot" }),
            "“Googlebot,bingbot” names several agents",
        ),
        (json!({ "robots": ROBOTS, "path": "/", "userAgent": "training" }), "is a purpose"),
        (json!([]), "JSON object"),
    ] {
        let response = server.post("check", &request_body);
        assert_eq!(response.status, 400, "{request_body}");
        let response_body = response.parse_json();
        let message = response_body["error"]["message"].as_str().unwrap();
        assert_contains(message, expected_message);
        assert_eq!(
            response_body,
            json!({ "error": { "code": "invalid_request", "message": message } })
        );
    }
}

#[test]
fn unknown_route_returns_404() {
    assert_eq!(ApiServer::start().get("other", &[]).status, 404);
}

#[test]
#[ignore = "slow: posts two 16 MiB files"]
fn slow_accepts_16_mib_file_and_rejects_one_more_byte() {
    let server = ApiServer::start();
    let robots = pad_robots(16 << 20, "\n");
    let response = server.post("check", json!({ "robots": robots, "path": "/", "unwrap": true }));
    assert_eq!(response.status, 200);

    let response = server.post("check", json!({ "robots": robots + "#", "path": "/" }));
    assert_eq!(response.status, 413);
    assert_eq!(
        response.parse_json()["error"]["message"],
        "the robots.txt has 16777217 bytes; the limit is 16 MiB"
    );
}

#[test]
fn parameters_over_64_kb_return_414_for_get_and_200_for_post() {
    let server = ApiServer::start();
    let robots = pad_robots(70_000, "a");

    // ureq cannot represent a URL of this length, so the request is written to a raw socket.
    let query = url::form_urlencoded::Serializer::new(String::new())
        .extend_pairs([("robots", robots.as_str()), ("path", "/secret")])
        .finish();
    let request = format!("GET /api/robots-txt/check?{query} HTTP/1.1\r\nHost: x\r\n\r\n");
    let mut connection = open_connection(&server);
    connection.write_all(request.as_bytes()).unwrap();
    assert_match(&read_status_line(connection), r"^HTTP/1\.1 414 ");

    assert_eq!(server.post("check", json!({ "robots": robots, "path": "/secret" })).status, 200);
}

#[test]
fn preserves_trailing_space_in_path() {
    let query = [("robots", "User-agent: *\nDisallow: /a$"), ("path", "/a ")];
    let data = &ApiServer::start().get("check", &query).parse_json()["data"];
    assert_eq!([&data["target"], &data["path"]], ["/a ", "/a%20"]);
    assert_eq!(data["allowed"], true);
}

#[test]
fn accepts_body_with_byte_order_mark() {
    let request_body = format!("\u{feff}{}", json!({ "robots": ROBOTS }));
    assert_eq!(ApiServer::start().post("parse", request_body).status, 200);
}

#[test]
fn stalled_requests_do_not_block_others_and_nothing_is_logged() {
    let server = ApiServer::start();
    let partial_request =
        b"POST /api/robots-txt/check HTTP/1.1\r\nHost: x\r\nContent-Length: 999\r\n\r\n{";
    let stalled_connections: Vec<_> = (0..20).map(|_| open_connection(&server)).collect();
    for mut connection in &stalled_connections {
        connection.write_all(partial_request).unwrap();
    }
    assert_eq!(server.get("check", &[("robots", ROBOTS), ("path", "/secret")]).status, 200);

    // The server has not yet responded to any of them, so the GET did not wait for their timeout.
    for connection in stalled_connections {
        connection.set_nonblocking(true).unwrap();
        assert_eq!(connection.peek(&mut [0]).unwrap_err().kind(), ErrorKind::WouldBlock);
    }
    server.send_sigterm();
    assert_eq!(server.wait_for_exit().1, "");
}

#[test]
fn closes_idle_connections_that_exhaust_file_descriptors() {
    let server = ApiServer::start_with_descriptor_limit(64);
    let _idle_connections: Vec<_> = (0..80).map(|_| open_connection(&server)).collect();
    assert_eq!(server.get("check", &[("robots", ""), ("path", "/")]).status, 200);
}

#[test]
fn completes_in_flight_request_after_sigterm() {
    let server = ApiServer::start();
    let mut connection = open_connection(&server);
    let request_head = "POST /api/robots-txt/parse HTTP/1.1\r\nHost: x\r\n\
                        Expect: 100-continue\r\nContent-Length: 13\r\n\r\n";
    connection.write_all(request_head.as_bytes()).unwrap();
    assert_eq!(read_status_line(&connection), "HTTP/1.1 100 Continue");

    server.send_sigterm();
    wait_until(|| TcpStream::connect(server.address).is_err());
    connection.write_all(br#"{"robots":""}"#).unwrap();
    assert_eq!(read_status_line(&connection), "HTTP/1.1 200 OK");
    assert_eq!(server.wait_for_exit().0.code(), Some(0));
}
