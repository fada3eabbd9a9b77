//! The grid's agent columns: the crawler picker, the preset sets and the custom user agent.

mod agent_sets;
#[cfg(test)]
mod tests;
mod view;

use robots_tester_batch::grid::AGENT_LIMIT;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

pub(crate) use self::agent_sets::DEFAULT_AGENTS;
use self::agent_sets::{AgentSet, is_builtin_agent};
pub(crate) use self::view::{describe_agent, render_field};
use crate::app::{Action, Effect, Input, Page, Region, Registry};
use crate::features::grid::{self, CellPosition};

const TOKEN_REGION: Region = Region::in_tab(grid::TAB, "token", |page| {
    view::render_custom_agent_token(&page.workspace, &page.evaluation.grid)
});
const PICKER_REGION: Region = Region::in_tab(grid::TAB, "picker", |page| {
    view::render_picker(&page.workspace.agents, &page.columns.search_text)
});

pub(super) fn register(registry: &mut impl Registry) {
    registry.add_regions(&[TOKEN_REGION, PICKER_REGION]);
    registry.add_actions::<ColumnAction>();
    registry.add_inputs::<ColumnInput>();
}

#[derive(Default)]
pub(crate) struct ColumnState {
    /// The text in the crawler picker's search box.
    search_text: String,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum ColumnAction {
    ToggleAgent(String),
    /// Removes the column at this index.
    Remove(usize),
    ApplyAgentSet(AgentSet),
    /// Moves the text of "Your own user agent" to a permanent column.
    CommitCustomAgent,
}

impl Action for ColumnAction {
    const NAMESPACE: &str = "columns";

    fn apply(self, page: &mut Page) {
        match self {
            Self::ToggleAgent(name) => toggle_agent(page, name),
            Self::Remove(column_index) => remove_column(page, column_index),
            Self::ApplyAgentSet(agent_set) => apply_agent_set(page, agent_set),
            Self::CommitCustomAgent => commit_custom_agent(page),
        }
    }
}

#[derive(Display, EnumString)]
enum ColumnInput {
    #[strum(serialize = "own-agent")]
    CustomAgent,
    #[strum(serialize = "crawler-search")]
    SearchText,
}

impl Input for ColumnInput {
    fn apply(self, page: &mut Page, value: String) {
        match self {
            Self::CustomAgent => {
                page.workspace.custom_agent = value;
                page.record_edit();
            }
            Self::SearchText => page.columns.search_text = value,
        }
    }

    fn get_value(self, page: &Page) -> Option<String> {
        Some(match self {
            Self::CustomAgent => page.workspace.custom_agent.clone(),
            Self::SearchText => page.columns.search_text.clone(),
        })
    }
}

fn toggle_agent(page: &mut Page, name: String) {
    if let Some(column_index) = page.workspace.agents.iter().position(|agent| *agent == name) {
        return remove_column(page, column_index);
    }
    page.edit_preserving_selection(|page| {
        // If a column has the same agent in another spelling, rename it to match the checkbox.
        if let Some(column_index) = find_or_add_column(page, name.clone()) {
            page.workspace.agents[column_index] = name;
        }
    });
    // Select the new column, so that it scrolls into view and the summary describes it.
    if page.grid.position().is_none() && page.workspace.rows.len() > 0 {
        let position = CellPosition {
            row: page.evaluation.get_row_index(0),
            column: page.workspace.agents.len() - 1,
        };
        page.grid.select_with_deferred_reveal(position);
    }
}

fn remove_column(page: &mut Page, column_index: usize) {
    if page.grid.position().is_some_and(|position| position.column == column_index) {
        page.grid.clear_selection();
    }
    page.edit_preserving_selection(|page| {
        if column_index < page.workspace.agents.len() {
            page.workspace.agents.remove(column_index);
        } else {
            page.workspace.custom_agent.clear();
            page.effects.push(Effect::SyncInputs);
        }
    });
}

/// Replaces the columns with `agent_set`. Custom agents are retained, because no checkbox could
/// restore them.
fn apply_agent_set(page: &mut Page, agent_set: AgentSet) {
    let mut names = agent_set.list_agent_names(page.workspace.robots());
    let declared_names = AgentSet::NamedInFile.list_agent_names(page.workspace.robots());
    let is_custom = |name: &&String| !is_builtin_agent(name) && !declared_names.contains(name);
    names.extend(page.workspace.agents.iter().filter(is_custom).cloned());
    // Reserve one column for "Your own user agent".
    if let Err(error) = AGENT_LIMIT.check(names.len() + 1) {
        return page.notice.show_error(format!("The columns were not changed: {error}."));
    }
    page.workspace.agents = names;
    page.grid.clear_selection();
    page.record_edit();
}

fn commit_custom_agent(page: &mut Page) {
    let name = std::mem::take(&mut page.workspace.custom_agent).trim().to_owned();
    if !name.is_empty() {
        find_or_add_column(page, name);
    }
    page.effects.extend([Effect::SyncInputs, Effect::Focus(ColumnInput::CustomAgent.to_string())]);
    page.record_edit();
}

/// Returns the index of the column for agent `name`, adding the column if needed. Returns `None` if
/// that would exceed `AGENT_LIMIT`.
pub(crate) fn find_or_add_column(page: &mut Page, name: String) -> Option<usize> {
    if page.workspace.find_column_index(&name).is_none() {
        add_column(page, name.clone());
    }
    page.workspace.find_column_index(&name)
}

pub(crate) fn add_column(page: &mut Page, name: String) {
    match AGENT_LIMIT.check(page.workspace.agents.len() + 1) {
        Ok(()) => page.workspace.agents.push(name),
        Err(error) => page.notice.show_error(format!("The column was not added: {error}.")),
    }
}
