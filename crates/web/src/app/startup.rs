//! Builds the page's initial state.

use super::page::Page;
use crate::features::drafts;
use crate::features::editor::EditorEvent;
use crate::features::share::ShareState;
use crate::storage::{DraftIndex, DraftManager, DraftRecord, LegacyDraft, has_version_tag};

/// The URL and the stored data that the browser provides at startup.
#[derive(Default)]
pub(crate) struct InitialStorage {
    /// The page's URL, without the fragment.
    pub(crate) url: String,
    /// The URL's fragment, without the `#`.
    pub(crate) fragment: String,
    /// A random identifier that distinguishes this browser tab's saves from those of other tabs.
    pub(crate) tab_id: u32,
    pub(crate) draft_index: DraftIndex,
    pub(crate) draft: Option<DraftRecord>,
    pub(crate) legacy_draft: Option<LegacyDraft>,
}

/// Text that is already in the editor and the URL text box at startup. The text becomes a new
/// draft, because the draft that it belongs to is unknown.
#[derive(Default)]
pub(crate) struct InitialInput {
    pub(crate) source: String,
    pub(crate) paths: String,
    /// True if a previous WebAssembly instance trapped. Otherwise the text was typed during
    /// loading.
    pub(crate) is_recovering: bool,
}

pub(crate) fn initialize_page(storage: InitialStorage, input: InitialInput) -> Page {
    let mut page =
        Page { drafts: DraftManager::new(storage.tab_id, storage.draft_index), ..Page::default() };
    page.share = ShareState::new(storage.url);

    // Open these in ascending priority: each call switches drafts, so the last one stays open.
    drafts::open_first_example(&mut page);
    if let Some(record) = storage.draft {
        drafts::open_record(&mut page, record);
    }
    if let Some(legacy_draft) = &storage.legacy_draft {
        drafts::migrate_legacy_draft(&mut page, legacy_draft);
    }
    if has_version_tag(&storage.fragment) {
        drafts::open_link(&mut page, &storage.fragment);
    }
    preserve_initial_input(&mut page, input);
    page
}

fn preserve_initial_input(
    page: &mut Page,
    InitialInput { source, paths, is_recovering }: InitialInput,
) {
    if !is_recovering && source.is_empty() && paths.is_empty() {
        return;
    }
    drafts::duplicate_draft(page);
    if is_recovering || !source.is_empty() {
        EditorEvent::Edited { text: source, is_undo: false }.apply(page);
    }
    if is_recovering || !paths.is_empty() {
        // Bypass the text box's size limit, because a failed import would lose the text.
        page.workspace.rows.set_text(paths);
        page.record_edit();
    }
    page.notice.show("What was on the page is kept as a new draft.".into());
}
