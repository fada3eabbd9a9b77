//! Expected verdicts: setting them, counting them, and requesting rules that satisfy them.

#[cfg(test)]
mod tests;
mod view;

use std::collections::HashSet;

use robots_tester_api::edit::EditRequest;
use robots_tester_batch::expectations::ExpectationSet;
use robots_tester_output::formats::csv;
use robots_tester_text::format_count;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

pub(crate) use self::view::render_menu;
use crate::app::{Action, Effect, Input, Page, Region, Registry};
use crate::features::grid;
use crate::features::undo::{WorkspacePart, apply_change, apply_undoable_change};

pub(crate) const STATUS_REGION: Region =
    Region::in_tab(grid::TAB, "marks-status", |page| view::render_status(&page.evaluation));
const MENU_REGION: Region = Region::in_tab(grid::TAB, "marks-menu", |page| {
    view::render_menu_items(&page.workspace, &page.evaluation, &page.expectation_menu.column_title)
});

pub(super) fn register(registry: &mut impl Registry) {
    registry.add_regions(&[STATUS_REGION, MENU_REGION]);
    registry.add_actions::<ExpectationAction>();
    registry.add_inputs::<ExpectationInput>();
}

#[derive(Default)]
pub(crate) struct ExpectationMenuState {
    /// The title of the column that bulk expectations apply to, or an empty string for all columns.
    column_title: String,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum ExpectationAction {
    /// Sets the selected cell's expected verdict (`true` is permitted). `None` removes it.
    SetForCell(Option<bool>),
    SetForVisibleRows(ExpectationChoice),
    Export,
    SuggestRules,
}

/// The expectation to apply to every row that passes the filter.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum ExpectationChoice {
    Refused,
    Permitted,
    CurrentVerdict,
    Clear,
}

impl Action for ExpectationAction {
    const NAMESPACE: &str = "expectations";

    fn apply(self, page: &mut Page) {
        match self {
            Self::SetForCell(is_allowed) => set_cell_expectation(page, is_allowed),
            Self::SetForVisibleRows(choice) => set_visible_row_expectations(page, choice),
            Self::Export => export_expectations(page),
            Self::SuggestRules => request_rule_suggestions(page),
        }
    }
}

#[derive(Display, EnumString)]
enum ExpectationInput {
    #[strum(serialize = "mark-for")]
    Column,
}

impl Input for ExpectationInput {
    fn apply(self, page: &mut Page, value: String) {
        page.expectation_menu.column_title = value;
    }
}

fn set_cell_expectation(page: &mut Page, is_allowed: Option<bool>) {
    let Some(position) = page.grid.position() else { return };
    let (Some(entry), Some(column)) = (
        page.workspace.rows.get(position.row),
        page.evaluation.grid.columns().get(position.column),
    ) else {
        return;
    };
    let mut expectations = ExpectationSet::clone(&page.workspace.expectations);
    expectations.set_expected_verdict(
        entry.text,
        column.get_title(),
        page.workspace.reading(),
        is_allowed,
    );
    if check_size_limit(page, &expectations) {
        apply_expectations(page, expectations, "the mark");
    }
}

fn set_visible_row_expectations(page: &mut Page, choice: ExpectationChoice) {
    // Finish the totals first, because they determine which rows pass the filter.
    page.evaluation.advance_totals(&page.workspace, usize::MAX);
    let Page { workspace, evaluation, expectation_menu, .. } = &*page;
    let all_columns = evaluation.grid.columns();
    let selected_index =
        all_columns.iter().position(|column| column.get_title() == expectation_menu.column_title);
    let columns = selected_index.map_or(all_columns, |index| &all_columns[index..=index]);

    let mut expectations = ExpectationSet::clone(&workspace.expectations);
    let mut row_count = 0;
    for entry in evaluation
        .totals
        .visible_rows
        .iter()
        .filter_map(|&row_index| workspace.rows.get(row_index as usize))
    {
        if choice == ExpectationChoice::Clear && selected_index.is_none() {
            expectations.remove_target(entry.text);
        }
        let Ok(target) = &entry.target else { continue };
        for column in columns {
            let is_allowed = match choice {
                ExpectationChoice::Refused => Some(false),
                ExpectationChoice::Permitted => Some(true),
                ExpectationChoice::CurrentVerdict => Some(column.agent.allows(target)),
                ExpectationChoice::Clear => None,
            };
            expectations.set_expected_verdict(
                entry.text,
                column.get_title(),
                workspace.reading(),
                is_allowed,
            );
        }
        row_count += 1;
        if expectations.check_size().is_err() {
            break;
        }
    }
    if check_size_limit(page, &expectations) {
        let verb = if choice == ExpectationChoice::Clear { "Took the marks off" } else { "Marked" };
        apply_undoable_change(
            page,
            WorkspacePart::Expectations(expectations.into()),
            "the marks",
            format!("{verb} {}.", format_count(row_count, "row")),
        );
    }
}

/// Replaces all expectations with those in `file_results`. Does nothing if `file_results` is empty.
///
/// # Errors
///
/// Returns an error message if a file was invalid or the expectations exceed the size limit.
pub(crate) fn apply_imported_expectations(
    page: &mut Page,
    file_results: Vec<Result<String, String>>,
) -> Result<(), String> {
    if file_results.is_empty() {
        return Ok(());
    }
    let expectations =
        ExpectationSet::from_text(&file_results.into_iter().collect::<Result<String, String>>()?);
    expectations.check_size().map_err(|error| error.to_string())?;
    apply_expectations(page, expectations, "the imported expectations");
    Ok(())
}

/// Applies `expectations` as an undo step named `label`, without displaying a notice.
fn apply_expectations(page: &mut Page, expectations: ExpectationSet, label: &str) {
    let part = WorkspacePart::Expectations(expectations.into());
    page.history.record_step(label.into(), &part, &page.workspace);
    apply_change(page, part);
}

/// Returns true if `expectations` is within the size limit. Otherwise displays an error notice.
fn check_size_limit(page: &mut Page, expectations: &ExpectationSet) -> bool {
    let result = expectations.check_size();
    if let Err(error) = result {
        page.notice.show_error(format!("Nothing was marked: {error}."));
    }
    result.is_ok()
}

fn export_expectations(page: &mut Page) {
    let lines = page.workspace.rows.to_lines();
    let listed_targets: HashSet<&str> = lines.lines().collect();
    let bytes = csv::format_expectations(&page.workspace.expectations, |target| {
        listed_targets.contains(target)
    });
    page.effects.push(Effect::Download { name: "expected.csv".into(), bytes });
}

fn request_rule_suggestions(page: &mut Page) {
    let edit_request = EditRequest::Suggest {
        expectations_text: page.workspace.expectations.to_text(),
        targets_text: page.workspace.rows.to_lines(),
    };
    page.preview.queue_request(edit_request, page.workspace.revision());
}
