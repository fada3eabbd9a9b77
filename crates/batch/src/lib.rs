//! Evaluation of a list of targets against a robots.txt: the verdict grid and what is computed from
//! it. Each accumulator takes rows in batches, so that a caller can stream or time-slice a list.

pub mod expectations;
pub mod grid;
pub mod outcome;
pub mod rule_usage;
pub mod search_impact;
pub mod totals;
pub mod verdict_changes;
pub mod weighting;
