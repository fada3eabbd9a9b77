//! Side effects, other than rendering, that the update loop requests from the browser.

use crate::components::FilePicker;
use crate::storage::{DraftMetadata, DraftRecord, VersionKey};
use crate::worker::{WorkerKind, WorkerRequest};

pub(crate) enum Effect {
    /// Writes the current robots.txt to the editor as an undoable edit.
    SyncEditor,
    /// Loads another draft's robots.txt into the editor, and clears the undo history of the editor
    /// and of every text box.
    ResetEditor,
    /// Writes [`Input::get_value`](super::Input::get_value) to every text box and dropdown.
    SyncInputs,
    /// Writes `value` to the control with element ID `id`.
    SetInputValue {
        id: String,
        value: String,
    },
    /// Scrolls the grid to the viewport's offset and to the selected column.
    ScrollGrid,
    /// Measures the grid again after it has shrunk, and scrolls the selected cell into view.
    RevealSelection,
    RevealLine {
        line_number: u32,
        should_focus: bool,
    },
    OpenSearch,
    FocusEditor,
    /// Focuses the element with this ID.
    Focus(String),
    PickFile(FilePicker),

    PostToWorker(WorkerKind, WorkerRequest),
    /// Terminates the worker. No further replies arrive, and the next request starts a new one.
    StopWorker(WorkerKind),

    /// Discards the buffered chunks of any previous export.
    StartExport,
    AppendToExport(Vec<u8>),
    /// Downloads the buffered chunks under this file name.
    DownloadExport(String),
    DownloadSource,
    Download {
        name: String,
        bytes: Vec<u8>,
    },
    CopyLink(String),

    /// Stores `record` and deletes `replaced_keys`, then sends `DraftEvent::SaveFinished`.
    SaveDraft {
        record: DraftRecord,
        replaced_keys: Vec<VersionKey>,
    },
    /// Reads the draft version with this key, then sends `DraftEvent::RecordLoaded`.
    LoadDraft(VersionKey),
    RemoveDrafts(Vec<VersionKey>),
    /// Records which draft this browser tab opens after a reload.
    SetSessionDraft(DraftMetadata),
    /// Removes the local storage entries of format version 1.
    RemoveLegacyDraft,
    /// Removes a share link's fragment from the URL.
    RemoveUrlFragment,
}
