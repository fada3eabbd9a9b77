//! The registry of event listeners, which is separate from the application state so that the
//! listeners can still be removed after a trap.

use std::cell::RefCell;

use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use web_sys::{Event, EventTarget};

thread_local! {
    static LISTENERS: RefCell<Vec<EventListener>> = const { RefCell::new(Vec::new()) };
}

pub(super) fn add_listener(
    target: &EventTarget,
    event_type: &'static str,
    handler: impl FnMut(&Event) + 'static,
) {
    // The capture phase also receives events that do not bubble, such as `scroll` and the editor's
    // custom events, and receives `drop` before the editor does.
    let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    let listener = EventListener::new_with_options(target, event_type, options, handler);
    LISTENERS.with_borrow_mut(|listeners| listeners.push(listener));
}

pub(super) fn remove_all_listeners() {
    LISTENERS.with_borrow_mut(Vec::clear);
}
