use crate::testing::PageDriver;

#[test]
fn rules_tab_paginates_and_filters_grid_by_rule() {
    let rules: String = (0..250).map(|index| format!("Disallow: /never/{index}/\n")).collect();
    let mut driver =
        PageDriver::with_inputs(&format!("User-agent: *\nDisallow: /a\n{rules}"), "/a1\n/b\n/a2");
    driver.click_control("Rules");
    driver.assert_region_contains("panel-rules", "250 rules that no URL reached");
    assert!(!driver.get_region_text("panel-rules").contains("/never/249/"));
    driver.click_control("Show more");
    driver.assert_region_contains("panel-rules", "/never/249/");
    driver.assert_region_contains("panel-rules", "Disallow: /a for *");
    driver.click_control("2 URLs");
    assert_eq!(driver.get_grid_rows(), ["/a1=RRRRRR", "/a2=RRRRRR"]);
    driver.set_robots_text("User-agent: *\nDisallow: /b\nDisallow: /a");
    assert_eq!(
        driver.get_grid_rows(),
        ["/a1=RRRRRR", "/a2=RRRRRR"],
        "the filter must track its rule to the new line"
    );
    driver.click_control("Any rule");
    driver.assert_region_contains("list-status", "3 rows");
}
