use robots_tester_core::inspect::{LineKind, ParsedLine};

use crate::lint::LintCode;
use crate::lint::context::LintContext;
use crate::lint::definition::{LinePart, Lint, LintCheck, Violation};
use crate::lint::finding::Severity;

pub(super) const LINT: Lint = Lint {
    code: LintCode::SitemapNotAbsolute,
    title: "The sitemap’s address is incomplete",
    severity: Severity::Warning,
    explanation: "\
        A `Sitemap` must be a full URL, with its scheme and host. Crawlers may ignore any other.",
    highlighted_part: LinePart::Value,
    is_root_cause: false,
    check: LintCheck::Line(check_line),
};

fn check_line(context: &LintContext<'_>, line: &ParsedLine) -> Option<Violation> {
    if line.kind != LineKind::Sitemap {
        return None;
    }
    let url = context.get_value(line).to_ascii_lowercase();
    if url.starts_with("https://") || url.starts_with("http://") {
        return None;
    }
    let message = "The sitemap is not a full URL that starts with https:// or http://, so crawlers may ignore it.";
    Some(Violation::new(line.number, message))
}
