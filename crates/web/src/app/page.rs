//! The page's state, and the operations that involve several features.

use robots_tester_batch::verdict_changes::ChangeList;

use super::effect::Effect;
use super::jobs::{self, RunningJobs};
use super::message::Message;
use super::regions::Tab;
use super::registry::REGISTRY;
use crate::components::{AsyncResult, ListLimits, NoticeState};
use crate::features::access::AccessState;
use crate::features::columns::ColumnState;
use crate::features::compare;
use crate::features::drafts::DraftMenuState;
use crate::features::expectations::ExpectationMenuState;
use crate::features::export::Exporter;
use crate::features::fetch_status::FetchStatusState;
use crate::features::grid::{GridState, SelectedCell};
use crate::features::logs::LogState;
use crate::features::preview::PreviewState;
use crate::features::problems::{self, ProblemsState};
use crate::features::quick_fixes::QuickFixState;
use crate::features::report::ReportState;
use crate::features::share::ShareState;
use crate::features::undo::UndoHistory;
use crate::features::url_list::{self, PendingImport};
use crate::storage::{DraftKind, DraftManager};
use crate::workspace::{Evaluation, Workspace};

const MAX_BATCH_ROWS: usize = 1024;

#[derive(Default)]
pub(crate) struct Page {
    pub(crate) workspace: Workspace,
    pub(crate) evaluation: Evaluation,
    pub(crate) active_tab: Tab,
    pub(crate) notice: NoticeState,
    pub(crate) list_limits: ListLimits,
    pub(crate) running_jobs: RunningJobs,
    /// The side effects queued for the browser to run.
    pub(crate) effects: Vec<Effect>,

    // The state of each feature.
    pub(crate) access: AccessState,
    pub(crate) columns: ColumnState,
    pub(crate) comparison: AsyncResult<ChangeList>,
    pub(crate) draft_menu: DraftMenuState,
    pub(crate) drafts: DraftManager,
    pub(crate) expectation_menu: ExpectationMenuState,
    pub(crate) exporter: Exporter,
    pub(crate) fetch_status: FetchStatusState,
    pub(crate) grid: GridState,
    pub(crate) history: UndoHistory,
    pub(crate) import: Option<PendingImport>,
    pub(crate) logs: LogState,
    pub(crate) preview: PreviewState,
    pub(crate) previous_draft_history: UndoHistory,
    pub(crate) problems: ProblemsState,
    pub(crate) quick_fixes: QuickFixState,
    pub(crate) report: ReportState,
    pub(crate) share: ShareState,
}

/// The progress of a time-sliced task over the grid's rows.
pub(crate) struct TaskProgress {
    pub(crate) task_label: &'static str,
    pub(crate) completed_count: usize,
    pub(crate) total_count: usize,
}

impl Page {
    pub(crate) fn update(&mut self, message: Message) {
        let capture_view =
            |page: &Self| (page.active_tab, page.grid.position(), page.evaluation.filter.clone());
        let (previous_view, previous_revision) = (capture_view(self), self.workspace.revision());
        self.route_message(message);
        // Switching drafts changes the revision as well as the view, so it is not a view change.
        if self.workspace.revision() == previous_revision && capture_view(self) != previous_view {
            self.drafts.open_draft.record_view_change();
            self.share.close();
            self.quick_fixes.close();
        }
    }

    fn route_message(&mut self, message: Message) {
        match message {
            Message::Action(action) => REGISTRY.apply_action(self, &action),
            Message::Input { id, value } => {
                if let Some(input) = REGISTRY.find_input(&id) {
                    (input.apply)(self, &id, value);
                }
            }
            Message::Editor(event) => event.apply(self),
            Message::Drafts(event) => event.apply(self),
            Message::Logs(event) => event.apply(self),
            Message::MoveSelection(movement) => self.grid.move_selection(
                movement,
                &self.workspace,
                &self.evaluation,
                &mut self.effects,
            ),
            Message::BaselineOpened(bytes) => compare::open_baseline(self, &bytes),
            Message::Import(files, replace_scope) => {
                url_list::start_import(self, PendingImport::new(files, replace_scope))
            }
            Message::Failed(error_message) => self.notice.show_error(error_message),
            Message::WorkerReply(worker_kind, reply) => {
                jobs::handle_reply(self, worker_kind, reply)
            }
            Message::JobIsSlow => self.running_jobs.mark_slow(),
            // No state changes: a time slice and a render follow every message.
            Message::TimeSlice | Message::Redraw => {}
        }
    }

    /// Activates `tab`, and closes any preview that would cover its panel.
    pub(crate) fn show_tab(&mut self, tab: Tab) {
        self.active_tab = tab;
        self.preview.close();
    }

    /// Returns true if `tab` is active and no preview is replacing its panel.
    pub(crate) fn is_panel_visible(&self, tab: Tab) -> bool {
        tab == self.active_tab && !self.preview.is_visible()
    }

    /// Discards the results, choices and notice that belong to the previously open draft.
    pub(crate) fn reset_draft_state(&mut self) {
        self.list_limits = ListLimits::default();
        self.notice.dismiss();
        for reset in &REGISTRY.draft_resets {
            reset(self);
        }
    }
    /// Marks the draft as edited and restarts the evaluation. Call this after every user change to
    /// the workspace.
    pub(crate) fn record_edit(&mut self) {
        // The draft now differs from the share link, so a reload must not reopen the link.
        if self.drafts.open_draft.kind == DraftKind::Link {
            self.effects.push(Effect::RemoveUrlFragment);
        }
        self.drafts.open_draft.record_edit();
        self.restart_evaluation();
    }

    /// Applies `edit`, which may move rows or columns, and reselects the same URL and agent.
    pub(crate) fn edit_preserving_selection(&mut self, edit: impl FnOnce(&mut Self)) {
        let anchor = self.grid.capture_anchor(&self.workspace);
        edit(self);
        if let Some(anchor) = anchor {
            self.grid.restore_selection(&anchor, &self.workspace);
        }
        self.record_edit();
    }

    /// Applies `change` to the robots.txt, and moves any rule filter to its rule's new line number.
    pub(crate) fn change_source(&mut self, change: impl FnOnce(&mut Workspace)) {
        let old_robots = self.workspace.robots().clone();
        change(&mut self.workspace);
        if let Some(line_number) = &mut self.evaluation.filter.rule_line {
            *line_number = self.workspace.source().map_line_number(&old_robots, *line_number);
        }
    }

    /// Restarts the evaluation for the current workspace and filter, and closes outdated views.
    pub(crate) fn restart_evaluation(&mut self) {
        if let Err(error) = self.evaluation.restart(&self.workspace) {
            self.notice.show_error(format!("Nothing was tested: {error}."));
        }
        self.grid.clear_selection_if_out_of_bounds(&self.workspace, &self.evaluation);
        self.preview.close_if_outdated(self.workspace.revision());
        self.quick_fixes.close();
        self.share.close();
    }

    pub(crate) fn get_selected_cell(&self) -> Option<SelectedCell<'_>> {
        self.grid.get_selected_cell(&self.workspace, &self.evaluation)
    }

    /// Returns true if the Problems tab is active, since only that tab displays the search impact.
    fn needs_search_impact(&self) -> bool {
        self.active_tab == problems::TAB
    }

    /// Returns the progress of the running evaluation, comparison or export, or `None` if idle.
    pub(crate) fn get_progress(&self) -> Option<TaskProgress> {
        if let Some(completed_count) = self.evaluation.get_totals_progress() {
            return Some(TaskProgress {
                task_label: "Counting",
                completed_count,
                total_count: self.workspace.rows.len(),
            });
        }
        if let Some(completed_count) =
            self.evaluation.get_search_impact_progress().filter(|_| self.needs_search_impact())
        {
            return Some(TaskProgress {
                task_label: "Counting",
                completed_count,
                total_count: self.workspace.rows.len(),
            });
        }
        if let Some(completed_count) = self
            .evaluation
            .get_comparison_progress(&self.workspace)
            .filter(|_| self.active_tab == compare::TAB)
        {
            return Some(TaskProgress {
                task_label: "Comparing",
                completed_count,
                total_count: self.workspace.rows.len(),
            });
        }
        let (completed_count, total_count) = self.exporter.get_progress()?;
        Some(TaskProgress { task_label: "Exporting", completed_count, total_count })
    }

    /// Processes batches of rows until none remain or `has_time` returns false: first for the
    /// totals, then for the Problems tab, the Compare tab and any export.
    pub(crate) fn process_rows_while(&mut self, has_time: impl Fn() -> bool) {
        // A single row can be expensive, so start with one row and double the batch size.
        let mut batch_size = 1;
        loop {
            self.evaluation.advance_totals(&self.workspace, batch_size);
            if self.evaluation.is_complete() {
                if self.needs_search_impact() {
                    self.evaluation.advance_search_impact(&self.workspace, batch_size);
                }
                if self.active_tab == compare::TAB {
                    self.evaluation.advance_comparison(&self.workspace, batch_size);
                }
                if self.import.is_none() || self.exporter.get_progress().is_some() {
                    self.exporter.write_batch(
                        &self.workspace,
                        &self.evaluation,
                        batch_size,
                        &mut self.effects,
                    );
                }
            }
            if self.get_progress().is_none() || !has_time() {
                break;
            }
            batch_size = MAX_BATCH_ROWS.min(batch_size * 2);
        }
        self.grid.reveal_if_pending(&self.workspace, &self.evaluation, &mut self.effects);
    }
}
