use crate::features::undo::UndoAction;
use crate::testing::PageDriver;

#[test]
fn expectations_are_counted_filtered_persisted_and_suggest_rules() {
    let mut driver = PageDriver::with_inputs(
        "User-agent: *\nDisallow: /old/",
        "/a?sort=1\n/b?sort=2\n/c?x=1&sort=3\n/a\n/old/1",
    );
    driver.fill_input("mark-for", "Googlebot");
    driver.click_control("To stay as they are");
    driver.assert_region_contains("marks-status", "5 of 5 hold");
    driver.fill_input("filter", "sort=");
    driver.click_control("To be refused");
    driver.assert_region_contains("marks-status", "2 of 5 hold");
    driver.click_control("Show failures");
    assert_eq!(driver.get_grid_rows().len(), 3);

    let mut driver = driver.reload_page();
    driver.click_control("Suggest rules");
    driver.assert_region_contains("preview", "+ Disallow: /*?sort=+ Disallow: /*&sort=");
    driver.click_control("Apply");
    driver.assert_region_contains("marks-status", "5 of 5 hold");
    assert!(driver.get_robots_text().starts_with("User-agent: Googlebot\nDisallow: /old/\n"));
    driver.dispatch_action(UndoAction::Undo);
    driver.assert_region_contains("marks-status", "2 of 5 hold");
}

#[test]
fn expectations_file_round_trips_through_import_and_export() {
    let csv = "target,agent,verdict,reading\n/a,CCBot,refused,auto\n\
               /a,*,permitted,google\n\"/b,c\",CCBot,permitted,auto\n";
    let mut driver = PageDriver::with_inputs("", "/mine");
    driver.import_file("expected.csv", csv);
    driver.assert_region_contains("marks-status", "2 of 3 hold");
    driver.click_control("Export expectations");
    assert_eq!(str::from_utf8(&driver.browser.exported_bytes), Ok(csv));

    driver.import_file("expected.csv", format!("{csv}/a,ccbot,permitted,auto"));
    driver.assert_region_contains("notice", "Its verdicts were not taken: row 5");
}

#[test]
fn expectations_that_differ_by_reading_both_hold_and_persist() {
    let header = "target,agent,verdict,reading\n";
    let rows = ["/a,*,permitted,rfc9309\n", "/a,*,refused,google\n"];
    let mut driver = PageDriver::with_inputs("User-agent: *\nDisalow: /a", "");
    driver.import_file("expected.csv", [header, rows[0], header, rows[1]].concat());
    driver.assert_region_contains("marks-status", "2 of 2 hold");
    let mut driver = driver.reload_page();
    driver.click_control("Export expectations");
    assert_eq!(driver.browser.exported_bytes, [header, rows[0], rows[1]].concat().as_bytes());
}
