//! Converts DOM events to messages. All listeners are registered on the window.

use gloo_utils::window;
use wasm_bindgen::prelude::*;
use web_sys::{
    ClipboardEvent, DragEvent, Element, Event, HtmlElement, HtmlInputElement, HtmlTextAreaElement,
    KeyboardEvent,
};

use super::editor::Editor;
use super::queue::send_message;
use super::{dom, files, listeners, pending_write, storage};
use crate::app::{Action, EncodedAction, Message, REGISTRY, ShellAction, Tab, get_tab_for_key};
use crate::components::{DropZone, FilePicker};
use crate::features::drafts::DraftEvent;
use crate::features::editor::EditorEvent;
use crate::features::grid::{CursorMovement, GRID_ID};
use crate::features::share::{self, ShareAction};
use crate::features::url_list::{self, ReplaceScope, UrlListInput};
use crate::features::{compare, examples, logs, preview};
use crate::workspace::ListFile;

pub(super) fn register_listeners(editor: &Editor) {
    let window = window();
    for (event_type, is_undo) in [("editor-edit", false), ("editor-undo", true)] {
        let editor = editor.clone();
        listeners::add_listener(&window, event_type, move |_| {
            send_message(Message::Editor(EditorEvent::Edited { text: editor.get_text(), is_undo }))
        });
    }
    for event_type in ["editor-scroll", "resize"] {
        listeners::add_listener(&window, event_type, |_| send_message(Message::Redraw));
    }
    for event_type in ["beforeunload", "pagehide", "visibilitychange"] {
        listeners::add_listener(&window, event_type, |_| {
            send_message(Message::Drafts(DraftEvent::SaveRequested))
        });
    }
    listeners::add_listener(&window, "pagehide", |_| pending_write::persist_pending_write());
    listeners::add_listener(&window, "hashchange", |_| storage::handle_hash_change());

    add_delegated_listener("click", handle_click);
    add_delegated_listener("input", handle_input);
    add_delegated_listener("keydown", handle_key_down);
    add_delegated_listener("keyup", handle_key_up);
    add_delegated_listener("paste", handle_paste);
    add_delegated_listener("scroll", handle_scroll);
    add_delegated_listener("dragover", handle_drag_and_drop);
    add_delegated_listener("drop", handle_drag_and_drop);
}

/// Registers `handler` for `event_type` on the window. `handler` also receives the target element.
fn add_delegated_listener(event_type: &'static str, handler: fn(&Event, &Element)) {
    listeners::add_listener(&window(), event_type, move |event| {
        if let Some(element) = event.target().and_then(|target| target.dyn_into().ok()) {
            handler(event, &element);
        }
    });
}

fn get_action(control: &Element) -> Option<EncodedAction> {
    control.get_attribute("data-do").map(EncodedAction)
}

fn handle_click(event: &Event, target: &Element) {
    if dom::is_inside(target, ".popover button:not(#delete-all), #agent-sets button")
        && let Some(menu) = dom::find_closest(target, "details.menu")
    {
        close_menus_and_focus(&menu);
    } else {
        close_menus_not_containing(Some(target));
    }
    // Checkboxes are excluded, because `handle_input` dispatches their actions.
    let Some(control) = dom::find_closest(target, "[data-do]:not(input)") else { return };
    // Ignore the second click of a double click on a fix, which would hit the preview's Apply
    // button.
    if control.id() == preview::APPLY_BUTTON_ID
        && dom::get_property(event, "detail").as_f64() > Some(1.0)
    {
        return;
    }
    if control.tag_name() == "A" {
        // Following the link would replace the URL's fragment.
        event.prevent_default();
        if control.get_attribute("href").as_deref() == Some("#top") {
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
    }
    if let Some(action) = get_action(&control) {
        send_message(Message::Action(action));
    }
}

fn close_menus_not_containing(element: Option<&Element>) {
    let contains_element = |menu: &Element| menu.contains(element.map(|element| element.as_ref()));
    for menu in dom::find_all("details.menu[open]") {
        if !contains_element(&menu) {
            dom::set_attribute(&menu, "open", None);
        }
    }
    if dom::get_element(share::POPOVER_REGION.id).has_child_nodes()
        && !contains_element(&dom::get_element(share::MENU_ID))
    {
        send_message(Message::Action(ShareAction::Close.encode()));
    }
}

/// Closes all menus and focuses the button that opens `menu`.
fn close_menus_and_focus(menu: &Element) {
    close_menus_not_containing(None);
    if let Some(button) = menu.first_element_child() {
        _ = button.unchecked_into::<HtmlElement>().focus();
    }
}

fn handle_input(_: &Event, control: &Element) {
    let id = control.id();
    if let Ok(picker) = id.parse::<FilePicker>() {
        files::open_files(
            files::collect_files(control.unchecked_ref::<HtmlInputElement>().files()),
            picker,
        );
        // Clear the input, or selecting the same file again would fire no event.
        dom::set_value(control, "");
    } else if let Some(action) = get_action(control) {
        send_message(Message::Action(action));
    } else if REGISTRY.find_input(&id).is_some() {
        send_message(Message::Input { id, value: dom::get_value(control) });
    }
}

fn handle_key_down(event: &Event, target: &Element) {
    let Some(event) = event.dyn_ref::<KeyboardEvent>() else { return };
    let key = event.key();
    if key == "Escape"
        && let Some(menu) = dom::find_closest(target, ".menu")
    {
        return close_menus_and_focus(&menu);
    }
    // Alt+arrow is the browser's shortcut for Back and Forward.
    if event.alt_key() {
        return;
    }
    let message = match target.id().as_str() {
        GRID_ID => CursorMovement::from_key(&key, event.ctrl_key() || event.meta_key())
            .map(Message::MoveSelection),
        id => get_tab_for_key(&key, id)
            .map(|tab| Message::Action(ShellAction::show_tab(tab).encode())),
    };
    if let Some(message) = message {
        event.prevent_default();
        send_message(message);
    }
}

/// Closes any menu that does not contain `target` after the Tab key has moved the focus.
fn handle_key_up(event: &Event, target: &Element) {
    if dom::get_property(event, "key") == "Tab" {
        close_menus_not_containing(Some(target));
    }
}

fn handle_scroll(_: &Event, target: &Element) {
    if target.id() == GRID_ID {
        send_message(Message::Redraw);
    }
}

fn handle_drag_and_drop(event: &Event, target: &Element) {
    let Some(data_transfer) = event.dyn_ref::<DragEvent>().and_then(DragEvent::data_transfer)
    else {
        return;
    };
    if !data_transfer.types().includes(&"Files".into(), 0) {
        return;
    }
    event.prevent_default();
    event.stop_propagation();
    if event.type_() == "drop" {
        let is_inside_panel =
            |tab: Tab| dom::is_inside(target, &format!("#{}", tab.format_panel_id()));
        let zone = if dom::is_inside(target, ".source") {
            DropZone::Editor
        } else if is_inside_panel(compare::TAB) {
            DropZone::Compare
        } else if is_inside_panel(logs::TAB) {
            DropZone::Logs
        } else {
            DropZone::Other
        };
        files::open_dropped_files(files::collect_files(data_transfer.files()), zone);
    }
}

fn handle_paste(event: &Event, target: &Element) {
    let Some(data_transfer) =
        event.dyn_ref::<ClipboardEvent>().and_then(ClipboardEvent::clipboard_data)
    else {
        return;
    };
    let get_text = || data_transfer.get_data("text/plain").unwrap_or_default();
    if target.id() == <&str>::from(UrlListInput::Text) {
        handle_paths_paste(event, target, get_text());
    } else if dom::is_inside(target, "#editor[data-example] .cm-content")
        && examples::is_complete_robots_file(&get_text())
    {
        event.prevent_default();
        event.stop_propagation();
        send_message(Message::Editor(EditorEvent::PastedOverExample(get_text())));
    }
}

fn handle_paths_paste(event: &Event, text_box: &Element, text: String) {
    // Select an example's paths, so that the paste replaces them.
    if text_box.has_attribute("data-example") {
        text_box.unchecked_ref::<HtmlTextAreaElement>().select();
    }
    if !url_list::should_import_paste(&text) {
        return;
    }
    event.prevent_default();
    let get_number = |property_name| dom::get_property(text_box, property_name).as_f64();
    let is_all_selected = get_number("selectionStart") == Some(0.0)
        && get_number("selectionEnd") == get_number("textLength");
    let replace_scope =
        if is_all_selected { ReplaceScope::TypedText } else { ReplaceScope::Nothing };
    send_message(Message::Import(vec![ListFile::from_pasted_text(text)], replace_scope));
}
