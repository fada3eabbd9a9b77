use super::{DraftAction, DraftEvent};
use crate::app::{InitialInput, Message, ShellAction};
use crate::features::share::ShareAction;
use crate::features::{compare, grid, rules};
use crate::testing::{PageDriver, SharedStore, build_path_list};

const USER_ROBOTS_TXT: &str = "User-agent: *\nDisallow: /mine";

fn create_saved_draft(robots: &str, paths: &str) -> PageDriver {
    let mut driver = PageDriver::with_inputs(robots, paths);
    driver.send_message(Message::Drafts(DraftEvent::SaveRequested));
    driver
}

#[test]
fn reload_restores_draft_state() {
    let mut driver = PageDriver::with_inputs(USER_ROBOTS_TXT, "/mine");
    driver.import_file("urls.txt", build_path_list(500));
    driver.fill_input("paths", "/mine");
    driver.send_message(Message::Drafts(DraftEvent::SaveRequested));
    driver.dispatch_action(ShellAction::show_tab(compare::TAB));
    let mut driver = driver.reload_page();
    assert_eq!((driver.get_robots_text(), driver.get_paths_text()), (USER_ROBOTS_TXT, "/mine"));
    assert_eq!(driver.page.active_tab, compare::TAB);
    driver.dispatch_action(ShellAction::show_tab(grid::TAB));
    driver.assert_region_contains("list-status", "501 rows");
}

#[test]
fn drafts_can_be_renamed_duplicated_deleted_and_restored() {
    let mut driver = create_saved_draft(USER_ROBOTS_TXT, "/mine");
    driver.import_file("urls.txt", build_path_list(500));
    driver.fill_input("draft-name", "Shop");
    driver.click_control("Duplicate");
    driver.set_robots_text("# the copy");
    driver.send_message(Message::Drafts(DraftEvent::SaveRequested));
    assert_eq!(driver.get_draft_names(), ["Shop", "Shop (2)"]);

    driver.dispatch_action(DraftAction::Delete);
    assert_eq!(driver.get_draft_names(), ["Shop"]);
    driver.click_control("Undo");
    let mut driver = driver.reload_page();
    assert_eq!(driver.get_robots_text(), "# the copy");
    driver.assert_region_contains("list-status", "500 rows");

    driver.click_control("Delete all");
    driver.click_control("Delete for good");
    let store = driver.reload_page().store;
    assert!(store.borrow().records.is_empty() && store.borrow().lists.is_empty());
}

#[test]
fn saved_status_appears_only_after_commit() {
    let mut driver = PageDriver::with_inputs(USER_ROBOTS_TXT, "/mine");
    driver.should_defer_writes = true;
    driver.send_message(Message::Drafts(DraftEvent::SaveRequested));
    assert_eq!(driver.get_region_text("draft"), "Saving…");
    driver.flush_writes();
    driver.assert_region_contains("draft", "Draft saved");
}

#[test]
fn failed_save_is_retried_when_storage_is_available() {
    let mut driver = create_saved_draft(USER_ROBOTS_TXT, "/mine");
    driver.store.borrow_mut().is_full = true;
    driver.import_file("urls.txt", build_path_list(500));
    driver.send_message(Message::Drafts(DraftEvent::SaveRequested));
    driver.assert_region_contains("draft-warning", "could not be saved");
    assert_eq!(driver.open_new_tab().get_paths_text(), "/mine");

    driver.click_control("Wildcards and $");
    driver.assert_region_contains("draft-warning", "1 other draft could not be saved");
    driver.click_control("Untitled");
    driver.assert_region_contains("list-status", "500 rows");
    driver.store.borrow_mut().is_full = false;
    driver.reload_page().assert_region_contains("list-status", "500 rows");
}

#[test]
fn concurrent_edits_preserve_both_versions_and_lists() {
    let mut first_tab = create_saved_draft(USER_ROBOTS_TXT, "/mine");
    first_tab.import_file("old.txt", build_path_list(300));
    first_tab.send_message(Message::Drafts(DraftEvent::SaveRequested));
    let mut second_tab = first_tab.open_new_tab();
    first_tab.import_file("new.txt", build_path_list(400));
    first_tab.send_message(Message::Drafts(DraftEvent::SaveRequested));

    second_tab.sync_draft_index();
    second_tab.assert_region_contains("draft-warning", "Another tab has changed");
    second_tab.dispatch_action(ShellAction::show_tab(rules::TAB));
    second_tab.send_message(Message::Drafts(DraftEvent::SaveRequested));
    assert_eq!(
        second_tab.get_draft_names(),
        ["Untitled"],
        "a view change must not save an outdated draft"
    );
    second_tab.dispatch_action(ShellAction::show_tab(grid::TAB));
    second_tab.set_robots_text("# the second tab's");
    second_tab.reload_page().assert_region_contains("list-origin", "old.txt: 300");
    let first_tab = first_tab.reload_page();
    first_tab.assert_region_contains("list-origin", "new.txt: 400");
    assert_eq!(first_tab.get_draft_names(), ["Untitled", "Untitled (2)"]);
}

#[test]
fn draft_file_opens_as_separate_draft() {
    let mut sender = PageDriver::with_inputs("# theirs", "");
    sender.import_file("urls.txt", build_path_list(30_000));
    sender.fill_input("draft-name", "Client");
    sender.dispatch_action(ShareAction::CreateLink);
    sender.click_control("Download draft file");
    assert_eq!(sender.browser.clipboard_text, "");

    let mut driver = create_saved_draft(USER_ROBOTS_TXT, "/mine");
    let build_open_message = |bytes: &[u8]| {
        Message::Drafts(DraftEvent::FileOpened {
            name: "a.robots-draft".into(),
            bytes: bytes.into(),
        })
    };
    driver.send_message(build_open_message(
        &sender.browser.exported_bytes[..sender.browser.exported_bytes.len() - 1],
    ));
    driver.assert_region_contains(
        "notice",
        "a.robots-draft was not opened: it is corrupt or truncated.",
    );
    driver.send_message(build_open_message(&sender.browser.exported_bytes));
    let driver = driver.reload_page();
    driver.assert_region_contains("list-status", "30,000 rows");
    assert_eq!(driver.get_draft_names(), ["Client", "Untitled"]);
}

#[test]
fn draft_with_newer_format_is_not_overwritten() {
    let store = create_saved_draft(USER_ROBOTS_TXT, "/mine").store;
    let newer_format_body = b"robots-tester draft 3\n".to_vec();
    store
        .borrow_mut()
        .records
        .values_mut()
        .for_each(|record| record.body = newer_format_body.clone());
    let mut driver = PageDriver::open_page(&store, "", InitialInput::default());
    driver.assert_region_contains("notice", "it comes from a later release");
    driver.set_robots_text("# typed");
    driver.reload_page();
    assert!(store.borrow().records.values().any(|record| record.body == newer_format_body));
}

#[test]
fn input_before_startup_becomes_separate_draft() {
    let build_initial_input = |is_recovering| InitialInput {
        source: "# early".into(),
        paths: String::new(),
        is_recovering,
    };
    let driver = PageDriver::open_page(&SharedStore::default(), "", build_initial_input(false));
    assert_eq!((driver.get_robots_text(), driver.get_grid_rows().len()), ("# early", 5));

    let mut driver = PageDriver::open_page(
        &create_saved_draft(USER_ROBOTS_TXT, "/mine").store,
        "",
        build_initial_input(true),
    );
    assert_eq!((driver.get_robots_text(), driver.get_paths_text()), ("# early", ""));
    driver.click_control("Untitled ");
    assert_eq!(driver.get_robots_text(), USER_ROBOTS_TXT);
}

#[test]
fn long_paste_before_startup_stays_in_text_box() {
    let paths = format!("URL,Clicks\n{}/too,many,cells", build_path_list(3000));
    let initial_input = InitialInput { paths: paths.clone(), ..InitialInput::default() };
    assert_eq!(
        PageDriver::open_page(&SharedStore::default(), "", initial_input).get_paths_text(),
        paths
    );
}

#[test]
fn read_only_tab_does_not_fork_draft() {
    let mut first_tab = create_saved_draft(USER_ROBOTS_TXT, "/mine");
    let mut second_tab = first_tab.open_new_tab();
    second_tab.dispatch_action(ShellAction::show_tab(rules::TAB));
    second_tab.send_message(Message::Drafts(DraftEvent::SaveRequested));
    first_tab.sync_draft_index();
    assert_eq!(first_tab.get_region_text("draft-warning"), "");
    first_tab.set_robots_text("# edited");
    assert_eq!(first_tab.reload_page().get_draft_names(), ["Untitled"]);
}

#[test]
fn reload_reopens_draft_modified_by_another_tab() {
    let mut first_tab = create_saved_draft(USER_ROBOTS_TXT, "https://shop.test/");
    let mut second_tab = first_tab.open_new_tab();
    second_tab.set_robots_text("# edited");
    second_tab.dispatch_action(DraftAction::Create);
    second_tab.set_robots_text("# another");
    second_tab.send_message(Message::Drafts(DraftEvent::SaveRequested));
    assert_eq!(first_tab.reload_page().get_robots_text(), "# edited");
}

#[test]
fn consecutive_deletions_can_be_undone() {
    let mut driver = create_saved_draft(USER_ROBOTS_TXT, "/mine");
    driver.dispatch_action(DraftAction::Duplicate);
    driver.dispatch_action(DraftAction::Delete);
    driver.click_control("Back to my draft");
    driver.dispatch_action(DraftAction::Delete);
    driver.click_control("Undo");
    driver.click_control("Undo");
    assert_eq!(driver.reload_page().get_draft_names().len(), 2);
}

#[test]
fn switching_drafts_reports_cancelled_import() {
    let mut driver = create_saved_draft(USER_ROBOTS_TXT, "/mine");
    driver.should_defer_worker = true;
    driver.import_file("urls.txt", build_path_list(500));
    driver.dispatch_action(DraftAction::Create);
    driver.run_worker();
    driver.assert_region_contains("notice", "urls.txt was not imported");
    assert_eq!(driver.page.workspace.rows.len(), 0);
}
