//! Tests that a long value is compared and selected in full, and truncated only for display.

use robots_tester_text::truncate_with_ellipsis;
use robots_tester_url_lists::{EntryError, ImportSelection, ListError};

use crate::common::{URL_A, build_sitemap, build_zip, read_files, read_list, select_column};

/// Returns `prefix` and `suffix`, separated by more characters than a message displays.
fn build_long_text(prefix: &str, suffix: &str) -> String {
    format!("{prefix}{}{suffix}", "x".repeat(320))
}

fn read_error(bytes: impl AsRef<[u8]>) -> ListError {
    read_files(&[("list", bytes.as_ref())], &ImportSelection::default()).unwrap_err()
}

#[test]
fn sitemap_index_preserves_long_urls() {
    let urls = ["/one.xml", "/two.xml"].map(|name| build_long_text("https://example.com/", name));
    let entries = urls.each_ref().map(|url| format!("<sitemap><loc>{url}</loc></sitemap>"));
    let index = format!("<sitemapindex>{}</sitemapindex>", entries.concat());
    assert_eq!(read_error(&index), ListError::SitemapIndex { sitemap_urls: urls.to_vec() });

    let sitemap = build_sitemap(&[URL_A]);
    let files = [("index.xml", index.as_bytes()), ("one.xml", sitemap.as_bytes())];
    assert_eq!(
        read_files(&files, &ImportSelection::default()).unwrap().get_note(),
        format!(
            "This is an index of 2 sitemaps, with no pages of its own. \
             No file was brought with the name of {}.",
            truncate_with_ellipsis(&urls[1])
        )
    );
}

#[test]
fn long_headers_with_common_prefix_are_distinct() {
    let headers = [" old", " new", " 1", " 2"].map(|suffix| build_long_text("Header ", suffix));
    let header_row = headers.join(",");
    let table = format!("{header_row}\n/a,/b,1,2\n{header_row}\n/c,/d,3,4");
    let list = read_files(&[("list", table.as_bytes())], &select_column(&headers[1])).unwrap();
    assert_eq!(list.format_rows(), ["/b", "/d"]);
    assert_eq!(list.metadata.numeric_columns.find_column(&headers[3]).unwrap().values, [2.0, 4.0]);
    let truncated_header = truncate_with_ellipsis(&headers[1]);
    assert!(list.get_note().starts_with(&format!("Took column 2 of 4, “{truncated_header}”.")));

    let error = read_files(&[("list", table.as_bytes())], &select_column("URL")).unwrap_err();
    assert!(error.to_string().ends_with(&[&*truncated_header; 4].join(", ")), "{error}");
}

#[test]
fn rejection_reason_comes_from_complete_row() {
    let row = build_long_text("https://example.com/", ".pdf 200");
    let error = read_error(&row);
    assert!(error.to_string().contains(&format!("“{}”", truncate_with_ellipsis(&row))), "{error}");
    let expected_error = ListError::TooManyInvalidRows {
        error_count: 1,
        row_count: 1,
        first_invalid_row: row.clone(),
        reason: EntryError::TrailingText,
    };
    assert_eq!(error, expected_error);
    assert_eq!(
        read_list(format!("{URL_A}\n{row}")).get_note(),
        format!("Could not test 1 row: “{}”.", truncate_with_ellipsis(&row))
    );
}

#[test]
fn part_error_preserves_long_name() {
    let name = build_long_text("directory/", ".txt");
    let error = read_error(build_zip(&[(&name, b"")]));
    assert!(error.to_string().starts_with(&format!("in {}: ", truncate_with_ellipsis(&name))));
    assert_eq!(error, ListError::InPart { part: name, error: ListError::NoTargets.into() });
}
