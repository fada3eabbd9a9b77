//! The robots.txt editor: its toolbar, its edits, and the data that CodeMirror displays.

mod completion;
mod decorations;
#[cfg(test)]
mod tests;
mod view;

use serde::{Deserialize, Serialize};

pub(crate) use self::completion::get_completions;
pub(crate) use self::decorations::{LineDecorations, compute_editor_decorations};
use crate::app::{Action, Effect, Layout, Page, Region, Registry};
use crate::features::examples::has_example_paths;
use crate::features::undo::{WorkspacePart, apply_change, apply_undoable_change};
use crate::workspace::RobotsSource;

const FILE_STATUS_REGION: Region =
    Region::new("file-status", |page| view::render_file_status(page.workspace.source()));

pub(super) fn register(registry: &mut impl Registry) {
    registry.add_layout(Layout { id: "editor-bar", render: view::render_toolbar });
    registry.add_regions(&[FILE_STATUS_REGION]);
    registry.add_actions::<EditorAction>();
}

#[derive(Serialize, Deserialize)]
pub(crate) enum EditorAction {
    OpenSearch,
    GoToLine(u32),
    Download,
}

impl Action for EditorAction {
    const NAMESPACE: &str = "editor";

    fn apply(self, page: &mut Page) {
        page.effects.push(match self {
            Self::OpenSearch => Effect::OpenSearch,
            Self::GoToLine(line_number) => Effect::RevealLine { line_number, should_focus: true },
            Self::Download => Effect::DownloadSource,
        });
    }
}

pub(crate) enum EditorEvent {
    /// The editor's text changed. `is_undo` is true if the editor's built-in undo changed it.
    Edited {
        text: String,
        is_undo: bool,
    },
    FileOpened {
        name: String,
        bytes: Vec<u8>,
    },
    /// A complete robots.txt was pasted into the editor while it contained an example.
    PastedOverExample(String),
}

impl EditorEvent {
    pub(crate) fn apply(self, page: &mut Page) {
        match self {
            Self::Edited { text, is_undo } => handle_editor_change(page, &text, is_undo),
            Self::FileOpened { name, bytes } => open_source_file(page, &name, &bytes),
            Self::PastedOverExample(text) => paste_over_example(page, &text),
        }
    }
}

fn open_source_file(page: &mut Page, name: &str, bytes: &[u8]) {
    match RobotsSource::parse(bytes) {
        Ok(source) => apply_undoable_change(
            page,
            WorkspacePart::Source(source),
            "opening the file",
            format!("Opened {name}."),
        ),
        Err(error) => page.notice.show_error(format!("{name} was not opened: {error}.")),
    }
}

fn handle_editor_change(page: &mut Page, text: &str, is_undo: bool) {
    if is_undo && let Some(source) = page.history.pop_step_undone_by_editor(text, &page.workspace) {
        return apply_change(page, source);
    }
    page.change_source(|workspace| workspace.edit_source(text));
    page.notice.dismiss();
    page.record_edit();
}

/// Replaces the example's robots.txt with `text`. Also clears the paths if they are the example's.
fn paste_over_example(page: &mut Page, text: &str) {
    let Ok(source) = RobotsSource::parse(text.as_bytes()) else { return };
    if has_example_paths(&page.workspace) {
        page.workspace.rows.set_text(String::new());
        page.effects.push(Effect::SyncInputs);
    }
    apply_undoable_change(
        page,
        WorkspacePart::Source(source),
        "the paste",
        "Your file has taken the example’s place.".into(),
    );
}
