use crate::features::compare::CompareAction;
use crate::features::editor::compute_editor_decorations;
use crate::features::grid::{CellPosition, GridAction};
use crate::testing::PageDriver;

fn select_cell(driver: &mut PageDriver, row: usize, column: usize) {
    driver.dispatch_action(GridAction::SelectCell(CellPosition { row, column }));
}

#[test]
fn selection_updates_explanation_summary_and_editor() {
    let robots_text =
        "User-agent: a\nDisallow: /\n\nUser-agent: *\nCrawl-delay: 5\nDisallow: /*.pdf$";
    let mut driver = PageDriver::with_inputs(robots_text, "/é.pdf\nftp://x");
    select_cell(&mut driver, 0, 5);
    driver.assert_region_contains("explanation", "Googlebot may not fetch /%C3%A9.pdf");
    assert_eq!(driver.get_texts(".compared"), ["/%C3%A9.pdf"]);
    assert_eq!(driver.get_texts(".compared mark"), ["/", ".pdf"]);
    driver.assert_region_contains("summary", "Googlebot ignores Crawl-delay");
    assert_eq!(driver.browser.revealed_line, Some(6));
    let decorations = compute_editor_decorations(&driver.page, 3..7);
    let classes: Vec<String> = decorations.iter().map(|line| line.classes.join(" ")).collect();
    assert_eq!(classes, ["", "line-group", "line-group", "line-group line-deciding"]);
    assert_eq!((decorations[3].number, decorations[3].count.as_deref()), (6, Some("1 URL")));

    select_cell(&mut driver, 1, 0);
    driver.assert_region_contains("explanation", "This line cannot be tested");
    driver.fill_input("paths", "/only");
    assert_eq!(driver.page.grid.position(), None);
}

#[test]
fn explanation_covers_special_cases() {
    for (robots, agent, path, expected_text) in [
        ("# nothing", "a", "/", "there is no * group"),
        ("User-agent: *\nDisallow: /x", "a", "/", "No rule matches"),
        ("User-agent: *\nDisallow: /x\nAllow: /x", "a", "/x", "On a tie, Allow wins"),
        ("User-agent: *\nDisallow: /", "a", "/robots.txt", "is always permitted"),
        ("User-agent: Googlebot\nDisallow: /", "Applebot", "/", "falls back to Googlebot"),
        ("User-agent: *\nDisallow: /\nUser-agent: a", "a", "/", "replaces the * group"),
        ("# nothing", "Perplexity-User", "/", "may not obey"),
        ("User-agent: *\nDisalow: /", "a", "/", "The readings differ"),
        ("User-agent: Claude-User\nDisallow: /", "MCP server", "/", "Claude-User refused"),
    ] {
        let mut driver = PageDriver::with_inputs(robots, path);
        driver.fill_input("own-agent", agent);
        let column = driver.page.workspace.find_column_index(agent).unwrap_or(6);
        select_cell(&mut driver, 0, column);
        driver.assert_region_contains("explanation", expected_text);
    }
}

#[test]
fn allow_for_secondary_token_is_deciding_line() {
    let mut driver =
        PageDriver::with_inputs("User-agent: Claude-User\nDisallow: /\nAllow: /a", "/a");
    driver.click_control("Permitted");
    driver.assert_region_contains("explanation", "The MCP server may fetch");
    assert_eq!(driver.browser.revealed_line, Some(3));
}

#[test]
fn changed_cell_explanation_includes_baseline_verdict() {
    let mut driver = PageDriver::with_inputs("User-agent: *\nDisallow: /old", "/old");
    driver.dispatch_action(CompareAction::SetBaseline);
    driver.set_robots_text("");
    driver.click_control("Permitted");
    driver.assert_region_contains(
        "explanation",
        "Refused in the baseline, by Disallow: /old on its line 2.",
    );
}

#[test]
fn explanation_expands_to_all_matching_rules() {
    let mut driver =
        PageDriver::with_inputs(&format!("User-agent: *\n{}", "Disallow: /a\n".repeat(150)), "/a");
    driver.click_control("Refused");
    driver.expand_all_lists();
    driver.assert_region_contains("explanation", "line 151");
}
