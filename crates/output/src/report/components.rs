//! Reusable HTML components of the report. maud escapes HTML, and these functions also make control
//! characters visible.

use maud::{Html, html};
use robots_tester_api::report::MAX_SECTION_ROWS;
use robots_tester_text::{RichText, Segment, format_thousands, truncate_with_ellipsis};

use crate::escape::escape_terminal;

pub(super) fn render_text(text: &str) -> Html {
    html! { (escape_terminal(text)) }
}

pub(super) fn render_code(code_text: &str) -> Html {
    html! { code { (render_text(&truncate_with_ellipsis(code_text))) } }
}

pub(super) fn render_rich_text(rich_text: &RichText) -> Html {
    html! {
        @for segment in &rich_text.0 {
            @match segment {
                Segment::Text(plain_text) => (render_text(plain_text)),
                Segment::Names(names) => (render_text(names)),
                Segment::Code(code_text) => (render_code(code_text)),
                Segment::Line(line_number) => { "line " (line_number) },
            }
        }
    }
}

/// Renders `value / total` as a bar. Any positive share is at least 1% wide, so it stays visible.
pub(super) fn render_bar(value: f64, total: f64) -> Html {
    let percent =
        if value > 0.0 && total > 0.0 { (value / total * 100.0).clamp(1.0, 100.0) } else { 0.0 };
    html! { span.bar { span style=(format!("width:{percent:.0}%")) {} } }
}

/// Renders `And N more.` if `row_count` exceeds [`MAX_SECTION_ROWS`].
pub(super) fn render_omitted_count(row_count: usize) -> Html {
    html! { @if row_count > MAX_SECTION_ROWS { p.muted { "And " (format_thousands(row_count - MAX_SECTION_ROWS)) " more." } } }
}
