//! The `test` subcommand, which evaluates an expectations file.

use crate::support::*;

const V1_ROBOTS: &str = "tests/stored/expectations-v1.robots.txt";

#[test]
fn version_1_file_still_passes() {
    let output = run_cli(&["test", V1_ROBOTS, "tests/stored/expectations-v1.csv"]);
    assert_eq!(output.assert_status(0).stdout, "15 of 15 expectations held.\n");
}

#[test]
fn failed_expectation_is_listed_with_exit_status_1() {
    let expectations = write_file("expected.csv", "target,agent,verdict\n/search,GPTBot,permitted");
    let output = run_cli(&["test", TYPICAL_ROBOTS, &expectations]).assert_status(1);
    assert_contains(&output.stdout, "/search for GPTBot: expected permitted, now refused");
}

#[test]
fn rejects_file_without_expectations() {
    let expectations = write_file("expected.csv", "target,agent,verdict,reading\n");
    run_cli(&["test", V1_ROBOTS, &expectations]).assert_error("no expectations");
}

#[test]
fn warns_if_file_is_html() {
    let error_page = write_robots("<!doctype html><p>404");
    let expectations = write_file("expected.csv", "target,verdict\n/,permitted");
    assert_contains(&run_cli(&["test", &error_page, &expectations]).stderr, "This is an HTML page");
}
