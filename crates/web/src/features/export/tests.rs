use robots_tester_output::Format;

use super::ExportAction;
use crate::testing::{PageDriver, build_path_list};

#[test]
fn export_contains_only_filtered_rows() {
    let mut driver = PageDriver::new();
    driver.set_robots_text("User-agent: *\nDisallow: /page/1");
    driver.import_file("urls.txt", build_path_list(3000));
    driver.fill_input("show", "refused");
    driver.dispatch_action(ExportAction::Start(Format::Markdown));
    driver.dispatch_action(ExportAction::Start(Format::Json));
    assert_eq!(driver.browser.download_names, ["verdicts.md", "verdicts.json"]);
    let records: Vec<serde_json::Value> =
        serde_json::from_slice(&driver.browser.exported_bytes).unwrap();
    assert_eq!(records.len(), 1111 * 6);
    assert!(records.iter().all(|record| record["allowed"] == false));
}
