//! The draft switcher and the save status of the open draft.

use maud::{Html, html};
use robots_tester_text::{format_count, truncate_with_ellipsis};

use super::{ACTIONS_REGION, DraftAction, DraftInput, LIST_REGION, TITLE_REGION};
use crate::app::{Action, ShellAction};
use crate::components::FilePicker;
use crate::features::examples::is_example_file;
use crate::storage::{DEFAULT_DRAFT_NAME, DraftKind, DraftManager, SaveStatus};
use crate::workspace::Workspace;

/// Renders the layout of the switcher, and the "New draft" button.
pub(crate) fn render_controls() -> Html {
    html! {
        details.menu #drafts {
            summary id=(TITLE_REGION.id) {}
            .popover {
                div id=(LIST_REGION.id) role="group" aria-label="Your drafts" {}
                .field {
                    label for=(DraftInput::Name) { "Name of this draft" }
                    input id=(DraftInput::Name) type="text" maxlength="80" autocomplete="off"
                        placeholder="Its site’s host";
                }
                div id=(ACTIONS_REGION.id) {}
            }
        }
        (FilePicker::Draft.render_input("Open a saved draft"))
        button data-do=(DraftAction::Create.encode())
            title="Start on your own file. What is here now is kept." { "New draft" }
    }
}

/// Renders the label of the button that opens the draft switcher.
pub(super) fn render_title(drafts: &DraftManager) -> Html {
    let entries = drafts.list_entries();
    let name = match drafts.open_draft.kind {
        DraftKind::Example => "an example",
        DraftKind::Link => "a shared link",
        DraftKind::Blank | DraftKind::User => drafts
            .open_draft
            .get_latest_version()
            .map_or(DEFAULT_DRAFT_NAME, |metadata| &metadata.name),
    };
    html! {
        "Drafts" @if !entries.is_empty() { " (" (entries.len()) ")" }
        ": " strong { (truncate_with_ellipsis(name)) }
    }
}

pub(super) fn render_list(drafts: &DraftManager) -> Html {
    let entries = drafts.list_entries();
    html! {
        @if entries.is_empty() {
            p.muted { "Your first edit makes a draft, which stays in this browser." }
        }
        @for entry in &entries {
            button.quiet aria-current=[entry.is_open.then_some("true")]
                data-do=(DraftAction::Open(entry.metadata.key.clone()).encode()) {
                span { (truncate_with_ellipsis(&entry.metadata.name)) } " "
                @if entry.has_failed {
                    small.caution { "not saved" }
                } @else {
                    small.muted { (format_count(entry.metadata.url_count, "URL")) }
                }
            }
        }
    }
}

pub(super) fn render_actions(drafts: &DraftManager, is_confirming_delete_all: bool) -> Html {
    let draft_count = drafts.list_entries().len();
    html! {
        @if is_confirming_delete_all {
            p.caution {
                "Delete " (format_count(draft_count, "draft"))
                " from this browser? This cannot be undone."
            }
            button #delete-all data-do=(DraftAction::CancelDeleteAll.encode()) { "Keep them" }
            button #really-delete-all data-do=(DraftAction::ConfirmDeleteAll.encode()) {
                "Delete for good"
            }
        } @else {
            button #duplicate-draft data-do=(DraftAction::Duplicate.encode()) { "Duplicate" }
            button #download-draft data-do=(DraftAction::Download.encode()) { "Save to a file" }
            button #open-draft data-do=(ShellAction::OpenFilePicker(FilePicker::Draft).encode()) {
                "Open a draft file"
            }
            button #delete-draft disabled[drafts.open_draft.kind != DraftKind::User]
                data-do=(DraftAction::Delete.encode()) {
                "Delete"
            }
            button #delete-all disabled[draft_count == 0]
                data-do=(DraftAction::RequestDeleteAll.encode()) {
                "Delete all"
            }
        }
    }
}

pub(super) fn render_status(drafts: &DraftManager, workspace: &Workspace) -> Html {
    html! {
        @match drafts.get_save_status() {
            _ if workspace.is_too_large() => {
                strong.caution { "This robots.txt could not be saved: it is too large." }
            }
            SaveStatus::Saved => "Draft saved in this browser.",
            SaveStatus::Saving => "Saving…",
            SaveStatus::Failed => strong.caution { "Not saved." },
            SaveStatus::NotADraft | SaveStatus::Outdated => {},
        }
        @if (drafts.get_save_status() == SaveStatus::NotADraft || is_example_file(workspace))
            && let Some(metadata) = drafts.find_previous_draft()
        {
            " "
            button.link #my-draft title=(metadata.name)
                data-do=(DraftAction::Open(metadata.key.clone()).encode()) {
                "Back to my draft"
            }
        }
    }
}

/// Renders a banner if a draft could not be saved or another browser tab has changed the open one.
pub(super) fn render_warning(drafts: &DraftManager) -> Html {
    html! {
        @if drafts.get_save_status() == SaveStatus::Failed {
            .banner.error.spread {
                span {
                    "The draft could not be saved: this browser’s storage is blocked or full. "
                    "You can go on working, but closing the tab loses it."
                }
                button.link #rescue-draft data-do=(DraftAction::Download.encode()) {
                    "Download the draft"
                }
            }
        } @else if drafts.count_unsaved_closed_drafts() > 0 {
            p.banner.error {
                (format_count(drafts.count_unsaved_closed_drafts(), "other draft"))
                " could not be saved, and will go when this tab closes. See Drafts."
            }
        } @else if drafts.get_save_status() == SaveStatus::Outdated {
            p.banner.info {
                "Another tab has changed or deleted this draft. "
                "If you edit it here, this version is kept beside that one."
            }
        }
    }
}
