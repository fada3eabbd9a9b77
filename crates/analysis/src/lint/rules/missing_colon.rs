use robots_tester_core::inspect::{InvalidReason, LineKind, ParsedLine, iter_field_names};

use crate::lint::LintCode;
use crate::lint::context::LintContext;
use crate::lint::definition::{LinePart, Lint, LintCheck, Violation};
use crate::lint::finding::Severity;

pub(super) const LINT: Lint = Lint {
    code: LintCode::MissingColon,
    title: "A colon is missing",
    severity: Severity::Warning,
    explanation: "\
        A known field has no `:` after it. Google accepts a line of exactly two words; RFC 9309 \
        does not. The fix adds the colon.",
    highlighted_part: LinePart::Record,
    is_root_cause: true,
    check: LintCheck::Line(check_line),
};

fn check_line(context: &LintContext<'_>, line: &ParsedLine) -> Option<Violation> {
    // `Sitemap https://…` has a colon in its URL, so it parses as `Unknown` instead of `Invalid`.
    let has_later_colon = line.kind == LineKind::Unknown;
    if !has_later_colon && line.kind != LineKind::Invalid(InvalidReason::NoColon) {
        return None;
    }
    let text = context.get_field(line);
    let (first_word, rest) =
        text.split_at(text.find([' ', '\t', ';', '=', '/', '*']).unwrap_or(text.len()));
    let field =
        iter_field_names().find(|known_field| known_field.eq_ignore_ascii_case(first_word))?;
    let value = rest.trim_start_matches([' ', '\t', ';', '=']);

    // Free text can also start with a field name, as in "Sitemap below", so check `value`.
    let is_path_or_url = value.starts_with(['/', '*']) || value.starts_with("http");
    let is_single_word = !has_later_colon && !value.contains(' ');
    let is_name_or_number = field == "User-agent"
        || !value.starts_with(|character: char| character.is_ascii_alphabetic());
    let is_record = is_path_or_url || is_single_word && is_name_or_number;
    if !is_record {
        return None;
    }

    // Google splits the line at the later colon, so it reads a different value than was intended.
    let consequence = if has_later_colon {
        "Google misreads the line and crawlers that follow RFC 9309 drop it"
    } else {
        context.describe_parser_support(line)
    };
    let separator_range =
        line.field.start + first_word.len()..line.field.start + text.len() - value.len();
    let violation =
        Violation::new(line.number, format!("There is no colon after {field}, so {consequence}."));
    Some(violation.with_syntax_fix("Add the colon", context.editor.replace(&separator_range, ": ")))
}
