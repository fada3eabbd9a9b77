use std::collections::HashSet;

use robots_tester_core::Reading;
use robots_tester_core::inspect::{InspectRobots, ParsedLine};
use robots_tester_text::truncate_with_ellipsis;

use crate::budget::BudgetResult;
use crate::groups::{AgentRun, Group};
use crate::lint::LintCode;
use crate::lint::context::LintContext;
use crate::lint::definition::{LinePart, Lint, LintCheck, Violation};
use crate::lint::finding::Severity;

pub(super) const LINT: Lint = Lint {
    code: LintCode::GroupJoinsNext,
    title: "A group runs on into the next",
    severity: Severity::Error,
    explanation: "\
        Only an `Allow` or `Disallow` ends a group. `User-agent` lines with just a `Crawl-delay` \
        or another record under them join the next `User-agent` lines and take on their rules, \
        and so does a `User-agent: *` with nothing under it. \
        If those say `Disallow: /`, the site is closed to a crawler that was only meant to slow \
        down. The fix ends the group with an empty `Disallow:`. It is not offered when the next \
        group is `*`, since the crawler would then lose those rules: copy them under it instead.",
    highlighted_part: LinePart::Record,
    is_root_cause: true,
    check: LintCheck::File(check_file),
};

fn check_file(context: &LintContext<'_>, violations: &mut Vec<Violation>) -> BudgetResult {
    for group in context.get_rfc_outline().iter_groups() {
        check_group(context, group, violations)?;
    }
    Ok(())
}

fn check_group(
    context: &LintContext<'_>,
    group: Group<'_>,
    violations: &mut Vec<Violation>,
) -> BudgetResult {
    // The rules were written for the agents of `last_run`. Agents of earlier runs inherit them.
    let mut runs =
        group.iter_runs().flat_map(|run| split_run_after_wildcard(context, run)).peekable();
    let Some(last_run) = runs.next_back() else { return Ok(()) };
    if runs.peek().is_none() {
        return Ok(());
    }
    let to_name_key = |line: &ParsedLine| context.get_agent_name(line).to_ascii_lowercase();
    let mut seen_names: HashSet<String> = last_run.agent_lines.iter().map(to_name_key).collect();
    let is_merged_with_wildcard = seen_names.contains("*");
    let last_run_line = last_run.agent_lines[0].number;
    let last_run_name =
        truncate_with_ellipsis(&context.get_agent_name(&last_run.agent_lines[0])).into_owned();

    for run in runs {
        let Some(merged_agent_line) =
            run.agent_lines.iter().find(|line| seen_names.insert(to_name_key(line)))
        else {
            continue;
        };
        let agent_name = context.get_agent_name(merged_agent_line);
        let Some(path) = find_refused_path(context, &agent_name, group)? else { continue };
        let agent_label = if agent_name == "*" {
            "every crawler that is not named".into()
        } else {
            truncate_with_ellipsis(&agent_name)
        };
        let hint = if is_merged_with_wildcard {
            " To show that this is meant, copy those rules under it; to exempt it, add an empty Disallow:."
        } else {
            ""
        };
        let message = format!(
            "No rule ends this group, so {agent_label} also takes on the rules meant for {last_run_name} on line {last_run_line}.{hint}"
        );
        let mut violation = Violation::new(merged_agent_line.number, message).with_example(
            &agent_name,
            path,
            false,
        );
        if !is_merged_with_wildcard {
            let edit = context.editor.insert(run.last_record.span.end, "\nDisallow:");
            violation = violation.with_syntax_fix("End the group with an empty Disallow:", edit);
        }
        violations.push(violation);
    }
    Ok(())
}

/// Splits `run` after a `User-agent: *` line that a blank line follows, since that was probably
/// intended as a separate group with no rules. Other names separated by blank lines are usually one
/// list.
fn split_run_after_wildcard<'a>(context: &LintContext<'_>, run: AgentRun<'a>) -> Vec<AgentRun<'a>> {
    let is_separated_wildcard = |[line, next_line]: &[ParsedLine; 2]| {
        let separator_text = context.robots.get_text(&(line.span.end..next_line.span.start));
        context.get_value(line) == "*"
            && separator_text.lines().skip(1).any(|line| line.trim().is_empty())
    };
    let Some(wildcard_index) = run.agent_lines.array_windows().position(is_separated_wildcard)
    else {
        return vec![run];
    };
    let (agents_before, agents_after) = run.agent_lines.split_at(wildcard_index + 1);
    vec![
        AgentRun { agent_lines: agents_before, last_record: &agents_before[wildcard_index] },
        AgentRun { agent_lines: agents_after, ..run },
    ]
}

/// Returns a path that the rules of `group` refuse to `agent_name`, ignoring its other groups.
fn find_refused_path(
    context: &LintContext<'_>,
    agent_name: &str,
    group: Group<'_>,
) -> BudgetResult<Option<String>> {
    let agent = context.resolve_agent(agent_name, Reading::Rfc9309)?;
    let line_range = group.get_line_range();
    let is_in_group = |line_number: u32| line_range.contains(&line_number);
    let agent = context.attach_budget(&agent).with_rule_filter(&is_in_group);
    for rule in agent.collect_sorted_rules()? {
        if !rule.allows()
            && is_in_group(rule.line)
            && let Some(path) = agent.find_path_decided_by(&rule)?
        {
            return Ok(Some(path));
        }
    }
    Ok(None)
}
