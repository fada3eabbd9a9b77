//! Streaming evaluation of an expectations file, so that the number of rows is not limited.

use std::collections::HashMap;
use std::fmt;

use robots_tester_batch::expectations::{Mismatch, find_mismatch};
use robots_tester_batch::grid::AGENT_LIMIT;
use robots_tester_batch::outcome::TargetOutcome;
use robots_tester_core::{Agent, Reading, Robots};
use robots_tester_text::{format_count, format_thousands, truncate_with_ellipsis};

use super::reader::{ExpectationRow, ExpectationsError};
use crate::agent::{AgentError, resolve_agent};
use crate::status::ExitStatus;

pub struct ExpectationRunner {
    robots: Robots,
    /// The agents of the rows so far, by name and then by reading.
    agent_cache: HashMap<String, HashMap<Reading, Result<Agent, AgentError>>>,
    reading_override: Option<Reading>,
    total_count: usize,
    failed_count: usize,
    exit_status: ExitStatus,
}

/// An expectation that the file does not satisfy.
#[derive(Debug)]
pub struct ExpectationFailure<'a> {
    pub expectation: ExpectationRow,
    /// The actual outcome, or the error if the row's agent is invalid.
    pub actual_outcome: Result<Mismatch<'a>, &'a AgentError>,
}

impl ExpectationRunner {
    pub(super) fn new(robots: &Robots, reading_override: Option<Reading>) -> Self {
        Self {
            robots: robots.clone(),
            agent_cache: HashMap::new(),
            reading_override,
            total_count: 0,
            failed_count: 0,
            exit_status: ExitStatus::Pass,
        }
    }

    /// Evaluates `expectation` and returns the failure, or `None` if it is satisfied. A row with an
    /// invalid agent fails alone, so that the rest of a stored file is still evaluated.
    ///
    /// # Errors
    ///
    /// Returns an error if the number of distinct agents exceeds [`AGENT_LIMIT`].
    pub fn check_expectation(
        &mut self,
        expectation: ExpectationRow,
    ) -> Result<Option<ExpectationFailure<'_>>, ExpectationsError> {
        let ExpectationRow { target, agent: name, expected_outcome, .. } = &expectation;
        AGENT_LIMIT
            .check(self.agent_cache.len() + usize::from(!self.agent_cache.contains_key(name)))?;
        let reading = self.reading_override.unwrap_or(expectation.reading);
        let agent = self
            .agent_cache
            .entry(name.clone())
            .or_default()
            .entry(reading)
            .or_insert_with(|| resolve_agent(&self.robots, name, reading));
        self.total_count += 1;
        let mismatch = agent.as_ref().map(|agent| find_mismatch(agent, target, *expected_outcome));
        let Some(actual_outcome) = mismatch.transpose() else { return Ok(None) };
        self.failed_count += 1;
        self.exit_status = self.exit_status.max(match actual_outcome {
            Ok(Mismatch::Verdict(_)) => ExitStatus::Fail,
            Ok(Mismatch::InvalidTarget(_)) | Err(_) => ExitStatus::Inconclusive,
        });
        Ok(Some(ExpectationFailure { expectation, actual_outcome }))
    }

    /// Returns the most severe status among the evaluated rows.
    ///
    /// # Errors
    ///
    /// Returns [`ExpectationsError::NoRows`] if no row was evaluated, so an empty file cannot pass.
    pub fn get_exit_status(&self) -> Result<ExitStatus, ExpectationsError> {
        if self.total_count == 0 { Err(ExpectationsError::NoRows) } else { Ok(self.exit_status) }
    }

    pub fn format_summary(&self) -> String {
        format!(
            "{} of {} held.",
            format_thousands(self.total_count - self.failed_count),
            format_count(self.total_count, "expectation")
        )
    }
}

impl fmt::Display for ExpectationFailure<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ExpectationRow { row_number, target, agent, expected_outcome, .. } = &self.expectation;
        let expected_verdict = expected_outcome.as_str();
        write!(f, "row {row_number}: {target} for {agent}: expected {expected_verdict}, ")?;
        match &self.actual_outcome {
            Ok(Mismatch::Verdict(Some(rule))) => {
                let actual_verdict = TargetOutcome::from_allowed(rule.allows()).as_str();
                let rule_text = rule.to_string();
                write!(
                    f,
                    "now {actual_verdict} by line {} ({})",
                    rule.line,
                    truncate_with_ellipsis(&rule_text)
                )
            }
            Ok(Mismatch::Verdict(None)) => write!(f, "now permitted, as no rule matches"),
            Ok(Mismatch::InvalidTarget(error)) => write!(f, "but {error}"),
            Err(error) => write!(f, "but {error}"),
        }
    }
}
