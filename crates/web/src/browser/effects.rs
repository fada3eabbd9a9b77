//! Runs the effects that the update loop queued.

use gloo_file::Blob;
use gloo_timers::callback::Timeout;
use gloo_utils::window;
use js_sys::Array;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Element, HtmlInputElement};

use super::database::DatabaseConnection;
use super::editor::Editor;
use super::queue::send_message;
use super::worker::Workers;
use super::{dom, files, storage};
use crate::app::{Action, Effect, Message, Page, REGISTRY};
use crate::features::grid::{CursorMovement, GRID_ID, SELECTED_CELL_ID};
use crate::features::share::{self, ShareAction};
use crate::worker::WorkerKind;

/// Run time after which a superseded job is cancelled. A faster job is allowed to finish.
const SLOW_JOB_THRESHOLD_MS: u32 = 500;
/// Selects the page's own text boxes. Those of the editor's search panel have no ID.
const TEXT_BOX_SELECTOR: &str = "textarea[id], input[id]:is([type=text], [type=search])";

pub(super) struct EffectRunner {
    editor: Editor,
    workers: Workers,
    /// The timer that sends `Message::JobIsSlow` after [`SLOW_JOB_THRESHOLD_MS`].
    slow_job_timer: Option<Timeout>,
    database: DatabaseConnection,
    /// The chunks of the export in progress, buffered as blobs outside WebAssembly memory.
    export_chunks: Array,
}

impl EffectRunner {
    pub(super) fn new(editor: Editor, workers: Workers, database: DatabaseConnection) -> Self {
        Self { editor, workers, slow_job_timer: None, database, export_chunks: Array::new() }
    }

    pub(super) fn run_effect(&mut self, effect: Effect, page: &Page) {
        match effect {
            Effect::SyncEditor => self.editor.set_text(&page.workspace.source().to_editor_text()),
            Effect::ResetEditor => {
                self.editor.reset_text(&page.workspace.source().to_editor_text());
                dom::find_all(TEXT_BOX_SELECTOR).iter().for_each(dom::reset_native_undo);
            }
            Effect::SyncInputs => sync_inputs(page),
            Effect::SetInputValue { id, value } => set_input_value(&dom::get_element(&id), &value),
            Effect::ScrollGrid => scroll_grid(page.grid.viewport.scroll_top),
            Effect::RevealSelection => send_message(Message::MoveSelection(CursorMovement::Stay)),
            Effect::RevealLine { line_number, should_focus } => {
                self.editor.reveal_line(line_number, should_focus)
            }
            Effect::OpenSearch => self.editor.open_search(),
            Effect::FocusEditor => self.editor.focus(),
            Effect::Focus(id) => dom::focus_element(&id),
            Effect::PickFile(picker) => files::open_file_picker(picker),

            Effect::PostToWorker(worker_kind, request) => {
                self.workers.post_request(worker_kind, &request);
                if worker_kind == WorkerKind::General {
                    let on_timeout = || send_message(Message::JobIsSlow);
                    self.slow_job_timer = Some(Timeout::new(SLOW_JOB_THRESHOLD_MS, on_timeout));
                }
            }
            Effect::StopWorker(worker_kind) => self.workers.terminate(worker_kind),

            Effect::StartExport => self.export_chunks = Array::new(),
            Effect::AppendToExport(bytes) => {
                self.export_chunks.push(Blob::new(&bytes[..]).as_ref());
            }
            Effect::DownloadExport(name) => {
                let chunks = std::mem::take(&mut self.export_chunks);
                let blob = web_sys::Blob::new_with_blob_sequence(&chunks);
                files::download_blob(
                    &name,
                    blob.expect("every export chunk must be a Blob").into(),
                );
            }
            // Text over the size limit exists only in the editor, not in the workspace.
            Effect::DownloadSource if page.workspace.is_too_large() => {
                files::download_blob("robots.txt", Blob::new(self.editor.get_text().as_str()));
            }
            Effect::DownloadSource => {
                files::download_blob("robots.txt", Blob::new(page.workspace.robots().bytes()))
            }
            Effect::Download { name, bytes } => files::download_blob(&name, Blob::new(&bytes[..])),
            Effect::CopyLink(link) => copy_link(&link),

            Effect::SaveDraft { record, replaced_keys } => {
                self.database.write_changes(Some(record), &replaced_keys)
            }
            Effect::LoadDraft(key) => self.database.spawn_record_load(key),
            Effect::RemoveDrafts(keys) => self.database.write_changes(None, &keys),
            Effect::SetSessionDraft(metadata) => storage::set_session_draft(&metadata),
            Effect::RemoveLegacyDraft => storage::remove_legacy_draft(),
            Effect::RemoveUrlFragment => storage::remove_url_fragment(),
        }
    }
}

fn sync_inputs(page: &Page) {
    for control in dom::find_all("input[id], select[id], textarea[id]") {
        let id = control.id();
        if let Some(input) = REGISTRY.find_input(&id)
            && let Some(value) = (input.get_value)(page, &id)
        {
            set_input_value(&control, &value);
        }
    }
}

/// Sets `control` to `value`. Skips an unchanged value, which would move the caret.
fn set_input_value(control: &Element, value: &str) {
    if dom::get_value(control) != value {
        dom::set_value(control, value);
        if dom::is_inside(control, TEXT_BOX_SELECTOR) {
            dom::reset_native_undo(control);
        }
    }
}

fn scroll_grid(scroll_top: f64) {
    let grid = dom::get_element(GRID_ID);
    let mut scroll_left = grid.scroll_left();
    if let Some(cell) = dom::find_element(SELECTED_CELL_ID) {
        // The path column is sticky, so it covers cells that scroll beneath it.
        let path_cell = cell.parent_element().and_then(|row| row.first_element_child());
        let sticky_width = path_cell.map_or(0, |path_cell| path_cell.client_width());
        scroll_left =
            scroll_left.max(cell.offset_left() + cell.offset_width() - grid.client_width());
        scroll_left = scroll_left.min(cell.offset_left() - sticky_width);
    }
    grid.scroll_to_with_x_and_y(scroll_left.into(), scroll_top);
}

fn copy_link(link: &str) {
    dom::get_element(share::LINK_INPUT_ID).unchecked_into::<HtmlInputElement>().select();
    // The Clipboard API needs a secure context. Without it, the link stays selected for copying.
    let clipboard = window().navigator().clipboard();
    if clipboard.is_undefined() {
        return;
    }
    let write_future = JsFuture::from(clipboard.write_text(link));
    spawn_local(async {
        if write_future.await.is_ok() {
            send_message(Message::Action(ShareAction::ConfirmCopy.encode()));
        }
    });
}
