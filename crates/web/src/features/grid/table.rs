//! The markup of the grid's header and rows.

use maud::{Html, html};
use robots_tester_batch::expectations::Expectation;
use robots_tester_batch::grid::{GridCell, GridColumn, get_verdict_label};
use robots_tester_core::Target;
use robots_tester_text::{format_count, format_thousands, truncate_with_ellipsis};
use robots_tester_url_lists::{Entry, EntryError};

use super::state::{CellPosition, GridState};
use super::viewport::Viewport;
use super::{GridAction, SELECTED_CELL_ID};
use crate::app::Action;
use crate::components::get_verdict_class;
use crate::features::columns::{ColumnAction, describe_agent};
use crate::workspace::{Evaluation, Workspace};

/// Returns the grid's dimensions as CSS variables. Each column is sized to its title, between 96
/// and 180 pixels.
pub(crate) fn format_css_variables(workspace: &Workspace, evaluation: &Evaluation) -> String {
    let compute_width =
        |column: &GridColumn| (column.get_title().chars().count() * 8).clamp(96, 180);
    let widths: Vec<usize> = evaluation.grid.columns().iter().map(compute_width).collect();
    let column_template: String = widths.iter().map(|width| format!("{width}px ")).collect();
    let total_width: usize = widths.iter().sum();
    let body_height = Viewport::compute_body_height(evaluation.count_visible_rows(workspace));
    let header_height = compute_header_height(workspace, evaluation);
    // Hide the origin in each row if all rows share one host, which the header then shows.
    let origin_display = if evaluation.totals.hosts.len() == 1 { "none" } else { "block" };
    format!(
        "--origin:{origin_display};--head:{header_height}px;--columns:{column_template};\
         --width:{total_width}px;--body:{body_height}px"
    )
}

/// Returns the header height in pixels. A weight column and an error count each add one text line.
pub(crate) fn compute_header_height(workspace: &Workspace, evaluation: &Evaluation) -> f64 {
    const LINE_HEIGHT_PX: f64 = 14.0;
    let has_weight = workspace.rows.compute_weight(&evaluation.totals).is_some();
    56.0 + LINE_HEIGHT_PX
        * f64::from(u8::from(has_weight) + u8::from(evaluation.totals.error_count > 0))
}

pub(super) fn render_header(workspace: &Workspace, evaluation: &Evaluation) -> Html {
    let totals = &evaluation.totals;
    let weight = workspace.rows.compute_weight(totals);
    let weight_header = &workspace.rows.weight_header;
    html! {
        .row role="row" aria-rowindex="1" {
            .path role="columnheader" {
                "Path"
                @if let [host] = &totals.hosts[..] {
                    small { "on " (truncate_with_ellipsis(host)) }
                }
            }
            @for (index, column) in evaluation.grid.columns().iter().enumerate() {
                @let (agent_label, agent_description) = describe_agent(&column.name, &column.agent);
                @let is_active_filter =
                    evaluation.filter.refused_agent.as_ref() == Some(&column.name);
                @let next_filter = (!is_active_filter).then(|| column.name.clone());
                div role="columnheader" title=(agent_description) {
                    span { (truncate_with_ellipsis(column.get_title())) }
                    small.who { (agent_label) }
                    button.remove data-do=(ColumnAction::Remove(index).encode())
                        aria-label="Take out of the grid" title="Take out of the grid" {}
                    @if let Some(&refused_total) = totals.refused_by_column.get(index) {
                        small.stale[!evaluation.is_complete()] {
                            button.link id={ "refused-" (index) } aria-pressed=(is_active_filter)
                                title="Show only these rows"
                                data-do=(GridAction::FilterByRefusedAgent(next_filter).encode()) {
                                (format_thousands(refused_total.target_count)) " refused"
                            }
                        }
                        @if let Some(weight) = weight {
                            small title=(weight.format_share(refused_total)) {
                                (weight.format_percentage(refused_total)) " of "
                                (truncate_with_ellipsis(weight_header).to_lowercase())
                            }
                        }
                        @if totals.error_count > 0 {
                            small.untested { (format_count(totals.error_count, "error")) }
                        }
                    }
                }
            }
        }
    }
}

pub(super) fn render_body(
    state: &GridState,
    workspace: &Workspace,
    evaluation: &Evaluation,
) -> Html {
    let filtered_count = evaluation.count_visible_rows(workspace);
    html! {
        @for display_index in state.viewport.compute_visible_range(filtered_count) {
            @let row_index = evaluation.get_row_index(display_index);
            @let entry = workspace.rows.get(row_index).unwrap_or_else(|| Entry::parse_strict(""));
            @let expectations =
                Vec::from_iter(evaluation.expectation_evaluator.evaluate_entry(&entry));
            @let Entry { text: target_text, target } = entry;
            @let row_top = state.viewport.compute_row_top(display_index, filtered_count);
            .row id={ "row-" (display_index) } role="row" aria-rowindex=(display_index + 2)
                style={ "top:" (row_top) "px" } {
                .path role="rowheader" title=(truncate_with_ellipsis(target_text)) {
                    (render_expectation_icon(workspace, &expectations))
                    (render_target_label(target_text, target.as_ref().ok()))
                }
                @match target {
                    Ok(target) => {
                        @let baseline_cells = evaluation
                            .baseline_grid
                            .as_ref()
                            .map_or_default(|grid| grid.evaluate_row(&target));
                        @for (column_index, cell) in
                            evaluation.grid.evaluate_row(&target).iter().enumerate()
                        {
                            (render_verdict_cell(
                                state,
                                CellPosition { row: row_index, column: column_index },
                                cell,
                                baseline_cells.get(column_index),
                            ))
                        }
                    },
                    Err(error) => {
                        (render_row_error(
                            state,
                            row_index,
                            evaluation.grid.columns().len(),
                            &error,
                        ))
                    }
                }
            }
        }
    }
}

/// Renders an icon that shows whether all of a row's `expectations` are satisfied. Renders nothing
/// if the row has none.
fn render_expectation_icon(workspace: &Workspace, expectations: &[(Expectation, bool)]) -> Html {
    let first_failure = expectations.iter().find(|(_, is_satisfied)| !is_satisfied);
    let label = match first_failure {
        Some((expectation, _)) => format!(
            "Expected {} for {}",
            get_verdict_label(expectation.is_allowed).to_lowercase(),
            truncate_with_ellipsis(workspace.expectations.get_agent_name(*expectation))
        ),
        None => "As expected".into(),
    };
    html! {
        @if !expectations.is_empty() {
            i.mark.failing[first_failure.is_some()] role="img" aria-label=(label) title=(label) {}
        }
    }
}

/// Renders `target_text` as origin, directories and last segment. In a narrow column, the style
/// sheet truncates the origin first and then the directories.
fn render_target_label(target_text: &str, target: Option<&Target<'_>>) -> Html {
    let host_end =
        target.and_then(Target::host).and_then(|host| Some(target_text.find(host)? + host.len()));
    // The origin may be hidden, so do not split a URL that ends at its host.
    let (origin, path) =
        target_text.split_at(host_end.filter(|&end| end < target_text.len()).unwrap_or(0));
    let path_without_query = path.split('?').next().unwrap_or_default();
    let (directories, last_segment) =
        path.split_at(path_without_query.trim_end_matches('/').rfind('/').unwrap_or(0));
    html! {
        span.origin { (truncate_with_ellipsis(origin)) }
        span class="folders" { (truncate_with_ellipsis(directories)) }
        span { (truncate_with_ellipsis(last_segment)) }
    }
}

/// Renders `cell`, marked as changed if its verdict differs from that of `baseline_cell`.
fn render_verdict_cell(
    state: &GridState,
    position: CellPosition,
    cell: &GridCell<'_>,
    baseline_cell: Option<&GridCell<'_>>,
) -> Html {
    let changed_baseline_verdict = baseline_cell
        .map(|baseline_cell| baseline_cell.verdict.allowed)
        .filter(|&is_allowed| is_allowed != cell.verdict.allowed);
    let baseline_verdict = changed_baseline_verdict
        .map(|baseline_verdict| format!("{} in the baseline", get_verdict_label(baseline_verdict)));
    let is_selected = state.position() == Some(position);
    html! {
        .cell.(get_verdict_class(cell.verdict.allowed)).flipped[baseline_verdict.is_some()]
            role="gridcell" title=[baseline_verdict] id=[is_selected.then_some(SELECTED_CELL_ID)]
            aria-selected=(is_selected) data-do=(GridAction::SelectCell(position).encode()) {
            (get_verdict_label(cell.verdict.allowed))
            @if cell.readings_differ {
                span.differs role="img" aria-label="readings differ"
                    title="RFC 9309 and Google differ here" {}
            }
        }
    }
}

fn render_row_error(
    state: &GridState,
    row_index: usize,
    column_count: usize,
    error: &EntryError,
) -> Html {
    let is_selected = state.position().is_some_and(|position| position.row == row_index);
    html! {
        .row-error role="gridcell" id=[is_selected.then_some(SELECTED_CELL_ID)]
            aria-selected=(is_selected)
            aria-colspan=(column_count.max(1))
            data-do=(GridAction::SelectCell(CellPosition { row: row_index, column: 0 }).encode()) {
            "Error: " (truncate_with_ellipsis(&error.to_string()))
        }
    }
}
