//! Entry points of the main thread's WebAssembly module, called by `www/main.ts`.

use js_sys::Function;
use robots_tester_web::{Editor, WorkerClient};
use wasm_bindgen::prelude::*;

fn main() {
    // A panic aborts the instance, so log its message to the console first.
    console_error_panic_hook::set_once();
}

/// Starts the application. `is_recovering` is true if a previous instance trapped.
#[wasm_bindgen]
pub fn start(
    editor: Editor,
    general_worker: WorkerClient,
    log_worker: WorkerClient,
    patch: Function,
    is_recovering: bool,
) {
    robots_tester_web::start(editor, general_worker, log_worker, patch, is_recovering);
}

/// Removes the event listeners after a trap, so that a new instance can attach to the document.
#[wasm_bindgen]
pub fn stop() {
    robots_tester_web::stop();
}
