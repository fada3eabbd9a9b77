//! The preview's summary, changed lines and verdict changes.

use maud::{Html, html};
use robots_tester_api::edit::{ChangedLine, EditSummary};

use super::{APPLY_BUTTON_ID, PreviewAction, PreviewState};
use crate::app::Action;
use crate::components::{
    EditorSide, render_change_list, render_rich_text_without_links, render_show_more_button,
};

pub(super) fn render(state: &PreviewState) -> Html {
    let Some((preview, _)) = &state.result else { return html! {} };
    html! {
        .heading {
            h2 { "Before you apply this edit" }
            .buttons {
                button.primary id=(APPLY_BUTTON_ID) data-do=(PreviewAction::Apply.encode()) {
                    "Apply"
                }
                button #close-preview data-do=(PreviewAction::Close.encode()) { "Cancel" }
            }
        }
        @let EditSummary { sentence, is_warning } = &preview.summary;
        p.banner.info[!is_warning] #consequence role=[is_warning.then_some("alert")] {
            @if *is_warning { strong { "Warning: " } }
            (render_rich_text_without_links(sentence))
            @for note in &preview.notes { " " (note) }
        }
        pre.lines tabindex="0" {
            @for line in &preview.changed_lines {
                @match line {
                    ChangedLine::Removed(text) => del { "− " (text) },
                    ChangedLine::Added(text) => ins { "+ " (text) },
                }
            }
        }
        (render_show_more_button(PreviewAction::ShowMore.encode(), preview.omitted_line_count))
        (render_change_list(&preview.changes, EditorSide::Before))
    }
}
