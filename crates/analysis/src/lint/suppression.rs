//! Parsing and insertion of ignore comments: `# robots-tester: ignore CODE, CODE`.

use std::collections::HashSet;

use robots_tester_core::inspect::{InspectRobots, ParsedLine};
use robots_tester_core::{Reading, Robots};
use thiserror::Error;

use super::rules::{LintCode, UnknownCodeError};
use crate::edit::{Edit, TextEditor};

const DIRECTIVE_PREFIX: &str = "robots-tester:";
/// Maximum number of unknown-code errors, since each one costs a search for the nearest code.
const MAX_DIRECTIVE_ERRORS: usize = 100;

/// The suppressions that a file's ignore comments declare.
#[derive(Default)]
pub(super) struct Suppressions {
    /// The suppressed `(line number, lint code)` pairs.
    suppressed_codes: HashSet<(u32, LintCode)>,
    /// The line number and first error of each invalid ignore comment.
    pub(super) directive_errors: Vec<(u32, DirectiveError)>,
}

/// The reason that an ignore comment is invalid. Each message is a clause to embed in a sentence.
#[derive(Debug, Error)]
pub(super) enum DirectiveError {
    #[error("no code follows “ignore”")]
    EmptyList,
    #[error(transparent)]
    UnknownFirstCode(UnknownCodeError),
    /// An unknown word after the first code, which may be the start of a reason.
    #[error("{0} (a reason goes after “ -- ”)")]
    UnknownLaterCode(UnknownCodeError),
}

impl Suppressions {
    pub(super) fn from_robots(robots: &Robots) -> Self {
        let mut suppressions = Self::default();
        // Codes that apply to the next record, which may be on the same line as the comment.
        let mut pending_codes: HashSet<LintCode> = HashSet::new();
        for line in robots.lines(Reading::Rfc9309) {
            if let Some(codes) = parse_ignored_codes(robots, &line) {
                let mut first_error = codes.is_empty().then_some(DirectiveError::EmptyList);
                for (index, code) in codes.iter().enumerate() {
                    match code.parse() {
                        Ok(code) => _ = pending_codes.insert(code),
                        Err(error)
                            if first_error.is_none()
                                && suppressions.directive_errors.len() < MAX_DIRECTIVE_ERRORS =>
                        {
                            first_error = Some(match index {
                                0 => DirectiveError::UnknownFirstCode(error),
                                _ => DirectiveError::UnknownLaterCode(error),
                            })
                        }
                        Err(_) => {}
                    }
                }
                suppressions.directive_errors.extend(first_error.map(|error| (line.number, error)));
            }
            if line.has_content() {
                suppressions
                    .suppressed_codes
                    .extend(pending_codes.drain().map(|code| (line.number, code)));
            }
        }
        suppressions
    }

    pub(super) fn is_suppressed(&self, line_number: u32, code: LintCode) -> bool {
        !self.suppressed_codes.is_empty() && self.suppressed_codes.contains(&(line_number, code))
    }

    /// Iterates over the numbers of the lines on which a lint other than `code` is suppressed.
    pub(super) fn iter_lines_with_other_codes(&self, code: LintCode) -> impl Iterator<Item = u32> {
        self.suppressed_codes
            .iter()
            .filter(move |(_, suppressed_code)| *suppressed_code != code)
            .map(|(line_number, _)| *line_number)
    }
}

/// Returns the codes in the ignore comment on `line`, or `None` if it has no `DIRECTIVE_PREFIX`
/// comment. The list is empty if the directive is not `ignore` or names no code.
fn parse_ignored_codes(robots: &Robots, line: &ParsedLine) -> Option<Vec<String>> {
    if line.comment.len() <= DIRECTIVE_PREFIX.len() {
        return None;
    }
    let comment = robots.get_text(&line.comment).to_ascii_lowercase();
    let directive =
        comment.split('#').find_map(|part| part.trim_start().strip_prefix(DIRECTIVE_PREFIX))?;
    let Some(code_list) = directive.trim_start().strip_prefix("ignore") else {
        return Some(Vec::new());
    };
    // Strip the optional reason, which starts with ` --` or `(`.
    let code_list = code_list
        .split(" --")
        .next()
        .and_then(|code_list| code_list.split('(').next())
        .unwrap_or_default();
    Some(
        code_list
            .split([',', ' ', '\t'])
            .filter(|code| !code.is_empty())
            .map(String::from)
            .collect(),
    )
}

/// Returns an edit that inserts an ignore comment for `code` above `line_number`, or `None` if that
/// line has no record.
pub fn build_ignore_comment_edit(
    robots: &Robots,
    code: LintCode,
    line_number: u32,
) -> Option<Edit> {
    let line = robots
        .lines(Reading::Rfc9309)
        .find(|line| line.number == line_number)
        .filter(ParsedLine::has_content)?;
    Some(
        TextEditor::new(robots.bytes())
            .insert(line.span.start, &format!("# {DIRECTIVE_PREFIX} ignore {code}\n")),
    )
}
