//! Asserts, for arbitrary input, that lint fixes preserve verdicts, that lint examples reproduce,
//! and that `apply_policy` is idempotent.
#![no_main]

use robots_tester_analysis::access::analyze_access;
use robots_tester_analysis::compare::compare_robots;
use robots_tester_analysis::{lint, policy};
use robots_tester_api::check::explain::explain_verdict;
use robots_tester_api::parse::ParseRequest;
use robots_tester_core::inspect::InspectRobots;
use robots_tester_core::{Reading, Target, parse_robots};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let robots = parse_robots(file).unwrap();
    let fixed_robots = lint::apply_tidy_fixes(&robots, &Default::default()).robots;
    for reading in Reading::ALL {
        ParseRequest { reading, is_streamed: true }.run(&robots).unwrap();
        assert!(compare_robots(&robots, &fixed_robots, &[], reading).changes.is_empty());
    }
    for finding in lint::lint_robots(&robots, &Default::default()).findings {
        assert!(finding.line as usize <= robots.lines(Reading::Auto).count().max(1));
        if let Some(example) = finding.example {
            let (agent, target) = (
                robots.agent(&example.agent, Reading::Auto),
                Target::parse(&example.path).unwrap(),
            );
            assert_eq!(explain_verdict(&agent, &target).is_allowed, example.allowed);
        }
    }
    analyze_access(&robots, Reading::Auto);
    let training_policy = policy::Policy::new(&["training".to_owned()], &[]).unwrap();
    if let Ok(rewrite) = policy::apply_policy(&robots, &training_policy) {
        assert!(policy::apply_policy(&rewrite.robots, &training_policy).unwrap().steps.is_empty());
    }
});
