//! The `logs` subcommand.

use crate::support::*;

#[test]
fn exit_status_is_1_only_if_crawler_fetched_disallowed_path() {
    let output = run_cli(&["logs", TYPICAL_ROBOTS, ACCESS_LOG]).assert_status(1);
    assert_contains(&output.stdout, "1 of 3 crawlers fetched refused pages");
    assert_match(&output.stdout, "(?m)^GPTBot +training +3 +3 +2 ");
    run_cli(&["logs", &write_robots(""), ACCESS_LOG]).assert_status(0);
}

#[test]
fn rejects_file_that_is_not_access_log() {
    run_cli(&["logs", TYPICAL_ROBOTS, &write_file("notes.txt", "plain text")])
        .assert_error("not an access log");
}
