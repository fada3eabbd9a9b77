//! Planner for the edit steps that apply each crawler's policy action.

use std::borrow::Cow;

use indexmap::IndexMap;
use robots_tester_core::inspect::{GroupMatchKind, InspectAgent, extract_product_token};
use robots_tester_core::{Agent, Reading, Robots, RuleKind, crawlers, proof};

use super::spec::PolicyAction;
use crate::access::{AccessCache, AccessLevel};
use crate::edit::Edit;
use crate::edit::groups::{CarriedRecords, GroupEditor, format_agent_lines};
use crate::edit::sequence::{EditSequence, RewriteError};
use crate::edit::verify::VerifyError;
use crate::groups::Group;

type CrawlerActions<'a> = Vec<(&'a str, PolicyAction)>;

/// Appends to `sequence` the steps that satisfy `actions`.
pub(super) fn apply_actions(
    sequence: &mut EditSequence,
    actions: &CrawlerActions<'_>,
) -> Result<(), RewriteError> {
    let original_robots = sequence.robots.clone();
    let pending_actions = find_unsatisfied_actions(&original_robots, actions)?;
    if pending_actions.is_empty() {
        return Ok(());
    }
    let mut carried_records = CarriedRecords::new();
    sequence.apply_step(detach_or_refuse_agents(
        &original_robots,
        &pending_actions,
        &mut carried_records,
    ))?;

    // A step can remove a crawler's fallback group, so re-evaluate all of `actions`.
    let names_to_refuse = filter_names_by_action(
        &find_unsatisfied_actions(&sequence.robots, actions)?,
        PolicyAction::Refuse,
    );
    sequence.apply_step(create_groups(
        &sequence.robots,
        &names_to_refuse,
        &carried_records,
        "Disallow: /",
    ))?;
    sequence.apply_step(override_allow_rules(&sequence.robots, &names_to_refuse))?;

    let mut names_to_permit = filter_names_by_action(
        &find_unsatisfied_actions(&sequence.robots, actions)?,
        PolicyAction::Permit,
    );
    // A permitted crawler with carried records needs a group, or it loses its delay and signals.
    let names_with_records = filter_names_by_action(&pending_actions, PolicyAction::Permit)
        .into_iter()
        .filter(|name| has_carried_records(&carried_records, name));
    names_to_permit
        .extend(Vec::from_iter(names_with_records.filter(|name| !names_to_permit.contains(name))));
    if AccessCache::default().get_level(&original_robots.agent("*", Reading::Rfc9309))
        == AccessLevel::Refused
    {
        let wildcard_records = GroupEditor::new(&sequence.robots).collect_wildcard_records();
        for name in names_to_permit
            .iter()
            .filter(|name| get_match_kind(&original_robots, name) == GroupMatchKind::Wildcard)
        {
            carried_records.insert(name, wildcard_records.clone());
        }
        sequence.apply_step(create_groups(
            &sequence.robots,
            &names_to_permit,
            &carried_records,
            "Allow: /",
        ))?;
    } else {
        sequence.apply_step(add_to_wildcard_groups(
            &sequence.robots,
            &names_to_permit,
            &carried_records,
        ))?;
    }

    // Applebot falls back to a Googlebot group. If it followed `*` before, it must still do so.
    let inherits_new_fallback = |name: &&str| {
        matches!(
            get_match_kind(&original_robots, name),
            GroupMatchKind::Wildcard | GroupMatchKind::NoGroup
        ) && get_match_kind(&sequence.robots, name) == GroupMatchKind::Fallback
    };
    // Exclude fallbacks to the operator's name: a `Yandex` group is meant for all Yandex crawlers.
    let fallback_crawlers = crawlers::all().iter().filter(|crawler| {
        crawler.fallback.is_some_and(|fallback_token| fallback_token != crawler.operator)
    });
    let has_action = |name: &&str| actions.iter().any(|(policy_name, _)| policy_name == name);
    let names_to_preserve: Vec<&str> = fallback_crawlers
        .map(|crawler| crawler.token)
        .filter(|name| !has_action(name))
        .filter(inherits_new_fallback)
        .collect();
    Ok(sequence.apply_step(add_to_wildcard_groups(
        &sequence.robots,
        &names_to_preserve,
        &CarriedRecords::new(),
    ))?)
}

fn get_match_kind(robots: &Robots, name: &str) -> GroupMatchKind {
    robots.agent(name, Reading::Auto).main_selection().match_kind()
}

/// Returns the entries of `actions` that `robots` does not satisfy in at least one reading.
pub(super) fn find_unsatisfied_actions<'a>(
    robots: &Robots,
    actions: &CrawlerActions<'a>,
) -> Result<CrawlerActions<'a>, VerifyError> {
    let mut access_cache = AccessCache::default();
    let mut unsatisfied_actions = Vec::new();
    for &(name, action) in actions {
        // In Google's reading, no group can match a name such as `AI2Bot`, which is not a token.
        let is_product_token = extract_product_token(name.as_bytes()) == name.as_bytes();
        let mut readings = Reading::ALL
            .into_iter()
            .filter(|&reading| is_product_token || reading != Reading::Google);
        if !readings
            .all(|reading| is_satisfied(&robots.agent(name, reading), action, &mut access_cache))
        {
            unsatisfied_actions.push((name, action));
        }
    }
    if access_cache.is_budget_exhausted() {
        Err(VerifyError::Inconclusive)
    } else {
        Ok(unsatisfied_actions)
    }
}

fn is_satisfied(agent: &Agent, action: PolicyAction, access_cache: &mut AccessCache) -> bool {
    let level = access_cache.get_level(agent);
    if action == PolicyAction::Refuse {
        return level == AccessLevel::Refused;
    }
    let selection = agent.main_selection();
    let wildcard_agent = agent.robots().agent("*", agent.reading());
    let is_wildcard_ignored = selection.crawler().is_some_and(|crawler| crawler.ignores_star);
    match access_cache.get_level(&wildcard_agent) {
        // A crawler that ignores `*` is permitted without a group, even though the readings that
        // omit operator quirks apply `*` to it.
        _ if is_wildcard_ignored && selection.match_kind() != GroupMatchKind::ProductToken => true,
        AccessLevel::Refused | AccessLevel::Open => level == AccessLevel::Open,
        _ => {
            proof::has_same_verdicts(agent, &wildcard_agent)
                || collect_unique_rules(agent) == collect_unique_rules(&wildcard_agent)
        }
    }
}

/// Returns the kind and pattern of each rule of `agent`'s main token, sorted and deduplicated.
fn collect_unique_rules(agent: &Agent) -> Vec<(RuleKind, Cow<'_, str>)> {
    let mut rules = Vec::from_iter(
        proof::find_candidate_rules(agent.main_selection(), "")
            .map(|rule| (rule.kind, rule.pattern)),
    );
    rules.sort_unstable();
    rules.dedup();
    rules
}

fn filter_names_by_action<'a>(
    actions: &CrawlerActions<'a>,
    expected_action: PolicyAction,
) -> Vec<&'a str> {
    actions.iter().filter(|(_, action)| *action == expected_action).map(|(name, _)| *name).collect()
}

fn has_carried_records(carried_records: &CarriedRecords<'_>, name: &str) -> bool {
    carried_records.get(name).is_some_and(|lines| !lines.is_empty())
}

/// Returns edits that replace a group's rules with `Disallow: /` if all its agents are to be
/// refused, and that remove the crawlers in `pending_actions` from every other group.
fn detach_or_refuse_agents<'a>(
    robots: &Robots,
    pending_actions: &CrawlerActions<'a>,
    carried_records: &mut CarriedRecords<'a>,
) -> Vec<Edit> {
    let group_editor = GroupEditor::new(robots);
    let names: Vec<&str> = pending_actions.iter().map(|(name, _)| *name).collect();
    let refused_names = filter_names_by_action(pending_actions, PolicyAction::Refuse);
    let mut edits = Vec::new();
    for group in group_editor.iter_rfc_groups() {
        let is_all_refused = group
            .iter_agents()
            .all(|line| group_editor.find_matching_name(line, &refused_names).is_some());
        if is_all_refused
            && group_editor.is_reading_independent(group)
            && group.iter_rules().next().is_some()
        {
            edits.extend(refuse_all_paths(&group_editor, group));
        } else {
            edits.extend(group_editor.remove_agents(group, &names, carried_records));
        }
    }
    edits
}

/// Returns edits that replace all rules of `group` with a single `Disallow: /`.
fn refuse_all_paths(group_editor: &GroupEditor<'_>, group: Group<'_>) -> Vec<Edit> {
    let mut rules = group.iter_rules();
    let first_rule_edit = rules
        .next()
        .map(|line| group_editor.text_editor.replace(&line.get_record_span(), "Disallow: /"));
    first_rule_edit
        .into_iter()
        .chain(rules.map(|line| group_editor.text_editor.remove_line(line)))
        .collect()
}

/// Returns edits that add groups containing `rule` for `names`. Crawlers with identical
/// `carried_records` share one group.
fn create_groups(
    robots: &Robots,
    names: &[&str],
    carried_records: &CarriedRecords<'_>,
    rule: &str,
) -> Vec<Edit> {
    let mut names_by_records: IndexMap<&str, Vec<&str>> = IndexMap::new();
    for name in names {
        names_by_records
            .entry(carried_records.get(name).map_or("", String::as_str))
            .or_default()
            .push(name);
    }
    let groups = names_by_records
        .iter()
        .map(|(lines, names)| format!("{}{lines}{rule}\n", format_agent_lines(names)));
    GroupEditor::new(robots).add_groups(&Vec::from_iter(groups))
}

/// Adds, for each `Allow` that still applies to `names`, a `Disallow` with the same pattern plus
/// `*`. That is one octet longer, so it wins. The `Allow` cannot be deleted, because the other
/// reading assigns it to a different crawler.
fn override_allow_rules(robots: &Robots, names: &[&str]) -> Vec<Edit> {
    let mut groups = Vec::new();
    for name in names {
        let agents = [Reading::Rfc9309, Reading::Google].map(|reading| robots.agent(name, reading));
        let named_selections = agents
            .iter()
            .map(Agent::main_selection)
            .filter(|selection| selection.match_kind() == GroupMatchKind::ProductToken);
        let allow_rules = named_selections
            .flat_map(|selection| proof::find_candidate_rules(selection, ""))
            .filter(|rule| rule.kind == RuleKind::Allow);
        let mut rules =
            Vec::from_iter(allow_rules.map(|rule| match rule.pattern.strip_suffix('$') {
                Some(unanchored_pattern) => format!("Disallow: {unanchored_pattern}*$\n"),
                None => format!("Disallow: {}*\n", rule.pattern),
            }));
        rules.sort_unstable();
        rules.dedup();
        if !rules.is_empty() {
            groups.push(format_agent_lines(&[name]) + &rules.concat());
        }
    }
    GroupEditor::new(robots).add_groups(&groups)
}

/// Returns edits that add `names` below every `User-agent: *` line, so that rules added there later
/// also apply to them. A crawler also gets a separate group if it has carried records, or if the
/// file has no `*` group.
fn add_to_wildcard_groups(
    robots: &Robots,
    names: &[&str],
    carried_records: &CarriedRecords<'_>,
) -> Vec<Edit> {
    let group_editor = GroupEditor::new(robots);
    let records = group_editor.groups.get_outline(Reading::Rfc9309).records().iter();
    let is_wildcard_line = |line: &&_| group_editor.find_matching_name(line, &["*"]).is_some();
    let wildcard_lines =
        Vec::from_iter(records.filter(|line| line.is_agent()).filter(is_wildcard_line));
    let names_needing_group: Vec<&str> = names
        .iter()
        .copied()
        .filter(|name| wildcard_lines.is_empty() || has_carried_records(carried_records, name))
        .collect();
    let mut edits = create_groups(robots, &names_needing_group, carried_records, "Disallow:");
    if !names.is_empty() {
        let lines = format!("\n{}", format_agent_lines(names).trim_end());
        edits.extend(
            wildcard_lines
                .iter()
                .map(|wildcard_line| group_editor.text_editor.insert_after(wildcard_line, &lines)),
        );
    }
    edits
}
