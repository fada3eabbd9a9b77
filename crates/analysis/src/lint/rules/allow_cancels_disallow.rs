use std::collections::{HashMap, HashSet};

use robots_tester_core::inspect::ParsedLine;
use robots_tester_core::{Reading, Rule};
use robots_tester_text::truncate_with_ellipsis;

use crate::budget::BudgetResult;
use crate::edit::verify::EditScope;
use crate::lint::LintCode;
use crate::lint::context::LintContext;
use crate::lint::definition::{LinePart, Lint, LintCheck, Violation};
use crate::lint::finding::Severity;

pub(super) const LINT: Lint = Lint {
    code: LintCode::AllowCancelsDisallow,
    title: "An Allow cancels this Disallow",
    severity: Severity::Error,
    explanation: "\
        A crawler has an `Allow` and a `Disallow` with the same pattern, but for a final `*`. The \
        `Allow` wins if it is as long, so the `Disallow` does nothing. Groups for one name are \
        merged, so an `Allow: /` that a CDN puts above your file opens a site that you closed. The \
        fix removes the `Allow`.",
    highlighted_part: LinePart::Record,
    is_root_cause: false,
    check: LintCheck::File(check_file),
};

fn check_file(context: &LintContext<'_>, violations: &mut Vec<Violation>) -> BudgetResult {
    let mut reported_lines = HashSet::new();
    for (agent_names, agent) in context.iter_agent_classes(Reading::Rfc9309)? {
        let rules = agent.collect_rules()?;
        context.budget.charge(50 * rules.len())?;
        let mut allow_by_pattern = HashMap::new();
        for allow_rule in rules.iter().filter(|rule| rule.allows()) {
            let longest_allow = allow_by_pattern
                .entry(allow_rule.pattern.trim_end_matches('*'))
                .or_insert(allow_rule);
            if allow_rule.octet_length > longest_allow.octet_length {
                *longest_allow = allow_rule;
            }
        }
        for disallow_rule in rules.iter().filter(|rule| !rule.allows()) {
            if let Some(allow_rule) =
                allow_by_pattern.get(disallow_rule.pattern.trim_end_matches('*'))
                && let Some(path) = agent.find_path_decided_by(allow_rule)?
                && reported_lines.insert(disallow_rule.line)
            {
                violations.push(build_violation(context, disallow_rule, allow_rule)?.with_example(
                    &agent_names[0],
                    path,
                    true,
                ));
            }
        }
    }
    Ok(())
}

fn build_violation(
    context: &LintContext<'_>,
    disallow_rule: &Rule<'_>,
    allow_rule: &Rule<'_>,
) -> BudgetResult<Violation> {
    let reason = if allow_rule.octet_length == disallow_rule.octet_length {
        "ties with this rule and Allow wins"
    } else {
        "matches the same paths as this rule and is longer"
    };
    let message = format!(
        "{} on line {} {reason}, so the path is not refused.",
        truncate_with_ellipsis(&allow_rule.to_string()),
        allow_rule.line
    );
    let line = context
        .get_rfc_outline()
        .find_record(allow_rule.line)
        .expect("agent classes exist only if the outline omits no record");
    // A group without rules would merge with the next. If `group` has no `Disallow`, replace its
    // first rule with an empty `Disallow:`, so that a rule remains if every `Allow` is removed.
    let group = context.get_group(allow_rule.line)?;
    let is_first_rule =
        group.iter_rules().next().is_some_and(|first_rule| first_rule.number == allow_rule.line);
    let edit = if is_first_rule && !group.iter_rules().any(ParsedLine::is_disallow) {
        context.editor.replace(&line.get_record_span(), "Disallow:")
    } else {
        context.editor.remove_line(line)
    };
    Ok(Violation::new(disallow_rule.line, message)
        .with_fix(
            format!("Remove the Allow on line {}", allow_rule.line),
            EditScope::Refuses,
            [edit],
        )
        .with_site_blocking_fix())
}
