use std::collections::HashSet;

use indexmap::IndexMap;
use robots_tester_core::inspect::InspectAgent;
use robots_tester_core::{Reading, Rule};
use robots_tester_text::{format_count, join_with_and, truncate_with_ellipsis};

use crate::budget::BudgetResult;
use crate::edit::verify::EditScope;
use crate::lint::LintCode;
use crate::lint::context::LintContext;
use crate::lint::definition::{LinePart, Lint, LintCheck, Violation};
use crate::lint::finding::Severity;
use crate::lint::patterns::{get_file_extension, is_asset_directory};
use crate::symbolic::budgeted_agent::{BudgetedAgent, find_concrete_path};
use crate::symbolic::symbolic_path;

pub(super) const LINT: Lint = Lint {
    code: LintCode::AllowOutranked,
    title: "An Allow loses to a longer Disallow",
    severity: Severity::Warning,
    explanation: "\
        The longest pattern wins, so `Allow: /*.css` does not open `Disallow: /extensions/`. It \
        is reported where the `Allow` was plainly meant to win: the directory is one that holds \
        styles, scripts or images, or the `Allow` opens nothing at all and has just a few \
        directories to open. The fix adds an `Allow` for that type of file in each directory of \
        the first kind. Any other may be private, so that choice is left to you.",
    highlighted_part: LinePart::Record,
    is_root_cause: false,
    check: LintCheck::File(check_file),
};

const ASSET_EXTENSIONS: &str = "css js mjs png jpg jpeg gif svg webp avif ico woff woff2 ttf";
/// Maximum number of overriding directories for which an `Allow` that outranks no `Disallow` is
/// reported regardless of asset type. With more, the `Allow` is probably boilerplate.
const MAX_NON_ASSET_OVERRIDES: usize = 3;

/// A directory's `Disallow` rule that outranks an `Allow`, and an example path on which it does.
struct RuleOverride<'a> {
    rule: Rule<'a>,
    path: String,
}

/// An `Allow` for a file extension, and the `Disallow` rules that outrank it.
struct OutrankedAllow<'a> {
    allow_rule: Rule<'a>,
    overrides: Vec<RuleOverride<'a>>,
}

/// The `Disallow` rules that match whole directories, in line order.
struct DirectoryRules<'a> {
    rules: Vec<Rule<'a>>,
    asset_rules: Vec<Rule<'a>>,
}

impl<'a> DirectoryRules<'a> {
    fn from_disallow_rules(mut rules: Vec<Rule<'a>>) -> Self {
        rules
            .retain(|rule| !rule.pattern.trim_end_matches('*').contains(['*', '?', '=', '.', '$']));
        let asset_rules =
            rules.iter().filter(|rule| is_asset_directory(&rule.pattern)).cloned().collect();
        Self { rules, asset_rules }
    }
}

fn check_file(context: &LintContext<'_>, violations: &mut Vec<Violation>) -> BudgetResult {
    let mut reported_lines = HashSet::new();
    for (agent_names, agent) in context.iter_agent_classes(Reading::Rfc9309)? {
        // `Allow` rules that the same `Disallow` outranks share one finding, to avoid repeating the
        // message for each extension.
        let mut allows_by_override_line: IndexMap<u32, Vec<OutrankedAllow<'_>>> = IndexMap::new();
        let (mut allow_rules, disallow_rules): (Vec<_>, Vec<_>) =
            agent.collect_sorted_rules()?.into_iter().partition(Rule::allows);
        allow_rules.retain(|allow_rule| get_file_extension(&allow_rule.pattern).is_some());
        if allow_rules.is_empty() {
            continue;
        }
        let directory_rules = DirectoryRules::from_disallow_rules(disallow_rules);
        for allow_rule in allow_rules {
            let overrides = find_unintended_overrides(agent, &allow_rule, &directory_rules)?;
            if let Some(first_override) = overrides.first()
                && reported_lines.insert(allow_rule.line)
            {
                allows_by_override_line
                    .entry(first_override.rule.line)
                    .or_default()
                    .push(OutrankedAllow { allow_rule, overrides });
            }
        }
        for outranked_allows in allows_by_override_line.values() {
            violations.push(build_violation(context, &agent_names[0], outranked_allows));
        }
    }
    Ok(())
}

fn build_violation(
    context: &LintContext<'_>,
    agent_name: &str,
    outranked_allows: &[OutrankedAllow<'_>],
) -> Violation {
    const MAX_EXTENSIONS_IN_MESSAGE: usize = 8;
    let OutrankedAllow { allow_rule, overrides } = &outranked_allows[0];
    let extensions = outranked_allows
        .iter()
        .filter_map(|outranked_allow| get_file_extension(&outranked_allow.allow_rule.pattern))
        .take(MAX_EXTENSIONS_IN_MESSAGE);
    let extension_list =
        join_with_and(&extensions.map(|extension| format!(".{extension}")).collect::<Vec<_>>());
    let suffix = match overrides.len() - 1 {
        0 => String::new(),
        other_count => format!(", as in {}", format_count(other_count, "other folder")),
    };
    let message = format!(
        "{} on line {} is longer and wins, so the {extension_list} files in that folder stay refused{suffix}.",
        truncate_with_ellipsis(&overrides[0].rule.to_string()),
        overrides[0].rule.line
    );

    let violation = Violation::new(allow_rule.line, message).with_example(
        agent_name,
        overrides[0].path.clone(),
        false,
    );
    let has_only_asset_overrides = |OutrankedAllow { allow_rule, overrides }: &OutrankedAllow<
        '_,
    >| {
        is_asset_rule(allow_rule)
            && overrides.iter().all(|rule_override| is_asset_directory(&rule_override.rule.pattern))
    };
    if !outranked_allows.iter().all(has_only_asset_overrides) {
        return violation;
    }
    let mut edits = Vec::new();
    for OutrankedAllow { allow_rule, overrides } in outranked_allows {
        let (_, pattern_suffix) = allow_rule
            .pattern
            .rsplit_once("*.")
            .expect("get_file_extension found `*.` in the pattern");
        for line in overrides.iter().filter_map(|rule_override| {
            context.get_rfc_outline().find_record(rule_override.rule.line)
        }) {
            let path_prefix = context.get_value(line);
            edits.push(context.editor.insert_after(
                line,
                &format!("\nAllow: {}*.{pattern_suffix}", path_prefix.trim_end_matches('*')),
            ));
        }
    }
    violation.with_fix("Allow those files there too", EditScope::Permits, edits)
}

/// Returns the overrides of `allow_rule` that are probably unintended, in line order: all of them
/// if there are at most `MAX_NON_ASSET_OVERRIDES` and it outranks no `Disallow`, otherwise only
/// those of an asset extension in an asset directory.
fn find_unintended_overrides<'a>(
    agent: BudgetedAgent<'a>,
    allow_rule: &Rule<'_>,
    directory_rules: &DirectoryRules<'a>,
) -> BudgetResult<Vec<RuleOverride<'a>>> {
    let Some(allow_path) = agent.expand_pattern(&allow_rule.pattern)?.next().transpose()? else {
        return Ok(Vec::new());
    };
    let overrides =
        find_overrides(agent, &directory_rules.rules, &allow_path, MAX_NON_ASSET_OVERRIDES + 1)?;
    if overrides.is_empty()
        || overrides.len() <= MAX_NON_ASSET_OVERRIDES
            && !outranks_any_disallow(agent, allow_rule, &allow_path)?
    {
        return Ok(overrides);
    }
    let candidate_rules =
        if is_asset_rule(allow_rule) { &directory_rules.asset_rules[..] } else { &[] };
    find_overrides(agent, candidate_rules, &allow_path, usize::MAX)
}

/// Returns the first `limit` of `directory_rules` that decide some path in `symbolic_path`.
fn find_overrides<'a>(
    agent: BudgetedAgent<'a>,
    directory_rules: &[Rule<'a>],
    symbolic_path: &str,
    limit: usize,
) -> BudgetResult<Vec<RuleOverride<'a>>> {
    let mut overrides = Vec::new();
    for rule in directory_rules {
        if overrides.len() == limit {
            break;
        }
        if let Some((overlap, winning_line)) = resolve_overlap(agent, rule, symbolic_path)?
            && winning_line == rule.line
            && let Some(path) = find_concrete_path(&overlap, &[agent])?
        {
            overrides.push(RuleOverride { rule: rule.clone(), path });
        }
    }
    Ok(overrides)
}

fn outranks_any_disallow(
    agent: BudgetedAgent<'_>,
    allow_rule: &Rule<'_>,
    allow_path: &str,
) -> BudgetResult<bool> {
    for rule in agent.find_candidate_rules(
        agent.agent.main_selection(),
        symbolic_path::get_literal_prefix(allow_path),
    )? {
        if !rule.allows()
            && resolve_overlap(agent, &rule, allow_path)?
                .is_some_and(|(_, winning_line)| winning_line == allow_rule.line)
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Returns a symbolic path in the intersection of `rule.pattern` and `symbolic_path`, with the line
/// number of the rule that decides it. Returns `None` if the intersection is empty.
fn resolve_overlap(
    agent: BudgetedAgent<'_>,
    rule: &Rule<'_>,
    symbolic_path: &str,
) -> BudgetResult<Option<(String, u32)>> {
    let Some(overlap) =
        agent.intersect_pattern(&rule.pattern, symbolic_path)?.next().transpose()?
    else {
        return Ok(None);
    };
    let winning_line = agent.get_symbolic_verdict(&overlap)?.line();
    Ok(winning_line.map(|line_number| (overlap, line_number)))
}

fn is_asset_rule(allow_rule: &Rule<'_>) -> bool {
    let extension = get_file_extension(&allow_rule.pattern).unwrap_or_default();
    ASSET_EXTENSIONS
        .split(' ')
        .any(|asset_extension| asset_extension.eq_ignore_ascii_case(extension))
}
