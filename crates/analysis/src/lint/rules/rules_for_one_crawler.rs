use robots_tester_core::Reading;
use robots_tester_core::inspect::{ExtensionKind, LineKind, ParsedLine};
use robots_tester_text::format_count;

use crate::agents::MAIN_SEARCH_ENGINES;
use crate::budget::BudgetResult;
use crate::groups::Group;
use crate::lint::LintCode;
use crate::lint::context::LintContext;
use crate::lint::definition::{LinePart, Lint, LintCheck, Violation};
use crate::lint::finding::Severity;

pub(super) const LINT: Lint = Lint {
    code: LintCode::RulesForOneCrawler,
    title: "The site’s rules apply to one crawler only",
    severity: Severity::Warning,
    explanation: "\
        Nearly all of the file's rules, and at least eight, stand under Googlebot, bingbot or a \
        crawler with a delay, while `*` refuses next to nothing. That is how a file looks after a \
        group, often for a `Crawl-delay`, was put in above rules that were meant for everyone. \
        Move them under `User-agent: *`, and copy them for the engine if it keeps its group.",
    highlighted_part: LinePart::Record,
    is_root_cause: false,
    check: LintCheck::File(check_file),
};

const MIN_RULE_COUNT: usize = 8;
/// Ratio that the group's `Disallow` count must exceed, relative to all other groups combined.
const MIN_RULE_RATIO: usize = 4;

fn check_file(context: &LintContext<'_>, violations: &mut Vec<Violation>) -> BudgetResult {
    let Some(group) = context
        .get_rfc_outline()
        .iter_groups()
        .max_by_key(|&group| count_disallow_rules(context, group))
    else {
        return Ok(());
    };
    let rule_count = count_disallow_rules(context, group);
    let other_rule_count = context
        .get_rfc_outline()
        .iter_groups()
        .map(|group| count_disallow_rules(context, group))
        .sum::<usize>()
        - rule_count;
    let [line] = group.iter_agents().collect::<Vec<_>>()[..] else { return Ok(()) };
    let agent_name = context.get_agent_name(line);
    // A regional or image search engine can legitimately have its own rules, so report it only if
    // its group starts with a `Crawl-delay`, which suggests that the group was added for the delay.
    let is_main_engine = MAIN_SEARCH_ENGINES
        .iter()
        .chain(&["msnbot"])
        .any(|engine_name| engine_name.eq_ignore_ascii_case(&agent_name));
    let is_delay =
        |record: &ParsedLine| record.kind == LineKind::Extension(ExtensionKind::CrawlDelay);
    let has_leading_delay = group.records().get(1).is_some_and(is_delay);
    if !is_main_engine && !has_leading_delay
        || rule_count < MIN_RULE_COUNT
        || other_rule_count * MIN_RULE_RATIO >= rule_count
    {
        return Ok(());
    }
    let named_agent = context.resolve_agent(&agent_name, Reading::Rfc9309)?;
    let wildcard_agent = context.resolve_agent("*", Reading::Rfc9309)?;
    if let Some(path) = context
        .attach_budget(&named_agent)
        .find_refused_path_permitted_to(context.attach_budget(&wildcard_agent))?
    {
        let message = format!(
            "The {} below apply to {agent_name} alone, and other crawlers may fetch what they refuse; if they are meant for all, put them under User-agent: * too.",
            format_count(rule_count, "rule")
        );
        violations.push(Violation::new(line.number, message).with_example("*", path, true));
    }
    Ok(())
}

/// Counts the non-empty `Disallow` rules in `group`, excluding `Disallow: /`, which only blocks a
/// crawler and does not indicate where the site's general rules are.
fn count_disallow_rules(context: &LintContext<'_>, group: Group<'_>) -> usize {
    group
        .iter_rules()
        .filter(|line| line.is_disallow() && !matches!(&*context.get_value(line), "" | "/"))
        .count()
}
