use crate::testing::PageDriver;

#[test]
fn fetch_status_reflects_dropdown_selections() {
    let mut driver = PageDriver::new();
    driver.click_control("If the file fails");
    driver.fill_input("fetch-1", "1");
    driver.assert_region_contains("panel-fetch", "GoogleFetch all");
    driver.fill_input("fetch-2", "1");
    driver.assert_region_contains("panel-fetch", "GoogleObey the kept copy");
    driver.fill_input("fetch-1", "2");
    driver.assert_region_contains("panel-fetch", "PoliteCrawlerFetch nothing");
    driver.fill_input("fetch-0", "8");
    driver.assert_region_contains("panel-fetch", "GoogleObey the file");
}
