//! State derived from the workspace: a grid that evaluates any row, and the totals over all rows.
//!
//! The totals are computed in time slices, so that a long list never blocks typing.

use robots_tester_api::expectations::build_evaluator;
use robots_tester_batch::expectations::ExpectationEvaluator;
use robots_tester_batch::grid::Grid;
use robots_tester_batch::search_impact::SearchImpact;
use robots_tester_batch::totals::{RowFilter, VerdictTotals};
use robots_tester_batch::verdict_changes::ListVerdictChanges;
use robots_tester_core::limits::OverLimit;

use super::Workspace;

#[derive(Default)]
pub(crate) struct Evaluation {
    pub(crate) grid: Grid,
    /// A grid with the same agents as `grid`, evaluated against the baseline.
    pub(crate) baseline_grid: Option<Grid>,
    pub(crate) expectation_evaluator: ExpectationEvaluator,
    pub(crate) filter: RowFilter,
    /// The last complete totals, which stay visible until `partial_totals` is complete.
    pub(crate) totals: VerdictTotals,
    partial_totals: Option<VerdictTotals>,
    /// The last complete analysis of the rules that refuse listed URLs to search engines. The value
    /// stays visible until `partial_search_impact` is complete.
    pub(crate) search_impact: Option<SearchImpact>,
    partial_search_impact: Option<SearchImpact>,
    /// The rows whose verdict differs from the baseline's for any crawler. The value is partial
    /// until every row has been compared.
    pub(crate) verdict_changes: Option<ListVerdictChanges>,
}

impl Evaluation {
    /// Rebuilds the grids from `workspace` and restarts all incremental computations.
    ///
    /// # Errors
    ///
    /// Returns [`OverLimit`] if `workspace` has too many agents. `grid` then has no columns.
    pub(crate) fn restart(&mut self, workspace: &Workspace) -> Result<(), OverLimit> {
        let agents = workspace.get_column_agents();
        let build_grid = |robots| Grid::new(robots, &agents, workspace.reading());
        self.expectation_evaluator = build_evaluator(
            workspace.expectations.clone(),
            workspace.robots(),
            workspace.reading(),
        );
        self.partial_totals =
            Some(VerdictTotals::with_expectations(self.expectation_evaluator.clone()));
        self.partial_search_impact =
            Some(SearchImpact::new(workspace.robots(), workspace.reading()));
        self.verdict_changes = None;
        self.filter.refused_agent.take_if(|name| !agents.contains(name));
        self.baseline_grid =
            workspace.baseline().map(|source| build_grid(&source.robots).unwrap_or_default());
        // Clear the grid first, so that it is empty if `build_grid` fails.
        self.grid = Grid::default();
        self.grid = build_grid(workspace.robots())?;
        Ok(())
    }

    /// Returns true if `totals` is up to date with the workspace.
    pub(crate) fn is_complete(&self) -> bool {
        self.partial_totals.is_none()
    }

    /// Returns the number of rows counted so far, or `None` if the totals are complete.
    pub(crate) fn get_totals_progress(&self) -> Option<usize> {
        self.partial_totals.as_ref().map(|totals| totals.row_count)
    }

    /// Adds up to `max_rows` more rows to `partial_totals`, and moves it to `totals` once complete.
    pub(crate) fn advance_totals(&mut self, workspace: &Workspace, max_rows: usize) {
        let Some(mut totals) = self.partial_totals.take() else { return };
        let rows = workspace.rows.iter_weighted_from(totals.row_count).take(max_rows);
        totals.add_rows(rows, &self.grid, self.baseline_grid.as_ref(), &self.filter);
        if totals.row_count < workspace.rows.len() {
            self.partial_totals = Some(totals);
        } else {
            self.totals = totals;
        }
    }

    /// Returns the number of rows checked for search impact so far, or `None` once all are checked.
    pub(crate) fn get_search_impact_progress(&self) -> Option<usize> {
        self.partial_search_impact.as_ref().map(|impact| impact.row_count)
    }

    pub(crate) fn advance_search_impact(&mut self, workspace: &Workspace, max_rows: usize) {
        let Some(impact) = &mut self.partial_search_impact else { return };
        impact.add_rows(workspace.rows.iter_weighted_from(impact.row_count).take(max_rows));
        if impact.row_count == workspace.rows.len() {
            self.search_impact = self.partial_search_impact.take();
        }
    }

    /// Returns the number of rows compared with the baseline so far, or `None` if there is no
    /// baseline or all rows are compared.
    pub(crate) fn get_comparison_progress(&self, workspace: &Workspace) -> Option<usize> {
        let compared_count =
            self.verdict_changes.as_ref().map_or(0, |verdict_changes| verdict_changes.row_count);
        (workspace.baseline().is_some() && compared_count < workspace.rows.len())
            .then_some(compared_count)
    }

    pub(crate) fn advance_comparison(&mut self, workspace: &Workspace, max_rows: usize) {
        let Some(baseline) = workspace.baseline() else { return };
        let verdict_changes = self.verdict_changes.get_or_insert_with(|| {
            ListVerdictChanges::new(&baseline.robots, workspace.robots(), workspace.reading())
        });
        verdict_changes
            .add_rows(workspace.rows.iter_weighted_from(verdict_changes.row_count).take(max_rows));
    }

    /// Returns the number of rows in the grid's body after filtering.
    pub(crate) fn count_visible_rows(&self, workspace: &Workspace) -> usize {
        if workspace.is_too_large() {
            0
        } else if self.filter.is_active() {
            self.totals.visible_rows.len()
        } else {
            workspace.rows.len()
        }
    }

    /// Converts `visible_index`, an index into the filtered rows, to an index into all rows.
    pub(crate) fn get_row_index(&self, visible_index: usize) -> usize {
        match self.totals.visible_rows.get(visible_index) {
            Some(&row_index) if self.filter.is_active() => row_index as usize,
            _ => visible_index,
        }
    }

    /// Converts `row_index` to an index into the filtered rows. If the filter hides that row,
    /// returns the index of the next visible row.
    pub(crate) fn get_visible_index(&self, row_index: usize) -> usize {
        if !self.filter.is_active() {
            return row_index;
        }
        self.totals.visible_rows.partition_point(|&visible_row| (visible_row as usize) < row_index)
    }
}
