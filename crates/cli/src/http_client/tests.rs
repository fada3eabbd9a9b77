//! Tests against local mock servers. The mock DNS lookup resolves every host to the loopback
//! address, so no other machine can be reached.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

use flate2::Compression;
use flate2::write::GzEncoder;
use httpmock::{HttpMockResponse, Mock, MockServer};
use url::Url;

use super::resolver::ResolvedAddress;
use super::*;
use crate::io::output::DetailedError;

const ROBOTS_TXT: &str = "User-agent: *\nDisallow: /a\n";
/// A timeout that no test reaches, even on a busy machine.
const LONG_TIMEOUT: Duration = Duration::from_secs(30);

/// Builds a client for which a host is public if its name starts with `public`.
fn build_client(timeout: Duration) -> HttpClient {
    let mock_lookup = |host: &str| {
        vec![ResolvedAddress {
            address: Ipv4Addr::LOCALHOST.into(),
            is_public: host.starts_with("public"),
        }]
    };
    HttpClient::new(mock_lookup, None, timeout)
}

/// Fetches `url` as a robots.txt. Returns the note, or the error message followed by its details.
fn fetch_robots_note(client: &HttpClient, url: &str) -> Result<String, String> {
    let result = fetch_robots(client, &RequestUrl::parse(url).unwrap());
    result.map(|file| file.note).map_err(|error| match error.downcast_ref::<DetailedError>() {
        Some(DetailedError { message, details }) => format!("{message} {}", details.join(" ")),
        None => error.to_string(),
    })
}

#[track_caller]
fn assert_contains(text: &str, expected_text: &str) {
    assert!(text.contains(expected_text), "expected “{expected_text}” in: {text}");
}

fn compress_gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn build_sitemap(page_name: &str) -> String {
    format!("<urlset><url><loc>https://site.test/{page_name}</loc></url></urlset>")
}

/// A mock server that serves `ROBOTS_TXT` at `/robots.txt`, and a client for it.
struct MockSite {
    server: MockServer,
    client: HttpClient,
}

impl MockSite {
    fn start() -> Self {
        let site = Self::start_empty();
        site.mock_file("/robots.txt", 200, ROBOTS_TXT);
        site
    }

    /// Starts a site without `/robots.txt`.
    fn start_empty() -> Self {
        Self { server: MockServer::start(), client: build_client(LONG_TIMEOUT) }
    }

    fn format_url(&self, host: &str, path: &str) -> String {
        format!("http://{host}:{}{path}", self.server.port())
    }

    fn mock_file(&self, path: &str, status: u16, body: impl AsRef<[u8]>) -> Mock<'_> {
        self.server.mock(|when, then| {
            when.path(path);
            then.status(status).body(body);
        })
    }

    fn mock_gzip_response(&self, path: &str, text: &str) {
        self.server.mock(|when, then| {
            when.path(path);
            then.status(200).header("content-encoding", "gzip").body(compress_gzip(text));
        });
    }

    fn mock_redirect(&self, path: &str, status: u16, location: &str) {
        self.server.mock(|when, then| {
            when.path(path);
            then.status(status).header("location", location);
        });
    }

    /// Makes `/redirects/N` reach `/robots.txt` after N redirects, for N up to 6.
    fn mock_redirect_chain(&self) {
        self.mock_redirect("/redirects/1", 301, "/robots.txt");
        for count in 2..=6 {
            self.mock_redirect(&format!("/redirects/{count}"), 302, &(count - 1).to_string());
        }
    }

    /// Serves an index at `path` that lists each of `sitemap_paths` on the host `private.test`.
    fn mock_sitemap_index(&self, path: &str, sitemap_paths: &[impl AsRef<str>]) {
        let entries = String::from_iter(sitemap_paths.iter().map(|sitemap_path| {
            let url = self.format_url("private.test", sitemap_path.as_ref());
            format!("<sitemap><loc>{url}</loc></sitemap>")
        }));
        self.mock_file(path, 200, format!("<sitemapindex>{entries}</sitemapindex>"));
    }

    /// Serves a sitemap at each path `/pages/NAME`, which lists the page `NAME`.
    fn mock_sitemaps(&self) -> Mock<'_> {
        self.server.mock(|when, then| {
            when.path_prefix("/pages/");
            then.respond_with(|request| {
                let sitemap = build_sitemap(&request.uri().path()["/pages/".len()..]);
                HttpMockResponse::builder().status(200).body(sitemap).build()
            });
        })
    }

    fn fetch_robots(&self, host: &str, path: &str) -> FetchedRobots {
        fetch_robots(&self.client, &RequestUrl::parse(&self.format_url(host, path)).unwrap())
            .unwrap()
    }

    fn fetch_robots_note(&self, host: &str, path: &str) -> Result<String, String> {
        fetch_robots_note(&self.client, &self.format_url(host, path))
    }

    /// Fetches `sitemap_urls` as if the robots.txt of `host` listed them.
    fn fetch_sitemaps(&self, host: &str, sitemap_urls: &[&str]) -> FetchedSitemaps {
        let robots_url = self.fetch_robots(host, "").final_url;
        let sitemap_urls = Vec::from_iter(sitemap_urls.iter().map(|&url| url.to_owned()));
        fetch_sitemaps(&self.client, Some(&robots_url), &sitemap_urls).unwrap()
    }
}

/// Starts a server that reads one request and calls `write_response`, which can violate HTTP.
/// Returns the error from fetching its robots.txt.
fn fetch_from_raw_server(
    timeout: Duration,
    write_response: fn(TcpStream) -> io::Result<()>,
) -> String {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let url = format!("http://public.test:{}", listener.local_addr().unwrap().port());
    thread::spawn(move || {
        let (stream, _) = listener.accept()?;
        BufReader::new(&stream).lines().map_while(Result::ok).find(String::is_empty);
        write_response(stream)
    });
    fetch_robots_note(&build_client(timeout), &url).unwrap_err()
}

#[test]
fn fetch_handles_redirects_gzip_and_missing_file() {
    let site = MockSite::start();
    site.mock_redirect_chain();
    site.mock_gzip_response("/gzip", ROBOTS_TXT);
    for status in [203, 404, 410] {
        site.mock_file(&format!("/status/{status}"), status, ROBOTS_TXT);
    }
    for (path, expected_note) in [
        ("", "/robots.txt answered 200 with 27 bytes"),
        ("/redirects/5", "/robots.txt answered 200"),
        ("/gzip", "200 with 27 bytes"),
        ("/status/203", "203 with 27 bytes"),
        ("/status/404", "answered 404, so there is no robots.txt"),
        ("/status/410", "answered 410, so there is no robots.txt"),
    ] {
        assert_contains(&site.fetch_robots_note("public.test", path).unwrap(), expected_note);
    }
    assert!(site.fetch_robots("a.test", "/status/404").robots.bytes().is_empty());
}

#[test]
fn request_sends_user_agent() {
    let site = MockSite::start_empty();
    let mock = site.server.mock(|when, then| {
        when.path("/robots.txt").header_prefix("user-agent", "robots-tester/");
        then.status(200);
    });
    site.fetch_robots("a.test", "");
    mock.assert();
}

#[test]
fn failed_fetch_reports_cause_and_policy_outcomes() {
    let site = MockSite::start();
    site.mock_redirect_chain();
    site.mock_redirect("/loop", 307, "/loop");
    site.mock_file("/challenge", 200, "<!doctype html><title>Just a moment...</title>");
    site.server.mock(|when, then| {
        when.path("/mitigated");
        then.status(403).header("cf-mitigated", "challenge");
    });
    for status in [401, 403, 429, 503] {
        site.mock_file(&format!("/status/{status}"), status, ROBOTS_TXT);
    }
    for (path, expected_cause, expected_outcome) in [
        ("/status/401", "HTTP status 401", "Google: Fetch all"),
        ("/status/403", "HTTP status 403", "RFC 9309: Fetch all"),
        ("/status/429", "HTTP status 429", "Google: Fetch nothing"),
        ("/status/503", "HTTP status 503", "RFC 9309: Fetch nothing"),
        ("/challenge", "200 with a challenge page", "PoliteCrawler: Fetch nothing"),
        ("/mitigated", "403 with a challenge page", "PoliteCrawler: Fetch nothing"),
        ("/redirects/6", "the limit of 5 redirects", "Google: Fetch all"),
        ("/loop", "the limit of 5 redirects", "Google: Fetch all"),
    ] {
        let error_message = site.fetch_robots_note("public.test", path).unwrap_err();
        assert_contains(&error_message, expected_cause);
        assert_contains(&error_message, expected_outcome);
    }
}

#[test]
fn closed_connection_is_reported_as_no_response() {
    let write_truncated_body = |mut stream: TcpStream| {
        stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\nUser-agent: *\n")
    };
    for write_response in [|_| Ok(()), write_truncated_body] {
        let error_message = fetch_from_raw_server(LONG_TIMEOUT, write_response);
        assert_contains(&error_message, "request failed: ");
        assert_contains(&error_message, "Google: Fetch nothing");
    }
}

#[test]
fn slow_response_times_out() {
    let error_message = fetch_from_raw_server(Duration::from_millis(500), |mut stream| {
        stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
        loop {
            stream.write_all(b"#")?;
            thread::sleep(Duration::from_millis(50));
        }
    });
    assert_contains(&error_message, "request timed out after 0.5 s");
    assert_contains(&error_message, "Google: Fetch nothing");
}

#[test]
fn size_limit_applies_to_unbounded_and_compressed_responses() {
    let error_message = fetch_from_raw_server(LONG_TIMEOUT, |mut stream| {
        stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
        loop {
            stream.write_all(&[b'#'; 1 << 16])?;
        }
    });
    assert_contains(&error_message, "the limit is 16 MiB");

    let site = MockSite::start_empty();
    site.mock_gzip_response("/robots.txt", &"#".repeat(17 << 20));
    assert_contains(&site.fetch_robots_note("public.test", "").unwrap_err(), "the limit is 16 MiB");
}

#[test]
fn rejects_private_address_referenced_by_public_host() {
    let site = MockSite::start();
    let private_mock = site.mock_sitemaps();
    let private_url = site.format_url("private.test", "/pages/a");
    site.mock_redirect("/to-private", 302, &private_url);
    site.mock_redirect("/to-public", 302, &site.format_url("public.test", "/robots.txt"));
    site.mock_sitemap_index("/index", &["/pages/b"]);

    let error_message = site.fetch_robots_note("public.test", "/to-private").unwrap_err();
    assert_contains(&error_message, "private or local address");
    let sitemaps = site.fetch_sitemaps("public.test", &[&private_url, "/index"]);
    assert_eq!((sitemaps.failures.len(), sitemaps.rows.len()), (2, 0));
    private_mock.assert_calls(0);
    assert_contains(&site.fetch_robots_note("private.test", "/to-public").unwrap(), "answered 200");
}

#[test]
fn credentials_are_same_origin_only_and_never_printed() {
    let site = MockSite::start_empty();
    let same_origin_mock = site.server.mock(|when, then| {
        when.path("/redirect").header("authorization", "Basic bWU6c0BjcmV0");
        then.status(302).header("location", site.format_url("b.test", "/robots.txt"));
    });
    let other_origin_mock = site.server.mock(|when, then| {
        when.path("/robots.txt").header_missing("authorization");
        then.status(200);
    });
    site.mock_redirect("/loop", 307, "/loop");

    let note = site.fetch_robots_note("me:s%40cret@a.test", "/redirect").unwrap();
    let error_message = site.fetch_robots_note("me:s%40cret@a.test", "/loop").unwrap_err();
    assert!(!note.contains("cret") && !error_message.contains("cret"));
    same_origin_mock.assert();
    other_origin_mock.assert();
    assert_eq!(RequestUrl::strip_credentials("http://me:se/cret@a b/"), "http://a b/");
}

#[test]
fn sitemap_traversal_skips_duplicates_and_reports_failures() {
    let site = MockSite::start();
    site.mock_sitemaps();
    site.mock_file("/b.xml.gz", 200, compress_gzip(&build_sitemap("b")));
    site.mock_file("/status/500", 500, "");
    site.mock_sitemap_index(
        "/index",
        &["/index", "/pages/a", "/b.xml.gz", "/pages/a", "/status/500"],
    );
    let mut local_file = tempfile::NamedTempFile::new().unwrap();
    local_file.write_all(build_sitemap("local").as_bytes()).unwrap();
    let file_url = Url::from_file_path(local_file.path()).unwrap();

    let sitemaps = site.fetch_sitemaps("private.test", &["/index", file_url.as_str()]);
    assert_eq!(sitemaps.rows.as_str(), "https://site.test/a\nhttps://site.test/b\n");
    let failed_url = site.format_url("private.test", "/status/500");
    assert_eq!(
        sitemaps.failures,
        [
            format!("{file_url}: only http and https URLs are fetched"),
            format!("{failed_url}: server returned HTTP status 500"),
        ]
    );
}

#[test]
fn long_sitemap_url_in_index_is_fetched_in_full() {
    let site = MockSite::start();
    site.mock_sitemaps();
    let page_name = "x".repeat(320);
    site.mock_sitemap_index("/index", &[format!("/pages/{page_name}")]);
    let sitemaps = site.fetch_sitemaps("private.test", &["/index"]);
    assert_eq!(sitemaps.rows.as_str(), format!("https://site.test/{page_name}\n"));
    assert!(sitemaps.failures.is_empty(), "{:?}", sitemaps.failures);
}

#[test]
fn sitemap_traversal_enforces_depth_limit() {
    let site = MockSite::start();
    for depth in 0..5 {
        site.mock_sitemap_index(&format!("/depth/{depth}"), &[format!("/depth/{}", depth + 1)]);
    }
    let skipped_url = site.format_url("private.test", "/depth/4");
    assert_eq!(
        site.fetch_sitemaps("private.test", &["/depth/0"]).failures,
        [format!("{skipped_url}: sitemap is nested in 4 indexes; the limit is 3")]
    );
}

#[test]
fn sitemap_traversal_enforces_count_limit() {
    let site = MockSite::start();
    site.mock_sitemaps();
    let sitemap_paths = Vec::from_iter((0..1100).map(|index| format!("/pages/{index}")));
    site.mock_sitemap_index("/index", &sitemap_paths);
    let sitemaps = site.fetch_sitemaps("private.test", &["/index"]);
    assert_eq!(sitemaps.rows.len(), 999);
    assert!(sitemaps.failures[0].ends_with("and 100 others: the limit is 1,000 sitemaps"));
}
