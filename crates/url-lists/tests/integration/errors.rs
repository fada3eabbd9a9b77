//! Tests that unsupported file types and oversized files are rejected.

use robots_tester_url_lists::{DetectedContent, ImportSelection};

use crate::common::{
    URL_A, assert_rejected, build_sitemap, build_workbook, build_zip, compress_gzip, load_fixture,
    read_files, read_list,
};

/// Appends 50,000 bytes that cycle through every byte value, as the body of a binary file.
fn append_binary_data(prefix: &[u8]) -> Vec<u8> {
    prefix.iter().copied().chain((0..=u8::MAX).rev().cycle().take(50_000)).collect()
}

const LOG_LINE: &str = "192.0.2.1 - - [04/Jan/2027:10:05:03 +0000] \"GET /a HTTP/1.1\" 200 7 \
    \"https://example.com/\" \"Bot/1.0 (a; b, c)\"\n";

#[test]
fn error_message_names_detected_file_type() {
    let gzipped_sitemap = compress_gzip(build_sitemap(&[URL_A]).as_bytes());
    let workbook_bytes = build_workbook(&[("List", URL_A)]);
    for (bytes, expected_message) in [
        (append_binary_data(b"\x89PNG\r\n\x1A\n"), "an image (PNG)"),
        (append_binary_data(b"\xFF\xD8\xFF\xE0"), "an image (JPG)"),
        (append_binary_data(b"RIFF\x10\0\0\0WEBPVP8 "), "an image (WEBP)"),
        (append_binary_data(b"GIF89a"), "an image (GIF)"),
        (b"<svg xmlns='x'><a href='/a'/></svg>".into(), "an image (SVG)"),
        (append_binary_data(b"7z\xBC\xAF\x27\x1C"), "(.7z) is not supported; extract it"),
        (append_binary_data(b"\n/a\n"), "this is not text"),
        (b"%PDF-1.7\n/Type /Page\n/Length 5".into(), "a PDF"),
        (compress_gzip(&gzipped_sitemap), "gzipped twice"),
        (load_fixture("robots.txt"), "this is a robots.txt"),
        (b"# Ours\nSitemap: https://example.com/s.xml".into(), "this is a robots.txt"),
        (LOG_LINE.repeat(3).into(), "an access log"),
        (b"#Version: 1.0\n#Fields: date cs-uri-stem\n2027-01-04\t/a".into(), "an access log"),
        (b"{\"request\":{\"uri\":\"/a\"}}\n".repeat(2), "an access log"),
        (b"<!doctype html><html>".into(), "HTML page"),
        (b"HTTP/1.1 200 OK\n\n<html>\n<a href='/a'>a</a>".into(), "HTML page"),
        (b"<?xml version='1.0'?><Error/>".into(), "this XML is a <Error>"),
        (b"[\n  \"/a\"\n]".into(), "JSON, but not a HAR file"),
        (append_binary_data(b"\xD0\xCF\x11\xE0"), "not .xlsx, or has a password"),
        (build_zip(&[("mimetype", b"x"), ("content.xml", b"<a/>")]), "not .xlsx"),
        (build_zip(&[("word/document.xml", b"<a/>")]), "word processor"),
        (b"PK\x03\x04".into(), "zip archive is corrupt or truncated"),
        (workbook_bytes[..workbook_bytes.len() - 30].into(), "corrupt or truncated"),
        (gzipped_sitemap[..gzipped_sitemap.len() - 9].into(), "gzip file is corrupt or truncated"),
        (b"<urlset><url><loc>/a</loc>".into(), "sitemap is truncated"),
        (b"Name,Clicks\nbread,1".into(), "no column contains URLs"),
    ] {
        assert_rejected(bytes, expected_message);
    }
    // These headers start with the BMP and GIF signatures, but must be parsed as text.
    for header in ["BMW", "GIFTS"] {
        assert_eq!(read_list(format!("{header},URL\nx,/a")).format_rows(), ["/a"]);
    }
}

#[test]
#[ignore = "needs ROBOTS_CORPUS"]
fn rejects_corpus_non_lists_and_preserves_corpus_lists() {
    let corpus_directory = std::env::var("ROBOTS_CORPUS").unwrap();
    let list_files = |directory: &str| {
        std::fs::read_dir(format!("{corpus_directory}/{directory}"))
            .unwrap()
            .map(|directory_entry| directory_entry.unwrap().path())
    };
    assert_rejected(
        std::fs::read(format!("{corpus_directory}/logs/combined.log")).unwrap(),
        "an access log",
    );
    for path in list_files("robots") {
        let bytes = std::fs::read(&path).unwrap();
        assert!(read_files(&[("list", &bytes)], &ImportSelection::default()).is_err(), "{path:?}");
        assert_ne!(DetectedContent::from_prefix(&bytes), DetectedContent::ListInput, "{path:?}");
    }
    for path in list_files("urls") {
        let text = std::fs::read_to_string(&path).unwrap();
        assert_eq!(read_list(&text).format_rows(), Vec::from_iter(text.lines()), "{path:?}");
    }
}

#[test]
fn content_detection_distinguishes_robots_txt_from_lists() {
    let utf16_bytes: Vec<u8> =
        "\u{FEFF}User-agent: *\nDisallow: /".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, expected_content) in [
        (load_fixture("robots.txt"), DetectedContent::RobotsTxt),
        (utf16_bytes, DetectedContent::RobotsTxt),
        (load_fixture("bullets.txt"), DetectedContent::ListInput),
        (b"Status,URL\n200,/a".into(), DetectedContent::ListInput),
        (load_fixture("feed.rss"), DetectedContent::ListInput),
        (compress_gzip(b"/a"), DetectedContent::ListInput),
        (build_workbook(&[("List", URL_A)]), DetectedContent::ListInput),
        (append_binary_data(b"\x89PNG\r\n\x1A\n"), DetectedContent::ListInput),
        (b"".into(), DetectedContent::Unknown),
        (b"# See https://example.com/".into(), DetectedContent::Unknown),
        (b"<!doctype html>\n<a href=\"/a\">".into(), DetectedContent::Unknown),
    ] {
        assert_eq!(
            DetectedContent::from_prefix(&bytes),
            expected_content,
            "{:.40}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn detects_every_log_format() {
    let cloudfront_line = concat!(
        r#"{"date":"2027-01-04","time":"10:05:03","#,
        r#""cs-uri-stem":"/a","sc-status":"200","cs(User-Agent)":"Bot"}"#
    );
    let generic_line = r#"{"time":"2027-01-04T10:05:03Z","path":"/a","status":200,"ua":"Bot"}"#;
    for log in [
        cloudfront_line.to_owned(),
        "{\"msg\":\"starting\"}\n".repeat(300) + generic_line,
        "# comment\n".repeat(20) + "#fields: date url status ua\n2027-01-04 /a 200 Bot",
        LOG_LINE.replace(" HTTP/1.1", ""),
        LOG_LINE.replace("/a", "/?q=<?xml>"),
        LOG_LINE.replace("04/Jan/2027:10:05:03 +0000", "2027-01-04T10:05:03Z"),
        format!("{LOG_LINE}{}", &LOG_LINE[..20]),
    ] {
        assert_eq!(
            DetectedContent::from_prefix(log.as_bytes()),
            DetectedContent::AccessLog,
            "{log}"
        );
        assert_rejected(&log, "an access log");
        assert_rejected(compress_gzip(log.as_bytes()), "an access log");
    }
}

#[test]
fn does_not_detect_list_as_log() {
    let quoted_log_line = LOG_LINE.trim_end().replace('"', "\"\"");
    for list in [
        "#Fields: url clicks\n/a\n/b".to_owned(),
        "date,url,status,user_agent\n2027-01-04,/a,200,Bot\n2027-01-04,/b,200,Bot".to_owned(),
        format!("URL,Log line\n/a,\"{quoted_log_line}\"\n/b,\"{quoted_log_line}\""),
        format!("/a\n/b\n{LOG_LINE}"),
    ] {
        assert_eq!(
            DetectedContent::from_prefix(list.as_bytes()),
            DetectedContent::ListInput,
            "{list}"
        );
        assert_eq!(read_list(&list).format_rows()[..2], ["/a", "/b"], "{list}");
    }
    assert_rejected(r#"{"url":"/a","status":200}"#, "HAR file");
}

#[test]
fn enforces_limits_in_every_format() {
    assert_rejected(format!("<urlset>{}", "<a>".repeat(1_000_000)), "the limit is 64 levels");
    let oversized_list = "/\n".repeat(1_000_005);
    assert_rejected(&oversized_list, "has 1000005 targets; the limit is 1,000,000");
    assert_rejected(
        build_zip(&[("a.txt", oversized_list.as_bytes())]),
        "in a.txt: the list has 1000005 targets",
    );
    let half_list = &oversized_list.as_bytes()[..1_000_010];
    let error =
        read_files(&[("a", half_list), ("b", half_list)], &ImportSelection::default()).unwrap_err();
    assert!(error.to_string().contains("the limit is 1,000,000"));

    let gzipped_spaces = compress_gzip(&[b' '; 1 << 20]);
    assert_rejected(gzipped_spaces.repeat(257), "the limit is 256 MiB");
    assert_rejected(
        build_zip(&[("a.gz", &gzipped_spaces.repeat(130)), ("b.gz", &gzipped_spaces.repeat(130))]),
        "the limit is 256 MiB",
    );
    let file_names: Vec<String> = (0..1001).map(|index| index.to_string()).collect();
    assert_rejected(
        build_zip(&Vec::from_iter(file_names.iter().map(|name| (&**name, &b"/a"[..])))),
        "the limit is 1,000 files",
    );

    // These files are small, but reference one long string many times and expand past the limit.
    let long_url = format!("https://example.com/{}/", "a".repeat(30_000));
    let entries = "<entry><link href='a'/></entry>".repeat(10_000);
    assert_rejected(
        format!("<feed xml:base='{long_url}'>{entries}</feed>"),
        "the limit is 256 MiB",
    );
    assert_rejected(
        build_workbook(&[("List", &format!("{long_url}\n").repeat(10_000))]),
        "the limit is 256 MiB",
    );
}

#[test]
fn rejects_oversized_archive_despite_false_declared_size() {
    let mut workbook_bytes = build_zip(&[("xl/workbook.xml", &vec![b' '; 257 << 20])]);
    assert_rejected(&workbook_bytes, "has 269484032 bytes; the limit is 256 MiB");
    let size_bytes = (257_u32 << 20).to_le_bytes();
    while let Some(offset) = workbook_bytes.array_windows().position(|bytes| *bytes == size_bytes) {
        workbook_bytes[offset..offset + 4].copy_from_slice(&9_u32.to_le_bytes());
    }
    let error =
        read_files(&[("", &workbook_bytes)], &ImportSelection::default()).unwrap_err().to_string();
    assert!(error.contains("the limit is 256 MiB") || error.contains("corrupt"), "{error}");
}
