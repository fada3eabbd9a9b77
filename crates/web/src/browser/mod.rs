//! Browser bindings, with no application logic. This module converts DOM events to messages, and
//! applies the page's markup and effects to the DOM.

mod app;
mod database;
mod dom;
mod editor;
mod effects;
mod events;
mod files;
mod listeners;
mod pending_write;
mod queue;
mod renderer;
mod scheduler;
mod storage;
mod worker;

pub use self::app::{start, stop};
pub use self::editor::Editor;
pub use self::worker::{WorkerClient, report_crash, run_job};
