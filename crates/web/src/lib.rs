//! The web application.
//!
//! A DOM event becomes a `Message`, which updates the `Page`. Views render regions of the page to
//! markup, and every other side effect is queued as an `Effect`. Only the `browser` module accesses
//! the DOM, so all other modules run in native tests.
//!
//! Each directory in `features` holds one feature's state, actions, views, worker job and tests.
//! Its `register` function lists what it adds to the page, and is the place to start reading.
//!
//! # The path of a keystroke
//!
//! 1. CodeMirror changes its text, and `www/editor.ts` fires `editor-edit`.
//! 2. `browser/events.rs` sends `EditorEvent::Edited` with the full text. `browser/queue.rs` passes
//!    it to `App::handle_message` in `browser/app.rs`, which runs the following steps.
//! 3. `Page::update` in `app/page.rs` routes it to `features/editor`, which stores the text in the
//!    `Workspace` and so increments the revision. `Page::record_edit` rebuilds the grid's agents
//!    and restarts the computation of totals. No path has been matched yet.
//! 4. `browser/scheduler.rs` runs `Page::process_rows_while` for 2 ms, which is enough for a short
//!    list. A long list continues in time slices, one per `Message::TimeSlice`, while the previous
//!    totals stay visible. The scheduler also starts the autosave timer.
//! 5. If the worker is idle, `app/jobs.rs` asks each registered job, in priority order, whether it
//!    is due. The findings now belong to an older revision, so `features/problems/job.rs` returns a
//!    lint, unless an import, a preview or the active tab has a job first.
//! 6. `browser/renderer.rs` renders the visible regions, and `www/patch.ts` patches those whose
//!    markup changed. `features/grid/table.rs` evaluates only the rows in the viewport, which gives
//!    the verdicts that the user sees.
//! 7. `browser/effects.rs` runs the effects, such as posting that job. Finally,
//!    `features/editor/decorations.rs` computes the decorations of the editor's visible lines. The
//!    previous findings stay listed, but their underlines are omitted because their line numbers
//!    may be stale.
//! 8. The findings arrive as `Message::WorkerReply`, `app/jobs.rs` passes them to the lint job, and
//!    steps 4 to 7 run again. If the user has typed since, step 5 requests another lint.

mod app;
mod browser;
mod components;
mod features;
mod storage;
#[cfg(test)]
mod testing;
mod worker;
mod workspace;

pub use self::browser::{Editor, WorkerClient, report_crash, run_job, start, stop};
pub use self::storage::{Snapshot, SnapshotError};
