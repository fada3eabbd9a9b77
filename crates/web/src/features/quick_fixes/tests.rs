use crate::testing::PageDriver;

#[test]
fn cell_supports_quick_fixes_and_expectations() {
    let mut driver = PageDriver::with_inputs(
        "User-agent: *\nDisallow: /docs/",
        "/docs/a.pdf\n/docs/b.pdf\n/docs/c",
    );
    driver.click_control("Refused");
    driver.click_control("Expect permitted");
    driver.assert_region_contains("marks-status", "0 of 1 hold");
    driver.click_control("Permit this for all");
    driver
        .assert_region_contains("explanation", "Its file type Allow: /*.pdf$ flips 2 listed URLs");
    driver.click_control("Just this URL");
    driver.click_control("Apply");
    assert_eq!(
        driver.get_grid_rows(),
        ["/docs/a.pdf=PPPPPP", "/docs/b.pdf=RRRRRR", "/docs/c=RRRRRR"]
    );
    driver.assert_region_contains("marks-status", "1 of 1 hold");
}
