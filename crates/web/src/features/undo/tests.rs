use crate::app::Message;
use crate::features::compare::CompareAction;
use crate::features::editor::EditorEvent;
use crate::testing::{PageDriver, build_path_list};

fn open_robots_file(driver: &mut PageDriver, robots: &str) {
    driver.send_message(Message::Editor(EditorEvent::FileOpened {
        name: "robots.txt".into(),
        bytes: robots.into(),
    }));
}

fn get_baseline_bytes(driver: &PageDriver) -> Option<&[u8]> {
    driver.page.workspace.baseline().map(|source| source.robots.bytes())
}

#[test]
fn undo_reverts_only_input_changed_by_action() {
    let mut driver = PageDriver::with_inputs("# old", "/a");
    driver.dispatch_action(CompareAction::SetBaseline);
    driver.set_robots_text("# new");
    driver.dispatch_action(CompareAction::SetBaseline);
    driver.fill_input("paths", "/a\n/typed");
    driver.set_robots_text("# newer");
    driver.click_control("Undo");
    assert_eq!(
        (get_baseline_bytes(&driver), driver.get_paths_text(), driver.get_robots_text()),
        (Some(&b"# old"[..]), "/a\n/typed", "# newer")
    );
}

#[test]
fn undoing_import_preserves_later_text_input() {
    for path_list in [build_path_list(3), build_path_list(500)] {
        let mut driver = PageDriver::with_inputs("# mine", "/before");
        driver.import_file("urls.txt", path_list);
        let edited_paths = format!("{}\n/since", driver.get_paths_text());
        driver.fill_input("paths", &edited_paths);
        driver.click_control("Undo");
        assert_eq!(
            (driver.get_paths_text(), driver.page.workspace.rows.len()),
            ("/before\n/since", 2)
        );
        driver.click_control("Redo");
        assert_eq!(driver.get_paths_text(), edited_paths);
    }
}

#[test]
fn undo_reverts_text_edit_then_earlier_actions_in_order() {
    let mut driver = PageDriver::with_inputs("# 0", "/a");
    for robots in ["# 1", "# 2", "# 3"] {
        open_robots_file(&mut driver, robots);
    }
    driver.set_robots_text("# 3, typed");
    for (button_label, expected_sources) in
        [("Undo", ["# 3", "# 2", "# 1", "# 0"]), ("Redo", ["# 1", "# 2", "# 3", "# 3, typed"])]
    {
        for expected_source in expected_sources {
            driver.click_control(button_label);
            assert_eq!(driver.get_robots_text(), expected_source);
        }
    }
}

#[test]
fn editor_undo_restores_file_bytes_and_preserves_paths() {
    let mut driver = PageDriver::new();
    open_robots_file(&mut driver, "# 1\r\n");
    open_robots_file(&mut driver, "# 2\n");
    driver.import_file("urls.txt", "/imported");
    driver
        .send_message(Message::Editor(EditorEvent::Edited { text: "# 1\n".into(), is_undo: true }));
    assert_eq!((driver.get_robots_text(), driver.get_paths_text()), ("# 1\r\n", "/imported"));
}

#[test]
fn empty_baseline_input_clears_baseline() {
    let mut driver = PageDriver::new();
    driver.fill_input("baseline", "# old");
    driver.fill_input("baseline", "");
    assert_eq!(get_baseline_bytes(&driver), None);
    driver.click_control("Undo");
    assert_eq!(get_baseline_bytes(&driver), Some(&b"# old"[..]));
    assert_eq!(driver.browser.input_values["baseline"], "# old");
}

#[test]
fn import_reports_replacement_and_is_undoable_after_opening_example() {
    let mut driver = PageDriver::with_inputs("# mine", "/typed");
    driver.import_file("urls.txt", build_path_list(500));
    driver.assert_region_contains("notice", "the place of what was typed");
    driver.click_control("Wildcards and $");
    driver.click_control("Back to my draft");
    driver.click_control("Undo");
    assert_eq!(driver.get_paths_text(), "/typed");
}

#[test]
fn import_preserves_redo_history_of_file() {
    let mut driver = PageDriver::new();
    open_robots_file(&mut driver, "# opened");
    driver.set_robots_text("# typed");
    driver.click_control("Undo");
    driver.import_file("urls.txt", "/a");
    driver.click_control("Redo");
    assert_eq!((driver.get_robots_text(), driver.get_paths_text()), ("# typed", "/a"));
}
