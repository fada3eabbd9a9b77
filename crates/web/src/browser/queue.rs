//! A queue that delivers messages one at a time.
//!
//! Handling a message can send another, for example when a storage write fails. The second message
//! is queued until the handler has returned.

use std::cell::RefCell;
use std::collections::VecDeque;

use crate::app::Message;

type MessageHandler = Box<dyn FnMut(Message)>;

thread_local! {
    /// The message handler, which is mutably borrowed while a message is being handled.
    static HANDLER: RefCell<Option<MessageHandler>> = const { RefCell::new(None) };
    static MESSAGE_QUEUE: RefCell<VecDeque<Message>> = const { RefCell::new(VecDeque::new()) };
}

pub(super) fn set_handler(handler: impl FnMut(Message) + 'static) {
    HANDLER.set(Some(Box::new(handler)));
}

pub(super) fn send_message(message: Message) {
    MESSAGE_QUEUE.with_borrow_mut(|queue| queue.push_back(message));
    HANDLER.with(|handler| {
        // A failed borrow means a re-entrant call. The outer call's loop will deliver the message.
        let Ok(mut handler) = handler.try_borrow_mut() else { return };
        let Some(handle_message) = handler.as_mut() else { return };
        while let Some(message) = MESSAGE_QUEUE.with_borrow_mut(VecDeque::pop_front) {
            handle_message(message);
        }
    });
}
