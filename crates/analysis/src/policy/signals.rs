//! Rewrites a file's existing usage signals to match a policy.

use robots_tester_core::crawlers::{self, Purpose};
use robots_tester_core::inspect::{InspectRobots, LineKind, ParsedLine, SignalEntry, SignalSyntax};
use robots_tester_core::limits::OverLimit;
use robots_tester_core::{Reading, Robots};

use super::spec::{Policy, PolicyAction};
use crate::access::{AccessCache, AccessLevel};
use crate::edit::groups::GroupEditor;
use crate::edit::sequence::EditSequence;
use crate::groups::split_into_runs;
use crate::signals::SignalName;

/// Rewrites the existing signals that contradict `policy`, and returns their names. Adds no signal.
pub(super) fn update_signals(
    sequence: &mut EditSequence,
    policy: &Policy,
) -> Result<Vec<SignalName>, OverLimit> {
    let robots = sequence.robots.clone();
    let group_editor = GroupEditor::new(&robots);
    let mut changed_signals = Vec::new();
    let mut edits = Vec::new();
    let records = group_editor.groups.get_outline(Reading::Rfc9309).records();
    for run in split_into_runs(records) {
        // Skip a run that names a crawler with the opposite action, unless it also names `*`.
        let has_exception = |action: PolicyAction| {
            let is_exception = |line: &ParsedLine| {
                policy
                    .get_action(&robots.get_text(&line.value))
                    .is_some_and(|agent_action| agent_action != action)
            };
            let iter_agents = || run.iter().filter(|line| line.is_agent());
            iter_agents().any(is_exception)
                && iter_agents().all(|line| group_editor.find_matching_name(line, &["*"]).is_none())
        };
        for line in run {
            let LineKind::Extension(kind) = line.kind else { continue };
            let Some(signal_syntax) = SignalSyntax::from_extension(kind) else { continue };
            let mut line_value = robots.get_text(&line.value).into_owned();
            let (path, entries) = signal_syntax.parse_value(&line_value);
            let mut replacements = Vec::new();
            for entry in entries {
                let SignalEntry::Valid(key, is_allowed) = entry else { continue };
                let action = if is_allowed { PolicyAction::Refuse } else { PolicyAction::Permit };
                // `Permit` preserves a `no` that is scoped to a specific path.
                let is_path_opt_out = !is_allowed && !matches!(path, "" | "/");
                let purposes = SignalName::from_key(signal_syntax, key).get_purposes();
                if !is_path_opt_out
                    && !has_exception(action)
                    && should_apply_action(&robots, policy, purposes, action)
                {
                    replacements.push((
                        key,
                        if is_allowed { signal_syntax.no_value } else { signal_syntax.yes_value },
                    ));
                }
            }
            for (key, new_value) in &replacements {
                line_value = replace_signal_value(&line_value, key, new_value);
                changed_signals.push(SignalName::from_key(signal_syntax, key));
            }
            if !replacements.is_empty() {
                edits.push(sequence.create_editor().replace(&line.value, &line_value));
            }
        }
    }
    sequence.apply_step(edits)?;
    Ok(changed_signals)
}

/// Returns true if `action` applies to a signal key that covers `purposes`. `policy` must set
/// `action` for at least one purpose. For `Refuse`, every other purpose must also be refused, by
/// `policy` or by the rules of `robots`.
fn should_apply_action(
    robots: &Robots,
    policy: &Policy,
    purposes: &[Purpose],
    action: PolicyAction,
) -> bool {
    let has_action = |purpose: &Purpose| policy.get_action(purpose.name()) == Some(action);
    let is_fully_refused = |purpose: &Purpose| {
        let mut access_cache = AccessCache::default();
        let mut purpose_crawlers =
            crawlers::all().iter().filter(|crawler| crawler.purpose == *purpose);
        purpose_crawlers.all(|crawler| {
            access_cache.get_level(&robots.agent(crawler.token, Reading::Auto))
                == AccessLevel::Refused
        })
    };
    purposes.iter().any(has_action)
        && (action == PolicyAction::Permit
            || purposes.iter().all(|purpose| has_action(purpose) || is_fully_refused(purpose)))
}

/// Returns `line_value` with the value of `key` replaced by `new_value`. Other entries are
/// preserved verbatim.
fn replace_signal_value(line_value: &str, key: &str, new_value: &str) -> String {
    let (_, entry_list) = SignalSyntax::split_value(line_value);
    let entries = entry_list.split(',').map(|entry| match entry.split_once('=') {
        Some((raw_key, rest)) if raw_key.trim().eq_ignore_ascii_case(key) => {
            let suffix = rest.trim_start().trim_start_matches(char::is_alphabetic);
            format!("{raw_key}={new_value}{suffix}")
        }
        _ => entry.into(),
    });
    format!(
        "{}{}",
        &line_value[..line_value.len() - entry_list.len()],
        Vec::from_iter(entries).join(",")
    )
}
