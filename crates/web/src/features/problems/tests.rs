use super::job::LintJob;
use crate::app::Message;
use crate::features::editor::compute_editor_decorations;
use crate::testing::PageDriver;

const ROBOTS_WITH_TYPO: &str = "User-agent: *\nDisalow: /é";

#[test]
fn finding_is_underlined_and_example_opens_in_grid() {
    let mut driver =
        PageDriver::with_inputs("User-agent: GTPBot\nUser-agent: CCBt\nDisallow: é", "/a");
    let decorations = compute_editor_decorations(&driver.page, 1..4);
    assert_eq!(decorations[2].note.as_deref(), Some("The rule can match no path"));
    assert_eq!(
        (decorations[2].underlines[0].columns.clone(), &*decorations[2].underlines[0].title),
        (10..11, "The rule can match no path")
    );

    driver.set_robots_text("User-agent: PerplexityBt\nDisallow: /x");
    driver.click_control("Problems 1");
    driver.click_control("/x");
    assert_eq!(driver.get_paths_text(), "/a\n/x");
    driver.assert_region_contains("explanation", "PerplexityBot may fetch /x");
}

#[test]
fn fix_all_includes_collapsed_findings() {
    let build_rules = |prefix: &str| {
        (0..2500).map(|index| format!("\nDisallow: {prefix}p{index}/")).collect::<String>()
    };
    let mut driver = PageDriver::with_inputs(&format!("User-agent: *{}", build_rules("")), "/a");
    driver.click_control("Problems 2,500");
    driver.click_control("Fix all pattern-never-matches");
    driver.assert_region_contains("preview", "Show more (4,500 left)");
    driver.assert_region_contains("preview", "Show more (2,000 left)");
    driver.click_control("Apply");
    assert_eq!(driver.get_robots_text(), format!("User-agent: *{}", build_rules("/")));
}

#[test]
fn fix_all_is_available_when_one_finding_is_unfixable() {
    let rules = ["a/", "b/", "c/", "d/", "(e)", "f/", "g/"]
        .map(|pattern| format!("\nDisallow: {pattern}"))
        .concat();
    let mut driver = PageDriver::with_inputs(&format!("User-agent: *{rules}"), "/");
    driver.click_control("Problems");
    driver.click_control("Fix all");
    driver.assert_region_contains("preview", "Warning: This edit refuses paths such as /a/");
    driver.click_control("Apply");
    driver.assert_region_contains("panel-problems", "1 error, 0 warnings");
}

#[test]
fn finding_shows_title_first_and_can_be_suppressed() {
    let mut driver = PageDriver::with_inputs("User-agent: *\r\nDisallow: /", "");
    driver.click_control("Problems");
    driver.assert_region_contains(
        "panel-problems",
        "error The site is closed to a search enginesite-blocked",
    );
    driver.click_control("Ignore on this line");
    driver.assert_region_contains("preview", "This edit changes nothing for any crawler.");
    driver.click_control("Apply");
    assert_eq!(
        driver.get_robots_text(),
        "User-agent: *\r\n# robots-tester: ignore site-blocked\r\nDisallow: /"
    );
    driver.assert_region_contains("panel-problems", "No problems found. 1 finding silenced.");
}

#[test]
fn problems_tab_ranks_rules_by_search_impact() {
    let mut driver = PageDriver::with_inputs(
        "User-agent: *\nDisallow: /cart\nDisallow: /tags/\n\nUser-agent: GPTBot\nDisallow: /",
        "",
    );
    driver.import_file(
        "pages.csv",
        "URL,Clicks\n/tags/a,1\n/tags/b,2\n/tags/c,1\n/cart/1,6\n/cartoons,70\n/open,20",
    );
    driver.click_control("Problems");
    driver.assert_region_contains(
        "panel-problems",
        "meant. Disallow: /tags/ on line 3 refuses 3 URLs to Googlebot and bingbot.",
    );
    driver.fill_input("weight", "Clicks");
    driver.assert_region_contains(
        "panel-problems",
        "meant. Disallow: /cart on line 2 refuses 2 URLs with 76% of your clicks",
    );
    driver.assert_region_contains("panel-problems", "It catches 1 URL in mid-word /cartoons");
    assert!(!driver.get_region_text("panel-problems").contains("line 6"));
    driver.click_control("/cartoons");
    driver.assert_region_contains("explanation", "Googlebot may not fetch /cartoons");
}

#[test]
fn finding_example_respects_google_reading() {
    let mut driver = PageDriver::with_inputs("User-agent: *\nDisalow: /a", "");
    driver.fill_input("reading", "google");
    driver.click_control("Problems");
    assert!(!driver.get_region_text("panel-problems").contains("may fetch"));
}

#[test]
fn lints_latest_revision_and_hides_stale_diagnostics() {
    let mut driver = PageDriver::new();
    driver.should_defer_worker = true;
    for text in [ROBOTS_WITH_TYPO, "# skipped", "Noindex: /"] {
        driver.set_robots_text(text);
    }
    driver.run_worker();
    driver.assert_region_contains("tabs", "Problems 1");
    assert!(
        compute_editor_decorations(&driver.page, 1..3)
            .iter()
            .all(|line| line.underlines.is_empty())
    );
    assert_eq!(driver.get_pending_job::<LintJob>().unwrap().robots.bytes(), b"Noindex: /");
    driver.run_worker();
    assert_eq!(compute_editor_decorations(&driver.page, 1..2)[0].underlines.len(), 1);
    assert!(driver.pending_request.is_none());
}

#[test]
fn worker_failure_is_reported_without_retry() {
    let mut driver = PageDriver::new();
    driver.should_defer_worker = true;
    driver.set_robots_text(ROBOTS_WITH_TYPO);
    driver.fail_worker("it stopped");
    driver.assert_region_contains("notice", "The file could not be examined: it stopped.");
    driver.click_control("Problems");
    assert_eq!(driver.get_region_text("panel-problems"), "");
    assert!(driver.pending_request.is_none());
}

#[test]
fn superseded_slow_job_is_cancelled() {
    let get_pending_file =
        |driver: &PageDriver| driver.get_pending_job::<LintJob>().unwrap().robots.bytes().to_vec();
    let mut driver = PageDriver::new();
    driver.should_defer_worker = true;
    driver.set_robots_text("User-agent: *\nDisalow: /a");
    let job_count = driver.list_posted_jobs::<LintJob>().len();
    driver.send_message(Message::JobIsSlow);
    assert_eq!(
        driver.list_posted_jobs::<LintJob>().len(),
        job_count,
        "a current job must continue"
    );
    assert_eq!(get_pending_file(&driver), b"User-agent: *\nDisalow: /a");

    driver.set_robots_text("User-agent: *\nDisallow: /tmp/");
    assert_eq!(get_pending_file(&driver), b"User-agent: *\nDisallow: /tmp/");
    driver.run_worker();
    driver.click_control("Problems");
    driver.assert_region_contains("panel-problems", "No problems found.");
}

#[test]
fn problems_and_preview_expand_to_all_lines() {
    let rules: String = (0..300).map(|index| format!("Disalow: /folder-{index}/\n")).collect();
    let mut driver = PageDriver::with_inputs(&format!("User-agent: *\n{rules}"), "/");
    driver.click_control("Problems");
    driver.expand_all_lists();
    driver.assert_region_contains("panel-problems", "line 301");
    driver.click_control("Fix all");
    driver.expand_all_lists();
    driver.assert_region_contains("preview", "+ Disallow: /folder-299/");
    let grid_links = driver.get_texts("[data-do*=RevealCell]");
    assert!(grid_links.is_empty(), "a link to the grid would close the preview: {grid_links:?}");
}
