use robots_tester_output::Format;

use super::EditorEvent;
use super::decorations::compute_editor_decorations;
use crate::app::{Message, ShellAction};
use crate::components::FilePicker;
use crate::features::drafts::DraftEvent;
use crate::features::export::ExportAction;
use crate::testing::PageDriver;

#[test]
fn toolbar_opens_search_and_file_picker_and_downloads_file() {
    let mut driver = PageDriver::with_inputs("User-agent: *\nDisallow: /a", "/a");
    for label in ["Find", "Download"] {
        driver.click_control(label);
    }
    driver.dispatch_action(ShellAction::OpenFilePicker(FilePicker::Robots));
    assert!(driver.browser.is_search_open);
    assert_eq!(driver.browser.opened_pickers, [FilePicker::Robots]);
    assert_eq!(driver.browser.download_names, ["robots.txt"]);
    assert_eq!(driver.browser.exported_bytes, b"User-agent: *\nDisallow: /a");
}

#[test]
fn oversized_file_is_not_evaluated_exported_or_saved() {
    let mut driver = PageDriver::with_inputs(&"#".repeat((16 << 20) + 1), "/a");
    driver.assert_region_contains("file-status", "Nothing is tested");
    assert!(driver.get_grid_rows().is_empty());
    driver.dispatch_action(ExportAction::Start(Format::Csv));
    assert!(driver.browser.download_names.is_empty());
    driver.send_message(Message::Drafts(DraftEvent::SaveRequested));
    driver.assert_region_contains("draft", "could not be saved");
}

#[test]
fn utf16_warning_persists_after_edit() {
    let mut driver = PageDriver::new();
    let code_units = "\u{FEFF}User-agent: *".encode_utf16();
    let bytes = code_units.flat_map(u16::to_le_bytes).collect();
    driver.send_message(Message::Editor(EditorEvent::FileOpened {
        name: "robots.txt".into(),
        bytes,
    }));
    driver.set_robots_text(&format!("x{}", driver.page.workspace.source().to_editor_text()));
    driver.assert_region_contains("file-status", "UTF-16");
}

#[test]
fn gutter_shows_counts_only_for_deciding_rules() {
    let driver =
        PageDriver::with_inputs("User-agent: *\nDisallow: /a\nDisallow: /b", "/a1\n/a2\n/c");
    let counts = compute_editor_decorations(&driver.page, 1..4).into_iter().map(|line| line.count);
    assert_eq!(Vec::from_iter(counts), [None, Some("2 URLs".into()), None]);
    driver.assert_region_contains("test-answer", "2 of 3 URLs are refused");
}
