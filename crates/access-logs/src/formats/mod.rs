//! Parsers for one line in each supported log format.

mod combined;
mod detect;
mod escapes;
mod fields;
mod json;
mod record;
mod w3c;

pub use self::detect::is_access_log;
pub(crate) use self::escapes::{EscapeScheme, parse_hex_byte};
pub(crate) use self::record::{LineError, LogRecord};
use self::w3c::W3cColumns;
use crate::time::TimestampParser;

/// The syntax of a log line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogSyntax {
    Combined,
    Json,
    W3c,
}

/// A line parser for one file, with the state that earlier lines have set.
#[derive(Default)]
pub(crate) struct LineParser {
    timestamp_parser: TimestampParser,
    /// The columns declared by the latest `#Fields` directive.
    columns: Option<W3cColumns>,
    /// True if a `#Software` directive has named Microsoft IIS.
    is_from_iis: bool,
}

impl LineParser {
    /// Updates the parser's state from `line`, a W3C directive or comment that starts with `#`.
    pub(crate) fn process_directive(&mut self, line: &[u8]) {
        let line = String::from_utf8_lossy(line).to_ascii_lowercase();
        self.is_from_iis |= line.starts_with("#software: microsoft");
        if let Some(field_names) = line.strip_prefix("#fields:") {
            self.columns = Some(W3cColumns::new(field_names, self.is_from_iis));
        }
    }

    /// Detects the format of `line`, parses it and passes the record to `on_record`.
    #[inline]
    pub(crate) fn parse(
        &mut self,
        line: &[u8],
        on_record: impl FnOnce(&LogRecord<'_>) -> Result<(), LineError>,
    ) -> Result<(), LineError> {
        if line.starts_with(b"{") {
            return on_record(&json::parse_fields(&json::repair_json(line))?.to_record()?);
        }
        match &self.columns {
            Some(columns) => on_record(&columns.parse_fields(line)?.to_record()?),
            None => on_record(&combined::parse_record(line, &mut self.timestamp_parser)?),
        }
    }
}
