//! One module for each [`Format`].

pub mod csv;
pub mod github;
pub mod json;
pub mod markdown;
pub mod sarif;
pub mod text;

use std::io::{self, Write};

use robots_tester_api::logs::LogResult;

use crate::Format;

/// Writes `result` to `out` in a file format. The command line and the page both export with it.
///
/// # Errors
///
/// Returns an error if `out` fails, or if `format` is not CSV, JSON or Markdown.
pub fn write_logs(format: Format, result: &LogResult, out: &mut impl Write) -> io::Result<()> {
    match format {
        Format::Csv => csv::write_logs(result, out),
        Format::Json => json::write_logs(result, out),
        Format::Markdown => markdown::write_logs(result, out),
        _ => Err(format.build_unsupported_error("logs")),
    }
}
