//! Integration tests, in one binary so that the crate is linked only once.

mod common;
mod corruption;
mod errors;
mod lines;
mod long_values;
mod tables;
mod xml_and_har;
