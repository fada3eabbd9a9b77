//! Expected verdicts recorded by the user, and their evaluation against a robots.txt.

mod evaluate;
mod set;

pub use self::evaluate::{ExpectationEvaluator, Mismatch, find_mismatch};
pub use self::set::{Expectation, ExpectationSet};
