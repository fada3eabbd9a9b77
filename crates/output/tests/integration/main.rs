//! Tests of the formatters.

mod diff;
mod grid;
