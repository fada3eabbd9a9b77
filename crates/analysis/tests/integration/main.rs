//! The integration tests, in one binary so that an edit links once.

mod common;
mod corpus;
mod edits;
mod findings;
mod lints;
mod policy;
mod properties;
mod root_causes;
mod signals;
mod strategies;
mod suggest;
