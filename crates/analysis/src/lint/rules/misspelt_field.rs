use robots_tester_core::inspect::{LineKind, ParsedLine, iter_field_names};

use crate::lint::LintCode;
use crate::lint::context::LintContext;
use crate::lint::definition::{LinePart, Lint, LintCheck, Violation};
use crate::lint::finding::Severity;

pub(super) const LINT: Lint = Lint {
    code: LintCode::MisspeltField,
    title: "A field is misspelt",
    severity: Severity::Warning,
    explanation: "\
        The field is close to a known one, or is a word such as `Deny`. \
        Google accepts a few misspellings, such as `Disalow` \
        and `User agent`; RFC 9309 accepts none, so crawlers disagree. The fix corrects it.",
    highlighted_part: LinePart::Field,
    is_root_cause: true,
    check: LintCheck::Line(check_line),
};

const DISALLOW_SYNONYMS: [&str; 3] = ["deny", "block", "exclude"];

fn check_line(context: &LintContext<'_>, line: &ParsedLine) -> Option<Violation> {
    if line.kind != LineKind::Unknown || line.field.len() >= 40 {
        return None;
    }
    let field = context.get_field(line);
    let lowercase_field = field.to_ascii_lowercase();
    let is_similar = |known_field: &&str| {
        let max_edit_distance = match known_field.len() {
            ..=4 => 0,
            5..=7 => 1,
            _ => 2,
        };
        known_field.len().abs_diff(lowercase_field.len()) <= 2
            && context.budget.charge(100).is_ok()
            && strsim::osa_distance(&known_field.to_ascii_lowercase(), &lowercase_field)
                <= max_edit_distance
    };
    let (intended_field, cause) = if DISALLOW_SYNONYMS.contains(&lowercase_field.as_str()) {
        ("Disallow", format!("The field is called Disallow and not {field}"))
    } else {
        let intended_field =
            context.get_google_field(line).or_else(|| iter_field_names().find(is_similar))?;
        (intended_field, format!("{field} is not how {intended_field} is spelt"))
    };
    let message = format!("{cause}, so {}.", context.describe_parser_support(line));
    let edit = context.editor.replace(&line.field, intended_field);
    Some(
        Violation::new(line.number, message)
            .with_syntax_fix(format!("Write {intended_field}"), edit),
    )
}
