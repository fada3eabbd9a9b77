//! The messages that drive the update loop.

use super::controls::EncodedAction;
use crate::features::drafts::DraftEvent;
use crate::features::editor::EditorEvent;
use crate::features::grid::CursorMovement;
use crate::features::logs::LogEvent;
use crate::features::url_list::ReplaceScope;
use crate::worker::{WorkerKind, WorkerReply};
use crate::workspace::ListFile;

pub(crate) enum Message {
    /// The user activated a control with a `data-do` attribute.
    Action(EncodedAction),
    /// The user changed the text box or dropdown with element ID `id`.
    Input {
        id: String,
        value: String,
    },

    // Events from browser APIs, which carry data that no control could.
    Editor(EditorEvent),
    Drafts(DraftEvent),
    Logs(LogEvent),
    /// A navigation key was pressed in the grid.
    MoveSelection(CursorMovement),
    BaselineOpened(Vec<u8>),
    Import(Vec<ListFile>, ReplaceScope),
    /// A browser operation failed. The string is the error message to display.
    Failed(String),

    WorkerReply(WorkerKind, WorkerReply),
    /// The general worker's job has run for longer than a new worker takes to start.
    JobIsSlow,
    /// The next time slice of evaluation or export can run.
    TimeSlice,
    /// The grid or the editor scrolled, or the layout changed size.
    Redraw,
}
