//! The Test tab: the virtualized verdict grid, its selection and its row filter. Only the visible
//! rows are evaluated and rendered.

mod state;
mod table;
#[cfg(test)]
mod tests;
mod view;
mod viewport;

use robots_tester_batch::totals::{FilterMode, RowFilter};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

pub(crate) use self::state::{CellPosition, CursorMovement, GridState, SelectedCell};
pub(crate) use self::table::{compute_header_height, format_css_variables};
pub(crate) use self::viewport::Viewport;
use crate::app::{Action, Effect, Input, Page, Panel, Region, Registry, Tab};
use crate::features::columns;

pub(crate) const TAB: Tab =
    Tab { is_scrollable: false, ..Tab::new("test", "Test", Panel::Layout(view::render_panel)) };
pub(crate) const GRID_ID: &str = "grid";
pub(crate) const SELECTED_CELL_ID: &str = "selected-cell";

const HEADLINE_REGION: Region = Region::in_tab(TAB, "test-answer", |page| {
    view::render_totals_summary(&page.workspace, &page.evaluation)
});
const HOSTS_REGION: Region = Region::in_tab(TAB, "hosts", |page| {
    view::render_host_warnings(&page.workspace, &page.evaluation.totals)
});
const STATUS_REGION: Region = Region::in_tab(TAB, "list-status", |page| {
    view::render_status(
        &page.workspace,
        &page.evaluation,
        page.import.as_ref(),
        page.get_progress(),
    )
});
const HEADER_REGION: Region = Region::in_tab(TAB, "grid-head", |page| {
    table::render_header(&page.workspace, &page.evaluation)
});
const BODY_REGION: Region = Region::in_tab(TAB, "grid-body", |page| {
    table::render_body(&page.grid, &page.workspace, &page.evaluation)
});

pub(super) fn register(registry: &mut impl Registry) {
    registry.add_tab(TAB);
    registry.add_regions(&[
        HEADLINE_REGION,
        HOSTS_REGION,
        STATUS_REGION,
        HEADER_REGION,
        BODY_REGION,
    ]);
    registry.add_actions::<GridAction>();
    registry.add_inputs::<GridInput>();
}

#[derive(Serialize, Deserialize)]
pub(crate) enum GridAction {
    SelectCell(CellPosition),
    /// Adds `agent` and `path` to the grid if they are missing, and selects their cell.
    RevealCell {
        agent: String,
        path: String,
    },
    /// Filters to the rows that the rule on this line decides. `None` clears the filter.
    FilterByRule(Option<u32>),
    /// Filters to the rows refused to the named agent. `None` clears this filter.
    FilterByRefusedAgent(Option<String>),
    FilterByChanged,
    FilterByErrors,
    FilterByFailing,
}

impl Action for GridAction {
    const NAMESPACE: &str = "grid";

    fn apply(self, page: &mut Page) {
        let build_filter = |mode| RowFilter { mode, ..RowFilter::default() };
        match self {
            Self::SelectCell(position) => {
                page.grid.select(position, &page.workspace, &page.evaluation, &mut page.effects)
            }
            Self::RevealCell { agent, path } => reveal_cell(page, agent, &path),
            Self::FilterByRule(rule_line) => {
                open_filtered_grid(page, RowFilter { rule_line, ..RowFilter::default() })
            }
            Self::FilterByRefusedAgent(refused_agent) => {
                set_filter(page, RowFilter { refused_agent, ..page.evaluation.filter.clone() })
            }
            Self::FilterByChanged => {
                add_changed_agent_columns(page);
                open_filtered_grid(page, build_filter(FilterMode::Changed));
            }
            Self::FilterByErrors => open_filtered_grid(page, build_filter(FilterMode::Errors)),
            Self::FilterByFailing => open_filtered_grid(page, build_filter(FilterMode::Failing)),
        }
    }
}

#[derive(Display, EnumString)]
enum GridInput {
    #[strum(serialize = "filter")]
    SearchText,
    #[strum(serialize = "show")]
    FilterMode,
}

impl Input for GridInput {
    fn apply(self, page: &mut Page, value: String) {
        let mut filter = page.evaluation.filter.clone();
        match self {
            Self::SearchText => filter.search_text = value,
            Self::FilterMode => filter.mode = value.parse().unwrap_or(filter.mode),
        }
        set_filter(page, filter);
    }

    fn get_value(self, page: &Page) -> Option<String> {
        let filter = &page.evaluation.filter;
        Some(match self {
            Self::SearchText => filter.search_text.clone(),
            Self::FilterMode => <&str>::from(filter.mode).into(),
        })
    }
}

fn set_filter(page: &mut Page, filter: RowFilter) {
    page.evaluation.filter = filter;
    page.grid.scroll_to_top(&mut page.effects);
    page.restart_evaluation();
}

/// Applies `filter`, switches to the Test tab and focuses the grid.
fn open_filtered_grid(page: &mut Page, filter: RowFilter) {
    set_filter(page, filter);
    page.active_tab = TAB;
    page.effects.extend([Effect::SyncInputs, Effect::Focus(GRID_ID.into())]);
}

fn reveal_cell(page: &mut Page, agent: String, path: &str) {
    let column_index = columns::find_or_add_column(page, agent);
    let row_index = page.workspace.rows.find_or_append_target(path);
    page.grid.clear_selection();
    if let Some(column_index) = column_index {
        page.grid
            .select_with_deferred_reveal(CellPosition { row: row_index, column: column_index });
    }
    page.record_edit();
    open_filtered_grid(page, RowFilter::default());
}

/// Adds the columns that the grid needs to display every row whose verdict differs from the
/// baseline's.
fn add_changed_agent_columns(page: &mut Page) {
    let Some(verdict_changes) = &page.evaluation.verdict_changes else { return };
    for name in verdict_changes.find_missing_agents(&page.workspace.get_column_agents()) {
        page.edit_preserving_selection(|page| columns::add_column(page, name));
    }
}
