use super::ShareAction;
use crate::app::{InitialInput, Message};
use crate::features::drafts::DraftEvent;
use crate::features::grid::{CellPosition, GridAction};
use crate::features::undo::UndoAction;
use crate::testing::{PAGE_URL, PageDriver, SharedStore, build_path_list};

const USER_ROBOTS_TXT: &str = "User-agent: *\nDisallow: /mine";

fn create_share_fragment(driver: &mut PageDriver) -> String {
    driver.dispatch_action(ShareAction::CreateLink);
    driver
        .browser
        .clipboard_text
        .strip_prefix(PAGE_URL)
        .and_then(|rest| rest.strip_prefix('#'))
        .unwrap()
        .to_owned()
}

fn open_link(fragment: &str) -> PageDriver {
    PageDriver::open_page(&SharedStore::default(), fragment, InitialInput::default())
}

#[test]
fn link_restores_state_without_modifying_draft() {
    let mut sender = PageDriver::with_inputs("User-agent: *\nDisallow: /theirs", "/open\n/theirs");
    sender.dispatch_action(GridAction::SelectCell(CellPosition { row: 1, column: 3 }));
    let fragment = create_share_fragment(&mut sender);

    let store = PageDriver::with_inputs(USER_ROBOTS_TXT, "/mine").reload_page().store;
    let mut driver = PageDriver::open_page(&store, &fragment, InitialInput::default());
    driver.assert_region_contains("explanation", "GPTBot may not fetch /theirs");
    assert_eq!(driver.get_draft_names().len(), 1);
    driver.set_robots_text("# an edit to their file");
    driver.click_control("Untitled");
    driver.dispatch_action(UndoAction::Undo);
    assert_eq!(
        (driver.get_robots_text(), driver.get_draft_names().len(), &*driver.browser.fragment),
        (USER_ROBOTS_TXT, 2, "")
    );

    driver.browser.fragment = fragment[..fragment.len() - 9].into();
    driver.send_message(Message::Drafts(DraftEvent::LinkOpened(driver.browser.fragment.clone())));
    driver.assert_region_contains("notice", "The link was not opened: it is corrupt or truncated.");
    assert_eq!((driver.get_robots_text(), &*driver.browser.fragment), (USER_ROBOTS_TXT, ""));
}

#[test]
fn oversized_link_falls_back_to_downloads() {
    let mut driver = PageDriver::new();
    driver.import_file("urls.txt", build_path_list(30_000));
    driver.dispatch_action(ShareAction::CreateLink);
    driver.assert_region_contains("share-box", "The link would be too long");
    assert_eq!(driver.browser.clipboard_text, "");
}

#[test]
fn weight_column_round_trips_through_draft_and_link() {
    for row_count in [3, 300] {
        let rows: String = (1..row_count).map(|index| format!("/page/{index},0,1\n")).collect();
        let mut driver = PageDriver::with_inputs(USER_ROBOTS_TXT, "");
        driver.import_file(
            "pages.csv",
            format!("URL,Clicks,Position\n/mine,76,2\n/other,24,3\n{rows}"),
        );
        driver.fill_input("weight", "Clicks");
        let fragment = create_share_fragment(&mut driver);
        open_link(&fragment).assert_region_contains("grid-head", "76% of clicks");
        let driver = driver.reload_page();
        driver.assert_region_contains("grid-head", "76% of clicks");
        driver.assert_region_contains("list-origin", "Weigh by Position");
    }
}

#[test]
fn back_navigation_from_link_restores_previous_draft() {
    let mut sender = PageDriver::with_inputs("# theirs", "/");
    sender.dispatch_action(ShareAction::CreateLink);
    let mut driver = PageDriver::with_inputs("# mine", "/");
    driver.send_message(Message::Drafts(DraftEvent::LinkOpened(
        sender.browser.clipboard_text.split_once('#').unwrap().1.into(),
    )));
    assert_eq!(driver.get_robots_text(), "# theirs");
    driver.send_message(Message::Drafts(DraftEvent::LinkClosed));
    assert_eq!(driver.get_robots_text(), "# mine");
}
