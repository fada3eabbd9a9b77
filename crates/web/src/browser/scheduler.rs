//! Schedules time slices and autosaves, and throttles the rendering of progress.

use std::cell::Cell;
use std::rc::Rc;

use gloo_timers::callback::Timeout;
use gloo_utils::window;
use wasm_bindgen::JsValue;
use web_sys::{MessageChannel, MessagePort};

use super::listeners;
use super::queue::send_message;
use crate::app::{Message, Page};
use crate::features::drafts::DraftEvent;
use crate::storage::SaveStatus;

/// Duration of the slice that follows any message other than `TimeSlice`. A short list finishes
/// within it, so its totals render together with its verdicts.
const FIRST_SLICE_DURATION_MS: f64 = 2.0;
const SLICE_DURATION_MS: f64 = 8.0;
const PROGRESS_RENDER_INTERVAL_MS: f64 = 120.0;
/// The file size from which keystrokes are debounced. Only the visible verdicts update at once.
const LARGE_FILE_BYTES: usize = 64 << 10;
const TYPING_DEBOUNCE_MS: u32 = 300;
const TYPING_SAVE_DELAY_MS: u32 = 2000;
const SAVE_DELAY_MS: u32 = 400;
/// Delay before retrying a failed save. The delay is long, as a retry may write a million URLs.
const SAVE_RETRY_DELAY_MS: u32 = 5000;

pub(super) struct Scheduler {
    /// The port that triggers a [`Message::TimeSlice`]. Unlike a timer, it has no 4 ms minimum
    /// delay.
    slice_port: MessagePort,
    is_slice_scheduled: bool,
    is_save_scheduled: Rc<Cell<bool>>,
    last_render_time_ms: f64,
    /// The timer that sends a [`Message::TimeSlice`] once typing pauses. Each keystroke restarts
    /// it.
    debounce_timer: Option<Timeout>,
    is_typing: Rc<Cell<bool>>,
}

fn get_time_ms() -> f64 {
    window().performance().expect("`window.performance` must exist").now()
}

impl Scheduler {
    pub(super) fn new() -> Self {
        let channel = MessageChannel::new().expect("failed to create the message channel");
        listeners::add_listener(&channel.port1(), "message", |_| send_message(Message::TimeSlice));
        channel.port1().start();
        Self {
            slice_port: channel.port2(),
            is_slice_scheduled: false,
            is_save_scheduled: Rc::default(),
            last_render_time_ms: 0.0,
            debounce_timer: None,
            is_typing: Rc::default(),
        }
    }

    pub(super) fn record_keystroke(&mut self, page: &Page) {
        if page.workspace.robots().bytes().len() < LARGE_FILE_BYTES {
            return;
        }
        self.is_typing.set(true);
        let is_typing = self.is_typing.clone();
        self.debounce_timer = Some(Timeout::new(TYPING_DEBOUNCE_MS, move || {
            is_typing.set(false);
            send_message(Message::TimeSlice);
        }));
    }

    pub(super) fn is_debouncing(&self) -> bool {
        self.is_typing.get()
    }

    /// Processes rows for one time slice, and schedules another slice if any rows remain.
    pub(super) fn run_slice(&mut self, page: &mut Page, is_time_slice: bool) {
        if is_time_slice {
            self.is_slice_scheduled = false;
        }
        if self.is_debouncing() {
            return;
        }
        let deadline_ms =
            get_time_ms() + if is_time_slice { SLICE_DURATION_MS } else { FIRST_SLICE_DURATION_MS };
        page.process_rows_while(|| get_time_ms() < deadline_ms);
        if page.get_progress().is_some() && !self.is_slice_scheduled {
            self.is_slice_scheduled = true;
            self.slice_port.post_message(&JsValue::NULL).expect("failed to post to `slice_port`");
        }
    }

    pub(super) fn schedule_save(&self, page: &Page) {
        if !page.drafts.is_save_due() || self.is_save_scheduled.get() {
            return;
        }
        self.is_save_scheduled.set(true);
        let is_save_scheduled = self.is_save_scheduled.clone();
        let on_timeout = move || {
            is_save_scheduled.set(false);
            send_message(Message::Drafts(DraftEvent::SaveRequested));
        };
        let delay_ms = match page.drafts.get_save_status() {
            SaveStatus::Failed => SAVE_RETRY_DELAY_MS,
            _ if self.is_debouncing() => TYPING_SAVE_DELAY_MS,
            _ => SAVE_DELAY_MS,
        };
        Timeout::new(delay_ms, on_timeout).forget();
    }

    /// Returns true, and records the time, if the page should render now. If `is_progress_only` is
    /// true, rendering is limited to once per [`PROGRESS_RENDER_INTERVAL_MS`].
    pub(super) fn should_render(&mut self, is_progress_only: bool) -> bool {
        if is_progress_only
            && get_time_ms() < self.last_render_time_ms + PROGRESS_RENDER_INTERVAL_MS
        {
            return false;
        }
        self.last_render_time_ms = get_time_ms();
        true
    }
}
