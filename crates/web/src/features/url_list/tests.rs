use robots_tester_output::Format;
use robots_tester_url_lists::DetectedContent;

use super::import::should_import_paste;
use super::job::ImportJob;
use crate::app::{Message, ShellAction};
use crate::components::{DropZone, FilePicker, classify_dropped_file};
use crate::features::compare::{self, CompareAction};
use crate::features::drafts::DraftAction;
use crate::features::export::ExportAction;
use crate::features::rules;
use crate::testing::{PageDriver, build_path_list};

const ROBOTS_TXT: &str = "User-agent: *\nDisallow: /search\nDisallow: /*,print";

fn read_fixture(file_name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../tests/lists/{file_name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn only_short_imports_are_inserted_into_text_box() {
    let mut driver = PageDriver::with_inputs("", "/typed");
    driver.import_file("few.txt", "/a\n/b");
    assert_eq!((driver.get_paths_text(), &*driver.get_region_text("list-origin")), ("/a\n/b", ""));
    driver.import_file("many.txt", build_path_list(25_000));
    assert_eq!(driver.get_paths_text(), "");
    driver.paste_text("URL\n/c");
    driver.assert_region_contains("list-origin", "many.txt: 25,000 URLs");
    driver.assert_region_contains(
        "list-origin",
        "the pasted list. Skipped 1 row of titles and headings",
    );
    driver.click_control("Remove");
    driver.assert_region_contains("list-status", "1 row");
    driver.click_control("Undo");
    driver.assert_region_contains("list-status", "25,001 rows");
}

#[test]
fn paste_of_any_size_appends_to_existing_rows() {
    for row_count in [3, 300, 3000] {
        for header in ["", "URL\n"] {
            let mut driver = PageDriver::new();
            driver.import_file("urls.txt", build_path_list(500));
            driver.fill_input("paths", "/typed");
            driver.paste_text(&format!("{header}{}", build_path_list(row_count)));
            assert_eq!(
                driver.page.workspace.rows.len(),
                501 + row_count,
                "{row_count} below {header}"
            );
        }
    }
}

#[test]
fn selecting_another_column_replaces_imported_rows() {
    let mut driver = PageDriver::with_inputs("", "/typed");
    driver.paste_text("URL\tCanonical\n/own\t/other");
    driver.assert_region_contains("list-origin", "Took column 1 of 2, “URL”.");
    driver.fill_input("column-0", "2");
    assert_eq!(driver.get_paths_text(), "/typed\n/other");

    driver.import_file("urls.txt", build_path_list(500));
    driver.paste_text(&format!("URL\tCanonical\n{}", "/own\t/other\n".repeat(200)));
    driver.fill_input("column-0", "2");
    let imported_targets = driver.page.workspace.rows.get_imported_targets();
    assert_eq!(
        (imported_targets.len(), imported_targets.get(499), imported_targets.get(500)),
        (700, Some("/page/499"), Some("/other"))
    );
}

#[test]
fn selecting_another_sheet_replaces_imported_rows() {
    let mut driver = PageDriver::new();
    driver.import_file("workbook.xlsx", read_fixture("workbook.xlsx"));
    driver.assert_region_contains(
        "list-origin",
        "Took the sheet “Pages”, one of 4. Left out 1 URL in “Old pages”.",
    );
    driver.fill_input("part-0", "Queries");
    driver.assert_region_contains("notice", "in Queries: no column contains URLs");
    driver.assert_region_contains("list-status", "5 rows");
    driver.fill_input("part-0", "Old pages");
    assert_eq!(driver.get_paths_text(), "https://www.example.com/search/old");
}

#[test]
fn multi_file_import_is_atomic() {
    let mut driver = PageDriver::new();
    driver.import_files(&[
        ("a.txt", build_path_list(200).as_bytes()),
        ("feed.atom", &read_fixture("feed.atom")),
    ]);
    driver.assert_region_contains("list-origin", "2 files: 205 URLs");
    driver.import_files(&[("b.txt", b"/b"), ("logo.gif", b"GIF89a")]);
    driver.assert_region_contains(
        "notice",
        "Nothing was imported from logo.gif: this is an image (GIF)",
    );
    driver.import_file("index.xml", read_fixture("sitemap-index.xml"));
    driver.assert_region_contains("notice", "this is a sitemap index");
    driver.assert_region_contains("notice", "https://www.example.com/");
    driver.assert_region_contains("list-status", "205 rows");
}

#[test]
fn totals_show_percentage_of_selected_weight() {
    let mut driver = PageDriver::with_inputs(ROBOTS_TXT, "");
    driver.import_file("search-console.zip", read_fixture("search-console.zip"));
    assert!(!driver.get_region_text("grid-head").contains('%'));
    driver.fill_input("weight", "Clicks");
    driver.assert_region_contains("grid-head", "1 refused38% of clicks");
    // A row added in the text box has zero clicks and does not change the other rows' weights.
    driver.fill_input("paths", &format!("/search/typed\n{}", driver.get_paths_text()));
    driver.assert_region_contains("grid-head", "2 refused38% of clicks");
    driver.dispatch_action(ShellAction::show_tab(rules::TAB));
    driver.assert_region_contains("panel-rules", "line 2 refuses 2 URLs with 38% of your clicks");
}

#[test]
fn every_total_reports_untested_row_count() {
    let mut driver = PageDriver::with_inputs(ROBOTS_TXT, "/a\n<url>\nadmin");
    driver.assert_region_contains("grid-head", "0 refused2 errors");
    driver.dispatch_action(CompareAction::SetBaseline);
    for (tab, region_id) in [(compare::TAB, "flips"), (rules::TAB, "panel-rules")] {
        driver.dispatch_action(ShellAction::show_tab(tab));
        driver.assert_region_contains(region_id, "2 rows could not be tested");
    }
    driver.click_control("2 rows could not be tested");
    driver.assert_region_contains("list-status", "2 of 3 rows");
    driver.import_file("urls.txt", "/a\n/b\nadmin");
    driver.assert_region_contains(
        "notice",
        "Imported 2 URLs from urls.txt, and 1 row that cannot be tested.",
    );
}

#[test]
fn extracts_urls_from_text_box_lines() {
    let mut driver = PageDriver::with_inputs(ROBOTS_TXT, "- /a\n2. [Search](/search)");
    assert_eq!(driver.get_grid_rows(), ["/a=PPPPPP", "/search=RRRRRR"]);
    driver.assert_region_contains("list-origin", "Unwrapped the URLs of 2 rows");
    driver.fill_input("paths", "");
    driver.paste_text("/art,2,print\n/art,3,print");
    assert_eq!(driver.get_grid_rows(), ["/art,2,print=RRRRRR", "/art,3,print=RRRRRR"]);
}

#[test]
fn failed_import_discards_partial_batches() {
    let mut driver = PageDriver::with_inputs("", "/typed");
    let entries: String =
        (0..15_000).map(|index| format!("<url><loc>/{index}</loc></url>")).collect();
    driver.import_file("cut.xml", format!("<urlset>{entries}"));
    driver.assert_region_contains(
        "notice",
        "Nothing was imported from cut.xml: the sitemap is truncated",
    );
    assert_eq!(driver.get_grid_rows(), ["/typed=PPPPPP"]);
}

#[test]
fn new_import_ignores_output_of_superseded_import() {
    let mut driver = PageDriver::new();
    driver.should_defer_worker = true;
    driver.import_file("first.txt", "/first");
    driver.import_file("second.txt", "/second");
    driver.run_worker();
    driver.assert_region_contains("list-status", "Importing: 0");
    driver.run_worker();
    assert_eq!(driver.get_paths_text(), "/second");
}

#[test]
fn oversized_text_box_input_becomes_import() {
    let driver = PageDriver::with_inputs("", &build_path_list(2001));
    assert_eq!(driver.get_paths_text(), "");
    driver.assert_region_contains("list-origin", "the pasted list: 2,001 URLs");
}

#[test]
fn pasted_and_dropped_input_is_routed_by_content() {
    for (text, expected) in [
        ("/a\n/b", false),
        ("/a,b", false),
        ("/a\t200", true),
        ("Top pages\n/a", true),
        ("<urlset><url><loc>/a</loc></url></urlset>", true),
    ] {
        assert_eq!(should_import_paste(text), expected, "{text}");
    }
    for (content, zone, expected_picker) in [
        (DetectedContent::ListInput, DropZone::Editor, FilePicker::List),
        (DetectedContent::RobotsTxt, DropZone::Other, FilePicker::Robots),
        (DetectedContent::RobotsTxt, DropZone::Compare, FilePicker::Baseline),
        (DetectedContent::Unknown, DropZone::Editor, FilePicker::Robots),
        (DetectedContent::Unknown, DropZone::Other, FilePicker::List),
    ] {
        assert_eq!(classify_dropped_file(content, zone), expected_picker);
    }
}

#[test]
fn import_table_survives_reload_but_is_not_shared() {
    for row_count in [3, 300] {
        let table: String =
            (0..row_count).map(|index| format!("/a/{index},/private/{index}\n")).collect();
        let mut driver = PageDriver::with_inputs(ROBOTS_TXT, "");
        driver.import_file("links.csv", format!("URL,Other\n{table}"));
        let note = driver.get_region_text("list-origin");
        let mut driver = driver.reload_page();
        assert_eq!(driver.get_region_text("list-origin"), note);

        driver.dispatch_action(DraftAction::Download);
        assert!(!String::from_utf8_lossy(&driver.browser.exported_bytes).contains("/private/"));
        driver.fill_input("column-0", "2");
        assert_eq!(driver.page.workspace.rows.len(), row_count);
        assert_eq!(driver.get_grid_rows()[0], "/private/0=PPPPPP");
    }
}

#[test]
fn import_preempts_slow_lint_and_delays_export() {
    let mut driver = PageDriver::with_inputs("", "/old");
    driver.should_defer_worker = true;
    driver.set_robots_text("User-agent: *");
    driver.import_file("urls.txt", "/new");
    driver.send_message(Message::JobIsSlow);
    assert!(driver.get_pending_job::<ImportJob>().is_some());

    driver.dispatch_action(ExportAction::Start(Format::Csv));
    assert!(driver.browser.download_names.is_empty());
    driver.run_worker();
    let csv = str::from_utf8(&driver.browser.exported_bytes).unwrap();
    assert!(csv.contains("/new") && !csv.contains("/old"), "{csv}");
}
