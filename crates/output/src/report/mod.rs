//! The HTML report: a self-contained HTML file without scripts, with the key results at the top.
//!
//! The report contains no generation date and no file names except those of logs, so its output is
//! byte-for-byte reproducible.

mod components;
mod document;
mod sections;
mod summary;

pub use self::document::render_report;
