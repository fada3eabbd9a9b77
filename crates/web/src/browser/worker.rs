//! Both ends of the workers' message channels. `www/worker.ts` forwards messages without parsing
//! them.

use std::cell::RefCell;

use js_sys::Function;
use serde_wasm_bindgen::{from_value, to_value};
use wasm_bindgen::prelude::*;
use web_sys::{EventTarget, MessageEvent};

use super::listeners;
use super::queue::send_message;
use crate::app::Message;
use crate::worker::{JobRunner, WorkerKind, WorkerReply, WorkerRequest};

const PROTOCOL_INVARIANT: &str = "the page and the worker must be from the same build";

#[wasm_bindgen]
extern "C" {
    /// The worker wrapper in `www/worker-client.ts`.
    #[wasm_bindgen(extends = EventTarget)]
    pub type WorkerClient;

    #[wasm_bindgen(method, js_name = postRequest)]
    fn post_request(this: &WorkerClient, request: &JsValue);
    #[wasm_bindgen(method)]
    fn terminate(this: &WorkerClient);
}

pub(super) struct Workers {
    pub(super) general: WorkerClient,
    pub(super) log: WorkerClient,
}

impl Workers {
    fn get_client(&self, worker_kind: WorkerKind) -> &WorkerClient {
        match worker_kind {
            WorkerKind::General => &self.general,
            WorkerKind::Log => &self.log,
        }
    }

    pub(super) fn register_reply_listeners(&self) {
        for worker_kind in [WorkerKind::General, WorkerKind::Log] {
            listeners::add_listener(self.get_client(worker_kind), "reply", move |event| {
                let reply = from_value(event.unchecked_ref::<MessageEvent>().data());
                send_message(Message::WorkerReply(worker_kind, reply.expect(PROTOCOL_INVARIANT)));
            });
        }
    }

    pub(super) fn post_request(&self, worker_kind: WorkerKind, request: &WorkerRequest) {
        let request = to_value(request).expect("a request must serialize to a JsValue");
        self.get_client(worker_kind).post_request(&request);
    }

    pub(super) fn terminate(&self, worker_kind: WorkerKind) {
        self.get_client(worker_kind).terminate();
    }
}

/// Runs the job in `request` and passes each reply to `post_message`. Called in the worker.
///
/// # Panics
///
/// Panics if `request` is not a request serialised by the same build.
pub fn run_job(request: JsValue, post_message: &Function) {
    thread_local!(static RUNNER: RefCell<JobRunner> = RefCell::new(JobRunner::new()));
    let request = from_value(request).expect(PROTOCOL_INVARIANT);
    RUNNER.with_borrow_mut(|runner| {
        runner.run_request(request, &mut |reply| post_reply(&reply, post_message))
    });
}

/// Passes a failure reply to `post_message`, for the job on which a previous instance trapped.
/// Called in the worker.
pub fn report_crash(post_message: &Function) {
    let reason = "the engine stopped, perhaps for lack of memory";
    post_reply(&WorkerReply::Failed(reason.into()), post_message);
}

fn post_reply(reply: &WorkerReply, post_message: &Function) {
    let reply = to_value(reply).expect("a reply must serialize to a JsValue");
    post_message.call1(&JsValue::NULL, &reply).expect("a reply must be structured-cloneable");
}
