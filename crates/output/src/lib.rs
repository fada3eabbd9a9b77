//! Formatters for the results of `robots_tester_api`.
//!
//! [`formats`] has one module for each [`Format`], with a function for each result type that the
//! format supports. Results reach this crate whole and unescaped, and each formatter escapes
//! the user's text for its own medium.

pub mod escape;
pub mod formats;
pub mod report;

mod format;
mod grid_writer;
mod table;

pub use format::Format;
pub use formats::write_logs;
pub use grid_writer::GridWriter;
