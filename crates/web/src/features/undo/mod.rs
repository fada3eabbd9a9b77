//! Undoable changes to the workspace.

mod history;
#[cfg(test)]
mod tests;
mod view;

use serde::{Deserialize, Serialize};

pub(crate) use self::history::{UndoDirection, UndoHistory, WorkspacePart};
use crate::app::{Action, Effect, Page, Region, Registry};
use crate::features::{compare, drafts, url_list};

pub(crate) const BUTTONS_REGION: Region =
    Region::new("history", |page| view::render_history_buttons(&page.history, &page.drafts));

pub(super) fn register(registry: &mut impl Registry) {
    registry.add_regions(&[BUTTONS_REGION]);
    registry.add_actions::<UndoAction>();
}

#[derive(Serialize, Deserialize)]
pub(crate) enum UndoAction {
    Undo,
    Redo,
}

impl Action for UndoAction {
    const NAMESPACE: &str = "undo";

    fn apply(self, page: &mut Page) {
        match self {
            Self::Undo => undo_or_redo(page, UndoDirection::Undo),
            Self::Redo => undo_or_redo(page, UndoDirection::Redo),
        }
    }
}

/// Writes `part` to the workspace, records an undo step and displays `notice`. `label` follows the
/// word "Undo" in the interface, as in "Undo the import".
pub(crate) fn apply_undoable_change(
    page: &mut Page,
    part: WorkspacePart,
    label: &str,
    notice: String,
) {
    page.history.record_step(label.into(), &part, &page.workspace);
    apply_change(page, part);
    page.notice.show(notice);
}

fn undo_or_redo(page: &mut Page, direction: UndoDirection) {
    if let Some((label, part)) = page.history.pop_step(direction, &page.workspace) {
        apply_change(page, part);
        let verb = if direction == UndoDirection::Undo { "Undid" } else { "Redid" };
        page.notice.show(format!("{verb} {label}."));
    } else if direction == UndoDirection::Undo {
        drafts::restore_deleted_draft(page);
    }
}

/// Writes `part` to the workspace without recording an undo step.
pub(crate) fn apply_change(page: &mut Page, part: WorkspacePart) {
    match part {
        WorkspacePart::Source(source) => {
            page.change_source(|workspace| workspace.set_source(source));
            page.effects.push(Effect::SyncEditor);
        }
        WorkspacePart::Baseline(baseline) => {
            page.workspace.set_baseline(baseline);
            compare::sync_baseline_input(page);
        }
        WorkspacePart::Expectations(expectations) => page.workspace.expectations = expectations,
        WorkspacePart::Rows(rows) => url_list::set_rows(page, *rows),
    }
    page.record_edit();
}
