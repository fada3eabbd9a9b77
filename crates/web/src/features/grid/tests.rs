use super::GridAction;
use super::state::{CellPosition, CursorMovement};
use crate::app::Message;
use crate::features::columns::ColumnAction;
use crate::features::editor::EditorEvent;
use crate::testing::{PageDriver, build_path_list};

const ROBOTS_TXT: &str =
    "User-agent: gptbot\nUser-agent: Barkrowler/0.9\nDisallow: /\nUser-agent: *\nDisallow: /admin";

#[test]
fn verdicts_and_totals_reflect_file_agents_and_reading() {
    let mut driver = PageDriver::with_inputs(
        "User-agent: GPTBot\nDisallow: /a\nUser-agent: Mine\nDisallow /",
        "/a\n\n/b",
    );
    assert_eq!(driver.get_grid_rows(), ["/a=PPPRPP", "/b=PPPPPP"]);
    driver.assert_region_contains("grid-head", "GPTBotOpenAI1 refused");
    driver.fill_input("own-agent", "Mozilla/5.0 (compatible; Mine/1.0)");
    driver.assert_region_contains("token", "Token: Mine");
    driver.fill_input("reading", "google");
    assert_eq!(driver.get_grid_rows(), ["/a=PPPRPPR", "/b=PPPPPPR"]);
    driver.click_control("Keep column");
    driver.dispatch_action(ColumnAction::ToggleAgent("MCP server".into()));
    assert_eq!(driver.get_grid_rows(), ["/a=PPRPPR", "/b=PPPPPR"]);
    assert_eq!(driver.page.workspace.custom_agent, "");
}

#[test]
fn edit_evaluates_visible_rows_before_totals() {
    let mut driver = PageDriver::new();
    driver.import_file("urls.txt", build_path_list(5000));
    driver.browser.editor_text = "User-agent: *\nDisallow: /page".into();
    let text = driver.browser.editor_text.clone();
    driver.page.update(Message::Editor(EditorEvent::Edited { text, is_undo: false }));
    driver.page.process_rows_while(|| false);
    assert_eq!((driver.get_grid_rows().len(), &*driver.get_grid_rows()[0]), (14, "/page/0=RRRRRR"));
    driver.assert_region_contains("grid-head", "GPTBotOpenAI0 refused");
    driver.assert_region_contains("list-status", "Counting");
    driver.send_message(Message::TimeSlice);
    driver.assert_region_contains("grid-head", "GPTBotOpenAI5,000 refused");
}

#[test]
fn keyboard_navigation_skips_filtered_out_rows() {
    let mut driver = PageDriver::with_inputs("", &build_path_list(100));
    driver.fill_input("filter", "9");
    let mut press_key = |key, is_ctrl_pressed| {
        driver.send_message(Message::MoveSelection(
            CursorMovement::from_key(key, is_ctrl_pressed).unwrap(),
        ));
        driver.page.grid.position().map(|position| (position.row, position.column)).unwrap()
    };
    assert_eq!(press_key("ArrowDown", false), (9, 0));
    assert_eq!(press_key("ArrowDown", false), (19, 0));
    assert_eq!(press_key("ArrowLeft", false), (19, 0));
    assert_eq!(press_key("End", false), (19, 5));
    assert_eq!(press_key("PageDown", false), (92, 5));
    assert_eq!(press_key("End", true), (99, 5));
    assert_eq!(press_key("ArrowRight", false), (99, 5));
    assert_eq!(press_key("Home", true), (9, 0));
    assert_eq!(driver.browser.grid_scroll_top, 0.0);
    driver.send_message(Message::MoveSelection(CursorMovement::LastCell));
    // The 19 filtered rows are 28 pixels high, and the viewport is 300 pixels high.
    assert_eq!(driver.browser.grid_scroll_top, 19.0 * 28.0 - 300.0);
}

#[test]
fn selection_tracks_agent_and_url_across_edits() {
    let mut driver = PageDriver::with_inputs(ROBOTS_TXT, "/a\n/b");
    driver.fill_input("own-agent", "MyBot");
    driver.dispatch_action(GridAction::SelectCell(CellPosition { row: 1, column: 6 }));
    driver.dispatch_action(ColumnAction::ToggleAgent("CCBot".into()));
    driver.assert_region_contains("explanation", "MyBot may fetch /b");
    for paths in ["/new\n/a\n/b", "/b"] {
        driver.fill_input("paths", paths);
        driver.assert_region_contains("explanation", "MyBot may fetch /b");
    }
    driver.dispatch_action(ColumnAction::ToggleAgent("GPTBot".into()));
    driver.assert_region_contains("explanation", "MyBot may fetch /b");
}

#[test]
fn filter_ignores_case_and_percent_encoding() {
    let mut driver = PageDriver::with_inputs(ROBOTS_TXT, "/CAFÉ\n/caf%C3%A9\n/cafe");
    driver.fill_input("filter", "café");
    driver.assert_region_contains("list-status", "2 of 3 rows");
}

#[test]
fn url_without_path_stays_visible_when_host_is_hidden() {
    let driver = PageDriver::with_inputs(ROBOTS_TXT, "https://shop.test");
    assert_eq!(driver.get_texts("[role=rowheader] .origin"), [""]);
}
