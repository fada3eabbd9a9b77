use crate::features::columns::ColumnAction;
use crate::testing::PageDriver;

#[test]
fn summary_lists_signals_and_invalid_crawl_delay() {
    let robots_text =
        "User-agent: *\nCrawl-delay: 10s\nContent-Signal: search=yes\nContent-Usage: search=n";
    let driver = PageDriver::with_inputs(robots_text, "/");
    driver.assert_region_contains("summary", "unreadable line 2");
    driver.assert_region_contains(
        "summary",
        "Content-Signal search: yes line 3 · Content-Usage search: no line 4",
    );
}

#[test]
fn summary_shows_added_crawler_when_selection_is_empty() {
    let mut driver = PageDriver::new();
    driver.dispatch_action(ColumnAction::ToggleAgent("CCBot".into()));
    driver.assert_region_contains("summary", "CCBot");
}
