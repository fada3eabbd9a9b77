use robots_tester_core::inspect::{GroupMatchKind, InspectAgent, ParsedLine};
use robots_tester_core::{Reading, crawlers};

use crate::budget::BudgetResult;
use crate::edit::verify::EditScope;
use crate::lint::LintCode;
use crate::lint::context::LintContext;
use crate::lint::definition::{LinePart, Lint, LintCheck, Violation};
use crate::lint::finding::Severity;

pub(super) const LINT: Lint = Lint {
    code: LintCode::RetiredAgent,
    title: "No crawler has this name any more",
    severity: Severity::Warning,
    explanation: "\
        The name is retired, as `anthropic-ai` is, and the file does not name the crawler that \
        took its place. It is only a note if the `*` group refuses as much. The fix adds the new \
        name to the group.",
    highlighted_part: LinePart::Value,
    is_root_cause: false,
    check: LintCheck::File(check_file),
};

fn check_file(context: &LintContext<'_>, violations: &mut Vec<Violation>) -> BudgetResult {
    for line in context.get_records().iter().filter(|line| line.is_agent()) {
        context.budget.charge(10)?;
        if let Some(successor) = crawlers::successor_of(&context.get_agent_name(line)) {
            violations.extend(check_retired_agent(context, line, successor)?);
        }
    }
    Ok(())
}

fn check_retired_agent(
    context: &LintContext<'_>,
    line: &ParsedLine,
    successor: &str,
) -> BudgetResult<Option<Violation>> {
    let successor_agent = context.resolve_agent(successor, Reading::Auto)?;
    if matches!(
        successor_agent.main_selection().match_kind(),
        GroupMatchKind::ProductToken | GroupMatchKind::Fallback
    ) {
        return Ok(None);
    }
    let agent_name = context.get_agent_name(line);
    let retired_agent = context.resolve_agent(&agent_name, Reading::Auto)?;
    let message = format!(
        "{agent_name} is retired, and {successor}, which took its place, does not follow this group"
    );
    let Some(path) = context
        .attach_budget(&retired_agent)
        .find_refused_path_permitted_to(context.attach_budget(&successor_agent))?
    else {
        let message = format!("{message}; the * group refuses it as much.");
        return Ok(Some(Violation::new(line.number, message).with_severity(Severity::Note)));
    };

    // All retired names in a run produce the same edit, so a batch inserts `successor` only once.
    let first_agent_line = context
        .get_group(line.number)?
        .iter_runs()
        .find(|run| run.agent_lines.contains(line))
        .map_or(line, |run| &run.agent_lines[0]);
    let edit =
        context.editor.insert(first_agent_line.span.start, &format!("User-agent: {successor}\n"));
    let violation =
        Violation::new(line.number, format!("{message}.")).with_example(successor, path, true);
    Ok(Some(violation.with_fix(
        format!("Add {successor} to the group"),
        EditScope::RefusesCrawlers(vec![successor.into()]),
        [edit],
    )))
}
