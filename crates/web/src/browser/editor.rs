//! Bindings to the CodeMirror wrapper in `www/editor.ts`.

use wasm_bindgen::prelude::*;

use crate::features::editor::get_completions;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Editor;

    #[wasm_bindgen(method, js_name = getBytes)]
    fn get_bytes(this: &Editor) -> Vec<u8>;
    #[wasm_bindgen(method, js_name = setText)]
    pub(super) fn set_text(this: &Editor, text: &str);
    #[wasm_bindgen(method, js_name = resetText)]
    pub(super) fn reset_text(this: &Editor, text: &str);
    #[wasm_bindgen(method)]
    pub(super) fn focus(this: &Editor);
    #[wasm_bindgen(method, js_name = getFirstVisibleLine)]
    pub(super) fn get_first_visible_line(this: &Editor) -> u32;
    #[wasm_bindgen(method, js_name = getLastVisibleLine)]
    pub(super) fn get_last_visible_line(this: &Editor) -> u32;
    /// Replaces the editor's decorations. `lines` is an array with one entry per decorated line.
    #[wasm_bindgen(method, js_name = setDecorations)]
    pub(super) fn set_decorations(this: &Editor, lines: &JsValue);
    #[wasm_bindgen(method, js_name = revealLine)]
    pub(super) fn reveal_line(this: &Editor, line_number: u32, should_focus: bool);
    #[wasm_bindgen(method, js_name = openSearch)]
    pub(super) fn open_search(this: &Editor);
    #[wasm_bindgen(method, js_name = setCompleter)]
    fn set_completer(this: &Editor, completer: &JsValue);
}

impl Editor {
    /// Returns the editor's text. Long text is copied into WebAssembly much faster as UTF-8 bytes
    /// than as a JavaScript string.
    pub(super) fn get_text(&self) -> String {
        String::from_utf8(self.get_bytes()).expect("TextEncoder output must be UTF-8")
    }

    pub(super) fn register_completer(&self) {
        let complete = |text_before_cursor: String, text_after_cursor: String| {
            serde_wasm_bindgen::to_value(&get_completions(&text_before_cursor, &text_after_cursor))
                .expect("Completions must serialize to a JsValue")
        };
        self.set_completer(
            &Closure::<dyn Fn(String, String) -> JsValue>::new(complete).into_js_value(),
        );
    }
}
