//! DOM helper functions.

use gloo_utils::document;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement};

pub(super) fn find_element(id: &str) -> Option<HtmlElement> {
    document().get_element_by_id(id).map(JsCast::unchecked_into)
}

/// Returns the element with `id`, which must be an element of `index.html` or of a layout.
///
/// # Panics
///
/// Panics if the document has no element with `id`.
pub(super) fn get_element(id: &str) -> HtmlElement {
    find_element(id).unwrap_or_else(|| panic!("the page has no #{id}"))
}

pub(super) fn find_all(selector: &str) -> Vec<Element> {
    let nodes =
        document().query_selector_all(selector).expect("`selector` must be a valid CSS selector");
    (0..nodes.length()).filter_map(|index| nodes.get(index)).map(JsCast::unchecked_into).collect()
}

/// Focuses the element with `id`. Does nothing if there is no such element.
pub(super) fn focus_element(id: &str) {
    if let Some(element) = find_element(id) {
        _ = element.focus();
    }
}

/// Returns true if `element` or one of its ancestors matches `selector`.
pub(super) fn is_inside(element: &Element, selector: &str) -> bool {
    find_closest(element, selector).is_some()
}

pub(super) fn find_closest(element: &Element, selector: &str) -> Option<Element> {
    element.closest(selector).expect("`selector` must be a valid CSS selector")
}

/// Sets attribute `name` to `value`, or removes it if `value` is `None`. Skips an unchanged value.
pub(super) fn set_attribute(element: &Element, name: &str, value: Option<&str>) {
    if element.get_attribute(name).as_deref() == value {
        return;
    }
    let result = match value {
        Some(value) => element.set_attribute(name, value),
        None => element.remove_attribute(name),
    };
    result.expect("`name` must be a valid attribute name");
}

/// Returns the `value` property of a form control, or an empty string if it has none.
pub(super) fn get_value(element: &Element) -> String {
    get_property(element, "value").as_string().unwrap_or_default()
}

pub(super) fn set_value(element: &Element, value: &str) {
    js_sys::Reflect::set(element, &"value".into(), &value.into())
        .expect("failed to set the `value` property");
}

/// Clears the browser's undo history for `text_box`, which would otherwise replay old edits on its
/// new text. The browser discards a removed element's history, so this replaces it with a clone.
pub(super) fn reset_native_undo(text_box: &Element) {
    let is_focused = document().active_element().as_ref() == Some(text_box);
    let replacement: HtmlElement =
        text_box.clone_node().expect("failed to clone `text_box`").unchecked_into();
    text_box.replace_with_with_node_1(&replacement).expect("failed to replace `text_box`");
    set_value(&replacement, &get_value(text_box));
    if is_focused {
        _ = replacement.focus();
        for name in ["selectionStart", "selectionEnd"] {
            _ = js_sys::Reflect::set(&replacement, &name.into(), &get_property(text_box, name));
        }
    }
}

pub(super) fn get_property(object: &JsValue, name: &str) -> JsValue {
    js_sys::Reflect::get(object, &name.into()).unwrap_or_default()
}
