//! Conformance tests on the case files in `tests/cases` and the corpus in `ROBOTS_CORPUS`.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use robots_tester_core::inspect::{InspectAgent, TokenSource};
use robots_tester_core::{Reading, Robots, Target, parse_robots};
use serde_json::Value;

fn read_case_file(file_name: &str) -> String {
    fs::read_to_string(format!("{}/../../tests/cases/{file_name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

fn get_corpus_directory() -> PathBuf {
    std::env::var_os("ROBOTS_CORPUS").expect("ROBOTS_CORPUS is not set").into()
}

fn evaluate_target(
    robots: &Robots,
    agent: &str,
    target: &str,
    reading: Reading,
) -> (bool, Option<u64>) {
    let (agent, target) = (robots.agent(agent, reading), Target::parse(target).unwrap());
    let decision = agent.decide(&target);
    assert_eq!(agent.verdict(&target).rule.as_ref(), decision.matched_rule());
    (decision.allowed, decision.matched_rule().map(|rule| rule.line.into()))
}

fn assert_cases_pass(jsonl: &str) {
    assert!(jsonl.lines().count() > 20);
    for line in jsonl.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let get_string = |key: &str| case[key].as_str().unwrap();
        let bytes: Vec<u8> = match case["robots_hex"].as_str() {
            Some(hex) => (0..hex.len())
                .step_by(2)
                .map(|offset| u8::from_str_radix(&hex[offset..offset + 2], 16).unwrap())
                .collect(),
            None => get_string("robots").into(),
        };
        let robots = parse_robots(bytes).unwrap();
        let (is_allowed, deciding_line) = evaluate_target(
            &robots,
            get_string("agent"),
            get_string("target"),
            get_string("reading").parse().unwrap(),
        );
        assert_eq!(
            is_allowed,
            (case["allowed"] == true) != case.get("known_difference").is_some(),
            "{line}"
        );
        if let Some(expected) = case.get("line") {
            assert_eq!(deciding_line, expected.as_u64(), "{line}");
        }
    }
}

#[test]
fn verdicts_match_rfc_examples_and_edge_cases() {
    assert_cases_pass(&read_case_file("verdicts.jsonl"));
}

#[test]
fn avoids_bugs_reported_in_other_parsers() {
    assert_cases_pass(&read_case_file("reported-faults.jsonl"));
}

#[test]
fn extracts_tokens_from_known_crawler_headers() {
    for row in read_case_file("headers.tsv").lines().skip(1) {
        let (expected_token, header) = row.split_once('\t').unwrap();
        let agent = Robots::default().agent(header, Reading::Auto);
        assert_eq!(agent.token(), expected_token, "{header}");
        assert_eq!(agent.token_source() == TokenSource::Browser, expected_token == "*");
    }
}

#[test]
#[ignore = "needs ROBOTS_CORPUS"]
fn passes_google_conformance_suite() {
    let corpus_directory = get_corpus_directory();
    assert_cases_pass(&fs::read_to_string(corpus_directory.join("google-suite.jsonl")).unwrap());
}

#[test]
#[ignore = "needs ROBOTS_CORPUS"]
fn verdicts_match_corpus_edge_cases() {
    let corpus_directory = get_corpus_directory();
    let mut robots_by_name = HashMap::new();
    let verdict_table = fs::read_to_string(corpus_directory.join("verdicts.tsv")).unwrap();
    for row in verdict_table.lines().skip(1) {
        let cells: Vec<&str> = row.split('\t').collect();
        let robots = robots_by_name.entry(cells[0]).or_insert_with(|| {
            parse_robots(
                fs::read(corpus_directory.join(format!("robots/{}.txt", cells[0]))).unwrap(),
            )
            .unwrap()
        });
        for (reading, column_index) in [(Reading::Rfc9309, 3), (Reading::Google, 5)] {
            let expected = (cells[column_index] == "true", cells[column_index + 1].parse().ok());
            assert_eq!(
                evaluate_target(robots, cells[1], cells[2], reading),
                expected,
                "{reading}: {row}"
            );
        }
    }
    assert!(robots_by_name.len() > 100);
}

#[test]
#[ignore = "needs ROBOTS_CORPUS"]
fn passes_rfc9309_test_vectors() {
    assert_cases_pass(
        &fs::read_to_string(get_corpus_directory().join("rfc9309-vectors.jsonl")).unwrap(),
    );
}
