use robots_tester_core::inspect::{InvalidReason, LineKind, ParsedLine};

use crate::lint::LintCode;
use crate::lint::context::LintContext;
use crate::lint::definition::{LinePart, Lint, LintCheck, Violation};
use crate::lint::finding::Severity;

pub(super) const LINT: Lint = Lint {
    code: LintCode::RuleOutsideGroup,
    title: "The rule belongs to no crawler",
    severity: Severity::Error,
    explanation: "\
        An `Allow` or `Disallow` stands before the first `User-agent` line, so it belongs to no \
        group and crawlers drop it. The fix puts `User-agent: *` above it.",
    highlighted_part: LinePart::Record,
    is_root_cause: false,
    check: LintCheck::Line(check_line),
};

/// Maximum number of records, from the start of the file, that are searched for the first rule.
const MAX_LEADING_RECORDS: usize = 100;

fn check_line(context: &LintContext<'_>, line: &ParsedLine) -> Option<Violation> {
    if !is_rule_outside_group(line) {
        return None;
    }
    let message = format!(
        "This rule comes before any valid User-agent line, so {}.",
        context.describe_parser_support(line)
    );
    let mut violation = Violation::new(line.number, message);

    let path = context.get_value(line).trim_end_matches(['*', '$']).replace('*', "page");
    if context.get_field(line).eq_ignore_ascii_case("disallow") && path.starts_with('/') {
        violation = violation.with_example("*", path, true);
    }

    // Offer the fix only if nothing but sitemaps and extensions precedes the first rule. Any other
    // line may be a malformed `User-agent` line, which has its own fix.
    let is_sitemap_or_extension =
        |line: &ParsedLine| matches!(line.kind, LineKind::Sitemap | LineKind::Extension(_));
    let first_record = context
        .get_records()
        .iter()
        .take(MAX_LEADING_RECORDS)
        .find(|line| !is_sitemap_or_extension(line));
    if let Some(first_record) = first_record
        && is_rule_outside_group(first_record)
    {
        let edit = context.editor.insert(first_record.span.start, "User-agent: *\n");
        violation = violation.with_syntax_fix("Put User-agent: * above it", edit);
    }
    Some(violation)
}

fn is_rule_outside_group(line: &ParsedLine) -> bool {
    line.kind == LineKind::Invalid(InvalidReason::RuleOutsideGroup)
}
