use indexmap::IndexMap;
use robots_tester_core::inspect::{InspectAgent, InspectRobots, to_text};
use robots_tester_core::limits::GOOGLE_FILE_BYTES;
use robots_tester_core::{Reading, Target};
use robots_tester_text::{format_thousands, join_with_and, truncate_with_ellipsis};

use crate::budget::BudgetResult;
use crate::lint::LintCode;
use crate::lint::context::LintContext;
use crate::lint::definition::{LinePart, Lint, LintCheck, Violation};
use crate::lint::finding::Severity;

pub(super) const LINT: Lint = Lint {
    code: LintCode::Over500Kib,
    title: "Google does not read the whole file",
    severity: Severity::Error,
    explanation: "\
        Google reads the first 512,000 bytes and ignores the rest, and RFC 9309 lets any crawler \
        do the same. The finding names the first line that is not read in full, what the cut \
        makes of it, and the directories with the most rules. Put the rules that matter first, \
        merge the rest with wildcards, and let `lint --fix --tidy` remove those that change \
        nothing.",
    highlighted_part: LinePart::Record,
    is_root_cause: false,
    check: LintCheck::File(check_file),
};

fn check_file(context: &LintContext<'_>, violations: &mut Vec<Violation>) -> BudgetResult {
    let size_bytes = context.robots.bytes().len();
    if size_bytes <= GOOGLE_FILE_BYTES {
        return Ok(());
    }
    let mut lines = context.robots.lines(Reading::Rfc9309);
    let Some(truncated_line) = lines.find(|line| line.span.end > GOOGLE_FILE_BYTES) else {
        return Ok(());
    };
    let mut message = format!(
        "The file has {} bytes and Google stops at 512,000, so it does not read line {} in full or any line after it.",
        format_thousands(size_bytes),
        truncated_line.number
    );
    if let Some(google_line) =
        context.groups.get_outline(Reading::Google).find_record(truncated_line.number)
        && google_line.is_rule()
        && !google_line.value.is_empty()
        && google_line.value != truncated_line.value
    {
        let rule_text = context.robots.get_text(&google_line.get_record_span());
        message += &format!(
            " The cut turns that line into {}, which matches more than it should.",
            truncate_with_ellipsis(&rule_text)
        );
    }
    let top_prefixes = format_top_prefixes(context);
    if !top_prefixes.is_empty() {
        message += &format!(" The most rules are for {}.", join_with_and(&top_prefixes));
    }
    let mut violation = Violation::new(truncated_line.number, message);
    // The violation is certain, so report it even if the search for an example exceeds the budget.
    if let Ok(Some((path, is_allowed))) = find_unread_rule_example(context, truncated_line.number) {
        violation = violation.with_example("Googlebot", path, is_allowed);
    }
    violations.push(violation);
    Ok(())
}

/// Returns the top-level path prefixes with the highest rule counts, formatted as `/html/ (9,000)`.
fn format_top_prefixes(context: &LintContext<'_>) -> Vec<String> {
    const MAX_PREFIXES: usize = 3;
    let mut rule_counts: IndexMap<&[u8], usize> = IndexMap::new();
    for line in context.get_records().iter().filter(|line| line.is_rule()) {
        let pattern = &context.robots.bytes()[line.value.clone()];
        if let Some(end) = pattern.iter().skip(1).position(|&byte| byte == b'/') {
            *rule_counts.entry(&pattern[..end + 2]).or_default() += 1;
        }
    }
    rule_counts.retain(|_, rule_count| *rule_count > 1);
    rule_counts.sort_by(|_, a, _, b| b.cmp(a));
    let top_prefixes = rule_counts.into_iter().take(MAX_PREFIXES);
    top_prefixes
        .map(|(path_prefix, rule_count)| {
            format!(
                "{} ({})",
                truncate_with_ellipsis(&to_text(path_prefix)),
                format_thousands(rule_count)
            )
        })
        .collect()
}

/// Returns a path whose verdict would be reversed by a rule on or after `truncated_line_number`,
/// and whether Googlebot may currently fetch it.
fn find_unread_rule_example(
    context: &LintContext<'_>,
    truncated_line_number: u32,
) -> BudgetResult<Option<(String, bool)>> {
    let googlebot = context.resolve_agent("Googlebot", Reading::Auto)?;
    let unlimited_agent = context.attach_budget(googlebot.get_other_reading_agent());
    for rule in
        unlimited_agent.collect_rules()?.iter().filter(|rule| rule.line >= truncated_line_number)
    {
        if let Some(path) = unlimited_agent.find_path_decided_by(rule)?
            && Target::parse(&path).is_ok_and(|target| googlebot.allows(&target) != rule.allows())
        {
            return Ok(Some((path, !rule.allows())));
        }
    }
    Ok(None)
}
