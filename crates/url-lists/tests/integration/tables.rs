//! Tests for tables in delimited text, zip archives and workbooks.

use crate::common::{
    URL_A, URL_B, assert_rejected, build_sitemap, build_workbook, build_zip, compress_gzip,
    load_fixture, read_files, read_list, select_column, select_part,
};

#[test]
fn detects_url_column_in_each_table_layout() {
    for table in [
        "/a\r/b\r",
        "URL\n/a\n\n/b",
        "\"/a\"\n\"/b\"",
        "3,/a\n4,/b",
        "/a,200,OK\n/b,404",
        "Landing page,Sessions\n,100,Grand total\n/a,70\n/b,30",
        "URL,Hits\n/a,1\n/b,2\nExported on 04/01/2027",
        "/a\t200\n/b\t404",
        "/a,200\n/b,404",
        "sep=;\nPath;Hits\n/a;1\n/b;2\n;\nTotal;3",
        "Referrer,URL\n/x,/a\n/y,/b",
        "Crawl of 4 January,,\n,,\nStatus,ADDRESS,Canonical\n200,/a,/x\n200,/b,/y",
        "Site,https://example.com/\n\nTop pages,Clicks\n/a,1\n/b,2",
        "Status, URL\n200, \"/a\"\n200, \"/b\"",
        "| Page | Hits |\n|---|---|\n| [A](/a) | 1 |\n| `/b` | 2 |",
        "URL,Hits\n/a,1\nURL,Hits\n/b,2",
        "URL,Notes\n/a,\"27\"\" wide,\nsee https://example.com/x\"\n/b,\"one\r\ntwo\"",
    ] {
        assert_eq!(read_list(table).format_rows(), ["/a", "/b"], "{table}");
    }
    let read_column = |file_name, requested_column, bytes| {
        read_files(&[(file_name, bytes)], &select_column(requested_column)).unwrap().format_rows()
    };
    assert_eq!(read_column("a.txt", "1", b"/a,200\n/b,404"), ["/a", "/b"]);
    assert_eq!(read_column("", "referrer", b"Referrer,URL\n/x,/a"), ["/x"]);
    assert_eq!(read_column("", "1", b"Referrer,URL\n/x,/a"), ["/x"]);
}

#[test]
fn prefers_page_url_column_over_related_urls() {
    assert_eq!(read_list(load_fixture("link-export.csv")).format_rows(), [URL_A, URL_B]);
    let other_url = "https://example.com/other";
    for (header, row) in [
        ("Previous URL,Current URL", format!("{other_url},{URL_B}")),
        ("Old URL,New URL", format!("{other_url},{URL_B}")),
        ("Quelle,Ziel", format!("{other_url},{URL_B}")),
        ("From,To", format!("{other_url},{URL_B}")),
        ("Referring page URL,Target URL", format!("{other_url},{URL_B}")),
        ("Source page,Resource URL", format!("{other_url},{URL_B}")),
        ("Link Path,Ziel", format!("/html/body/a[1],{URL_B}")),
        ("File path,Live", format!("/var/www/b.html,{URL_B}")),
        ("Path,Address", format!("/Home/Shop,{URL_B}")),
        ("Address,Redirect URL", format!("{URL_B},{other_url}")),
        ("Page,Canonical", format!("/private/b,{other_url}")),
        ("Logo,URL", format!("{other_url},/private/b")),
    ] {
        let rows = read_list(format!("{header}\n{row}\n{row}")).format_rows();
        assert!(rows.len() == 2 && rows[0].ends_with("/private/b"), "{header}: {rows:?}");
    }
}

#[test]
fn rejects_stray_quote_with_row_number() {
    assert_rejected(load_fixture("unclosed-quote.csv"), "row 2 opens a quote at “Best 27 inch”");
    for (table, row_number) in [
        ("\"URL\",\"Title\"\n\"/a\",\"Best\n\"/private/b\",\"B\"", 2),
        ("URL,Title\n/a,\"Best 27\n/private/b,Best 32\"\n/c,C", 2),
        ("Title,URL\nA,/a\n\"Best,/private/b\n\"Third\",/c", 3),
        ("\"URL,Title\n/a,A\n/b.pdf,B", 1),
        ("URL,Title\n/a,A\n\"/priv", 3),
    ] {
        assert_rejected(table, &format!("row {row_number} opens a quote"));
    }
    assert_rejected("Title,URL,Clicks\nA,\"\"/art,print\"", "row 2 has a stray quote");
    assert_eq!(read_list("Title\tURL\n\"Best\" rye\t\"/a\" ").format_rows(), ["/a"]);
    let long_table = format!("URL,Title\n{}/a,\"Best\n/private/b,B", "/x,X\n".repeat(50_000));
    assert_rejected(long_table, "row 50002 opens a quote");
}

#[test]
fn rejects_url_in_wrong_column() {
    let rows = "200,/a,A\n".repeat(5);
    assert_rejected(
        format!("Status,URL,Title\n{rows}/private/b"),
        "row 7 has its URL in another column",
    );
    assert_rejected(
        format!("Status,URL,Title\n{rows}200,,/private/b"),
        "row 7 has its URL in another column",
    );
    assert_rejected(format!("Status,URL,Title\n{rows}200,/b,print,B"), "row 7 has more cells");
    assert_eq!(
        read_list(format!("Status,URL,Title\n{rows}200,admin,B")).format_rows()[5],
        "!admin"
    );
    assert_eq!(
        read_list(format!("Status,URL,Title\n{rows}200,Price list,B")).format_rows()[5],
        "!Price list"
    );
}

#[test]
fn note_reports_every_skipped_or_rewritten_row() {
    let list = read_list("Report\nURL,Clicks\n/a,1\n,2\n(not set),3\n- /b,4\nadmin,5\nTotal,15");
    assert_eq!(list.format_rows(), ["/a", "/b", "!admin"]);
    assert_eq!(
        list.get_note(),
        "Took column 1 of 2, “URL”. Skipped 1 row of titles and headings: “Report”. \
         Skipped 1 row with nothing in that column: “2”. Skipped 2 rows with no URL or path, \
         starting with “(not set), 3”. Unwrapped the URLs of 1 row: “- /b”. \
         Could not test 1 row: “admin”."
    );
    assert_eq!(
        list.metadata.numeric_columns.find_column("clicks").unwrap().values,
        [1.0, 4.0, 5.0]
    );
}

#[test]
fn deduplicates_urls_in_verdict_export() {
    let list =
        read_list("target,agent,verdict\n/a,x,permitted\n/b,x,refused\n/a,y,refused\n/b,y,refused");
    assert_eq!(list.format_rows(), ["/a", "/b"]);
    assert!(list.get_note().contains("Skipped 2 repeats"));
}

#[test]
fn aligns_numeric_columns_with_rows_across_files() {
    let files: [(&str, &[u8]); 3] = [
        ("a.csv", b"Seite;Position;Klicks;CTR\n/a;1,5;1.200;5%\n/b /c;2;30;1%"),
        ("b.txt", b"/d"),
        ("c.csv", b"KLICKS,URL\n7,/e"),
    ];
    let numeric_columns = read_files(&files, &Default::default()).unwrap().metadata.numeric_columns;
    assert_eq!(
        Vec::from_iter(numeric_columns.columns.iter().map(|column| &column.header)),
        ["Klicks", "Position"]
    );
    assert_eq!(numeric_columns.columns[0].values, [1200.0, 30.0, 0.0, 0.0, 7.0]);
    assert_eq!(numeric_columns.columns[1].values, [1.5, 2.0, 0.0, 0.0, 0.0]);
}

const QUERIES_CSV: &str =
    "Top queries,Clicks\nrye bread,9\nwww.example.com,8\nac/dc,7\nsourdough,6\n27\" oven,5";
const FILTERS_CSV: &str = "Filter,Value\nSearch type,Web\nPage,https://example.com/";

#[test]
fn selects_pages_table_from_search_console_export() {
    let pages_csv =
        format!("Top pages,Clicks,CTR,Position\n{URL_A},1200,0.05,1.234\n{URL_B},30,0.01,2");
    let parts = [
        ("Queries", QUERIES_CSV),
        ("Filters", FILTERS_CSV),
        ("Pages", &pages_csv),
        ("Devices", "Device,Clicks\nMobile,1"),
    ];
    let csv_names = parts.map(|(name, _)| format!("{name}.csv"));
    let files: Vec<_> =
        csv_names.iter().zip(parts).map(|(name, (_, text))| (&**name, text.as_bytes())).collect();
    let tab_separated_parts = parts.map(|(name, text)| (name, text.replace(',', "\t")));
    let sheets: Vec<_> = tab_separated_parts.iter().map(|(name, text)| (*name, &**text)).collect();

    for (bytes, expected_selection, other_part) in [
        (build_zip(&files), "file “Pages.csv”", "filters.csv"),
        (build_workbook(&sheets), "sheet “Pages”", "Filters"),
    ] {
        let list = read_list(&bytes);
        assert_eq!(list.format_rows(), [URL_A, URL_B]);
        assert!(
            list.get_note().starts_with(&format!(
                "Took the {expected_selection}, one of 4. Left out 1 URL in “Filters"
            )),
            "{}",
            list.get_note()
        );
        assert_eq!(list.metadata.summaries[0].1.part_names.len(), 4);
        assert_eq!(
            list.metadata.numeric_columns.find_column("Clicks").unwrap().values,
            [1200.0, 30.0]
        );
        assert_eq!(
            read_files(&[("", &bytes)], &select_part(other_part)).unwrap().format_rows(),
            ["https://example.com/"]
        );
        let error = read_files(&[("", &bytes)], &select_part("Dates")).unwrap_err();
        assert!(error.to_string().contains("choose one of Queries"));
    }
    assert_eq!(
        read_list(build_workbook(&sheets))
            .metadata
            .numeric_columns
            .find_column("Position")
            .unwrap()
            .values,
        [1.234, 2.0]
    );
}

#[test]
fn detects_table_at_any_sheet_offset() {
    for sheet in [
        "/a\n/b",
        "Landingpage\n/a\n\n/b",
        "\n\tCrawl of January\n\n\tStatus\tAddress\n\t200\t/a\t\ta remark\n\t200\t/b\n\tTotal",
        "URL\tTitle\n/a\t\"Best 27\n/b\tBest 32\"",
    ] {
        assert_eq!(
            read_list(build_workbook(&[("Empty", ""), ("List", sheet)])).format_rows(),
            ["/a", "/b"],
            "{sheet}"
        );
    }
    assert_eq!(
        read_list(build_workbook(&[("List", "/art,2,print")])).format_rows(),
        ["/art,2,print"]
    );
}

#[test]
fn malformed_part_prevents_fallback_to_other_parts() {
    let malformed_csv = load_fixture("unclosed-quote.csv");
    assert_rejected(
        build_zip(&[("Filters.csv", FILTERS_CSV.as_bytes()), ("Pages.csv", &malformed_csv)]),
        "in Pages.csv: row 2 opens a quote",
    );
    assert_rejected(
        build_zip(&[
            ("Filters.csv", FILTERS_CSV.as_bytes()),
            ("Pages.csv", b"Top pages,Clicks\na,1\nb,2\nc,3"),
        ]),
        "in Pages.csv: 3 of its 3 rows",
    );
    assert_rejected(
        build_zip(&[("Queries.csv", QUERIES_CSV.as_bytes()), ("logo.gif", b"GIF89a")]),
        "no file or sheet in it is a list",
    );
    let gzipped_sitemap = compress_gzip(build_sitemap(&[URL_A, URL_B]).as_bytes());
    assert_eq!(
        read_list(build_zip(&[("__MACOSX/._s", b"/x"), ("maps/s.xml.gz", &gzipped_sitemap)]))
            .format_rows(),
        [URL_A, URL_B]
    );
}

#[test]
fn merges_all_sitemaps_in_zip() {
    let (first_sitemap, second_sitemap) = (build_sitemap(&[URL_A]), build_sitemap(&[URL_B]));
    let archive =
        build_zip(&[("1.xml", first_sitemap.as_bytes()), ("2.xml", second_sitemap.as_bytes())]);
    assert_eq!(read_list(&archive).format_rows(), [URL_A, URL_B]);
    assert_eq!(
        read_files(&[("", &archive)], &select_part("2.xml")).unwrap().format_rows(),
        [URL_B]
    );
}

#[test]
fn extracts_hyperlink_urls_and_preserves_other_formulas() {
    let build_relationship = |relationship_type: &str, target: &str| {
        let relationship_type = format!(
            "http://schemas.openxmlformats.org/officeDocument/2006/\
             relationships/{relationship_type}"
        );
        format!(
            "<Relationships><Relationship Id='1' Type='{relationship_type}' \
             Target='{target}'/></Relationships>"
        )
    };
    let sheet = format!(
        "<worksheet><sheetData>\
         <row><c r='A1' t='str'><f>HYPERLINK(\"{URL_B}\",\"Prices\")</f><v>Prices</v></c></row>\
         <row><c r='A2' t='str'><f>LOWER(B2)</f><v>{URL_A}</v></c></row>\
         <row><c r='A3'><f>LOWER(B3)</f><v/></c></row></sheetData></worksheet>"
    );
    let workbook_bytes = build_zip(&[
        ("_rels/.rels", build_relationship("officeDocument", "xl/workbook.xml").as_bytes()),
        (
            "xl/_rels/workbook.xml.rels",
            build_relationship("worksheet", "worksheets/1.xml").as_bytes(),
        ),
        ("xl/workbook.xml", b"<workbook><sheets><sheet name='1' r:id='1'/></sheets></workbook>"),
        ("xl/worksheets/1.xml", sheet.as_bytes()),
    ]);
    assert_eq!(read_list(workbook_bytes).format_rows(), [URL_B, URL_A, "!=LOWER(B3)"]);
}
