use super::product_token::{self, TokenSource};
use super::{find_product_name, is_bot_user_agent};

const DESKTOP_HEADER: &str = "\
    Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/130.0.0.0 \
    Safari/537.36";

fn build_android_header(device: &str) -> String {
    DESKTOP_HEADER.replace("X11; Linux x86_64", &format!("Linux; Android 13; {device}"))
}

#[test]
fn detects_bot_headers() {
    for header in [
        "ExampleBot",
        "example-crawler/2",
        "Example/1.0 (+https://example.com/about)",
        "Example ops@example.org",
        "curl/8.5.0",
        "Wget/1.21 (linux-gnu)",
        "python-requests/2.32.0",
        "Go-http-client/2.0",
        "Java/21.0.1",
        "ExampleReader - 4 subscribers",
        "ExampleFeedFetcher/3",
        "Claude-User",
        &DESKTOP_HEADER.replace("Chrome", "HeadlessChrome"),
        &build_android_header("Pixel 7; ExampleSpider"),
        &format!("{} ExampleBot/1.0", build_android_header("Pixel 7; wv")),
    ] {
        assert!(is_bot_user_agent(header), "{header}");
    }
}

#[test]
fn browser_headers_are_not_bots_and_have_no_token() {
    for header in [
        "",
        "-",
        DESKTOP_HEADER,
        &format!("{DESKTOP_HEADER} ExampleBrowser/4.1 Skin/2"),
        &build_android_header("CUBOT_P80"),
        &build_android_header("Cubot KingKong 9"),
        &build_android_header("Robot 2 Build/TP1A"),
        &build_android_header("Scanner T5"),
        &build_android_header("SAMSUNG GT-X100/100XX Build/TP1A"),
        &format!("{} ExampleScanner/5.2 shop@5.2", build_android_header("Pixel 7; wv")),
        "Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) Mobile/15E148 ExampleApp/9.0",
        "Lynx/2.9.1 libwww-FM/2.14 SSL-MM/1.4.1",
        "w3m/0.5.3",
        "UCWEB/2.0 (Java; U; MIDP-2.0; en-US)",
    ] {
        assert!(!is_bot_user_agent(header), "{header}");
        assert_eq!(find_product_name(header, |_| false), None, "{header}");
    }
}

#[test]
fn browser_extension_is_not_detected_as_bot() {
    for extension_name in ["ExampleToolbar/3.1", "Abbott/1.0", "(Example Edition)"] {
        assert!(
            !is_bot_user_agent(&format!("{DESKTOP_HEADER} {extension_name}")),
            "{extension_name}"
        );
    }
}

#[test]
fn prefers_name_with_matching_group() {
    assert_eq!(find_product_name("ExampleBot/1.0 curl/8.5", |name| name == "curl"), Some("curl"));
    for name in ["Example 2.0", "Example - News"] {
        assert_eq!(product_token::extract_token(name, |_| true), (name, TokenSource::Name));
        assert_eq!(product_token::extract_token(name, |_| false), ("Example", TokenSource::Header));
    }
}

/// A quadratic algorithm would take hours on these 1 MiB headers.
#[test]
fn classifies_megabyte_headers() {
    for fragment in ["a", "ab ", "(", "ab;", "x@", "http://é", "ab/", "like ", "-1.", "é", "cubot"]
    {
        let header = format!("Mozilla/5.0 (X11; {}", fragment.repeat((1 << 20) / fragment.len()));
        let is_url = fragment.starts_with("http");
        let expected_token =
            if is_url { ("éhttp", TokenSource::Header) } else { ("*", TokenSource::Browser) };
        assert_eq!(is_bot_user_agent(&header), is_url, "{fragment}");
        assert_eq!(product_token::extract_token(&header, |_| false), expected_token, "{fragment}");

        // A name at the end is found only if the whole header is parsed.
        let bot_header = format!("{header}) ExampleBot/1.0");
        assert!(is_bot_user_agent(&bot_header), "{fragment}");
        assert_eq!(
            product_token::extract_token(&bot_header, |_| false),
            ("ExampleBot", TokenSource::Header),
            "{fragment}"
        );
    }
}
