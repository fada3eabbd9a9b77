//! Entry points of the worker's WebAssembly module, called by `www/worker.ts`.
//!
//! The module is separate so that the first verdict does not wait for the list parsers, the lints
//! and the comparison to download.

use js_sys::Function;
use wasm_bindgen::prelude::*;

fn main() {
    // A panic aborts the instance, so log its message to the console first.
    console_error_panic_hook::set_once();
}

/// Runs the job in `request` and passes each reply to `post_message`.
#[wasm_bindgen(js_name = runJob)]
pub fn run_job(request: JsValue, post_message: &Function) {
    robots_tester_web::run_job(request, post_message);
}

/// Passes a failure reply to `post_message` for the job on which a previous instance trapped.
#[wasm_bindgen(js_name = reportCrash)]
pub fn report_crash(post_message: &Function) {
    robots_tester_web::report_crash(post_message);
}
