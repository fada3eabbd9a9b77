//! Single-pass aggregation of a URL list: verdict totals and the rows that match a filter.

use std::cmp::Ordering;

use percent_encoding::percent_decode_str;
use robots_tester_core::Target;
use robots_tester_core::inspect::{ParsedLine, is_same_host};
use robots_tester_url_lists::Entry;
use strum::{EnumString, IntoStaticStr};

use crate::expectations::ExpectationEvaluator;
use crate::grid::{Grid, GridCell, GridColumn};
use crate::verdict_changes;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RowFilter {
    /// Substring to find in the target, ignoring case and after percent-decoding both.
    pub search_text: String,
    pub mode: FilterMode,
    /// Line number of a rule. If set, only targets that it decides for some agent match.
    pub rule_line: Option<u32>,
    /// Name of a grid column. If set, only targets refused to that agent match.
    pub refused_agent: Option<String>,
}

/// Category of rows that a [`RowFilter`] selects. The variants' string names are stored in links
/// and drafts, so they must not change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr)]
pub enum FilterMode {
    #[default]
    #[strum(serialize = "all")]
    All,
    #[strum(serialize = "refused")]
    Refused,
    #[strum(serialize = "disagree")]
    AgentsDisagree,
    #[strum(serialize = "differ")]
    ReadingsDiffer,
    #[strum(serialize = "errors")]
    Errors,
    /// Rows where at least one agent's verdict differs from the baseline's.
    #[strum(serialize = "changed")]
    Changed,
    /// Rows with at least one failed expectation.
    #[strum(serialize = "failing")]
    Failing,
}

/// Number and total weight of a subset of a list's targets.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WeightedCount {
    pub target_count: usize,
    /// Sum of the targets' weights, such as clicks.
    pub weight: f64,
}

#[derive(Clone, Debug, Default)]
pub struct VerdictTotals {
    /// Number of rows added, including invalid targets.
    pub row_count: usize,
    /// Sum of the weights of all rows.
    pub total_weight: f64,
    /// Refused targets for each grid column, in column order.
    pub refused_by_column: Vec<WeightedCount>,
    /// Number of targets refused to at least one agent.
    pub refused_row_count: usize,
    pub error_count: usize,
    /// Number of expectations on the added rows, including the failed ones.
    pub expectation_count: usize,
    pub failed_expectation_count: usize,
    evaluator: ExpectationEvaluator,
    /// The first two distinct hosts in the list.
    pub hosts: Vec<String>,
    /// Indexes of the rows that match the filter.
    pub visible_rows: Vec<u32>,
    /// Targets decided by each rule, indexed by the rule's line number.
    totals_by_line: Vec<WeightedCount>,
}

impl WeightedCount {
    /// Compares by `weight`, then by `target_count`.
    pub(crate) fn cmp_by_weight(self, other: Self) -> Ordering {
        self.weight.total_cmp(&other.weight).then(self.target_count.cmp(&other.target_count))
    }

    pub fn add_target(&mut self, weight: f64) {
        self.target_count += 1;
        self.weight += weight;
    }
}

impl RowFilter {
    pub fn is_active(&self) -> bool {
        !self.search_text.trim().is_empty()
            || self.mode != FilterMode::All
            || self.rule_line.is_some()
            || self.refused_agent.is_some()
    }

    /// Returns true if a row satisfies `rule_line` and `mode`. `cells` is `None` for an invalid
    /// target.
    fn matches_row(
        &self,
        cells: Option<&[GridCell<'_>]>,
        has_changed: bool,
        is_failing: bool,
    ) -> bool {
        let iter_cells = || cells.unwrap_or_default().iter();
        let has_refused_cell = || iter_cells().any(|cell| !cell.verdict.allowed);
        self.rule_line.is_none_or(|line| iter_cells().any(|cell| cell.verdict.line() == Some(line)))
            && match self.mode {
                FilterMode::All => true,
                FilterMode::Refused => has_refused_cell(),
                FilterMode::AgentsDisagree => {
                    has_refused_cell() && iter_cells().any(|cell| cell.verdict.allowed)
                }
                FilterMode::ReadingsDiffer => iter_cells().any(|cell| cell.readings_differ),
                FilterMode::Errors => cells.is_none(),
                FilterMode::Changed => has_changed,
                FilterMode::Failing => is_failing,
            }
    }
}

fn normalize_search_text(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().to_lowercase()
}

impl VerdictTotals {
    /// Returns the number of rows that have a verdict.
    pub fn count_tested_rows(&self) -> usize {
        self.row_count - self.error_count
    }

    pub fn with_expectations(evaluator: ExpectationEvaluator) -> Self {
        Self { evaluator, ..Self::default() }
    }

    /// Evaluates a batch of `(entry, weight)` rows against `grid` and adds them to the totals.
    /// `baseline` must have the same agents as `grid`.
    pub fn add_rows<'a>(
        &mut self,
        rows: impl Iterator<Item = (Entry<'a>, f64)>,
        grid: &Grid,
        baseline: Option<&Grid>,
        filter: &RowFilter,
    ) {
        self.refused_by_column.resize(grid.columns().len(), WeightedCount::default());
        let search_text = normalize_search_text(filter.search_text.trim());
        let is_filter_column =
            |column: &GridColumn| Some(&column.name) == filter.refused_agent.as_ref();
        let filter_column_index = grid.columns().iter().position(is_filter_column);
        let mut cells = Vec::new();
        let mut baseline_cells = Vec::new();
        for (entry, weight) in rows {
            let previous_failed_count = self.failed_expectation_count;
            for (_, is_satisfied) in self.evaluator.evaluate_entry(&entry) {
                self.expectation_count += 1;
                self.failed_expectation_count += usize::from(!is_satisfied);
            }
            let is_failing = self.failed_expectation_count > previous_failed_count;
            let Entry { text, target } = entry;
            let row_index = self.row_count as u32;
            self.row_count += 1;
            self.total_weight += weight;
            let matches_filter = if let Ok(target) = target {
                grid.fill_row(&target, &mut cells);
                self.record_verdicts(&cells, weight);
                self.record_host(&target);
                let has_changed = baseline
                    .filter(|_| filter.mode == FilterMode::Changed)
                    .is_some_and(|baseline| {
                        baseline.fill_row(&target, &mut baseline_cells);
                        verdict_changes::has_verdict_change(&baseline_cells, &cells)
                    });
                filter.matches_row(Some(&cells), has_changed, is_failing)
                    && filter_column_index
                        .is_none_or(|column_index| !cells[column_index].verdict.allowed)
            } else {
                self.error_count += 1;
                filter.matches_row(None, false, is_failing) && filter_column_index.is_none()
            };
            if matches_filter
                && (search_text.is_empty() || normalize_search_text(text).contains(&search_text))
            {
                self.visible_rows.push(row_index);
            }
        }
    }

    fn record_verdicts(&mut self, cells: &[GridCell<'_>], weight: f64) {
        self.refused_row_count += usize::from(cells.iter().any(|cell| !cell.verdict.allowed));
        for (column_index, cell) in cells.iter().enumerate() {
            if !cell.verdict.allowed {
                self.refused_by_column[column_index].add_target(weight);
            }
            // Count the target once per rule, even if the rule decides it for several agents.
            if let Some(line) = cell.verdict.line()
                && cells[..column_index]
                    .iter()
                    .rev()
                    .all(|previous_cell| previous_cell.verdict.line() != Some(line))
            {
                let line_index = line as usize;
                if line_index >= self.totals_by_line.len() {
                    self.totals_by_line.resize(line_index + 1, WeightedCount::default());
                }
                self.totals_by_line[line_index].add_target(weight);
            }
        }
    }

    fn record_host(&mut self, target: &Target<'_>) {
        if self.hosts.len() < 2
            && let Some(host) = target.host()
            && self.hosts.first().is_none_or(|first_host| !is_same_host(first_host, host))
        {
            self.hosts.push(host.to_owned());
        }
    }

    /// Returns the total of the targets that `line` decided for at least one agent, or `None` if
    /// `line` is not a rule or has an empty pattern. A line that only Google parses as a rule gets
    /// a total once it decides a target.
    pub fn get_line_total(&self, line: &ParsedLine) -> Option<WeightedCount> {
        let total = self.totals_by_line.get(line.number as usize).copied().unwrap_or_default();
        let is_nonempty_rule = line.is_rule() && !line.value.is_empty();
        (is_nonempty_rule || total.target_count > 0).then_some(total)
    }
}
