//! The `test` operation: reads an expectations file and evaluates it against a robots.txt.

mod reader;
mod runner;

use std::rc::Rc;

use robots_tester_batch::expectations::{ExpectationEvaluator, ExpectationSet};
use robots_tester_core::{Reading, Robots};

pub use self::reader::{
    ExpectationReader, ExpectationRow, ExpectationsError, read_expectation_set,
};
pub use self::runner::{ExpectationFailure, ExpectationRunner};
use crate::agent::resolve_agent;

#[derive(Clone, Copy, Default)]
pub struct TestRequest {
    /// The reading to use for every row. If `None`, each row's `reading` column applies.
    pub reading: Option<Reading>,
}

impl TestRequest {
    /// Returns a runner for the rows that an [`ExpectationReader`] yields.
    pub fn run(self, robots: &Robots) -> ExpectationRunner {
        ExpectationRunner::new(robots, self.reading)
    }
}

/// Builds an evaluator of `expectations` for `robots`. Those set in [`Reading::Auto`] are evaluated
/// in `default_reading`.
pub fn build_evaluator(
    expectations: Rc<ExpectationSet>,
    robots: &Robots,
    default_reading: Reading,
) -> ExpectationEvaluator {
    ExpectationEvaluator::new(expectations, |name, reading| {
        let reading = if reading == Reading::Auto { default_reading } else { reading };
        resolve_agent(robots, name, reading).ok()
    })
}
