//! The `check` operation: the verdicts of agents for targets.

mod checker;
mod exact_target;
pub mod explain;
pub(crate) mod reading_diff;
mod result;

use robots_tester_batch::grid::Grid;
use robots_tester_core::{Reading, Robots};

pub use self::checker::{Checker, CheckerCache, build_checkers, collect_grid_warnings};
pub use self::exact_target::ExactTarget;
pub use self::result::{CheckOutcome, CheckResult, TargetFailure};
use crate::ApiError;
use crate::agent::{DEFAULT_AGENT, resolve_agent, validate_agents_or_default};

/// A request to check targets for one agent.
#[derive(Clone, Copy)]
pub struct CheckRequest<'a> {
    /// A product token or a whole `User-Agent` header.
    pub user_agent: &'a str,
    pub reading: Reading,
}

impl Default for CheckRequest<'_> {
    fn default() -> Self {
        Self { user_agent: DEFAULT_AGENT, reading: Reading::default() }
    }
}

impl CheckRequest<'_> {
    /// Returns a checker for any number of targets.
    ///
    /// # Errors
    ///
    /// Returns an error if `user_agent` is not a single crawler.
    pub fn run(self, robots: &Robots) -> Result<Checker, ApiError> {
        Ok(Checker::new(self.user_agent, resolve_agent(robots, self.user_agent, self.reading)?))
    }
}

/// A request to check targets for several agents.
#[derive(Clone, Copy, Default)]
pub struct GridRequest<'a> {
    /// One agent for each column. If empty, the only column is [`DEFAULT_AGENT`].
    pub agents: &'a [String],
    pub reading: Reading,
}

impl GridRequest<'_> {
    /// Returns a grid that evaluates any number of targets.
    ///
    /// # Errors
    ///
    /// Returns an error if there are too many `agents`, or if one is not a single crawler.
    pub fn run(self, robots: &Robots) -> Result<Grid, ApiError> {
        Ok(Grid::new(robots, &validate_agents_or_default(self.agents, robots)?, self.reading)?)
    }
}
