//! The state of a view that displays a result computed by the worker.

use maud::{Html, html};

use crate::workspace::{Revision, Workspace};

/// The most recent worker result, which stays visible until the next one arrives.
pub(crate) struct AsyncResult<T> {
    /// The result, or `None` before the first reply and after a failure.
    value: Option<T>,
    revision: Option<Revision>,
}

impl<T> Default for AsyncResult<T> {
    fn default() -> Self {
        Self { value: None, revision: None }
    }
}

impl<T> AsyncResult<T> {
    pub(crate) fn set(&mut self, revision: Revision, value: Option<T>) {
        self.value = value;
        self.revision = Some(revision);
    }

    /// Clears the revision, so that the page requests the result from the worker again.
    pub(crate) fn mark_outdated(&mut self) {
        self.revision = None;
    }

    pub(crate) fn get(&self) -> Option<&T> {
        self.value.as_ref()
    }

    pub(crate) fn is_current(&self, revision: Revision) -> bool {
        self.revision == Some(revision)
    }

    /// Renders the result with `render_value`, or a placeholder if the file is over the size limit
    /// or the result is pending.
    pub(crate) fn render(
        &self,
        workspace: &Workspace,
        render_value: impl FnOnce(&T) -> Html,
    ) -> Html {
        html! {
            @if workspace.is_too_large() {
                p.muted { "The file is too large to examine." }
            } @else if let Some(value) = &self.value {
                (render_stale_indicator(!self.is_current(workspace.revision())))
                (render_value(value))
            } @else if !self.is_current(workspace.revision()) {
                p.muted { "Working…" }
            }
        }
    }
}

/// Renders an "Out of date" indicator for the content that follows it, if `is_outdated`.
///
/// The container is always rendered. A patch matches siblings by position, so inserting it would
/// rebuild everything after it on each keystroke.
pub(crate) fn render_stale_indicator(is_outdated: bool) -> Html {
    html! { .updating { @if is_outdated { span { "Out of date. Updating…" } } } }
}
