//! Integration tests, in one binary so that the crate is linked only once.

mod aggregation;
mod common;
mod formats;
mod redaction;
