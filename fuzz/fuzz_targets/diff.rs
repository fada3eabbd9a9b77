//! Checks that a comparison agrees with the matcher on its examples and on a fuzzer-chosen path.
#![no_main]

use robots_tester_analysis::compare::compare_robots;
use robots_tester_core::{Reading, Target, parse_robots};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let [path, shared_lines, old, new] = text.split('~').collect::<Vec<_>>()[..] else { return };
    let expand_shorthand = |lines: &str| {
        lines.replace('+', "\nAllow: ").replace('-', "\nDisallow: ").replace('@', "\nUser-agent: ")
    };
    let [old, new] = [old, new].map(|file_lines| {
        parse_robots(expand_shorthand(&format!("@*{shared_lines}{file_lines}"))).unwrap()
    });
    for reading in [Reading::Rfc9309, Reading::Google] {
        let get_verdicts = |agent: &str, target: &Target<'_>| {
            [&old, &new].map(|robots| robots.agent(agent, reading).allows(target))
        };
        let comparison = compare_robots(&old, &new, &[], reading);
        for change in &comparison.changes {
            let actual = get_verdicts(&change.agents[0], &Target::parse(&change.example).unwrap());
            assert_eq!(actual, [change.before.allowed, !change.before.allowed]);
        }
        if let (true, Ok(target)) = (comparison.equivalent, Target::parse(path)) {
            for agent in ["*", "a", "a1", "MCP server"] {
                let [before, after] = get_verdicts(agent, &target);
                assert_eq!(before, after);
            }
        }
    }
});
