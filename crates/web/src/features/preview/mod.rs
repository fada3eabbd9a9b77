//! The preview of a proposed edit. It is displayed instead of the active tab's panel, whose state
//! is preserved.

mod job;
#[cfg(test)]
mod tests;
mod view;

use robots_tester_api::edit::{EditPreview, EditRequest};
use robots_tester_core::Robots;
use serde::{Deserialize, Serialize};

use self::job::PreviewJob;
use crate::app::{Action, Page, Region, Registry};
use crate::components::PaginatedList;
use crate::features::undo::{WorkspacePart, apply_undoable_change};
use crate::workspace::Revision;

pub(crate) const PANEL_REGION: Region = Region::new("preview", |page| view::render(&page.preview));
pub(crate) const APPLY_BUTTON_ID: &str = "apply";
const CHANGE_LIST: PaginatedList = PaginatedList { name: "preview-changes", initial_limit: 500 };

pub(super) fn register(registry: &mut impl Registry) {
    registry.add_regions(&[PANEL_REGION]);
    registry.add_actions::<PreviewAction>();
    registry.add_job::<PreviewJob>();
}

#[derive(Default)]
pub(crate) struct PreviewState {
    /// The edit to preview, or `None` while the preview is closed.
    edit_request: Option<EditRequest>,
    /// The workspace revision that `edit_request` applies to.
    revision: Revision,
    /// True if `edit_request` has not been sent to the worker yet.
    is_queued: bool,
    /// The preview and the edited robots.txt, once the worker has responded.
    result: Option<(EditPreview, Robots)>,
}

impl PreviewState {
    pub(crate) fn queue_request(&mut self, edit_request: EditRequest, revision: Revision) {
        *self = Self { edit_request: Some(edit_request), revision, is_queued: true, result: None };
    }

    /// Queues the current request again, for example with a higher display limit. The current
    /// result stays visible until the new one arrives.
    pub(crate) fn requeue_request(&mut self) {
        self.is_queued = self.edit_request.is_some();
    }

    pub(crate) fn is_queued(&self) -> bool {
        self.is_queued
    }

    /// Returns the queued edit request and marks it as sent, or returns `None` if none is queued.
    pub(crate) fn take_queued_request(&mut self) -> Option<EditRequest> {
        if std::mem::take(&mut self.is_queued) { self.edit_request.clone() } else { None }
    }

    /// Returns true if the current edit request is for `revision` and has been sent to the worker.
    pub(crate) fn is_in_flight(&self, revision: Revision) -> bool {
        self.edit_request.is_some() && !self.is_queued && revision == self.revision
    }

    pub(crate) fn set_result(&mut self, preview: EditPreview, edited_robots: Robots) {
        self.result = Some((preview, edited_robots));
    }

    pub(crate) fn is_visible(&self) -> bool {
        self.result.is_some()
    }

    /// Closes the preview and returns the edited robots.txt, or `None` if there is no result yet.
    pub(crate) fn take_edited_file(&mut self) -> Option<Robots> {
        std::mem::take(self).result.map(|(_, edited_robots)| edited_robots)
    }

    pub(crate) fn close(&mut self) {
        *self = Self::default();
    }

    pub(crate) fn close_if_outdated(&mut self, revision: Revision) {
        if revision != self.revision {
            self.close();
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) enum PreviewAction {
    Open(EditRequest),
    ShowMore,
    Apply,
    Close,
}

impl Action for PreviewAction {
    const NAMESPACE: &str = "preview";

    fn apply(self, page: &mut Page) {
        match self {
            Self::Open(edit_request) => {
                page.preview.queue_request(edit_request, page.workspace.revision())
            }
            Self::ShowMore => {
                page.list_limits.increase_limit(CHANGE_LIST.name);
                page.preview.requeue_request();
            }
            Self::Apply => {
                if let Some(edited_robots) = page.preview.take_edited_file() {
                    let part = WorkspacePart::Source(edited_robots.into());
                    apply_undoable_change(page, part, "the edit", "Applied the edit.".into());
                }
            }
            Self::Close => page.preview.close(),
        }
    }
}
