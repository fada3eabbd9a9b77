//! Insertion of new rules into the correct group.

use std::collections::HashMap;
use std::fmt;

use robots_tester_core::inspect::{
    ExtensionKind, GroupMatchKind, InspectAgent, InspectRobots, LineKind, ParsedLine,
};
use robots_tester_core::{Agent, Reading, RuleKind};
use serde::{Deserialize, Serialize};

use crate::edit::Edit;
use crate::edit::groups::{CarriedRecords, GroupEditor, format_agent_lines, is_delay_or_signal};
use crate::edit::sequence::{EditSequence, RewriteError};
use crate::edit::verify::{self, EditScope};
use crate::groups::{Group, parse_agent_name, split_into_runs};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NewRule {
    pub kind: RuleKind,
    pub pattern: String,
}

impl fmt::Display for NewRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.kind.field(), self.pattern)
    }
}

/// Adds `rules` for `tokens` to `sequence`, and verifies the edits. All `tokens` must follow the
/// same groups. Tokens other than `*` are first moved to an exclusive group.
pub(super) fn insert_verified_rules(
    sequence: &mut EditSequence,
    tokens: &[String],
    rules: &[NewRule],
    reading: Reading,
) -> Result<(), RewriteError> {
    let names: Vec<&str> = tokens.iter().map(String::as_str).collect();
    let original_robots = sequence.robots.clone();
    split_group(sequence, &names, reading)?;
    if sequence.robots.bytes() != original_robots.bytes() {
        verify::verify_rewrite(
            &original_robots,
            &sequence.robots,
            &EditScope::SetsCrawlers { names: tokens.into(), signals: Vec::new() },
        )?;
    }
    let agent = sequence.robots.agent(names[0], reading);
    let group_editor = GroupEditor::new(&sequence.robots);
    let edits = build_rule_edits(&group_editor, &agent, rules);
    let agent_lines =
        find_agent_groups(&group_editor, &agent).into_iter().flat_map(Group::iter_agents);
    let member_names =
        agent_lines.map(|line| parse_agent_name(&sequence.robots, line).into_owned());
    let scope = EditScope::RewritesRulesFor(member_names.chain(tokens.iter().cloned()).collect());
    let verified_edit = verify::verify_edits(&sequence.robots, &edits, &scope)?;
    sequence.push_step(edits, verified_edit.robots);
    Ok(())
}

/// Moves `names` to a group that no other crawler shares, with a copy of their current rules.
pub(super) fn split_group(
    sequence: &mut EditSequence,
    names: &[&str],
    reading: Reading,
) -> Result<(), RewriteError> {
    let robots = sequence.robots.clone();
    let (group_editor, agent) = (GroupEditor::new(&robots), robots.agent(names[0], reading));
    let groups = find_agent_groups(&group_editor, &agent);
    let is_exclusive = |group: &Group<'_>| {
        group.iter_agents().all(|line| group_editor.find_matching_name(line, names).is_some())
    };
    let is_named = |name: &&str| {
        robots.agent(name, reading).main_selection().match_kind() == GroupMatchKind::ProductToken
    };
    // Do not split the `*` group: a crawler that is named in it is meant to get the same rules.
    if !groups.is_empty()
        && (names == ["*"] || groups.iter().all(is_exclusive) && names.iter().all(is_named))
    {
        return Ok(());
    }

    let matched_names = [agent.main_selection().get_matched_group().unwrap_or_default()];
    let mut group_text = format_agent_lines(names);
    for run in groups.iter().flat_map(|group| split_into_runs(group.records())) {
        let is_matched_run = run.iter().any(|line| {
            line.is_agent() && group_editor.find_matching_name(line, &matched_names).is_some()
        });
        // A `Content-Signal` in the `*` group also applies to named crawlers, so it is not copied.
        let is_global_signal = |line: &ParsedLine| {
            matched_names == ["*"] && line.kind == LineKind::Extension(ExtensionKind::ContentSignal)
        };
        let should_copy = |line: &&ParsedLine| {
            line.is_rule() || is_matched_run && is_delay_or_signal(line) && !is_global_signal(line)
        };
        group_text
            .extend(run.iter().filter(should_copy).map(|line| group_editor.copy_record(line)));
    }
    if groups.iter().all(|group| group.iter_rules().next().is_none()) {
        group_text += "Disallow:\n";
    }
    let mut edits = group_editor.add_groups(&[group_text]);
    edits.extend(
        group_editor
            .iter_rfc_groups()
            .flat_map(|group| group_editor.remove_agents(group, names, &mut CarriedRecords::new())),
    );
    Ok(sequence.apply_step(edits)?)
}

fn find_agent_groups<'a>(group_editor: &'a GroupEditor<'_>, agent: &Agent) -> Vec<Group<'a>> {
    let outline = group_editor.groups.get_outline(agent.reading());
    agent
        .main_selection()
        .iter_group_line_ranges()
        .filter_map(|lines| outline.find_group(lines.start))
        .collect()
}

/// Returns edits that insert `rules` below the last rule of `agent`'s first group. If an existing
/// rule has the same pattern, its `Allow` or `Disallow` field is replaced instead.
pub(super) fn build_rule_edits(
    group_editor: &GroupEditor<'_>,
    agent: &Agent,
    rules: &[NewRule],
) -> Vec<Edit> {
    let groups = find_agent_groups(group_editor, agent);
    let mut lines_by_pattern: HashMap<_, Vec<&ParsedLine>> = HashMap::new();
    for line in groups.iter().flat_map(|group| group.iter_rules()) {
        lines_by_pattern.entry(agent.robots().get_text(&line.value)).or_default().push(line);
    }
    let mut edits = Vec::new();
    let mut new_lines = String::new();
    for rule in rules {
        match lines_by_pattern.get(rule.pattern.as_str()) {
            Some(existing_lines) => edits.extend(
                existing_lines
                    .iter()
                    .map(|line| group_editor.text_editor.replace(&line.field, rule.kind.field())),
            ),
            None => new_lines += &format!("\n{rule}"),
        }
    }
    let Some(group) = groups.first().filter(|_| !new_lines.is_empty()) else { return edits };
    edits.push(
        match (group.get_only_rule(), group.iter_rules().next_back().or(group.records().last())) {
            // An empty `Disallow:` is only a placeholder that terminates the group, so replace it.
            (Some(only_rule), _) if only_rule.value.is_empty() => {
                group_editor.text_editor.replace(&only_rule.get_record_span(), &new_lines[1..])
            }
            (_, last_line) => group_editor.text_editor.insert_after(
                last_line.expect("a group has at least one User-agent record"),
                &new_lines,
            ),
        },
    );
    edits
}
