use crate::budget::BudgetResult;
use crate::lint::LintCode;
use crate::lint::context::LintContext;
use crate::lint::definition::{LinePart, Lint, LintCheck, Violation};
use crate::lint::finding::Severity;

pub(super) const LINT: Lint = Lint {
    code: LintCode::EmptyFile,
    title: "The file is empty",
    severity: Severity::Note,
    explanation: "\
        The file holds nothing, or only comments. That is valid, and permits everything, but it is \
        also what a failed download or a failed build leaves.",
    highlighted_part: LinePart::Record,
    is_root_cause: false,
    check: LintCheck::File(check_file),
};

fn check_file(context: &LintContext<'_>, violations: &mut Vec<Violation>) -> BudgetResult {
    if context.get_records().is_empty() {
        let state_clause = if context.robots.bytes().contains(&b'#') {
            "is empty but for comments"
        } else {
            "is empty"
        };
        violations.push(Violation::new(
            1,
            format!("The file {state_clause}, so it permits all crawlers to fetch everything."),
        ));
    }
    Ok(())
}
