//! The count of satisfied expectations, and the menu that sets them for all filtered rows.

use maud::{Html, html};
use robots_tester_batch::totals::FilterMode;
use robots_tester_text::{format_count, format_thousands, truncate_with_ellipsis};

use super::{ExpectationAction, ExpectationChoice, ExpectationInput, MENU_REGION};
use crate::app::Action;
use crate::features::grid::GridAction;
use crate::workspace::{Evaluation, Workspace};

pub(crate) fn render_menu() -> Html {
    html! { details.menu #expect { summary { "Expect" } .popover id=(MENU_REGION.id) {} } }
}

pub(super) fn render_status(evaluation: &Evaluation) -> Html {
    let (total_count, failure_count) =
        (evaluation.totals.expectation_count, evaluation.totals.failed_expectation_count);
    html! {
        @if total_count > 0 {
            .banner.info[failure_count == 0].spread {
                span.stale[!evaluation.is_complete()] {
                    strong {
                        (format_thousands(total_count - failure_count)) " of "
                        (format_thousands(total_count)) " hold"
                    }
                    " among the verdicts that you expect."
                }
                @if failure_count > 0 {
                    @if evaluation.filter.mode != FilterMode::Failing {
                        button.link #show-failing data-do=(GridAction::FilterByFailing.encode()) {
                            "Show failures"
                        }
                    }
                    button.link #suggest data-do=(ExpectationAction::SuggestRules.encode()) {
                        "Suggest rules"
                    }
                }
                button.link #export-marks data-do=(ExpectationAction::Export.encode())
                    title="As the file that robots-tester test reads" {
                    "Export expectations"
                }
            }
        }
    }
}

/// Renders the menu with the column titled `column_title` selected. If no column has that title,
/// "every column" is selected.
pub(super) fn render_menu_items(
    workspace: &Workspace,
    evaluation: &Evaluation,
    column_title: &str,
) -> Html {
    let menu_items = [
        (ExpectationChoice::Refused, "To be refused"),
        (ExpectationChoice::Permitted, "To be permitted"),
        (ExpectationChoice::CurrentVerdict, "To stay as they are"),
        (ExpectationChoice::Clear, "Take their marks off"),
    ];
    html! {
        p {
            label for=(ExpectationInput::Column) {
                "Expect the " (format_count(evaluation.count_visible_rows(workspace), "row"))
                " on show, for"
            }
            " "
            select id=(ExpectationInput::Column) {
                option value="" { "every column" }
                @for column in evaluation.grid.columns() {
                    option value=(column.get_title()) selected[column.get_title() == column_title] {
                        (truncate_with_ellipsis(column.get_title()))
                    }
                }
            }
        }
        @for (choice, label) in menu_items {
            button data-do=(ExpectationAction::SetForVisibleRows(choice).encode()) { (label) } " "
        }
    }
}
