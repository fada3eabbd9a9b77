//! The integration tests, in one binary so that an edit links once.

mod conformance;
mod properties;
mod public_api;
