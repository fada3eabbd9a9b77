//! The `parse` operation: lists the groups, records and invalid lines of a file.

use std::borrow::Cow;

use robots_tester_core::inspect::{self, InspectRobots, LineKind};
use robots_tester_core::limits::Limit;
use robots_tester_core::{Reading, Robots, RuleKind};
use serde::Serialize;

use crate::{ApiError, warnings};

static RECORD_LIMIT: Limit = Limit {
    subject: "the parse result",
    unit: "records",
    max: 2_000_000,
    label: "2,000,000 records",
};

#[derive(Clone, Copy, Default)]
pub struct ParseRequest {
    pub reading: Reading,
    /// True if the caller writes the result out as it is serialised. Otherwise the serialised
    /// result must fit in memory, so the number of records is limited.
    pub is_streamed: bool,
}

impl ParseRequest {
    /// # Errors
    ///
    /// Unless `is_streamed`, returns an error if `robots` has more than 2,000,000 lines other than
    /// blanks and comments.
    pub fn run(self, robots: &Robots) -> Result<ParseResult<'_>, ApiError> {
        if !self.is_streamed {
            let records = robots
                .lines(self.reading)
                .filter(|line| !matches!(line.kind, LineKind::Blank | LineKind::Comment));
            RECORD_LIMIT.check(records.count())?;
        }
        Ok(ParseResult::new(robots, self.reading))
    }
}

/// The parsed contents of a robots.txt file.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ParseAnswer"))]
pub struct ParseResult<'a> {
    pub groups: Vec<ParsedGroup<'a>>,
    pub sitemaps: Vec<Cow<'a, str>>,
    pub other_records: Vec<OtherRecord<'a>>,
    pub invalid_lines: Vec<InvalidLine<'a>>,
    /// File size in bytes, including any byte order mark.
    pub byte_length: usize,
    /// Number of lines. A trailing line break does not add a line.
    pub line_count: usize,
    pub warnings: Vec<String>,
}

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Group"))]
pub struct ParsedGroup<'a> {
    /// The group's `User-agent` values, each truncated to its product token.
    pub user_agents: Vec<Cow<'a, str>>,
    pub rules: Vec<ParsedRule<'a>>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "WrittenRule"))]
pub struct ParsedRule<'a> {
    #[serde(rename = "type")]
    pub kind: RuleKind,
    /// The pattern as written in the file, without normalisation.
    pub pattern: Cow<'a, str>,
    pub line_number: u32,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "OtherRecord"))]
pub struct OtherRecord<'a> {
    /// The field name in lower case.
    pub field: Cow<'a, str>,
    pub value: Cow<'a, str>,
    pub line_number: u32,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "InvalidLine"))]
pub struct InvalidLine<'a> {
    pub line_number: u32,
    pub text: Cow<'a, str>,
    pub reason: &'static str,
}

impl<'a> ParseResult<'a> {
    fn new(robots: &'a Robots, reading: Reading) -> Self {
        let mut result = Self {
            byte_length: robots.bytes().len(),
            line_count: robots.lines(Reading::Rfc9309).count(),
            warnings: warnings::collect_file_warnings(robots, reading),
            ..Self::default()
        };
        result.warnings.extend(warnings::collect_truncation_warnings(robots, reading));
        for line in robots.lines(reading) {
            let (line_number, value) = (line.number, robots.get_text(&line.value));
            if let Some(syntax_error) = line.kind.get_invalid_reason() {
                result.invalid_lines.push(InvalidLine {
                    line_number,
                    text: robots.get_text(&line.span),
                    reason: syntax_error.describe(),
                });
            }
            if let LineKind::UserAgent { is_group_start: true, .. } = line.kind {
                result.groups.push(ParsedGroup::default());
            }
            match (line.kind, result.groups.last_mut()) {
                (LineKind::UserAgent { has_token: true, .. }, Some(group)) => {
                    group.user_agents.push(inspect::to_text(inspect::extract_product_token(
                        &robots.bytes()[line.value],
                    )));
                }
                (LineKind::Rule(kind), Some(group)) => {
                    group.rules.push(ParsedRule { kind, pattern: value, line_number })
                }
                (LineKind::Sitemap, _) => result.sitemaps.push(value),
                (LineKind::Extension(_) | LineKind::Unknown, _) => {
                    let mut field = robots.get_text(&line.field);
                    if field.bytes().any(|byte| byte.is_ascii_uppercase()) {
                        field.to_mut().make_ascii_lowercase();
                    }
                    result.other_records.push(OtherRecord { field, value, line_number });
                }
                _ => {}
            }
        }
        result
    }
}
