use super::{CompareAction, TAB};
use crate::app::{Message, ShellAction};
use crate::testing::PageDriver;

#[test]
fn non_robots_baseline_is_never_reported_equivalent() {
    for (baseline, expected_text) in [
        (&b"<html>"[..], "an HTML page"),
        (b"\xFF\xFEU\0", "UTF-16"),
        (b"https://example.com/robots.txt", "an address"),
    ] {
        let mut driver = PageDriver::with_inputs("User-agent: *\nDisallow:", "");
        driver.click_control("Compare");
        driver.send_message(Message::BaselineOpened(baseline.into()));
        driver.assert_region_contains("comparison", expected_text);
        assert!(!driver.get_region_text("comparison").contains("Equivalent"));
    }
}

#[test]
fn compare_lists_verdict_changes_in_both_directions() {
    let mut driver = PageDriver::with_inputs("User-agent: GPTBot\nDisallow: /a", "/a\n/b");
    driver.click_control("Compare");
    driver.click_control("Keep current text as baseline");
    driver.assert_region_contains("comparison", "Equivalent");
    driver.set_robots_text("User-agent: Claude-User\nDisallow: /a\nCrawl-delay: 2");
    driver.assert_region_contains("comparison", "Newly refused/aFor ");
    driver.assert_region_contains("comparison", "Crawl-delay 2 s is added");
    driver.assert_region_contains("compare-answer", "Verdicts flip for 1 of your 2 URLs");
    driver.assert_region_contains(
        "flips",
        "Now refused 1 URL, such as /aFor Claude-User and MCP server",
    );
    driver.assert_region_contains("flips", "Now permitted 1 URL, such as /aFor GPTBot");
    driver.click_control("List them all in the grid");
    assert_eq!(driver.get_grid_rows(), ["/a=RPRPPP"]);
}

#[test]
fn verdict_changes_include_crawlers_without_column() {
    let mut driver = PageDriver::with_inputs("User-agent: *\nDisallow: /a", "/a\n/b\n/c");
    driver.dispatch_action(CompareAction::SetBaseline);
    driver.set_robots_text("User-agent: *\nDisallow: /a\nUser-agent: bingbot\nDisallow: /");
    driver.dispatch_action(ShellAction::show_tab(TAB));
    driver.assert_region_contains("compare-answer", "Verdicts flip for 2 of your 3 URLs");
    driver.assert_region_contains(
        "flips",
        "2 URLs, such as /bFor bingbotDisallow: / on line 4 decides now.",
    );
    driver.click_control("List them all in the grid");
    assert_eq!(driver.get_grid_rows(), ["/b=PPPPPPR", "/c=PPPPPPR"]);
    assert_eq!(driver.get_texts("[title='Permitted in the baseline']").len(), 2);
}

#[test]
fn stale_comparison_is_flagged_immediately() {
    let mut driver = PageDriver::new();
    driver.dispatch_action(CompareAction::SetBaseline);
    driver.dispatch_action(ShellAction::show_tab(TAB));
    driver.should_defer_worker = true;
    driver.set_robots_text("User-agent: *\nDisallow: /");
    driver.assert_region_contains("comparison", "Out of date. Updating…Equivalent");
    driver.run_worker();
    assert!(!driver.get_region_text("comparison").contains("Out of date"));
}

#[test]
fn compare_expands_to_all_changes_and_rules() {
    let paths: String = (0..600).map(|index| format!("/folder-{index}/a\n")).collect();
    let rules: String = (0..600).map(|index| format!("Disallow: /folder-{index}/\n")).collect();
    let mut driver = PageDriver::with_inputs(&format!("User-agent: *\n{rules}"), &paths);
    driver.click_control("Compare");
    driver.assert_region_contains("compare-answer", "first set a baseline");
    driver.click_control("Keep current text");
    driver.set_robots_text("");
    driver.assert_region_contains("compare-answer", "Verdicts flip for 600 of your 600 URLs.");
    driver.expand_all_lists();
    assert_eq!(driver.get_region_text("comparison").matches("Newly permitted").count(), 600);
    assert_eq!(driver.get_region_text("flips").matches("Now permitted").count(), 600);
}
