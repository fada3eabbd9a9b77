//! The grid's selection and scroll position.

use robots_tester_core::inspect::InspectAgent;
use robots_tester_core::{Agent, Target};
use robots_tester_url_lists::{Entry, EntryError};
use serde::{Deserialize, Serialize};

use super::viewport::Viewport;
use crate::app::Effect;
use crate::workspace::{Evaluation, Workspace};

#[derive(Default)]
pub(crate) struct GridState {
    pub(crate) viewport: Viewport,
    position: Option<CellPosition>,
    /// True if the grid must scroll to the selection once its index in the filtered rows is known.
    is_reveal_pending: bool,
}

/// The coordinates of a grid cell. `row` indexes all targets, ignoring the filter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct CellPosition {
    pub(crate) row: usize,
    pub(crate) column: usize,
}

/// The agent and target of the selected cell.
pub(crate) struct SelectedCell<'a> {
    pub(crate) agent: &'a Agent,
    /// The target's text as it appears in the list.
    pub(crate) text: &'a str,
    pub(crate) target: Result<Target<'a>, EntryError>,
}

/// A snapshot of the selection before an edit, used to find the same agent and URL afterwards.
pub(crate) struct SelectionAnchor {
    position: CellPosition,
    agent: String,
    url: String,
    row_count: usize,
}

#[derive(Clone, Copy)]
pub(crate) enum CursorMovement {
    Stay,
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    StartOfRow,
    EndOfRow,
    FirstCell,
    LastCell,
}

impl CursorMovement {
    pub(crate) fn from_key(key: &str, is_ctrl_pressed: bool) -> Option<Self> {
        Some(match key {
            "Enter" | " " => Self::Stay,
            "ArrowUp" => Self::Up,
            "ArrowDown" => Self::Down,
            "ArrowLeft" => Self::Left,
            "ArrowRight" => Self::Right,
            "PageUp" => Self::PageUp,
            "PageDown" => Self::PageDown,
            "Home" if is_ctrl_pressed => Self::FirstCell,
            "End" if is_ctrl_pressed => Self::LastCell,
            "Home" => Self::StartOfRow,
            "End" => Self::EndOfRow,
            _ => return None,
        })
    }
}

impl GridState {
    pub(crate) fn position(&self) -> Option<CellPosition> {
        self.position
    }

    pub(crate) fn get_selected_cell<'a>(
        &self,
        workspace: &'a Workspace,
        evaluation: &'a Evaluation,
    ) -> Option<SelectedCell<'a>> {
        if workspace.is_too_large() {
            return None;
        }
        let CellPosition { row, column } = self.position?;
        let agent = &evaluation.grid.columns().get(column)?.agent;
        let Entry { text, target } = workspace.rows.get(row)?;
        Some(SelectedCell { agent, text, target })
    }

    /// Selects the cell at `position` and scrolls to it. The first selection opens the explanation,
    /// which shrinks the grid, so it also requests a second scroll after layout.
    pub(crate) fn select(
        &mut self,
        position: CellPosition,
        workspace: &Workspace,
        evaluation: &Evaluation,
        effects: &mut Vec<Effect>,
    ) {
        let is_first_selection = self.position.replace(position).is_none();
        self.reveal_selection(workspace, evaluation, effects);
        if is_first_selection {
            effects.push(Effect::RevealSelection);
        }
    }

    pub(crate) fn select_with_deferred_reveal(&mut self, position: CellPosition) {
        self.position = Some(position);
        self.is_reveal_pending = true;
    }

    pub(crate) fn capture_anchor(&self, workspace: &Workspace) -> Option<SelectionAnchor> {
        let position = self.position?;
        let agent = workspace.get_column_agents().get(position.column)?.clone();
        Some(SelectionAnchor {
            position,
            agent,
            url: workspace.rows.get(position.row)?.text.into(),
            row_count: workspace.rows.len(),
        })
    }

    /// Moves the selection to the agent and URL recorded in `anchor`. If the URL is not found, the
    /// row index is unchanged, because the user is probably editing that row.
    pub(crate) fn restore_selection(&mut self, anchor: &SelectionAnchor, workspace: &Workspace) {
        let column = workspace.get_column_agents().iter().position(|agent| *agent == anchor.agent);
        let shifted_row =
            (anchor.position.row + workspace.rows.len()).saturating_sub(anchor.row_count);
        let text_box_rows = 0..workspace.rows.len() - workspace.rows.get_imported_targets().len();
        let mut candidate_rows =
            [anchor.position.row, shifted_row].into_iter().chain(text_box_rows);
        let row = candidate_rows
            .find(|&row| workspace.rows.get(row).is_some_and(|entry| entry.text == anchor.url));
        self.position = Some(CellPosition {
            row: row.unwrap_or(anchor.position.row),
            column: column.unwrap_or(anchor.position.column),
        });
    }

    pub(crate) fn clear_selection(&mut self) {
        self.position = None;
    }

    pub(crate) fn clear_selection_if_out_of_bounds(
        &mut self,
        workspace: &Workspace,
        evaluation: &Evaluation,
    ) {
        let is_in_bounds = |position: &CellPosition| {
            position.row < workspace.rows.len() && position.column < evaluation.grid.columns().len()
        };
        self.position = self.position.filter(is_in_bounds);
    }

    pub(crate) fn move_selection(
        &mut self,
        movement: CursorMovement,
        workspace: &Workspace,
        evaluation: &Evaluation,
        effects: &mut Vec<Effect>,
    ) {
        let Some(last_display_index) = evaluation.count_visible_rows(workspace).checked_sub(1)
        else {
            return;
        };
        let Some(last_column_index) = evaluation.grid.columns().len().checked_sub(1) else {
            return;
        };
        let CellPosition { row, mut column } =
            self.position.unwrap_or(CellPosition { row: 0, column: 0 });
        let mut display_index = evaluation.get_visible_index(row);
        match movement {
            CursorMovement::Stay => {}
            // If no cell is selected, Down and Right select the first cell.
            CursorMovement::Down | CursorMovement::Right if self.position.is_none() => {}
            CursorMovement::Up => display_index = display_index.saturating_sub(1),
            CursorMovement::Down => display_index += 1,
            CursorMovement::Left => column = column.saturating_sub(1),
            CursorMovement::Right => column += 1,
            CursorMovement::PageUp => {
                display_index = display_index.saturating_sub(self.viewport.count_rows_per_page())
            }
            CursorMovement::PageDown => display_index += self.viewport.count_rows_per_page(),
            CursorMovement::StartOfRow => column = 0,
            CursorMovement::EndOfRow => column = last_column_index,
            CursorMovement::FirstCell => {
                display_index = 0;
                column = 0;
            }
            CursorMovement::LastCell => {
                display_index = last_display_index;
                column = last_column_index;
            }
        }
        let new_position = CellPosition {
            row: evaluation.get_row_index(display_index.min(last_display_index)),
            column: column.min(last_column_index),
        };
        self.select(new_position, workspace, evaluation, effects);
    }

    pub(crate) fn scroll_to_top(&mut self, effects: &mut Vec<Effect>) {
        self.viewport.scroll_top = 0.0;
        effects.push(Effect::ScrollGrid);
    }

    pub(crate) fn reveal_if_pending(
        &mut self,
        workspace: &Workspace,
        evaluation: &Evaluation,
        effects: &mut Vec<Effect>,
    ) {
        let has_display_indexes = evaluation.is_complete() || !evaluation.filter.is_active();
        if self.is_reveal_pending && has_display_indexes {
            self.is_reveal_pending = false;
            self.reveal_selection(workspace, evaluation, effects);
        }
    }

    /// Scrolls the grid to the selected cell, and the editor to its deciding line or, if no rule
    /// matched, to the agent's first group.
    fn reveal_selection(
        &mut self,
        workspace: &Workspace,
        evaluation: &Evaluation,
        effects: &mut Vec<Effect>,
    ) {
        let Some(position) = self.position else { return };
        self.viewport.scroll_to_row(
            evaluation.get_visible_index(position.row),
            evaluation.count_visible_rows(workspace),
        );
        effects.push(Effect::ScrollGrid);

        let Some(SelectedCell { agent, target: Ok(target), .. }) =
            self.get_selected_cell(workspace, evaluation)
        else {
            return;
        };
        let first_group_line = agent
            .selections()
            .iter()
            .find_map(|selection| selection.get_first_agent_line())
            .map(|(line, _)| line);
        if let Some(line_number) = agent.verdict(&target).line().or(first_group_line) {
            effects.push(Effect::RevealLine { line_number, should_focus: false });
        }
    }
}
