//! A test double for the `browser` module. It clicks controls in the rendered markup, runs every
//! effect against a model of the browser, and runs the workers on the test thread.

use std::collections::{HashMap, VecDeque};

use maud::html;
use scraper::{ElementRef, Html, Selector};

use super::mock_store::SharedStore;
use crate::app::{
    Action, Effect, EncodedAction, InitialInput, InitialStorage, Message, Page, Panel, REGISTRY,
    initialize_page, start_next_jobs,
};
use crate::components::FilePicker;
use crate::features::drafts::DraftEvent;
use crate::features::editor::EditorEvent;
use crate::features::grid::CursorMovement;
use crate::features::share::ShareAction;
use crate::features::url_list::{ReplaceScope, should_import_paste};
use crate::storage::{DraftMetadata, DraftRecord, VersionKey};
use crate::worker::{Job, JobRunner, WorkerKind, WorkerReply, WorkerRequest};
use crate::workspace::ListFile;

pub(crate) const PAGE_URL: &str = "https://tester.example/";

pub(crate) struct PageDriver {
    pub(crate) page: Page,
    pub(crate) browser: MockBrowser,
    pub(crate) store: SharedStore,
    /// If true, storage writes are queued until [`Self::flush_writes`] is called.
    pub(crate) should_defer_writes: bool,
    pending_writes: VecDeque<(Option<DraftRecord>, Vec<VersionKey>)>,
    /// If true, the general worker's request stays pending until [`Self::run_worker`] is called.
    pub(crate) should_defer_worker: bool,
    pub(crate) pending_request: Option<WorkerRequest>,
    /// The JSON of every request that was posted to either worker, oldest first.
    posted_requests: Vec<String>,
    log_worker: JobRunner,
}

/// The browser state that effects change.
#[derive(Default)]
pub(crate) struct MockBrowser {
    pub(crate) editor_text: String,
    /// The text of the URL text box.
    paths_text: String,
    /// The values that `Effect::SetInputValue` wrote, by element ID.
    pub(crate) input_values: HashMap<String, String>,
    pub(crate) focused_id: Option<String>,
    pub(crate) is_search_open: bool,
    pub(crate) revealed_line: Option<u32>,
    pub(crate) grid_scroll_top: f64,
    pub(crate) opened_pickers: Vec<FilePicker>,
    export_buffer: Vec<u8>,
    pub(crate) download_names: Vec<String>,
    /// The content of the last download.
    pub(crate) exported_bytes: Vec<u8>,
    pub(crate) clipboard_text: String,
    pub(crate) fragment: String,
    session_draft: Option<DraftMetadata>,
}

impl MockBrowser {
    fn record_download(&mut self, name: &str, bytes: Vec<u8>) {
        self.download_names.push(name.into());
        self.exported_bytes = bytes;
    }
}

impl PageDriver {
    pub(crate) fn new() -> Self {
        Self::open_page(&SharedStore::default(), "", InitialInput::default())
    }

    pub(crate) fn with_inputs(robots: &str, paths: &str) -> Self {
        let mut driver = Self::new();
        driver.set_robots_text(robots);
        driver.fill_input("paths", paths);
        driver
    }

    pub(crate) fn open_page(
        store: &SharedStore,
        fragment: &str,
        initial_input: InitialInput,
    ) -> Self {
        Self::start_page(store, fragment, None, initial_input)
    }

    fn start_page(
        store: &SharedStore,
        fragment: &str,
        session_draft: Option<DraftMetadata>,
        initial_input: InitialInput,
    ) -> Self {
        let initial_storage = {
            let mut store = store.borrow_mut();
            store.opened_tab_count += 1;
            let draft_index = store.read_draft_index();
            InitialStorage {
                url: PAGE_URL.into(),
                fragment: fragment.into(),
                tab_id: store.opened_tab_count,
                draft: draft_index
                    .select_startup_version(session_draft.as_ref())
                    .and_then(|metadata| store.read_record(&metadata.key)),
                legacy_draft: store.legacy_draft.clone(),
                draft_index,
            }
        };
        let mut driver = Self {
            page: initialize_page(initial_storage, initial_input),
            store: store.clone(),
            should_defer_writes: false,
            pending_writes: VecDeque::new(),
            browser: MockBrowser {
                fragment: fragment.into(),
                session_draft,
                ..MockBrowser::default()
            },
            should_defer_worker: false,
            pending_request: None,
            posted_requests: Vec::new(),
            log_worker: JobRunner::new(),
        };
        driver.page.grid.viewport.height = 300.0;
        driver.send_message(Message::Drafts(DraftEvent::SaveRequested));
        driver
    }

    pub(crate) fn reload_page(&mut self) -> Self {
        self.send_message(Message::Drafts(DraftEvent::SaveRequested));
        self.flush_writes();
        Self::start_page(
            &self.store,
            &self.browser.fragment,
            self.browser.session_draft.clone(),
            InitialInput::default(),
        )
    }

    pub(crate) fn open_new_tab(&self) -> Self {
        Self::open_page(&self.store, "", InitialInput::default())
    }

    /// Rereads the draft index from the store, as the page does after another tab writes to it.
    pub(crate) fn sync_draft_index(&mut self) {
        let draft_index = self.store.borrow_mut().read_draft_index();
        self.send_message(Message::Drafts(DraftEvent::IndexLoaded(draft_index)));
    }

    pub(crate) fn flush_writes(&mut self) {
        while let Some((record, removed_keys)) = self.pending_writes.pop_front() {
            let key = record.as_ref().map(|record| record.metadata.key.clone());
            let is_saved = self.store.borrow_mut().write_record(record, &removed_keys);
            let draft_index = self.store.borrow_mut().read_draft_index();
            self.send_message(match key {
                Some(key) => Message::Drafts(DraftEvent::SaveFinished {
                    key,
                    draft_index: is_saved.then_some(draft_index),
                }),
                None => Message::Drafts(DraftEvent::IndexLoaded(draft_index)),
            });
        }
    }

    pub(crate) fn get_draft_names(&self) -> Vec<String> {
        self.page.drafts.list_entries().iter().map(|entry| entry.metadata.name.clone()).collect()
    }

    /// Handles `message` and every message that its effects produce.
    pub(crate) fn send_message(&mut self, message: Message) {
        match &message {
            Message::Editor(EditorEvent::Edited { text, .. }) => {
                self.browser.editor_text = text.replace("\r\n", "\n")
            }
            Message::Input { id, value } if id == "paths" => {
                self.browser.paths_text = value.clone()
            }
            // No other message reports text that the user typed.
            _ => {}
        }
        let mut message_queue = VecDeque::from([message]);
        while let Some(message) = message_queue.pop_front() {
            self.page.update(message);
            self.page.process_rows_while(|| true);
            start_next_jobs(&mut self.page);
            for effect in std::mem::take(&mut self.page.effects) {
                self.run_effect(effect, &mut message_queue);
            }
        }
        self.assert_text_is_synchronized();
        if !self.should_defer_writes {
            self.flush_writes();
        }
        if !self.should_defer_worker && self.pending_request.is_some() {
            self.run_worker();
        }
    }

    /// Asserts that the effects have left the editor and the URL text box equal to the workspace.
    fn assert_text_is_synchronized(&self) {
        let Page { workspace, import, .. } = &self.page;
        if !workspace.is_too_large() {
            assert_eq!(
                self.browser.editor_text,
                workspace.source().to_editor_text(),
                "the editor is out of sync"
            );
        }
        if import.is_none() {
            assert_eq!(self.browser.paths_text, workspace.rows.text(), "#paths is out of sync");
        }
    }

    pub(crate) fn run_worker(&mut self) {
        let request = self.pending_request.take().expect("no request is pending");
        let mut replies = Vec::new();
        JobRunner::new().run_request(request, &mut |reply| replies.push(reply));
        for reply in replies {
            self.send_message(Message::WorkerReply(WorkerKind::General, reply));
        }
    }

    /// Simulates a trap in the general worker while it runs the pending request.
    pub(crate) fn fail_worker(&mut self, reason: &str) {
        self.pending_request.take().expect("no request is pending");
        let reply = WorkerReply::Failed(reason.into());
        self.send_message(Message::WorkerReply(WorkerKind::General, reply));
    }

    /// Returns every posted job of type `J`, oldest first.
    pub(crate) fn list_posted_jobs<J: Job>(&self) -> Vec<J> {
        self.posted_requests
            .iter()
            .map(|json| serde_json::from_str::<WorkerRequest>(json).unwrap())
            .filter(|request| request.job_name == J::NAME)
            .map(|request| request.job.decode())
            .collect()
    }

    /// Returns the general worker's pending job, or `None` if it has no job of type `J`.
    pub(crate) fn get_pending_job<J: Job>(&self) -> Option<J> {
        self.pending_request.as_ref().filter(|request| request.job_name == J::NAME)?;
        self.list_posted_jobs().pop()
    }

    fn run_effect(&mut self, effect: Effect, message_queue: &mut VecDeque<Message>) {
        let Self { page, browser, store, .. } = self;
        match effect {
            Effect::SyncEditor | Effect::ResetEditor => {
                browser.editor_text = page.workspace.source().to_editor_text()
            }
            Effect::SyncInputs => {
                let input = REGISTRY.find_input("paths").unwrap();
                browser.paths_text = (input.get_value)(page, "paths").unwrap();
            }
            Effect::SetInputValue { id, value } => _ = browser.input_values.insert(id, value),
            Effect::ScrollGrid => browser.grid_scroll_top = page.grid.viewport.scroll_top,
            Effect::RevealSelection => {
                message_queue.push_back(Message::MoveSelection(CursorMovement::Stay))
            }
            Effect::RevealLine { line_number, should_focus } => {
                browser.revealed_line = Some(line_number);
                if should_focus {
                    browser.focused_id = Some("editor".into());
                }
            }
            Effect::OpenSearch => browser.is_search_open = true,
            Effect::FocusEditor => browser.focused_id = Some("editor".into()),
            Effect::Focus(id) => browser.focused_id = Some(id),
            Effect::PickFile(picker) => browser.opened_pickers.push(picker),

            Effect::PostToWorker(worker_kind, request) => {
                self.posted_requests.push(serde_json::to_string(&request).unwrap());
                match worker_kind {
                    WorkerKind::General => {
                        let previous_request = self.pending_request.replace(request);
                        assert!(previous_request.is_none(), "a job was posted to a busy worker");
                    }
                    WorkerKind::Log => self.log_worker.run_request(request, &mut |reply| {
                        message_queue.push_back(Message::WorkerReply(worker_kind, reply))
                    }),
                }
            }
            Effect::StopWorker(WorkerKind::General) => self.pending_request = None,
            Effect::StopWorker(WorkerKind::Log) => self.log_worker = JobRunner::new(),

            Effect::StartExport => browser.export_buffer.clear(),
            Effect::AppendToExport(bytes) => browser.export_buffer.extend(bytes),
            Effect::DownloadExport(name) => {
                let bytes = std::mem::take(&mut browser.export_buffer);
                browser.record_download(&name, bytes);
            }
            Effect::DownloadSource => {
                browser.record_download("robots.txt", page.workspace.robots().bytes().into())
            }
            Effect::Download { name, bytes } => browser.record_download(&name, bytes),
            Effect::CopyLink(link) => {
                browser.clipboard_text = link;
                message_queue.push_back(Message::Action(ShareAction::ConfirmCopy.encode()));
            }

            Effect::SaveDraft { record, replaced_keys } => {
                self.pending_writes.push_back((Some(record), replaced_keys))
            }
            Effect::RemoveDrafts(keys) => self.pending_writes.push_back((None, keys)),
            Effect::LoadDraft(key) => {
                message_queue.push_back(match store.borrow().read_record(&key) {
                    Some(record) => Message::Drafts(DraftEvent::RecordLoaded(record)),
                    None => Message::Failed(format!("version {} is not stored", key.0)),
                })
            }
            Effect::SetSessionDraft(metadata) => browser.session_draft = Some(metadata),
            Effect::RemoveLegacyDraft => store.borrow_mut().legacy_draft = None,
            Effect::RemoveUrlFragment => browser.fragment.clear(),
        }
    }

    pub(crate) fn dispatch_action(&mut self, action: impl Action) {
        self.send_message(Message::Action(action.encode()));
    }

    pub(crate) fn set_robots_text(&mut self, robots: &str) {
        self.send_message(Message::Editor(EditorEvent::Edited {
            text: robots.into(),
            is_undo: false,
        }));
    }

    pub(crate) fn fill_input(&mut self, input_id: &str, value: &str) {
        assert!(REGISTRY.find_input(input_id).is_some(), "#{input_id} is not a registered input");
        self.send_message(Message::Input { id: input_id.into(), value: value.into() });
    }

    pub(crate) fn import_file(&mut self, name: &str, bytes: impl AsRef<[u8]>) {
        self.import_files(&[(name, bytes.as_ref())]);
    }

    pub(crate) fn import_files(&mut self, files: &[(&str, &[u8])]) {
        let files = files.iter().map(|(name, bytes)| ListFile::from_bytes(name, bytes)).collect();
        self.send_message(Message::Import(files, ReplaceScope::AllRows));
    }

    /// Simulates pasting `text` at the end of the paths text box.
    pub(crate) fn paste_text(&mut self, text: &str) {
        if should_import_paste(text) {
            self.send_message(Message::Import(
                vec![ListFile::from_pasted_text(text.into())],
                ReplaceScope::Nothing,
            ));
        } else {
            self.fill_input("paths", &format!("{}\n{text}", self.get_paths_text()));
        }
    }

    /// Clicks the first enabled control whose text starts with `label`.
    ///
    /// # Panics
    ///
    /// Panics if no visible region or layout has such a control.
    #[track_caller]
    pub(crate) fn click_control(&mut self, label: &str) {
        let document = self.render_document();
        let root = document.root_element();
        let control = select_all(root, "[data-do]:not([disabled])")
            .into_iter()
            .find(|control| get_text(*control).starts_with(label));
        let Some(control) = control else {
            panic!("no control “{label}” in {}", get_text(root))
        };
        self.send_message(Message::Action(EncodedAction(control.attr("data-do").unwrap().into())));
    }

    /// Clicks "Show more" until no truncated list remains. There must be at least one.
    pub(crate) fn expand_all_lists(&mut self) {
        self.click_control("Show more");
        while self.get_page_text().contains("Show more") {
            self.click_control("Show more");
        }
    }

    /// Returns the visible regions followed by the visible layouts, as siblings.
    pub(crate) fn render_document(&self) -> Html {
        let regions = REGISTRY.regions.iter().filter(|region| region.is_visible(&self.page));
        let visible_panel = self.page.active_tab.panel;
        let markup = html! {
            @for region in regions { ((region.render)(&self.page)) }
            @if self.page.is_panel_visible(self.page.active_tab)
                && let Panel::Layout(render) = visible_panel
            {
                (render())
            }
            @for layout in REGISTRY.layouts.iter().filter(|layout| layout.id != "results") {
                ((layout.render)())
            }
        };
        Html::parse_fragment(&markup.into_string())
    }

    /// Returns the text of each visible element that matches the CSS `selector`.
    pub(crate) fn get_texts(&self, selector: &str) -> Vec<String> {
        select_all(self.render_document().root_element(), selector)
            .into_iter()
            .map(get_text)
            .collect()
    }

    pub(crate) fn get_page_text(&self) -> String {
        get_text(self.render_document().root_element())
    }

    #[track_caller]
    fn render_region(&self, region_id: &str) -> Html {
        let region = REGISTRY.regions.iter().find(|region| region.id == region_id);
        let Some(region) = region else { panic!("#{region_id} is not a registered region") };
        assert!(region.is_visible(&self.page), "#{region_id} is in a hidden panel");
        Html::parse_fragment(&(region.render)(&self.page).into_string())
    }

    #[track_caller]
    pub(crate) fn get_region_text(&self, region_id: &str) -> String {
        get_text(self.render_region(region_id).root_element())
    }

    #[track_caller]
    pub(crate) fn assert_region_contains(&self, region_id: &str, expected_text: &str) {
        let text = self.get_region_text(region_id);
        assert!(
            text.contains(expected_text),
            "#{region_id} does not contain “{expected_text}”: {text}"
        );
    }

    /// Returns each visible row as `path=verdicts`, with `P` for permitted and `R` for refused.
    pub(crate) fn get_grid_rows(&self) -> Vec<String> {
        let format_row = |row| {
            let verdicts: String = select_all(row, "[role=gridcell]")
                .into_iter()
                .filter_map(|cell| get_text(cell).chars().next())
                .collect();
            format!("{}={verdicts}", get_text(select_all(row, "[role=rowheader]")[0]))
        };
        select_all(self.render_region("grid-body").root_element(), "[role=row]")
            .into_iter()
            .map(format_row)
            .collect()
    }

    pub(crate) fn get_robots_text(&self) -> &str {
        str::from_utf8(self.page.workspace.robots().bytes()).unwrap()
    }

    pub(crate) fn get_paths_text(&self) -> &str {
        self.page.workspace.rows.text()
    }
}

pub(crate) fn build_path_list(path_count: usize) -> String {
    (0..path_count).map(|index| format!("/page/{index}\n")).collect()
}

/// Returns the elements below `root` that match the CSS `selector`.
pub(crate) fn select_all<'a>(root: ElementRef<'a>, selector: &str) -> Vec<ElementRef<'a>> {
    root.select(&Selector::parse(selector).unwrap()).collect()
}

pub(crate) fn get_text(element: ElementRef<'_>) -> String {
    element.text().collect()
}
