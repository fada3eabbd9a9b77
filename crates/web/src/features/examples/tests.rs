use super::ExampleAction;
use crate::app::Message;
use crate::features::drafts::DraftEvent;
use crate::features::editor::EditorEvent;
use crate::testing::PageDriver;

const USER_ROBOTS_TXT: &str = "User-agent: *\nDisallow: /mine";

#[test]
fn pasted_file_replaces_example() {
    let mut driver = PageDriver::new();
    driver.send_message(Message::Editor(EditorEvent::PastedOverExample(USER_ROBOTS_TXT.into())));
    assert_eq!((driver.get_robots_text(), driver.get_paths_text()), (USER_ROBOTS_TXT, ""));

    let mut driver = PageDriver::new();
    driver.fill_input("paths", "https://shop.test/cart");
    driver.assert_region_contains("hosts", "These verdicts are for an example, not for shop.test.");
    driver.send_message(Message::Editor(EditorEvent::PastedOverExample(USER_ROBOTS_TXT.into())));
    assert_eq!(
        (driver.get_paths_text(), &*driver.get_region_text("hosts")),
        ("https://shop.test/cart", "")
    );
}

#[test]
fn example_preserves_draft_and_is_stored_only_after_edit() {
    let mut driver = PageDriver::with_inputs(USER_ROBOTS_TXT, "https://shop.test/mine");
    driver.click_control("Wildcards and $");
    let mut driver = driver.reload_page();
    assert_eq!(
        (driver.get_robots_text(), driver.get_draft_names()),
        (USER_ROBOTS_TXT, vec!["shop.test".into()])
    );

    driver.click_control("Blocks AI crawlers");
    driver.fill_input("paths", "/typed");
    driver.click_control("Wildcards and $");
    assert_eq!(driver.get_draft_names().len(), 2);
    driver.click_control("shop.test");
    assert_eq!(driver.get_robots_text(), USER_ROBOTS_TXT);
}

#[test]
fn editing_example_paths_preserves_back_to_draft_link() {
    for should_load_second_example in [false, true] {
        let mut driver = PageDriver::with_inputs("# mine", "/mine");
        driver.dispatch_action(ExampleAction::Open(3));
        driver.fill_input("paths", "/tried");
        driver.send_message(Message::Drafts(DraftEvent::SaveRequested));
        if should_load_second_example {
            driver.dispatch_action(ExampleAction::Open(1));
        }
        driver.click_control("Back to my draft");
        assert_eq!(driver.get_robots_text(), "# mine");
    }
}
