//! The Undo and Redo buttons.

use maud::{Html, html};

use super::UndoAction;
use super::history::{UndoDirection, UndoHistory};
use crate::app::Action;
use crate::storage::DraftManager;

pub(super) fn render_history_buttons(history: &UndoHistory, drafts: &DraftManager) -> Html {
    let undo_label = history
        .peek_label(UndoDirection::Undo)
        .or(drafts.deleted_drafts.last().map(|_| "deleting the draft"));
    let render_button = |id: &str, verb: &str, action: UndoAction, label: Option<&str>| {
        let title = label.map(|label| format!("{verb} {label}"));
        html! {
            button id=(id) data-do=(action.encode()) disabled[label.is_none()] title=[title] {
                (verb)
            }
        }
    };
    html! {
        (render_button("undo", "Undo", UndoAction::Undo, undo_label))
        (render_button("redo", "Redo", UndoAction::Redo, history.peek_label(UndoDirection::Redo)))
    }
}
