//! Tests for plain lists, in which a line is tested only if it is recognised as a URL or a path.

use robots_tester_url_lists::parse_text_box;

use crate::common::{URL_A, URL_B, assert_rejected, load_fixture, read_list, read_named_list};

#[test]
fn preserves_single_target_lines() {
    for line in [
        "/a b",
        "/a,b;c|d",
        "/wiki/Mercury_(planet)",
        "/wiki/Apple_Inc.",
        "/wiki/Next_(Node.js)",
        "/min/a.js,b.js",
        "//index.php/user",
        "cart/items",
        "index.html",
        "?s=1",
        "www.example.com",
        "HTTPS://bücher.example:8443/é",
        "https://example.com/a b",
        "https://example.com/Annual report (2).pdf",
        "https://example.com/search?q=\"rye\"",
        "https://example.com/login?next=https://example.com/a",
        "https://archive.example/2027/https://example.com/a",
    ] {
        let list = read_named_list("list.txt", format!("{URL_A}\n{line}"));
        assert_eq!(
            (list.format_rows(), list.get_note()),
            (vec![URL_A.to_owned(), line.to_owned()], "")
        );
    }
}

#[test]
fn extracts_url_from_markup_and_adds_note() {
    for target in [URL_B, "/private/b"] {
        for markup_template in [
            "- @",
            "* @",
            "•\t@",
            "-@",
            "> @",
            "  + @",
            "1. @",
            "12) @",
            "(3) @",
            "[4] @",
            "1.@",
            "- [ ] @",
            "- [x] @",
            "\"@\"",
            "'@',",
            "`@`",
            "“@”",
            "«@»",
            "(@)",
            "[@]",
            "<@>",
            "**@**",
            "[Secret, too](@)",
            "![A picture](@)",
            "[a](@ \"A title\")",
            "2. **[b](@)**",
            "<a href=\"@\">b</a>",
            "<li><a class='x' href='@'>b</a></li>",
            "<loc>@</loc>",
            "<loc><![CDATA[@]]></loc>",
            "<@|words>",
            "=HYPERLINK(\"@\";\"b\")",
            "=\"@\"",
            "| @ |",
            "[words|@]",
            "[@|smart-link]",
        ] {
            let line = markup_template.replace('@', target);
            let list = read_list(format!("{URL_A}\n{line}"));
            assert_eq!(list.format_rows(), [URL_A, target], "{line}");
            assert!(
                list.get_note().starts_with("Unwrapped the URLs of 1 row"),
                "{line}: {}",
                list.get_note()
            );
            assert_eq!(
                read_list(format!("{line}\n{line}")).format_rows(),
                [target, target],
                "{line}"
            );
        }
    }
    assert_eq!(read_list(load_fixture("bullets.txt")).format_rows(), [URL_A, URL_B]);
    assert_eq!(
        read_list("<loc>/a?b&amp;c</loc>\n\u{200B}/d\u{FEFF}").format_rows(),
        ["/a?b&c", "/d"]
    );
}

#[test]
fn extracts_multiple_targets_from_one_line() {
    assert_eq!(read_list(load_fixture("one-line.txt")).format_rows(), [URL_A, URL_B]);
    for (first_target, second_target) in [(URL_A, URL_B), ("/a", "/private/b")] {
        for line_template in [
            "1 2",
            "1,2",
            "1, 2",
            "1;2;",
            "1\t2",
            "1 | 2",
            "- 1 2",
            "\"1\",\"2\"",
            "(1) (2)",
            "['1', '2']",
            "[a](1) [b](2)",
        ] {
            let line = line_template.replace('1', first_target).replace('2', second_target);
            assert_eq!(read_list(&line).format_rows(), [first_target, second_target], "{line}");
        }
    }
    assert_eq!(
        read_list(format!("{URL_A}, {URL_A}\n{URL_A}, {URL_B}")).format_rows(),
        [URL_A, URL_A, URL_A, URL_B]
    );
}

#[test]
fn reports_invalid_lines_as_row_errors() {
    for line in [
        "Total",
        "admin",
        "N/A",
        "#REF!",
        "04/01/2027",
        "example.com",
        "//cdn.example.com/private/b",
        "</url>",
        "see https://example.com/private/b",
        "\"https://example.com/private/b",
        "https://example.com/b.pdf\"",
        "https://example.com/b.pdf 200",
        "https://example.com/b - A title",
        "https://example.com/a -> https://example.com/private/b",
        "https://example.com/pri…",
        "https://example.com/b.pdf.",
        "https://example.com/b.pdf)",
        "/b.pdf,30",
        "|https://example.com/b.pdf|30|",
        "https://example.com/ahttps://example.com/private/b",
        "=HYPERLINK(\"https://example.com/\"&A1)",
        "https://example.com／private",
        "https://example.com › private",
        "https//example.com/private/b",
        "GET /private/b",
        "/a and /private/b",
        "./private/b",
    ] {
        let list = read_list(format!("{URL_A}\n{URL_A}\n{line}\n{URL_A}"));
        assert_eq!(list.format_rows(), [URL_A, URL_A, &format!("!{line}"), URL_A]);
    }
    let list = read_list("/a\nadmin");
    let error = list.targets.iter_entries().last().unwrap().target.unwrap_err();
    assert!(error.to_string().contains("start a path with /"));
    assert_eq!(list.get_note(), "Could not test 1 row: “admin”.");
}

#[test]
fn skips_and_counts_titles_headers_and_comments() {
    for header in [
        "Landingpage",
        "landingpage",
        "url",
        "\"Top pages\"",
        "Zielseite",
        "网址",
        "Pages as of 04/01/2027",
    ] {
        let list = read_named_list("pages.csv", format!("{header}\n{URL_A}\n{URL_B}"));
        assert_eq!(list.format_rows(), [URL_A, URL_B], "{header}");
        assert!(list.get_note().starts_with("Skipped 1 row of titles and headings"));
    }
    assert_eq!(
        read_list("# one\nMy pages\n\nURL\n/a\n# two\n,,\n/b").get_note(),
        "Skipped 2 comments, starting with “# one”. Skipped 2 rows of titles and headings, \
         starting with “My pages”."
    );
    // These first lines could be targets, so they are row errors rather than skipped titles.
    assert_eq!(read_list("admin\n/a").format_rows(), ["!admin", "/a"]);
    assert_eq!(
        read_list("Check /private/b too\n/a").format_rows(),
        ["!Check /private/b too", "/a"]
    );
}

#[test]
fn rejects_file_with_majority_of_invalid_rows() {
    assert_rejected(
        "/a\nDear Sam,\nhere is the list.\nBest wishes",
        "3 of its 4 rows cannot be tested",
    );
    assert_rejected("admin\ncart", "start a path with /");
    assert_rejected("A long letter.\n".repeat(30) + URL_A, "20 of its 21 rows");
    assert_rejected("\n \n", "no URLs or paths");
}

#[test]
fn validates_rows_after_sample_individually() {
    let leading_rows = format!("{URL_A}\n").repeat(9000);
    let parse_last_row = |last_line: &str| {
        read_named_list("pages.csv", format!("URL\n{leading_rows}{last_line}"))
            .format_rows()
            .pop()
            .unwrap()
    };
    assert_eq!(
        parse_last_row("\"https://example.com/private/a,b\""),
        "https://example.com/private/a,b"
    );
    assert_eq!(parse_last_row("\"/a?q=\"\"b\"\"\""), "/a?q=\"b\"");
    assert_eq!(parse_last_row("/b.pdf\t200"), "!/b.pdf\t200");
    assert_eq!(parse_last_row("200,/private/b"), "!200,/private/b");
}

#[test]
fn splits_at_delimiter_only_with_table_indicators() {
    let lines: Vec<String> =
        (1..=5).map(|article_id| format!("https://example.com/art,{article_id},print")).collect();
    for file_name in ["the pasted list", "urls.txt"] {
        let list = read_named_list(file_name, lines.join("\n"));
        assert_eq!(list.format_rows(), lines);
        assert!(list.get_note().contains("could also be a table of 3 columns"));
    }
    assert_eq!(
        read_named_list("urls.csv", format!("URL\n{}", lines.join("\n"))).format_rows(),
        lines
    );
    assert_eq!(
        read_list("/map/52.1,13.4\n/map/48.2,16.3").format_rows(),
        ["/map/52.1,13.4", "/map/48.2,16.3"]
    );
    assert_eq!(read_list("/a.jsp;id=1\n/b.jsp;id=2").format_rows(), ["/a.jsp;id=1", "/b.jsp;id=2"]);
    assert_eq!(
        read_named_list("a.txt", "/a;Rye bread\n/b;Wheat bread").format_rows(),
        ["/a", "/b"]
    );
    assert_eq!(read_list("/a,b\n/c,d").format_rows(), ["/a,b", "/c,d"]);
    assert_eq!(read_named_list("a.txt", "/a,200\n/b,404").format_rows(), ["/a,200", "/b,404"]);
    assert_eq!(read_named_list("a.csv", "/a,12\n/b,7").format_rows(), ["/a", "/b"]);
    assert_eq!(read_list("/a.pdf,12\n/b/,7").format_rows(), ["/a.pdf", "/b/"]);
}

#[test]
fn invalid_utf8_produces_row_errors_and_one_hint() {
    let list = read_list(b"URL,Clicks\n/caf\xE9,1\n/cr\xE8me,2\n/th\xE9,3\n/a,4");
    assert_eq!(list.format_rows(), ["!/caf\u{FFFD}", "!/cr\u{FFFD}me", "!/th\u{FFFD}", "/a"]);
    assert_eq!(list.get_note().matches("CSV UTF-8").count(), 1);
}

#[test]
fn text_box_parses_lines_independently_without_rejection() {
    let (rows, note) = parse_text_box("Pages\n- /a\n# old\n/b /c\nx\ny\nz");
    assert_eq!(Vec::from_iter(rows.iter()), ["Pages", "/a", "/b", "/c", "x", "y", "z"]);
    assert!(note.contains("Unwrapped the URLs of 2 rows") && note.contains("Skipped 1 comment"));
}
