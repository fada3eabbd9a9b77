//! Tests of the shell, and of the consistency of the registry with the markup.

use scraper::Html;

use super::controls::EncodedAction;
use super::message::Message;
use super::registry::REGISTRY;
use super::shell::{ShellAction, get_tab_for_key};
use crate::features::columns::ColumnAction;
use crate::features::grid::{self, CellPosition, GridAction};
use crate::features::rules;
use crate::testing::{PageDriver, select_all};

const INDEX_HTML: &str = include_str!("../../../../www/index.html");

/// Returns `index.html` and the markup of every layout.
fn parse_static_documents() -> Vec<Html> {
    let layouts = REGISTRY.layouts.iter().map(|layout| (layout.render)().into_string());
    layouts
        .map(|markup| Html::parse_fragment(&markup))
        .chain([Html::parse_document(INDEX_HTML)])
        .collect()
}

#[test]
fn every_layout_region_and_panel_has_an_element() {
    let index = Html::parse_document(INDEX_HTML);
    for layout in &REGISTRY.layouts {
        let elements = select_all(index.root_element(), &format!("#{}", layout.id));
        assert_eq!(elements.len(), 1, "#{} in index.html", layout.id);
    }
    let documents = parse_static_documents();
    let region_ids = REGISTRY.regions.iter().map(|region| region.id.to_owned());
    for id in region_ids.chain(REGISTRY.tabs.iter().map(|tab| tab.format_panel_id())) {
        let has_element =
            |document: &Html| !select_all(document.root_element(), &format!("#{id}")).is_empty();
        assert!(documents.iter().any(has_element), "#{id} is not in index.html or any layout");
    }
}

#[test]
fn index_html_contains_no_actions() {
    let index = Html::parse_document(INDEX_HTML);
    assert_eq!(select_all(index.root_element(), "[data-do], button, select, input"), []);
}

#[test]
fn every_control_in_a_layout_is_registered() {
    for document in parse_static_documents() {
        for control in select_all(document.root_element(), "[data-do]") {
            let action = EncodedAction(control.attr("data-do").unwrap().into());
            // `update` panics on an action that it cannot decode.
            PageDriver::new().send_message(Message::Action(action));
        }
        for control in
            select_all(document.root_element(), "input:not([type=file]), textarea, select")
        {
            let id = control.attr("id").unwrap();
            assert!(REGISTRY.find_input(id).is_some(), "#{id} is not a registered input");
        }
        for select in select_all(document.root_element(), "select") {
            let id = select.attr("id").unwrap();
            let mut driver = PageDriver::new();
            for option in select_all(select, "option") {
                driver.fill_input(id, option.attr("value").unwrap());
                let value = (REGISTRY.find_input(id).unwrap().get_value)(&driver.page, id);
                assert_eq!(value.as_deref(), option.attr("value"), "#{id}");
            }
        }
    }
}

#[test]
fn stored_tab_names_are_registered() {
    for name in ["test", "rules", "problems", "access", "compare", "logs", "fetch"] {
        assert_eq!(REGISTRY.find_tab(name).map(|tab| tab.name), Some(name));
    }
}

#[test]
fn arrow_keys_wrap_around_tabs() {
    let last_tab = *REGISTRY.tabs.last().unwrap();
    assert_eq!(get_tab_for_key("ArrowLeft", "tab-test"), Some(last_tab));
    assert_eq!(get_tab_for_key("ArrowRight", &last_tab.format_button_id()), Some(grid::TAB));
    assert_eq!(get_tab_for_key("ArrowRight", "tab-test"), Some(rules::TAB));
    assert_eq!(get_tab_for_key("ArrowRight", "paths"), None);
}

#[test]
fn clicking_tab_focuses_its_button() {
    let mut driver = PageDriver::new();
    driver.click_control("Rules");
    assert_eq!(driver.get_texts("[role=tab][aria-selected=true]"), ["Rules"]);
    assert_eq!(driver.browser.focused_id.as_deref(), Some("tab-rules"));
}

#[test]
fn user_input_is_escaped_in_every_region() {
    let mut driver = PageDriver::new();
    driver.click_control("Compare");
    driver.click_control("Keep current text as baseline");
    driver.set_robots_text("User-agent: *\nDisallow: /<img>\nContent-Signal: <img>=no\n<img>");
    driver.import_file("<img>", "URL\t<img>\n/<img>\t1");
    driver.fill_input("paths", "/<img>\nx<img>://\nhttps://<img>/");
    driver.fill_input("own-agent", "\"><img>");
    driver.dispatch_action(ColumnAction::CommitCustomAgent);
    driver.dispatch_action(GridAction::SelectCell(CellPosition { row: 0, column: 6 }));
    for &tab in &REGISTRY.tabs {
        driver.dispatch_action(ShellAction::show_tab(tab));
        assert!(driver.get_page_text().contains("<img>"), "{}", tab.name);
        assert!(driver.get_texts("img").is_empty(), "{}", tab.name);
    }
}
