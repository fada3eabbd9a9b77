//! The Export menu.

use maud::{Html, html};
use robots_tester_batch::totals::RowFilter;
use robots_tester_output::Format;

use super::{ExportAction, SCOPE_REGION};
use crate::app::Action;

const FORMAT_OPTIONS: [(Format, &str); 3] =
    [(Format::Csv, "CSV"), (Format::Json, "JSON"), (Format::Markdown, "Markdown")];

pub(crate) fn render_menu() -> Html {
    html! {
        details.menu #export {
            summary { "Export" }
            .popover {
                p.muted id=(SCOPE_REGION.id) {}
                @for (format, label) in FORMAT_OPTIONS {
                    button data-do=(ExportAction::Start(format).encode()) { (label) } " "
                }
            }
        }
    }
}

pub(super) fn render_export_scope(filter: &RowFilter) -> Html {
    html! {
        @if filter.is_active() {
            "Only the rows that the filter shows."
        } @else {
            "Every row and crawler."
        }
    }
}
