//! Quick fixes: edits that invert the selected cell's verdict.

mod job;
#[cfg(test)]
mod tests;
mod view;

use robots_tester_analysis::suggest::{AgentScope, QuickFix};
use robots_tester_batch::grid::get_agent_title;
use robots_tester_core::Reading;
use serde::{Deserialize, Serialize};

use self::job::QuickFixJob;
pub(crate) use self::view::render_cell_actions;
use crate::app::{Action, Page, Registry};

pub(super) fn register(registry: &mut impl Registry) {
    registry.add_actions::<QuickFixAction>();
    registry.add_job::<QuickFixJob>();
}

/// A request for the edits that would give `path` the verdict `should_allow` for `agent_scope`.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct QuickFixQuery {
    pub(crate) agent_scope: AgentScope,
    pub(crate) path: String,
    pub(crate) should_allow: bool,
}

/// The state of the quick fix list. The page resets it when the workspace or selection changes.
#[derive(Default)]
pub(crate) struct QuickFixState {
    query: Option<QuickFixQuery>,
    /// True if `query` has not been sent to the worker yet.
    is_queued: bool,
    /// Each quick fix with the number of listed URLs whose verdict it changes, or the reason that
    /// no quick fix is available.
    result: Option<Result<Vec<(QuickFix, usize)>, String>>,
}

impl QuickFixState {
    pub(crate) fn queue_query(&mut self, query: QuickFixQuery) {
        *self = Self { query: Some(query), is_queued: true, result: None };
    }

    pub(crate) fn take_queued_query(&mut self) -> Option<QuickFixQuery> {
        if std::mem::take(&mut self.is_queued) { self.query.clone() } else { None }
    }

    /// Returns true if the current `query` has been sent to the worker.
    pub(crate) fn is_in_flight(&self) -> bool {
        self.query.is_some() && !self.is_queued
    }

    pub(crate) fn set_result(&mut self, result: Result<Vec<(QuickFix, usize)>, String>) {
        if self.is_in_flight() {
            self.result = Some(result);
        }
    }

    pub(crate) fn close(&mut self) {
        *self = Self::default();
    }
}

#[derive(Serialize, Deserialize)]
enum QuickFixAction {
    /// Requests quick fixes for the selected cell's agent, or for all agents.
    Request { is_for_all_agents: bool },
}

impl Action for QuickFixAction {
    const NAMESPACE: &str = "quick-fixes";

    fn apply(self, page: &mut Page) {
        match self {
            Self::Request { is_for_all_agents } => request_quick_fixes(page, is_for_all_agents),
        }
    }
}

fn request_quick_fixes(page: &mut Page, is_for_all_agents: bool) {
    let Some(selected_cell) = page.get_selected_cell() else { return };
    let Ok(target) = &selected_cell.target else { return };
    let query = QuickFixQuery {
        agent_scope: if is_for_all_agents {
            AgentScope::All
        } else {
            AgentScope::Agent(get_agent_title(selected_cell.agent).into())
        },
        path: target.path(Reading::Google).into(),
        should_allow: !selected_cell.agent.allows(target),
    };
    page.quick_fixes.queue_query(query);
}
