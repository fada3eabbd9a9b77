use robots_tester_core::inspect::NonRobotsContent;

use crate::budget::BudgetResult;
use crate::lint::LintCode;
use crate::lint::context::LintContext;
use crate::lint::definition::{LinePart, Lint, LintCheck, Violation};
use crate::lint::finding::Severity;

pub(super) const LINT: Lint = Lint {
    code: LintCode::NotRobotsTxt,
    title: "This is not a robots.txt",
    severity: Severity::Error,
    explanation: "\
        The file is an HTML page, JSON, an error message, an image or an archive, just an address, \
        an RTF document or UTF-16. A server may be sending an error, or an editor may have saved \
        in the wrong format. No other finding is reported for such a file.",
    highlighted_part: LinePart::Record,
    is_root_cause: false,
    check: LintCheck::File(check_file),
};

fn check_file(context: &LintContext<'_>, violations: &mut Vec<Violation>) -> BudgetResult {
    if let Some(content_kind) = NonRobotsContent::detect(context.robots.bytes()) {
        violations.push(Violation::new(1, content_kind.describe()));
    }
    Ok(())
}
