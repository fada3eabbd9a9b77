//! Quick fixes that refuse or permit one URL by exact path, directory, parameter or extension.

use robots_tester_core::inspect::InspectAgent;
use robots_tester_core::{Agent, Reading, Robots, RuleKind, Target};
use serde::{Deserialize, Serialize};

use super::insert::{self, NewRule};
use super::patterns::{CandidatePattern, PatternKind, get_extension, parse_query_parameters};
use super::select_tokens_to_edit;
use crate::access::{AccessCache, AccessLevel};
use crate::agents::{collect_agent_names, partition_agents};
use crate::budget::Budget;
use crate::edit::groups::GroupEditor;
use crate::edit::sequence::{EditSequence, RewriteError};
use crate::edit::verify::{self, EditScope, VerifyError};

/// The agents that a quick fix applies to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum AgentScope {
    Agent(String),
    /// Every agent, except crawlers whose own named group refuses the whole site.
    All,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QuickFix {
    pub label: String,
    pub rules: Vec<NewRule>,
    pub agent_scope: AgentScope,
    /// Path and query of the target that the fix was generated for.
    pub path: String,
}

impl QuickFix {
    /// Builds the edits of this quick fix for `robots`, and verifies them.
    ///
    /// # Errors
    ///
    /// Returns an error if the file is not a robots.txt, or the edited file is too large or fails
    /// verification.
    ///
    /// # Panics
    ///
    /// Panics if `path` is not a valid target, or `rules` is empty.
    pub fn build_verified_edits(
        &self,
        robots: &Robots,
        reading: Reading,
    ) -> Result<EditSequence, RewriteError> {
        let target = Target::parse(&self.path)
            .expect("`path` came from Target::path, so it is a valid target");
        let should_allow = self.rules[0].kind == RuleKind::Allow;
        let names = find_names_to_edit(robots, &self.agent_scope, &target, should_allow, reading)?;
        if self.agent_scope == AgentScope::All {
            let sequence = self.build_unverified_edits(robots, &names, reading)?;
            for step in &sequence.steps {
                verify::verify_edits(
                    &step.old_robots,
                    &step.edits,
                    &if should_allow { EditScope::Permits } else { EditScope::Refuses },
                )?;
            }
            return Ok(sequence);
        }
        let mut sequence = EditSequence::new(robots)?;
        for name in names {
            insert::insert_verified_rules(&mut sequence, &[name], &self.rules, reading)?;
        }
        Ok(sequence)
    }

    /// Builds the edits that add `rules` for `names`, without verifying them.
    fn build_unverified_edits(
        &self,
        robots: &Robots,
        names: &[String],
        reading: Reading,
    ) -> Result<EditSequence, RewriteError> {
        let mut sequence = EditSequence::new(robots)?;
        for name in names.iter().filter(|name| self.agent_scope != AgentScope::All || *name == "*")
        {
            insert::split_group(&mut sequence, &[name], reading)?;
        }
        let split_robots = sequence.robots.clone();
        let group_editor = GroupEditor::new(&split_robots);
        let mut edits = Vec::from_iter(names.iter().flat_map(|name| {
            insert::build_rule_edits(&group_editor, &split_robots.agent(name, reading), &self.rules)
        }));
        // Crawlers with different readings can share a group, which produces duplicate edits.
        edits.sort_by_key(|edit| edit.start);
        edits.dedup();
        sequence.apply_step(edits)?;
        Ok(sequence)
    }
}

/// Returns each quick fix that gives `target` the verdict `should_allow`, paired with the number of
/// `listed_targets` whose verdict it changes.
///
/// # Errors
///
/// Returns an error if the file is not a robots.txt, the edited file is too large, or the work
/// budget is exhausted.
pub fn list_quick_fixes(
    robots: &Robots,
    agent_scope: &AgentScope,
    target: &Target<'_>,
    should_allow: bool,
    listed_targets: &[Target<'_>],
    reading: Reading,
) -> Result<Vec<(QuickFix, usize)>, RewriteError> {
    let path = target.path(Reading::Google);
    let kind = if should_allow { RuleKind::Allow } else { RuleKind::Disallow };
    let names = find_names_to_edit(robots, agent_scope, target, should_allow, reading)?;
    let mut quick_fixes = Vec::new();
    for (label, pattern) in generate_labelled_patterns(path) {
        // A short pattern can lose to the current winning rule. Prefixing it with the URL's
        // directory makes it longer, which raises its precedence.
        let prefixed_pattern = pattern.text.starts_with("/*").then(|| CandidatePattern {
            text: format!("{}{}", get_directory_prefix(path), &pattern.text[1..]),
            ..pattern
        });
        for pattern in [pattern].into_iter().chain(prefixed_pattern) {
            let rules = pattern
                .to_rule_patterns()
                .into_iter()
                .map(|pattern| NewRule { kind, pattern })
                .collect();
            let quick_fix = QuickFix {
                label: label.clone(),
                rules,
                agent_scope: agent_scope.clone(),
                path: path.into(),
            };
            let edited_robots = quick_fix.build_unverified_edits(robots, &names, reading)?.robots;
            let agent_pairs: Vec<[Agent; 2]> = names
                .iter()
                .map(|name| [robots, &edited_robots].map(|robots| robots.agent(name, reading)))
                .collect();
            if !agent_pairs.is_empty()
                && agent_pairs.iter().all(|[_, new_agent]| new_agent.allows(target) == should_allow)
            {
                let is_verdict_changed = |target: &&Target<'_>| {
                    agent_pairs.iter().any(|[old_agent, new_agent]| {
                        old_agent.allows(target) != new_agent.allows(target)
                    })
                };
                quick_fixes
                    .push((quick_fix, listed_targets.iter().filter(is_verdict_changed).count()));
                break;
            }
        }
    }
    Ok(quick_fixes)
}

fn get_directory_prefix(path: &str) -> &str {
    let base_path = path.split('?').next().unwrap_or(path);
    &base_path[..=base_path.rfind('/').unwrap_or(0)]
}

fn generate_labelled_patterns(path: &str) -> Vec<(String, CandidatePattern)> {
    let build_labelled_pattern =
        |label: &str, kind, text: String| (label.to_owned(), CandidatePattern { kind, text });
    let mut labelled_patterns =
        vec![build_labelled_pattern("Just this URL", PatternKind::ExactPath, format!("{path}$"))];
    if get_directory_prefix(path) != "/" {
        labelled_patterns.push(build_labelled_pattern(
            "Its folder",
            PatternKind::Directory,
            get_directory_prefix(path).into(),
        ));
    }
    for (name, _) in parse_query_parameters(path) {
        labelled_patterns.push(build_labelled_pattern(
            &format!("Its parameter {name}"),
            PatternKind::Parameter,
            format!("/*?{name}="),
        ));
    }
    let (base_path, terminator) =
        path.split_once('?').map_or((path, '$'), |(base_path, _)| (base_path, '?'));
    if let Some(extension) = get_extension(base_path) {
        labelled_patterns.push(build_labelled_pattern(
            "Its file type",
            PatternKind::Extension,
            format!("/*.{extension}{terminator}"),
        ));
    }
    labelled_patterns
}

/// Returns one token for each agent class in `agent_scope` whose verdict for `target` is not
/// `should_allow`.
fn find_names_to_edit(
    robots: &Robots,
    agent_scope: &AgentScope,
    target: &Target<'_>,
    should_allow: bool,
    reading: Reading,
) -> Result<Vec<String>, VerifyError> {
    let has_opposite_verdict =
        |name: &String| robots.agent(name, reading).allows(target) != should_allow;
    if let AgentScope::Agent(name) = agent_scope {
        return Ok(select_tokens_to_edit(&robots.agent(name, reading), should_allow)
            .map(String::from)
            .filter(has_opposite_verdict)
            .collect());
    }
    let (budget, mut access_cache) = (Budget::new(), AccessCache::default());
    let mut names = Vec::new();
    for class in
        partition_agents([robots], &collect_agent_names(&[robots], &budget)?, reading, &budget)?
    {
        let [agent] = &class.agents;
        let group_name = agent.main_selection().get_matched_group();
        let is_fully_refused =
            group_name != Some("*") && access_cache.get_level(agent) == AccessLevel::Refused;
        if class.has_wildcard_agent() {
            names.push("*".to_owned());
        } else if group_name.is_some() && agent.combined_agent().is_none() && !is_fully_refused {
            names.push(class.names[0].clone());
        }
    }
    names.retain(has_opposite_verdict);
    Ok(names)
}
