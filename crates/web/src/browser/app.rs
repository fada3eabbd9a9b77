//! Application startup and the pipeline that handles each message.

use js_sys::Function;
use wasm_bindgen_futures::spawn_local;

use super::database::DatabaseConnection;
use super::editor::Editor;
use super::effects::EffectRunner;
use super::renderer::Renderer;
use super::scheduler::Scheduler;
use super::worker::{WorkerClient, Workers};
use super::{dom, events, listeners, queue, storage};
use crate::app::{InitialInput, Message, Page, initialize_page, start_next_jobs};
use crate::features::drafts::DraftEvent;
use crate::features::editor::EditorEvent;
use crate::features::url_list::UrlListInput;

struct App {
    page: Page,
    renderer: Renderer,
    effect_runner: EffectRunner,
    scheduler: Scheduler,
}

/// Loads the stored drafts asynchronously and starts the application. `is_recovering` is true if a
/// previous WebAssembly instance trapped.
pub fn start(
    editor: Editor,
    general_worker: WorkerClient,
    log_worker: WorkerClient,
    patch: Function,
    is_recovering: bool,
) {
    let workers = Workers { general: general_worker, log: log_worker };
    spawn_local(read_drafts_and_start(editor, workers, patch, is_recovering));
}

async fn read_drafts_and_start(
    editor: Editor,
    workers: Workers,
    patch: Function,
    is_recovering: bool,
) {
    let database = DatabaseConnection::open().await;
    let initial_storage = storage::load_initial_storage(&database).await;
    events::register_listeners(&editor);
    editor.register_completer();
    workers.register_reply_listeners();
    let initial_input = InitialInput {
        source: editor.get_text(),
        paths: dom::get_value(&dom::get_element(UrlListInput::Text.into())),
        is_recovering,
    };
    let mut app = App {
        page: initialize_page(initial_storage, initial_input),
        renderer: Renderer::new(editor.clone(), patch),
        effect_runner: EffectRunner::new(editor, workers, database),
        scheduler: Scheduler::new(),
    };
    queue::set_handler(move |message| app.handle_message(message));
    // Save now, because a migrated or recovered draft must be stored even without an edit.
    queue::send_message(Message::Drafts(DraftEvent::SaveRequested));
}

/// Removes all event listeners, so that a new instance can attach to the document after a trap.
pub fn stop() {
    listeners::remove_all_listeners();
}

impl App {
    fn handle_message(&mut self, message: Message) {
        let is_time_slice = matches!(message, Message::TimeSlice);
        let is_click = matches!(message, Message::Action(_));
        let is_partial_reply =
            matches!(&message, Message::WorkerReply(_, reply) if reply.is_partial());

        // Skip measuring on a keystroke: it would force an extra layout of the editor's change.
        let is_keystroke = matches!(message, Message::Editor(EditorEvent::Edited { .. }));
        if !is_keystroke {
            self.renderer.measure_grid(&mut self.page);
        }
        self.page.update(message);
        if is_keystroke {
            self.scheduler.record_keystroke(&self.page);
        }
        self.scheduler.run_slice(&mut self.page, is_time_slice);
        self.scheduler.schedule_save(&self.page);
        if !self.scheduler.is_debouncing() {
            start_next_jobs(&mut self.page);
        }

        let is_progress_only =
            is_partial_reply || is_time_slice && self.page.get_progress().is_some();
        let should_render = self.scheduler.should_render(is_progress_only);
        if should_render {
            self.renderer.render_page(&self.page);
        }
        // Run effects after rendering, because they may focus or scroll to newly rendered elements.
        for effect in std::mem::take(&mut self.page.effects) {
            self.effect_runner.run_effect(effect, &self.page);
        }
        // A click can reveal or resize the grid, which was rendered for its previous height.
        if is_click && self.renderer.has_grid_grown(&self.page) {
            queue::send_message(Message::Redraw);
        }
        // Update decorations after effects, because an effect may replace the editor's text.
        if should_render {
            self.renderer.update_editor_decorations(&self.page);
        }
    }
}
