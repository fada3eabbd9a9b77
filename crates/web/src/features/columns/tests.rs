use super::ColumnAction;
use crate::features::grid::GridAction;
use crate::testing::PageDriver;

const ROBOTS_TXT: &str =
    "User-agent: gptbot\nUser-agent: Barkrowler/0.9\nDisallow: /\nUser-agent: *\nDisallow: /admin";

#[test]
fn column_header_shows_operator_filters_and_removes_column() {
    let mut driver = PageDriver::with_inputs(ROBOTS_TXT, "/admin\n/blog");
    driver.assert_region_contains("grid-head", "GPTBotOpenAI2 refused");
    driver.dispatch_action(GridAction::FilterByRefusedAgent(Some("Googlebot".into())));
    assert_eq!(driver.get_grid_rows(), ["/admin=RRRRRR"]);
    let mut driver = driver.reload_page();
    driver.assert_region_contains("list-status", "1 of 2 rows, refused to Googlebot");
    driver.dispatch_action(ColumnAction::Remove(5));
    assert_eq!(driver.get_grid_rows(), ["/admin=RRRRR", "/blog=PPPRP"]);
}

#[test]
fn agent_set_replaces_all_except_custom_agents() {
    let mut driver = PageDriver::with_inputs(ROBOTS_TXT, "/");
    driver.fill_input("own-agent", "MyBot");
    driver.click_control("Keep column");
    driver.click_control("Named in this file");
    assert_eq!(driver.page.workspace.agents, ["GPTBot", "Barkrowler", "*", "MyBot"]);
    driver.click_control("Link previews");
    assert_eq!(
        driver.page.workspace.agents,
        ["facebookexternalhit", "Twitterbot", "LinkedInBot", "MyBot"]
    );
}

#[test]
fn picker_search_matches_operator() {
    let mut driver = PageDriver::new();
    driver.fill_input("crawler-search", "openai");
    let picker_text = driver.get_region_text("picker");
    assert!(picker_text.contains("GPTBot") && !picker_text.contains("Googlebot"), "{picker_text}");
}

#[test]
fn equivalent_agent_names_share_one_column() {
    let mut driver = PageDriver::with_inputs("User-agent: MyBot\nDisallow: /", "/");
    for agent_name in ["googlebot", "Googlebot/2.1", "mybot/2", "MyBot"] {
        driver.fill_input("own-agent", agent_name);
        assert!(driver.get_grid_rows()[0].len() <= "/=PPPPPPR".len());
        driver.dispatch_action(ColumnAction::CommitCustomAgent);
    }
    assert_eq!(driver.get_grid_rows(), ["/=PPPPPPR"]);
    driver.fill_input("own-agent", "MyBot 1.0");
    driver.assert_region_contains("token", "Token: mybot, which has a column");
}

#[test]
fn invalid_custom_agent_shows_error_and_adds_no_column() {
    let mut driver = PageDriver::with_inputs(ROBOTS_TXT, "/");
    let rows = driver.get_grid_rows();
    for (name, message) in [
        ("Googlebot,bingbot", "“Googlebot,bingbot” names several agents."),
        ("training", "“training” is a purpose that many crawlers share, not a user agent."),
    ] {
        driver.fill_input("own-agent", name);
        driver.assert_region_contains("token", message);
        assert_eq!(driver.get_grid_rows(), rows);
    }
}
