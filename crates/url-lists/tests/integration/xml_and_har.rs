//! Tests for sitemaps, RSS and Atom feeds, and HAR files.

use robots_tester_url_lists::{ImportSelection, ListReader};

use crate::common::{
    URL_A, URL_B, assert_rejected, build_har, build_sitemap, compress_gzip, load_fixture,
    read_files, read_list, select_part,
};

#[test]
fn all_sample_files_parse_to_same_urls() {
    let sample_directory = format!("{}/../../tests/lists", env!("CARGO_MANIFEST_DIR"));
    let expected_rows =
        read_list(std::fs::read(format!("{sample_directory}/plain.txt")).unwrap()).format_rows();
    assert_eq!(expected_rows.len(), 5);
    for file in std::fs::read_dir(sample_directory).unwrap().map(|file| file.unwrap().path()) {
        let bytes = std::fs::read(&file).unwrap();
        if !file.ends_with("sitemap-index.xml") {
            assert_eq!(read_list(&bytes).format_rows(), expected_rows, "{file:?}");
        }
        if !file.ends_with("sitemap-index.xml") && !file.ends_with("sitemap.xml.gz") {
            assert_eq!(
                read_list(compress_gzip(&bytes)).format_rows(),
                expected_rows,
                "{file:?}, gzipped"
            );
        }
    }
}

#[test]
fn parses_sitemap_syntax_variants() {
    for xml in [
        "<urlset xmlns:s='x'><s:url><s:loc>/a</s:loc></s:url><url><loc>/b</loc></url></urlset>",
        "<urlset xmlns='x' xmlns:s='x' xmlns:i='y'><url><i:loc>/x</i:loc><s:loc>/a</s:loc>\
         </url><url><loc xmlns=''>/b</loc></url></urlset>",
        "<s:urlset xmlns:s='x'><s:url><s:loc>\n/a\n</s:loc><i:image><i:loc>/x</i:loc>\
         </i:image></s:url><!-- <url><loc>/y</loc></url> --><s:url><s:loc>\
         <![CDATA[/]]>&#98;</s:loc></s:url></s:urlset>",
        "<urlset><url><LOC>/a</LOC></url><URL><loc>/b</loc></URL></urlset>",
        "<urlset><loc>/a</loc><url>/b</url></urlset>",
        "<urlset><url><loc>/a</loc></url></urlset><?xml version='1.0'?><urlset><url>\
         <loc>/b</loc></url></urlset>",
        "/a\n<urlset><url><loc>/b</loc></url></urlset>",
        "<urlset><url><loc>/a</loc></url></urlset>\n/b",
        "-<urlset>\n-<url>\n<loc>/a</loc>\n</url>\n-<url>\n<loc>/b</loc>\n</url>\n</urlset>",
    ] {
        assert_eq!(read_list(xml).format_rows(), ["/a", "/b"], "{xml}");
    }
    let list = read_list(
        "<urlset><url><loc>/a</loc></url><url><lastmod>1</lastmod></url><page>/x</page>\
         <url>...</url></urlset>",
    );
    assert_eq!(list.format_rows(), ["/a", "!..."]);
    assert!(list.get_note().starts_with("Skipped 2 elements with no URL"));
}

#[test]
fn skips_and_counts_sitemap_preamble() {
    assert_eq!(read_list(load_fixture("copied-from-browser.txt")).format_rows(), [URL_A, URL_B]);
    for preamble in [
        &b"HTTP/2 200\r\ncontent-type: text/xml\r\n\r\n"[..],
        b"<br />\n<b>Warning</b>: a < b on line 3<br />\n",
        b"Diese Datei enth\xE4lt keine Stilangaben.",
    ] {
        let list = read_list(
            [preamble, b"<?xml version=\"1.0\"?>", build_sitemap(&[URL_A, URL_B]).as_bytes()]
                .concat(),
        );
        assert_eq!(list.format_rows(), [URL_A, URL_B]);
        assert!(list.get_note().contains("of text outside the XML"));
    }
}

#[test]
fn decodes_xml_with_declared_encoding() {
    assert_eq!(read_list(load_fixture("latin-1.xml")).format_rows(), [URL_A, URL_B]);
    let build_xml = |encoding_name: &str, url: &[u8]| {
        let xml_prefix =
            format!("<?xml version='1.0' encoding='{encoding_name}'?><urlset><url><loc>");
        [xml_prefix.as_bytes(), url, b"</loc></url></urlset>"].concat()
    };
    assert_eq!(read_list(build_xml("windows-1252", b"/caf\xE9")).format_rows(), ["/café"]);
    assert_eq!(read_list(build_xml("Shift_JIS", b"/\x93\xFA")).format_rows(), ["/日"]);
    assert_eq!(read_list(build_xml("UTF-16", "/café".as_bytes())).format_rows(), ["/café"]);
    assert_rejected(build_xml("UTF-8", b"/caf\xE9"), "not UTF-8");
    assert_rejected(build_xml("EBCDIC-X", b"/a"), "unknown encoding “EBCDIC-X”");

    // The declared encoding is ignored if the text has a byte order mark or was pasted.
    let utf8_xml = String::from_utf8(build_xml("ISO-8859-1", "/café".as_bytes())).unwrap();
    assert_eq!(read_list(format!("\u{FEFF}{utf8_xml}")).format_rows(), ["/café"]);
    let paste_result =
        ListReader::from_text(&utf8_xml, Default::default()).unwrap().read_batches(|rows| {
            assert_eq!(rows.as_str(), "/café\n");
            std::ops::ControlFlow::Continue(())
        });
    assert_eq!(paste_result.unwrap().0.row_count, 1);
}

#[test]
fn extracts_link_from_each_feed_item() {
    assert_eq!(read_list(load_fixture("feed.rss")).format_rows(), [URL_A, URL_B]);
    for feed in [
        format!(
            "<rss xmlns:atom='a'><channel><image><link>/x</link></image><item><atom:link \
         href='/x'/><link>{URL_A}</link><guid>/x</guid><description>&nbsp;</description>\
         </item><item><guid>{URL_B}</guid></item></channel></rss>"
        ),
        format!(
            "<rdf:RDF xmlns:rdf='r'><channel><link>/x</link></channel><item>\
         <link>{URL_A}</link></item><item><link>{URL_B}</link></item></rdf:RDF>"
        ),
        format!(
            "<feed><link href='/x'/><entry><link rel='edit' href='/x'/><link \
         href='{URL_A}'/><source><link href='/x'/></source></entry><entry><link \
         rel='alternate' href='{URL_B}'></link></entry></feed>"
        ),
        "<feed xml:base='https://example.com/'><entry xml:base='x/'><link href='../a'/>\
         </entry><entry xml:base='private/'><link href='b'/></entry></feed>"
            .into(),
    ] {
        assert_eq!(read_list(&feed).format_rows(), [URL_A, URL_B], "{feed}");
    }
    let list = read_list(
        "<rss><channel><item><link>/a</link></item><item><guid isPermaLink='false'>/7</guid>\
         </item></channel></rss>",
    );
    assert_eq!(
        (list.format_rows(), list.get_note()),
        (vec!["/a".into()], "Skipped 1 element with no URL: “<item>”.")
    );
}

#[test]
fn sitemap_index_reports_missing_sitemaps() {
    let urls = [
        "https://example.com/one.xml.gz",
        "https://example.com/two.xml",
        "https://example.com/three.xml",
    ];
    let sitemap_index =
        build_sitemap(&urls).replace("urlset", "sitemapindex").replace("url>", "sitemap>");
    let error = read_files(&[("index.xml", sitemap_index.as_bytes())], &ImportSelection::default())
        .unwrap_err();
    assert!(error.to_string().contains("use the 3 sitemaps that it lists"));
    assert_eq!(error.get_detail_lines(), urls);

    let (first_sitemap, second_sitemap) = (build_sitemap(&[URL_A]), build_sitemap(&[URL_B]));
    let files = [
        ("index.xml", sitemap_index.as_bytes()),
        ("maps/one.xml", first_sitemap.as_bytes()),
        ("two.xml", second_sitemap.as_bytes()),
    ];
    let list = read_files(&files, &ImportSelection::default()).unwrap();
    assert_eq!(list.format_rows(), [URL_A, URL_B]);
    assert!(
        list.get_note()
            .ends_with("No file was brought with the name of https://example.com/three.xml.")
    );
}

#[test]
fn har_import_selects_requests_to_page_host() {
    let har_json = build_har(&[
        ("https://short.example/x", 301, "text/html"),
        (URL_A, 200, "text/html; charset=utf-8"),
        ("https://cdn.example/1.js?token=secret", 200, "text/javascript"),
        ("https://cdn.example/2.js", 200, "text/javascript"),
        ("https://example.com:8443/api", 200, "application/json"),
        ("data:image/png;base64,secret", 200, "image/png"),
        (URL_B, 0, "x-unknown"),
        (URL_B, 200, "text/css"),
    ]);
    let list = read_list(format!("\u{FEFF}{har_json}"));
    assert_eq!(list.format_rows(), [URL_A, URL_B]);
    assert_eq!(
        list.get_note(),
        "Took the requests to example.com. Set aside 4 requests to other hosts, starting with \
         “short.example”. Set aside 1 request not made over HTTP: “data:image/png”. \
         Skipped 1 repeat: “https://example.com/private/b”."
    );
    assert_eq!(
        read_files(&[("", har_json.as_bytes())], &select_part("CDN.example"))
            .unwrap()
            .format_rows()
            .len(),
        2
    );
    assert_rejected(&har_json[..har_json.len() - 9], "corrupt or truncated");

    let har_without_html = r#"{"log":{"pages":[{"title":"https://example.com/"}],"entries":[
        {"request":{"url":"https://cdn.example/1.js"}},
        {"request":{"url":"https://example.com/a"}}]}}"#;
    assert_eq!(read_list(har_without_html).format_rows(), [URL_A]);
}
