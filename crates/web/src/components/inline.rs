//! Inline markup: links to lines and grid cells, rich text, and lists of crawler names.

use maud::{Html, html};
use robots_tester_analysis::agents::{MAX_LISTED_AGENT_NAMES, format_agent_names};
use robots_tester_batch::totals::VerdictTotals;
use robots_tester_text::{RichText, Segment, format_count, truncate_with_ellipsis};

use crate::app::Action;
use crate::features::editor::EditorAction;
use crate::features::grid::GridAction;

pub(crate) fn render_line_link(line_number: u32) -> Html {
    html! {
        a.line href="#editor" data-do=(EditorAction::GoToLine(line_number).encode()) {
            "line " (line_number)
        }
    }
}

/// Renders `path` as a button that adds it to the grid and selects its cell for `agent`.
pub(crate) fn render_example_path(agent: &str, path: &str) -> Html {
    let action = GridAction::RevealCell { agent: agent.into(), path: path.into() };
    html! {
        button.link.example data-do=(action.encode()) title="Show this in the grid" {
            code { (truncate_with_ellipsis(path)) }
        }
    }
}

/// Renders text about the file in the editor, with each line number as a link to that line.
pub(crate) fn render_rich_text(rich_text: &RichText) -> Html {
    render_rich_text_with(rich_text, render_line_link)
}

/// Renders `rich_text` with plain line numbers, for a file that is not open in the editor.
pub(crate) fn render_rich_text_without_links(rich_text: &RichText) -> Html {
    render_rich_text_with(rich_text, |line_number| html! { "line " (line_number) })
}

fn render_rich_text_with(rich_text: &RichText, render_line: fn(u32) -> Html) -> Html {
    html! {
        @for segment in &rich_text.0 {
            @match segment {
                Segment::Text(text) => (text),
                Segment::Code(text) => code { (text) },
                Segment::Names(names) => (names),
                Segment::Line(line_number) => (render_line(*line_number)),
            }
        }
    }
}

/// Renders "For" followed by `names`. A list too long for one sentence is abbreviated, and expands
/// to show every name.
pub(crate) fn render_crawler_names(names: &[String]) -> Html {
    html! {
        @if names.len() > MAX_LISTED_AGENT_NAMES {
            details.names {
                summary { "For " (format_agent_names(names)) } p.muted { (names.join(", ")) }
            }
        } @else {
            p { "For " (format_agent_names(names)) }
        }
    }
}

/// Renders the number of rows that could not be tested, if there are any. Every total must be
/// displayed with this count, because it excludes those rows.
pub(crate) fn render_untested_count(totals: &VerdictTotals) -> Html {
    html! {
        @if totals.error_count > 0 {
            button.link.untested data-do=(GridAction::FilterByErrors.encode()) {
                (format_count(totals.error_count, "row")) " could not be tested"
            }
        }
    }
}

pub(crate) fn get_verdict_class(is_allowed: bool) -> &'static str {
    if is_allowed { "permitted" } else { "refused" }
}
