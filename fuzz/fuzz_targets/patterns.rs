//! Checks that the rule index finds exactly the rules that match when each is tested separately.
#![no_main]

use robots_tester_core::inspect::InspectAgent;
use robots_tester_core::{Reading, Target, parse_robots, proof};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some((path, patterns)) = text.split_once('\n') else { return };
    let Ok(target) = Target::parse(path) else { return };
    let format_rule =
        |pattern: &str| format!("{}: {pattern}\n", ["Allow", "Disallow"][pattern.len() % 2]);
    let rules: String = patterns.lines().map(format_rule).collect();
    let robots = parse_robots(format!("User-agent: *\n{rules}")).unwrap();
    for reading in [Reading::Rfc9309, Reading::Google] {
        let (agent, path) = (robots.agent("*", reading), target.path(reading));
        let mut matching_rules: Vec<_> = proof::find_candidate_rules(agent.main_selection(), "")
            .filter(|rule| {
                path != "/robots.txt"
                    && robots_tester_core::inspect::find_matched_ranges(rule, path, reading)
                        .is_some()
            })
            .collect();
        matching_rules.sort_by_key(|rule| std::cmp::Reverse(rule.precedence()));
        assert_eq!(agent.main_selection().find_matching_rules(&target), matching_rules);
        assert_eq!(agent.verdict(&target).rule.as_ref(), matching_rules.first());
    }
});
