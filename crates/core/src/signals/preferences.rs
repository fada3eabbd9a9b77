//! Evaluation of `Content-Signal`, `Content-Usage` and the `__usage_ai-training` group.

use super::syntax::{SignalEntry, SignalSyntax};
use crate::agent::Agent;
use crate::crawlers::TRAINING_TOKEN;
use crate::matcher::pattern;
use crate::matcher::selection::{CrawlerIdentity, GroupSelection};
use crate::offsets::to_usize_range;
use crate::parser::document::NO_RUN_ID;
use crate::parser::lines::{self, ExtensionKind};
use crate::reading::Reading;
use crate::rule::RuleKind;
use crate::target::Target;
use crate::url::normalize;

/// A usage preference that the file declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Preference"))]
pub struct Preference {
    /// True if the use is allowed.
    pub allowed: bool,
    /// The 1-based number of the line that declares the preference.
    #[cfg_attr(feature = "serde", serde(rename = "lineNumber"))]
    pub line: u32,
}

/// The declared preferences of one signal field, by key.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Preferences(Vec<(&'static str, Preference)>);

impl Preferences {
    /// Returns the preference for `key`, or `None` if the file does not declare one.
    pub fn get(&self, key: &str) -> Option<Preference> {
        self.iter().find(|(entry_key, _)| *entry_key == key).map(|(_, preference)| preference)
    }

    /// Returns an iterator over the declared keys and their preferences.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, Preference)> {
        self.0.iter().copied()
    }

    fn set(&mut self, key: &'static str, preference: Preference) {
        self.0.retain(|(entry_key, _)| *entry_key != key);
        self.0.push((key, preference));
    }

    /// Merges another token's preferences into `self`. If both declare a key, `no` overrides `yes`.
    fn merge(&mut self, other: &Self) {
        for (key, other_preference) in other.iter() {
            if self.get(key).is_none_or(|current_preference| {
                current_preference.allowed && !other_preference.allowed
            }) {
                self.set(key, other_preference);
            }
        }
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Preferences {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

/// The usage preferences for one page and one crawler. Keys that the file omits are absent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Signals"))]
#[non_exhaustive]
pub struct Signals {
    /// The `Content-Signal` preferences, by key: `search`, `ai-input`, `ai-train`.
    #[cfg_attr(feature = "typescript", ts(type = "Partial<Record<string, Preference>>"))]
    pub content_signal: Preferences,
    /// The `Content-Usage` preferences, by key: `train-ai`, `ai-use`, `search`.
    #[cfg_attr(feature = "typescript", ts(type = "Partial<Record<string, Preference>>"))]
    pub content_usage: Preferences,
    /// The preference from the `__usage_ai-training` group, if the file has that group.
    pub training_group: Option<Preference>,
    /// The text of each applicable entry that has an unknown key.
    pub unknown: Vec<String>,
}

impl Signals {
    /// Returns the preference for using the page as AI input, from the `ai-input` or `ai-use` key.
    /// If the two conflict, `no` wins.
    pub fn ai_input(&self) -> Option<Preference> {
        let preferences = [self.content_signal.get("ai-input"), self.content_usage.get("ai-use")];
        preferences.into_iter().flatten().min_by_key(|preference| preference.allowed)
    }
}

/// Returns the signals that the file declares for `target`, even if `target` is refused.
pub fn compute_declared_signals(agent: &Agent, target: &Target<'_>) -> Signals {
    let mut signals = compute_selection_signals(&agent.selections[0], target);
    for selection in iter_signal_selections(agent).skip(1) {
        let additional_signals = compute_selection_signals(selection, target);
        signals.content_signal.merge(&additional_signals.content_signal);
        signals.content_usage.merge(&additional_signals.content_usage);
    }
    signals
}

/// Returns the main selection, followed by each additional selection that matched a group.
fn iter_signal_selections(agent: &Agent) -> impl Iterator<Item = &GroupSelection> {
    let additional_selections =
        agent.selections[1..].iter().filter(|selection| selection.get_matched_group().is_some());
    agent.selections[..1].iter().chain(additional_selections)
}

/// Returns every line that can affect the signals of `agent` on any path.
pub fn collect_signal_lines(agent: &Agent) -> Vec<SignalLine> {
    let mut lines = Vec::new();
    for (token_index, selection) in iter_signal_selections(agent).enumerate() {
        let selected_run_ids = selection.collect_selected_run_ids();
        for (run_ids, kind, is_in_selected_group) in [
            (
                &collect_default_run_ids(selection, &selected_run_ids),
                ExtensionKind::ContentSignal,
                false,
            ),
            (&selected_run_ids, ExtensionKind::ContentSignal, true),
            (&selected_run_ids, ExtensionKind::ContentUsage, true),
        ] {
            let signal_syntax = SignalSyntax::from_extension(kind)
                .expect("`kind` is ContentSignal or ContentUsage");
            for record in selection.iter_extension_lines(run_ids, kind) {
                let value = lines::to_text(&selection.document.file[to_usize_range(record.value)]);
                let (path_pattern, _) = SignalSyntax::split_value(&value);
                let path_pattern =
                    normalize::to_comparison_form(path_pattern.as_bytes(), selection.reading())
                        .text;
                let pattern = if path_pattern.is_empty() { "/".into() } else { path_pattern };
                lines.push(SignalLine {
                    field: signal_syntax.field,
                    pattern,
                    value: SignalValue::Record(value.into()),
                    token_index,
                    is_in_selected_group,
                });
            }
        }
    }
    let training_selection = select_training_group(&agent.selections[0]);
    let rules = training_selection
        .rule_indexes
        .iter()
        .flat_map(|index| index.get_or_build_tree().find_candidate_rules(b""));
    let rules = rules.map(|rule| (SignalValue::TrainingRule(rule.kind), rule.pattern));
    let group_entry =
        training_selection.get_first_agent_line().map(|_| (SignalValue::TrainingGroup, "/".into()));
    for (value, pattern) in rules.chain(group_entry) {
        lines.push(SignalLine {
            field: TRAINING_TOKEN,
            pattern: pattern.into(),
            value,
            token_index: 0,
            is_in_selected_group: true,
        });
    }
    lines
}

/// A signal declaration without its line number. Equal values have the same effect.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SignalLine {
    /// The field name, or the training group's token. Only lines with the same `field` compete.
    pub field: &'static str,
    /// The path pattern that the line applies to, in comparison form.
    pub pattern: String,
    value: SignalValue,
    /// The index of the agent's token that the line applies to.
    token_index: usize,
    /// True if the line is in the token's selected groups, and false if it only supplies a default.
    is_in_selected_group: bool,
}

/// The content of a [`SignalLine`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum SignalValue {
    /// The unparsed value of a `Content-Signal` or `Content-Usage` record.
    Record(String),
    /// A rule of the training group.
    TrainingRule(RuleKind),
    /// The training group's `User-agent` line, which allows training wherever no rule matches.
    TrainingGroup,
}

/// Returns the IDs of the runs that supply default signals: the lines before any group and the `*`
/// runs, excluding `selected_run_ids`.
fn collect_default_run_ids(selection: &GroupSelection, selected_run_ids: &[u32]) -> Vec<u32> {
    let mut run_ids = vec![NO_RUN_ID];
    run_ids.extend(selection.find_run_ids("*"));
    run_ids.retain(|run_id| selected_run_ids.binary_search(run_id).is_err());
    run_ids
}

fn select_training_group(selection: &GroupSelection) -> GroupSelection {
    GroupSelection::new(&selection.document, CrawlerIdentity::new(TRAINING_TOKEN, Reading::Auto))
}

fn compute_selection_signals(selection: &GroupSelection, target: &Target<'_>) -> Signals {
    let selected_run_ids = selection.collect_selected_run_ids();
    let default_run_ids = collect_default_run_ids(selection, &selected_run_ids);

    let mut unknown_entries = Vec::new();
    let mut read_preferences = |run_ids: &[u32], kind| {
        resolve_preferences(selection, run_ids, kind, target, &mut unknown_entries)
    };
    // A `Content-Signal` key that the selected groups omit is inherited from the default runs.
    let mut content_signal = read_preferences(&default_run_ids, ExtensionKind::ContentSignal);
    for (key, preference) in
        read_preferences(&selected_run_ids, ExtensionKind::ContentSignal).iter()
    {
        content_signal.set(key, preference);
    }
    let content_usage = read_preferences(&selected_run_ids, ExtensionKind::ContentUsage);

    let training_selection = select_training_group(selection);
    // If the training group exists but no rule matches, training is allowed
    // (draft-kelley-aipref-training-preference-signal §4.2).
    let training_group = match training_selection.find_winning_rule(target) {
        Some(rule) => Some(Preference { allowed: rule.allows(), line: rule.line }),
        None => training_selection
            .get_first_agent_line()
            .map(|(line, _)| Preference { allowed: true, line }),
    };
    Signals { content_signal, content_usage, training_group, unknown: unknown_entries }
}

/// The rank of a signal entry among entries for the same key. Fields are compared in declaration
/// order, and the greater value wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SignalPrecedence {
    pattern_length: usize,
    is_disallowed: bool,
}

/// Returns the preferences that the `kind` records in `run_ids` declare for `target`. Appends
/// entries with an unknown key to `unknown_entries`.
fn resolve_preferences(
    selection: &GroupSelection,
    run_ids: &[u32],
    kind: ExtensionKind,
    target: &Target<'_>,
    unknown_entries: &mut Vec<String>,
) -> Preferences {
    let mut preferences = Preferences::default();
    let Some(signal_syntax) = SignalSyntax::from_extension(kind) else { return preferences };
    let reading = selection.reading();
    let path = target.path(reading).as_bytes();
    let mut precedence_by_key = signal_syntax.keys.map(|key| (key, None));

    let mut matching_records = Vec::new();
    for record in selection.iter_extension_lines(run_ids, kind) {
        let value = lines::to_text(&selection.document.file[to_usize_range(record.value)]);
        let path_pattern =
            normalize::to_comparison_form(SignalSyntax::split_value(&value).0.as_bytes(), reading)
                .text;
        if pattern::is_match(path_pattern.as_bytes(), path, reading.has_symbol_escapes()) {
            matching_records.push((path_pattern.len(), record, value));
        }
    }
    // `Content-Usage` uses only the longest matching patterns, so a shorter one supplies no keys.
    if kind == ExtensionKind::ContentUsage {
        let max_pattern_length =
            matching_records.iter().map(|(pattern_length, ..)| *pattern_length).max();
        matching_records.retain(|(pattern_length, ..)| Some(*pattern_length) == max_pattern_length);
    }
    for (pattern_length, record, value) in matching_records {
        for entry in signal_syntax.parse_value(&value).1 {
            match entry {
                SignalEntry::Valid(key, is_allowed) => {
                    let precedence =
                        Some(SignalPrecedence { pattern_length, is_disallowed: !is_allowed });
                    if let Some((_, best_precedence)) =
                        precedence_by_key.iter_mut().find(|(known_key, _)| *known_key == key)
                        && precedence > *best_precedence
                    {
                        *best_precedence = precedence;
                        preferences
                            .set(key, Preference { allowed: is_allowed, line: record.line_number });
                    }
                }
                SignalEntry::UnknownKey(entry) => unknown_entries.push(entry.into_owned()),
                SignalEntry::Invalid(_) => {}
            }
        }
    }
    preferences
}
