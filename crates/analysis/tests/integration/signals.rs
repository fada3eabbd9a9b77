//! Differential test of the signal comparison against brute force over every short path.

use std::cell::Cell;
use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use robots_tester_analysis::compare::compare_robots;
use robots_tester_core::{Agent, Reading, Robots, Target, parse_robots, proof};

use crate::strategies::{check_property, concat_fragments, generate_file_pair};

const AGENTS: [&str; 6] =
    ["*", "GPTBot", "Claude-User", "__usage_ai-training", "Googlebot", "MCP server"];

fn generate_pattern() -> BoxedStrategy<String> {
    (concat_fragments(&["a", "b", "*", "*"], 2), select(&["", "", "$"]))
        .prop_map(|(body, anchor)| format!("/{body}{anchor}"))
        .boxed()
}

fn generate_line() -> BoxedStrategy<String> {
    let signal_pattern = prop_oneof![1 => Just(String::new()), 3 => generate_pattern()].boxed();
    let agent_line = (select(&["User-agent", "User-agent", "Useragent"]), select(&AGENTS[..4]))
        .prop_map(|(field, name)| format!("{field}: {name}"));
    let rule_line = (select(&["Allow", "Disallow"]), generate_pattern())
        .prop_map(|(field, pattern)| format!("{field}: {pattern}"));
    let usage_line = (signal_pattern.clone(), select(&["y", "n"]))
        .prop_map(|(pattern, value)| format!("Content-Usage: {pattern} train-ai={value}"));
    let signal_line =
        (signal_pattern, select(&["ai-train", "ai-train", "search"]), select(&["yes", "no"]))
            .prop_map(|(pattern, key, value)| format!("Content-Signal: {pattern} {key}={value}"));
    prop_oneof![1 => rule_line, 1 => agent_line, 1 => usage_line, 2 => signal_line].boxed()
}

/// Returns every path of up to 5 letters from `a`, `b` and `z`. No generated pattern contains `z`.
fn enumerate_paths() -> Vec<String> {
    let mut paths = vec!["/".to_owned()];
    let mut parent_index = 0;
    while paths[parent_index].len() < 6 {
        paths.extend(["a", "b", "z"].map(|letter| format!("{}{letter}", paths[parent_index])));
        parent_index += 1;
    }
    paths
}

/// A signal's name, its value in the old file, and its value in the new file.
type SignalDifference = (&'static str, Option<bool>, Option<bool>);

fn compute_differences([old_agent, new_agent]: &[Agent; 2], path: &str) -> Vec<SignalDifference> {
    let collect_signals = |agent: &Agent| {
        let signals = proof::compute_declared_signals(agent, &Target::parse(path).unwrap());
        [
            ("Content-Signal ai-train", signals.content_signal.get("ai-train")),
            ("Content-Signal search", signals.content_signal.get("search")),
            ("Content-Usage train-ai", signals.content_usage.get("train-ai")),
            ("__usage_ai-training", signals.training_group),
        ]
        .map(|(name, preference)| (name, preference.map(|preference| preference.allowed)))
    };
    let pairs = collect_signals(old_agent).into_iter().zip(collect_signals(new_agent));
    pairs
        .map(|((name, old_value), (_, new_value))| (name, old_value, new_value))
        .filter(|(_, old_value, new_value)| old_value != new_value)
        .collect()
}

#[test]
fn signal_comparison_matches_brute_force() {
    let paths = enumerate_paths();
    let outcome_counts = [Cell::new(0), Cell::new(0)];
    let cases = (generate_file_pair(generate_line(), 0, 1), select(&Reading::ALL), select(&AGENTS));
    check_property(1500, cases, |([old_lines, new_lines], reading, name)| {
        let files: [Robots; 2] =
            [&old_lines, &new_lines].map(|lines| parse_robots(lines.join("\n")).unwrap());
        let case_description = format!("{name} in {reading}: {old_lines:?} {new_lines:?}");

        let agents = files.each_ref().map(|robots| robots.agent(name, reading));
        let expected_differences: BTreeSet<SignalDifference> =
            paths.iter().flat_map(|path| compute_differences(&agents, path)).collect();
        let comparison = compare_robots(&files[0], &files[1], &[name.into()], reading);
        assert!(comparison.complete, "{case_description}");
        let mut actual_differences = BTreeSet::new();
        for change in &comparison.other_changes {
            let parse_value = |value: &Option<String>| value.as_ref().map(|value| value == "yes");
            let example_differences =
                compute_differences(&agents, change.example.as_ref().expect(&case_description));
            let matching_difference = example_differences.into_iter().find(|difference| {
                *difference
                    == (
                        &*change.field.to_string(),
                        parse_value(&change.before),
                        parse_value(&change.after),
                    )
            });
            actual_differences.insert(matching_difference.expect(&case_description));
        }
        assert_eq!(actual_differences, expected_differences, "{case_description}");
        outcome_counts[usize::from(expected_differences.is_empty())].update(|count| count + 1);
    });
    assert!(outcome_counts.iter().all(|count| count.get() > 300), "{outcome_counts:?}");
}
