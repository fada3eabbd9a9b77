use robots_tester_core::inspect::{LineKind, ParsedLine};

use crate::lint::LintCode;
use crate::lint::context::LintContext;
use crate::lint::definition::{LinePart, Lint, LintCheck, Violation};
use crate::lint::finding::Severity;

pub(super) const LINT: Lint = Lint {
    code: LintCode::NoindexIgnored,
    title: "Noindex does nothing here",
    severity: Severity::Warning,
    explanation: "\
        `Noindex` was never part of the standard, and Google stopped reading it in 2019. To keep \
        a page out of results, let it be fetched and serve a `noindex` meta tag or \
        `X-Robots-Tag` header.",
    highlighted_part: LinePart::Field,
    is_root_cause: false,
    check: LintCheck::Line(check_line),
};

fn check_line(context: &LintContext<'_>, line: &ParsedLine) -> Option<Violation> {
    if line.kind != LineKind::Unknown {
        return None;
    }
    let field = context.get_field(line);
    if !field.eq_ignore_ascii_case("noindex") && !field.eq_ignore_ascii_case("no-index") {
        return None;
    }
    let message =
        "Search engines ignore Noindex in a robots.txt, so these pages can still be listed.";
    Some(Violation::new(line.number, message))
}
