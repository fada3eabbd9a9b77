//! The list of verdict changes, shared by the Compare tab and the edit preview.

use maud::{Html, html};
use robots_tester_batch::verdict_changes::{ChangeList, ExampleChange};
use robots_tester_text::truncate_with_ellipsis;

use super::inline::{
    get_verdict_class, render_crawler_names, render_example_path, render_rich_text,
    render_rich_text_without_links,
};
use super::pagination::render_show_more_button;
use crate::app::Action;
use crate::features::compare::CompareAction;
use crate::features::preview::PreviewAction;

/// The side of a comparison that is open in the editor. Only that file's lines can be linked to.
#[derive(Clone, Copy)]
pub(crate) enum EditorSide {
    Before,
    After,
}

pub(crate) fn render_change_list(change_list: &ChangeList, editor_side: EditorSide) -> Html {
    html! {
        h2.permitted[change_list.is_equivalent] { (change_list.summary) }
        ul.entries {
            @for change in &change_list.verdict_changes { (render_change(change, editor_side)) }
            @for change in &change_list.record_changes {
                li {
                    p {
                        (render_rich_text_without_links(change)) ". "
                        span.muted { "This affects no verdict." }
                    }
                }
            }
        }
        @match editor_side {
            EditorSide::Before => {
                (render_show_more_button(
                    PreviewAction::ShowMore.encode(),
                    change_list.omitted_count,
                ))
            }
            EditorSide::After => {
                (render_show_more_button(
                    CompareAction::ShowMoreChanges.encode(),
                    change_list.omitted_count,
                ))
            }
        }
    }
}

fn render_change(change: &ExampleChange, editor_side: EditorSide) -> Html {
    let old_verdict = change.before.describe_rule();
    let new_verdict = change.after.describe_rule();
    html! {
        li {
            p {
                strong.(get_verdict_class(change.after.allowed)) {
                    (change.after.get_change_label())
                }
                @match editor_side {
                    // Do not link to the grid, which would show the verdict from before the edit.
                    EditorSide::Before => code { (truncate_with_ellipsis(&change.example_path)) },
                    EditorSide::After => {
                        (render_example_path(&change.agents[0], &change.example_path))
                    }
                }
            }
            (render_crawler_names(&change.agents))
            p.muted {
                @match editor_side {
                    EditorSide::Before => {
                        "Before: " (render_rich_text(&old_verdict)) ". After: "
                        (render_rich_text_without_links(&new_verdict)) "."
                    },
                    EditorSide::After => {
                        "Before: " (render_rich_text_without_links(&old_verdict)) ". After: "
                        (render_rich_text(&new_verdict)) "."
                    },
                }
            }
        }
    }
}
