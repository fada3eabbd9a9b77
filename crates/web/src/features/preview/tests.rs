use crate::testing::PageDriver;

const ROBOTS_WITH_TYPO: &str = "User-agent: *\nDisalow: /é";

#[test]
fn fix_can_be_previewed_applied_and_undone() {
    let mut driver = PageDriver::with_inputs(ROBOTS_WITH_TYPO, "/a");
    driver.click_control("Problems");
    driver.click_control("Fix: Write Disallow");
    driver
        .assert_region_contains("preview", "− Disalow: /é+ Disallow: /é1 change: 1 newly refused");
    assert_eq!(driver.browser.focused_id.as_deref(), Some("apply"));
    driver.click_control("Cancel");
    assert_eq!(driver.get_robots_text(), ROBOTS_WITH_TYPO);
    driver.click_control("Fix: Write Disallow");
    driver.click_control("Apply");
    driver.assert_region_contains("panel-problems", "No problems found.");
    driver.click_control("Undo");
    assert_eq!(driver.get_robots_text(), ROBOTS_WITH_TYPO);
}

#[test]
fn rejects_edit_that_fails_verification() {
    let robots_text: String =
        (0..30_000).map(|index| format!("\nDisallow: /folder/{index}/")).collect();
    let robots_text = format!("User-agent: *{robots_text}");
    let mut driver = PageDriver::with_inputs(&robots_text, "");
    driver.click_control("AI access");
    driver.click_control("Refuse training");
    driver.assert_region_contains(
        "notice",
        "The edit was not made: Google reads only the first 500 KiB",
    );
    assert_eq!(driver.get_robots_text(), robots_text);
}

#[test]
fn stale_fix_does_not_use_old_offsets() {
    for (text, region_id, expected_text) in [
        ("User-agent: a # moved\nDisalow: /é", "preview", "+ Disallow: /é"),
        ("Host: gone", "panel-problems", "No problems found."),
    ] {
        let mut driver = PageDriver::with_inputs(ROBOTS_WITH_TYPO, "/a");
        driver.click_control("Problems");
        driver.should_defer_worker = true;
        driver.set_robots_text(text);
        driver.click_control("Fix: Write Disallow");
        driver.should_defer_worker = false;
        driver.run_worker();
        driver.assert_region_contains(region_id, expected_text);
        assert_eq!(
            driver.get_region_text("notice").contains("no longer applies"),
            text == "Host: gone"
        );
    }
}

#[test]
fn discards_stale_or_superseded_preview() {
    let mut driver = PageDriver::with_inputs("User-agent: *\nDisalow: /a\nDisallow /b", "/a");
    driver.click_control("Problems");
    driver.should_defer_worker = true;
    driver.click_control("Fix: Write Disallow");
    driver.click_control("Fix: Add the colon");
    driver.run_worker();
    assert!(!driver.get_region_text("preview").contains("Apply"));
    driver.run_worker();
    driver.assert_region_contains("preview", "+ Disallow: /b");
    driver.set_robots_text(ROBOTS_WITH_TYPO);
    assert!(!driver.get_region_text("preview").contains("Apply"));
}
