use std::collections::HashMap;

use robots_tester_text::truncate_with_ellipsis;

use crate::budget::BudgetResult;
use crate::lint::LintCode;
use crate::lint::context::LintContext;
use crate::lint::definition::{LinePart, Lint, LintCheck, Violation};
use crate::lint::finding::Severity;

pub(super) const LINT: Lint = Lint {
    code: LintCode::RepeatedGroup,
    title: "A crawler has more than one group",
    severity: Severity::Note,
    explanation: "\
        A name has more than one group. RFC 9309 merges them, but a reader easily misses the \
        second, and some older crawlers use only the first.",
    highlighted_part: LinePart::Record,
    is_root_cause: false,
    check: LintCheck::File(check_file),
};

fn check_file(context: &LintContext<'_>, violations: &mut Vec<Violation>) -> BudgetResult {
    let mut first_line_by_name = HashMap::new();
    for group in context.get_rfc_outline().iter_groups() {
        for line in group.iter_agents().filter(|line| !line.value.is_empty()) {
            let agent_name = context.get_agent_name(line);
            let first_line =
                *first_line_by_name.entry(agent_name.to_ascii_lowercase()).or_insert(line.number);
            if group.get_line_range().contains(&first_line) {
                context.budget.charge(50)?;
                continue;
            }
            context.budget.charge(1000)?;
            let message = format!(
                "{} has a group on line {first_line} too, so the rules of both are merged.",
                truncate_with_ellipsis(&agent_name)
            );
            violations.push(Violation::new(line.number, message));
        }
    }
    Ok(())
}
