//! Parser for expectations files, which are CSV exports, possibly re-saved by a spreadsheet.
//!
//! Format version 1 has a header row with the required columns `target` and `verdict`, and the
//! optional columns `agent` and `reading`.

use std::io::Read;
use std::rc::Rc;

use robots_tester_batch::expectations::ExpectationSet;
use robots_tester_batch::outcome::TargetOutcome;
use robots_tester_core::limits::OverLimit;
use robots_tester_core::{ParseReadingError, Reading};
use robots_tester_text::csv_formula::unescape_csv_formula;
use robots_tester_text::truncate_with_ellipsis;
use robots_tester_url_lists::ListError;
use robots_tester_url_lists::decode::{SizeLimiter, TextInput};
use robots_tester_url_lists::records::{DELIMITERS, RecordReader, TableRow};
use thiserror::Error;

use crate::agent::DEFAULT_AGENT;

const AGENT_COLUMN_NAMES: [&str; 5] =
    ["agent", "user-agent", "user agent", "useragent", "user_agent"];

#[derive(Debug, PartialEq, Eq)]
pub struct ExpectationRow {
    /// 1-based row number, not counting empty lines.
    pub row_number: usize,
    pub target: String,
    pub agent: String,
    pub expected_outcome: TargetOutcome,
    pub reading: Reading,
}

/// Error in an expectations file. Each message is a clause that can follow the file name.
#[derive(Debug, Error, PartialEq, Eq)]
pub enum ExpectationsError {
    #[error(transparent)]
    File(#[from] ListError),
    #[error(transparent)]
    LimitExceeded(#[from] OverLimit),
    #[error("there are no expectations: no header names the columns “target” and “verdict”")]
    MissingHeader,
    #[error("there are no expectations below the header")]
    NoRows,
    #[error(
        "the header has no “agent” column; rename the agent column to that, or keep only target and verdict"
    )]
    MissingAgentColumn,
    #[error("row {row_number}: the verdict must be permitted, refused or error, not “{value}”")]
    InvalidVerdict { row_number: usize, value: String },
    #[error("row {row_number}: the agent is empty; write * for any crawler")]
    EmptyAgent { row_number: usize },
    #[error(
        "row {row_number}: an earlier row expects the other verdict for the same target, agent and reading"
    )]
    ConflictingVerdicts { row_number: usize },
    #[error("row {row_number}: {reason}")]
    InvalidReading { row_number: usize, reason: ParseReadingError },
}

/// Streaming iterator over the rows of an expectations file.
pub struct ExpectationReader<'a> {
    rows: RecordReader<'a>,
    size_limiter: Rc<SizeLimiter>,
    header_row_number: usize,
    columns: ColumnIndexes,
}

struct ColumnIndexes {
    target_index: usize,
    verdict_index: usize,
    agent_index: Option<usize>,
    reading_index: Option<usize>,
}

impl ColumnIndexes {
    /// Returns the column indexes in `row`, or `None` if it lacks `target` or `verdict`.
    fn from_header(row: &TableRow) -> Option<Self> {
        let find_column = |names: &[&str]| {
            row.iter().position(|cell| names.iter().any(|name| cell.eq_ignore_ascii_case(name)))
        };
        Some(Self {
            target_index: find_column(&["target"])?,
            verdict_index: find_column(&["verdict"])?,
            agent_index: find_column(&AGENT_COLUMN_NAMES),
            reading_index: find_column(&["reading"]),
        })
    }

    /// Returns true if `header` has no agent column but has an unrecognised column, which could be
    /// the agent column under another name.
    fn has_ambiguous_agent_column(&self, header: &TableRow) -> bool {
        let known_column_count = if self.reading_index.is_some() { 3 } else { 2 };
        self.agent_index.is_none()
            && header.iter().filter(|cell| !cell.is_empty()).count() > known_column_count
    }
}

impl<'a> ExpectationReader<'a> {
    /// Detects the delimiter and the header row of `input`.
    ///
    /// # Errors
    ///
    /// Returns an error if `input` cannot be read, has no header row, or has an unrecognised
    /// column but no agent column.
    pub fn open(input: impl Read + 'a) -> Result<Self, ExpectationsError> {
        let TextInput { stream, sample, is_gzipped, size_limiter, .. } = TextInput::open(input)?;
        if !is_gzipped {
            size_limiter.enable_per_line_limit();
        }
        for delimiter in DELIMITERS {
            for (header_row_number, header) in
                (1..).zip(RecordReader::parse_sample(&sample, delimiter))
            {
                let Some(columns) = ColumnIndexes::from_header(&header) else { continue };
                if columns.has_ambiguous_agent_column(&header) {
                    return Err(ExpectationsError::MissingAgentColumn);
                }
                return Ok(Self {
                    rows: RecordReader::new(stream, delimiter),
                    size_limiter,
                    header_row_number,
                    columns,
                });
            }
        }
        Err(ExpectationsError::MissingHeader)
    }

    fn read_next_row(&mut self) -> Result<Option<ExpectationRow>, ExpectationsError> {
        while self.rows.read_next_row()? {
            self.size_limiter.start_line();
            let verdict = self.rows.get_cell(self.columns.verdict_index);
            // Concatenated exports repeat the header row.
            let is_header = self.rows.row_number() <= self.header_row_number
                || verdict.eq_ignore_ascii_case("verdict");
            if !is_header && self.rows.compute_width() > 0 {
                return self.parse_current_row(&verdict).map(Some);
            }
        }
        Ok(None)
    }

    fn parse_current_row(&self, verdict: &str) -> Result<ExpectationRow, ExpectationsError> {
        let row_number = self.rows.row_number();
        let expected_outcome = match verdict.to_ascii_lowercase().as_str() {
            "permitted" | "allowed" | "allow" => TargetOutcome::Permitted,
            "refused" | "disallowed" | "disallow" | "blocked" => TargetOutcome::Refused,
            "error" => TargetOutcome::Invalid,
            _ => {
                return Err(ExpectationsError::InvalidVerdict {
                    row_number,
                    value: truncate_with_ellipsis(verdict).into(),
                });
            }
        };
        let agent = self
            .columns
            .agent_index
            .map_or(DEFAULT_AGENT.into(), |column_index| self.rows.get_cell(column_index));
        if agent.is_empty() {
            return Err(ExpectationsError::EmptyAgent { row_number });
        }
        let reading =
            self.columns.reading_index.map(|column_index| self.rows.get_cell(column_index));
        let reading = match reading.as_deref() {
            None | Some("") => Reading::Auto,
            Some(name) => name
                .parse()
                .map_err(|reason| ExpectationsError::InvalidReading { row_number, reason })?,
        };
        let target =
            unescape_csv_formula(&self.rows.get_cell(self.columns.target_index)).into_owned();
        Ok(ExpectationRow {
            row_number,
            target,
            agent: unescape_csv_formula(&agent).into_owned(),
            expected_outcome,
            reading,
        })
    }
}

impl Iterator for ExpectationReader<'_> {
    type Item = Result<ExpectationRow, ExpectationsError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_next_row().transpose()
    }
}

/// Reads an expectations file from `input`, skipping rows whose expected verdict is `error`.
///
/// # Errors
///
/// Returns an error if the file is malformed, exceeds a size limit, or expects both verdicts
/// for the same target, agent and reading.
pub fn read_expectation_set(input: impl Read) -> Result<ExpectationSet, ExpectationsError> {
    let mut expectations = ExpectationSet::default();
    for row_result in ExpectationReader::open(input)? {
        let row = row_result?;
        if row.expected_outcome == TargetOutcome::Invalid {
            continue;
        }
        let is_allowed = row.expected_outcome == TargetOutcome::Permitted;
        if expectations.insert(&row.target, &row.agent, row.reading, is_allowed)
            == Some(!is_allowed)
        {
            return Err(ExpectationsError::ConflictingVerdicts { row_number: row.row_number });
        }
        expectations.check_size()?;
    }
    Ok(expectations)
}
