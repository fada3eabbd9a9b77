//! Evaluation of targets for several agents against one file: a row per target and a column per
//! agent. Columns with identical rules are evaluated once.

use robots_tester_core::inspect::InspectAgent;
use robots_tester_core::limits::{Limit, OverLimit};
use robots_tester_core::{Agent, Reading, Robots, Target, Verdict, proof};

pub static AGENT_LIMIT: Limit =
    Limit { subject: "the list of agents", unit: "agents", max: 200, label: "200 agents" };

#[derive(Clone, Default)]
pub struct Grid {
    requested_reading: Reading,
    columns: Vec<GridColumn>,
}

#[derive(Clone)]
pub struct GridColumn {
    /// The user agent string as supplied by the user.
    pub name: String,
    pub agent: Agent,
    /// Index of an earlier column that has the same rules in both readings, if any.
    equivalent_column_index: Option<usize>,
    /// True if `agent` has the same rules in the RFC 9309 and Google readings.
    is_reading_independent: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GridCell<'a> {
    pub verdict: Verdict<'a>,
    pub readings_differ: bool,
}

impl Grid {
    /// Creates a grid with one column for each of `agent_names`.
    ///
    /// # Errors
    ///
    /// Returns an error if the number of agents exceeds [`AGENT_LIMIT`].
    pub fn new(
        robots: &Robots,
        agent_names: &[String],
        requested_reading: Reading,
    ) -> Result<Self, OverLimit> {
        AGENT_LIMIT.check(agent_names.len())?;
        let mut columns: Vec<GridColumn> = Vec::new();
        for name in agent_names {
            let agent = robots.agent(name, requested_reading);
            let has_same_rules = |column: &GridColumn| {
                proof::has_same_verdicts(&column.agent, &agent)
                    && proof::has_same_verdicts(
                        column.agent.get_other_reading_agent(),
                        agent.get_other_reading_agent(),
                    )
            };
            let equivalent_column_index = columns.iter().position(has_same_rules);
            let is_reading_independent =
                proof::has_same_verdicts(&agent, agent.get_other_reading_agent());
            columns.push(GridColumn {
                name: name.clone(),
                agent,
                equivalent_column_index,
                is_reading_independent,
            });
        }
        Ok(Self { requested_reading, columns })
    }

    pub fn columns(&self) -> &[GridColumn] {
        &self.columns
    }

    /// Returns the reading passed to [`Grid::new`], which may be [`Reading::Auto`].
    pub fn requested_reading(&self) -> Reading {
        self.requested_reading
    }

    pub fn evaluate_row(&self, target: &Target<'_>) -> Vec<GridCell<'_>> {
        let mut cells = Vec::new();
        self.fill_row(target, &mut cells);
        cells
    }

    /// Overwrites `cells` with one cell per column for `target`. Reusing `cells` avoids an
    /// allocation per row.
    pub fn fill_row<'a>(&'a self, target: &Target<'_>, cells: &mut Vec<GridCell<'a>>) {
        cells.clear();
        // Identical rules imply identical verdicts only if both readings normalise `target` to the
        // same path.
        let has_same_path_in_both_readings = proof::is_reading_independent(target);
        for column in &self.columns {
            if has_same_path_in_both_readings
                && let Some(column_index) = column.equivalent_column_index
            {
                cells.push(cells[column_index].clone());
                continue;
            }
            let verdict = column.agent.verdict(target);
            let can_skip_other_reading =
                has_same_path_in_both_readings && column.is_reading_independent;
            let readings_differ = !can_skip_other_reading
                && column.agent.get_other_reading_agent().allows(target) != verdict.allowed;
            cells.push(GridCell { verdict, readings_differ });
        }
    }
}

impl GridColumn {
    pub fn get_title(&self) -> &str {
        get_agent_title(&self.agent)
    }
}

/// Returns the display name of `agent`: its name if it is a combined agent, else its product token.
pub fn get_agent_title(agent: &Agent) -> &str {
    agent.combined_agent().map_or(agent.token(), |combined_agent| combined_agent.name)
}

impl GridCell<'_> {
    /// Formats the verdict and the deciding line, such as `Refused (line 4)`.
    pub fn format_verdict(&self) -> String {
        let line = self.verdict.line().map(|line| format!(" (line {line})")).unwrap_or_default();
        let readings_suffix = if self.readings_differ { ", readings differ" } else { "" };
        [get_verdict_label(self.verdict.allowed), &line, readings_suffix].concat()
    }
}

/// Returns `Permitted` if `is_allowed` is true, and `Refused` otherwise.
pub fn get_verdict_label(is_allowed: bool) -> &'static str {
    if is_allowed { "Permitted" } else { "Refused" }
}
