use robots_tester_core::inspect::{LineKind, ParsedLine};
use robots_tester_text::truncate_with_ellipsis;

use crate::lint::LintCode;
use crate::lint::context::LintContext;
use crate::lint::definition::{LinePart, Lint, LintCheck, Violation};
use crate::lint::finding::Severity;

pub(super) const LINT: Lint = Lint {
    code: LintCode::UnknownField,
    title: "Crawlers do not know this field",
    severity: Severity::Note,
    explanation: "\
        The field is not in RFC 9309, nor one of the known extensions: `Sitemap`, `Crawl-delay`, \
        `Content-Signal`, `Content-Usage`, `Host`, `Clean-param`, `License`, `Request-rate` and \
        `Visit-time`.",
    highlighted_part: LinePart::Field,
    is_root_cause: false,
    check: LintCheck::Line(check_line),
};

fn check_line(context: &LintContext<'_>, line: &ParsedLine) -> Option<Violation> {
    if line.kind != LineKind::Unknown {
        return None;
    }
    let message = format!(
        "{} is not a known field, so {}.",
        truncate_with_ellipsis(&context.get_field(line)),
        context.describe_parser_support(line)
    );
    Some(Violation::new(line.number, message))
}
