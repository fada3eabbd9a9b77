use crate::budget::BudgetResult;
use crate::lint::LintCode;
use crate::lint::context::LintContext;
use crate::lint::definition::{LinePart, Lint, LintCheck, Violation};
use crate::lint::finding::Severity;

pub(super) const LINT: Lint = Lint {
    code: LintCode::BadIgnoreComment,
    title: "This comment silences nothing",
    severity: Severity::Error,
    explanation: "\
        A `# robots-tester:` comment names a code that does not exist, or none. Write \
        `# robots-tester: ignore CODE, CODE`, and any reason after ` -- `.",
    highlighted_part: LinePart::Comment,
    is_root_cause: false,
    check: LintCheck::File(check_file),
};

fn check_file(context: &LintContext<'_>, violations: &mut Vec<Violation>) -> BudgetResult {
    for (line_number, error) in &context.suppressions.directive_errors {
        context.budget.charge(1000)?;
        violations.push(Violation::new(*line_number, format!("In this comment, {error}.")));
    }
    Ok(())
}
