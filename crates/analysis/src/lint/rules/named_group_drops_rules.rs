use std::collections::HashSet;

use robots_tester_core::inspect::{
    GroupMatchKind, InspectAgent, InspectRobots, extract_product_token,
};
use robots_tester_core::{Reading, Rule, Target, Verdict, crawlers};
use robots_tester_text::truncate_with_ellipsis;

use crate::budget::BudgetResult;
use crate::edit::verify::EditScope;
use crate::lint::LintCode;
use crate::lint::context::LintContext;
use crate::lint::definition::{LinePart, Lint, LintCheck, Violation};
use crate::lint::finding::Severity;
use crate::symbolic::budgeted_agent::BudgetedAgent;
use crate::symbolic::symbolic_path;

pub(super) const LINT: Lint = Lint {
    code: LintCode::NamedGroupDropsRules,
    title: "A named crawler escapes the rules for everyone",
    severity: Severity::Warning,
    explanation: "\
        A group that names a crawler replaces the `*` group and does not add to it, so the \
        crawler may fetch what `*` refuses. It is taken as deliberate, and not reported, when \
        `*` refuses the whole site, when the named group has an `Allow` at least as long as the \
        rule that it drops, when the crawler never follows `*`, or when a crawler outside the \
        known list is exempted by a lone empty `Disallow:`. The fix copies the `*` rules into \
        the group, but for any `Allow` that would open what it refuses.",
    highlighted_part: LinePart::Record,
    is_root_cause: false,
    check: LintCheck::File(check_file),
};

/// Maximum number of `*` rules for which the fix that copies them is offered.
const MAX_COPIED_RULES: usize = 200;

fn check_file(context: &LintContext<'_>, violations: &mut Vec<Violation>) -> BudgetResult {
    let wildcard_agent = context.resolve_agent("*", Reading::Rfc9309)?;
    let wildcard_agent = context.attach_budget(&wildcard_agent);
    let wildcard_rules = wildcard_agent.collect_sorted_rules()?;
    if !wildcard_agent.get_symbolic_verdict(symbolic_path::ALL_PATHS)?.allowed {
        return Ok(());
    }
    let mut reported_lines = HashSet::new();
    for (agent_names, named_agent) in context.iter_agent_classes(Reading::Rfc9309)? {
        if agent_names.iter().any(|agent_name| agent_name == "*") {
            continue;
        }
        let Some(agent_name) =
            agent_names.iter().find(|agent_name| can_follow_wildcard_group(agent_name))
        else {
            continue;
        };
        let Some(line_number) = find_agent_line(context, agent_name)? else { continue };
        let Some((rule, path)) = find_dropped_rule(named_agent, wildcard_agent, &wildcard_rules)?
        else {
            continue;
        };
        let group = context.get_group(line_number)?;
        let is_exemption = group.get_only_rule().is_some_and(|rule| rule.value.is_empty())
            && crawlers::find(agent_name).is_none();
        if is_exemption || !reported_lines.insert(line_number) {
            continue;
        }
        let message = format!(
            "{} has its own group, which replaces the * group, so {} on line {} does not apply to it.",
            truncate_with_ellipsis(agent_name),
            truncate_with_ellipsis(&rule.to_string()),
            rule.line
        );
        let mut violation =
            Violation::new(line_number, message).with_example(agent_name, path, true);
        if wildcard_rules.len() <= MAX_COPIED_RULES
            && let Some(last_line) =
                group.iter_rules().next_back().or(group.iter_agents().next_back())
        {
            let edit = context.editor.insert_after(
                last_line,
                &format_missing_rules(context, named_agent, wildcard_agent, &wildcard_rules)?,
            );
            violation =
                violation.with_fix("Copy the * rules into this group", EditScope::Refuses, [edit]);
        }
        violations.push(violation);
    }
    Ok(())
}

fn can_follow_wildcard_group(agent_name: &str) -> bool {
    let token = &agent_name[..extract_product_token(agent_name.as_bytes()).len()];
    crawlers::find(token).is_none_or(|crawler| !crawler.ignores_star)
}

/// Returns the number of the first `User-agent` line for `agent_name`, or `None` if it has none.
fn find_agent_line(context: &LintContext<'_>, agent_name: &str) -> BudgetResult<Option<u32>> {
    let agent = context.resolve_agent(agent_name, Reading::Rfc9309)?;
    let selection = agent.main_selection();
    if selection.match_kind() != GroupMatchKind::ProductToken {
        return Ok(None);
    }
    Ok(selection.get_first_agent_line().map(|(line_number, _)| line_number))
}

/// Returns a `Disallow` from `wildcard_rules`, and a path permitted to `named_agent` that the rule
/// would refuse if it were in that agent's group.
fn find_dropped_rule<'a>(
    named_agent: BudgetedAgent<'_>,
    wildcard_agent: BudgetedAgent<'_>,
    wildcard_rules: &'a [Rule<'a>],
) -> BudgetResult<Option<(&'a Rule<'a>, String)>> {
    for rule in wildcard_rules.iter().filter(|rule| !rule.allows()) {
        let is_outranked_by_rule = |verdict: &Verdict<'_>| {
            verdict.allowed
                && verdict
                    .rule
                    .as_ref()
                    .is_none_or(|allow_rule| allow_rule.octet_length < rule.octet_length)
        };
        if let Some(path) = named_agent.find_path(&rule.pattern, is_outranked_by_rule)?
            && let Ok(target) = Target::parse(&path)
            && wildcard_agent.get_verdict(&target)?.line() == Some(rule.line)
        {
            return Ok(Some((rule, path)));
        }
    }
    Ok(None)
}

/// Returns the `wildcard_rules` to copy into the group of `named_agent`, each after a line break.
fn format_missing_rules(
    context: &LintContext<'_>,
    named_agent: BudgetedAgent<'_>,
    wildcard_agent: BudgetedAgent<'_>,
    wildcard_rules: &[Rule<'_>],
) -> BudgetResult<String> {
    let named_rules = named_agent.collect_rules()?;
    let mut patterns: HashSet<&str> = named_rules.iter().map(|rule| &*rule.pattern).collect();
    let mut text = String::new();
    for rule in wildcard_rules {
        // Skip a `Disallow` that an `Allow` cancels, since a copy of it alone would refuse more
        // paths than the `*` group does.
        let is_cancelled = !rule.allows() && wildcard_agent.find_path_decided_by(rule)?.is_none();
        if !is_cancelled
            && !can_override_disallow(rule, named_agent, &named_rules)?
            && patterns.insert(&rule.pattern)
            && let Some(line) = context.get_rfc_outline().find_record(rule.line)
        {
            context.budget.charge(100 + line.span.len() * 4)?;
            text.push('\n');
            text.push_str(&context.robots.get_text(&line.get_record_span()));
        }
    }
    Ok(text)
}

/// Returns true if `rule` is an `Allow` that would outrank a `Disallow` in `named_rules` on some
/// path.
fn can_override_disallow(
    rule: &Rule<'_>,
    named_agent: BudgetedAgent<'_>,
    named_rules: &[Rule<'_>],
) -> BudgetResult<bool> {
    if !rule.allows() {
        return Ok(false);
    }
    for named_rule in named_rules
        .iter()
        .filter(|named_rule| !named_rule.allows() && named_rule.octet_length <= rule.octet_length)
    {
        for symbolic_path in named_agent.expand_pattern(&named_rule.pattern)? {
            if named_agent
                .intersect_pattern(&rule.pattern, &symbolic_path?)?
                .next()
                .transpose()?
                .is_some()
            {
                return Ok(true);
            }
        }
    }
    Ok(false)
}
