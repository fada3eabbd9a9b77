//! Drafts: the switcher, saving, and opening a draft from any source.

#[cfg(test)]
mod compatibility_tests;
mod contents;
mod navigation;
#[cfg(test)]
mod property_tests;
#[cfg(test)]
mod tests;
mod view;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

pub(crate) use self::contents::capture_draft;
pub(crate) use self::navigation::{
    duplicate_draft, migrate_legacy_draft, open_example, open_first_example, open_link,
    open_record, restore_deleted_draft,
};
pub(crate) use self::view::render_controls;
use crate::app::{Action, Effect, Input, Page, Region, Registry};
use crate::storage::{DraftContents, DraftIndex, DraftRecord, VersionKey};

pub(crate) const STATUS_REGION: Region =
    Region::new("draft", |page| view::render_status(&page.drafts, &page.workspace));
const WARNING_REGION: Region =
    Region::new("draft-warning", |page| view::render_warning(&page.drafts));
const TITLE_REGION: Region = Region::new("drafts-title", |page| view::render_title(&page.drafts));
const LIST_REGION: Region = Region::new("drafts-list", |page| view::render_list(&page.drafts));
const ACTIONS_REGION: Region = Region::new("drafts-actions", |page| {
    view::render_actions(&page.drafts, page.draft_menu.is_confirming_delete_all)
});

pub(super) fn register(registry: &mut impl Registry) {
    registry.add_regions(&[
        STATUS_REGION,
        WARNING_REGION,
        TITLE_REGION,
        LIST_REGION,
        ACTIONS_REGION,
    ]);
    registry.add_actions::<DraftAction>();
    registry.add_inputs::<DraftInput>();
    registry.add_draft_reset(|page| page.draft_menu = DraftMenuState::default());
}

#[derive(Default)]
pub(crate) struct DraftMenuState {
    is_confirming_delete_all: bool,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum DraftAction {
    Create,
    Open(VersionKey),
    Duplicate,
    Download,
    Delete,
    /// Shows the confirmation prompt for deleting all drafts.
    RequestDeleteAll,
    CancelDeleteAll,
    ConfirmDeleteAll,
}

impl Action for DraftAction {
    const NAMESPACE: &str = "drafts";

    fn apply(self, page: &mut Page) {
        match self {
            Self::Create => {
                navigation::open_blank_draft(page);
                page.effects.push(Effect::FocusEditor);
            }
            Self::Open(key) => navigation::open_draft(page, key),
            Self::Duplicate => navigation::duplicate_draft(page),
            Self::Download => download_draft(page),
            Self::Delete => navigation::delete_draft(page),
            Self::RequestDeleteAll => page.draft_menu.is_confirming_delete_all = true,
            Self::CancelDeleteAll => page.draft_menu.is_confirming_delete_all = false,
            Self::ConfirmDeleteAll => navigation::delete_all_drafts(page),
        }
    }
}

#[derive(Display, EnumString)]
enum DraftInput {
    #[strum(serialize = "draft-name")]
    Name,
}

impl Input for DraftInput {
    fn apply(self, page: &mut Page, value: String) {
        page.drafts.open_draft.custom_name = value;
        page.record_edit();
    }

    fn get_value(self, page: &Page) -> Option<String> {
        Some(page.drafts.open_draft.custom_name.clone())
    }
}

pub(crate) enum DraftEvent {
    FileOpened {
        name: String,
        bytes: Vec<u8>,
    },
    /// The URL changed to a share link. The string is the fragment, without `#`.
    LinkOpened(String),
    /// The URL's fragment was removed, typically by the browser's Back button.
    LinkClosed,
    /// The autosave timer fired, or the browser tab is being hidden or closed.
    SaveRequested,
    SaveFinished {
        key: VersionKey,
        /// The draft index after the commit, or `None` if the save failed.
        draft_index: Option<DraftIndex>,
    },
    RecordLoaded(DraftRecord),
    IndexLoaded(DraftIndex),
}

impl DraftEvent {
    pub(crate) fn apply(self, page: &mut Page) {
        match self {
            Self::FileOpened { name, bytes } => navigation::open_draft_file(page, &name, &bytes),
            Self::LinkOpened(fragment) => navigation::open_link(page, &fragment),
            Self::LinkClosed => navigation::close_link(page),
            Self::SaveRequested => save_drafts(page),
            Self::SaveFinished { key, draft_index } => {
                if page.drafts.handle_save_result(&key, draft_index, &mut page.effects) {
                    save_drafts(page);
                }
            }
            Self::RecordLoaded(record) => navigation::open_record(page, record),
            Self::IndexLoaded(draft_index) => page.drafts.set_draft_index(draft_index),
        }
    }
}

fn save_drafts(page: &mut Page) {
    if page.drafts.should_save_open_draft() {
        page.drafts.save_open_draft(&contents::capture_draft(page), &mut page.effects);
    }
    page.drafts.retry_failed_saves(&mut page.effects);
}

fn download_draft(page: &mut Page) {
    if page.workspace.is_too_large() {
        return page
            .notice
            .show_error("The robots.txt is too large for a draft. Download it by itself.".into());
    }
    let DraftContents { snapshot, list, host, .. } = contents::capture_draft(page);
    let name = Some(snapshot.name.trim()).filter(|name| !name.is_empty()).or(host.as_deref());
    let file_name = format!("{}.robots-draft", name.unwrap_or("draft"));
    page.effects.push(Effect::Download {
        name: file_name,
        bytes: snapshot.into_shareable(&list).to_draft_file(),
    });
}
