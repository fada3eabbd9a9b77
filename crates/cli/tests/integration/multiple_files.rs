//! Subcommands that accept multiple files or a directory.

use std::fs;

use tempfile::TempDir;

use crate::support::*;

fn create_robots_directory() -> TempDir {
    let directory = TempDir::new().unwrap();
    fs::write(directory.path().join("a.txt"), "User-agent: GPTBot\nDisallow: /").unwrap();
    fs::write(directory.path().join("b.txt"), "User-agent: *\nDisallow: /").unwrap();
    directory
}

#[test]
fn unreadable_file_does_not_affect_other_results() {
    let directory = create_robots_directory();
    let path = directory.path().to_str().unwrap();
    for subcommand in ["lint", "ai"] {
        let output = run_cli(&[subcommand, &format!("{path}/none.txt"), path, "-f", "json"]);
        let results = output.parse_json();
        let file_paths: Vec<_> =
            results.as_array().unwrap().iter().map(|result| result["file"].clone()).collect();
        assert_eq!(file_paths, [format!("{path}/a.txt"), format!("{path}/b.txt")]);
        output.assert_error("none.txt: No such file");
    }
}

#[test]
fn ai_aggregates_table_and_lists_each_file_in_csv() {
    let directory = create_robots_directory();
    let path = directory.path().to_str().unwrap();
    assert_match(&run_cli(&["ai", path]).stdout, r"GPTBot +OpenAI +training +100\.0% +50\.0%");
    assert_contains(
        &run_cli(&["ai", path, "-f", "csv"]).stdout,
        &format!("{path}/a.txt,GPTBot,OpenAI,training,refused,refused,yes\n"),
    );
}

#[test]
fn policy_edits_directory_only_with_write_flag() {
    let directory = create_robots_directory();
    let path = directory.path().to_str().unwrap();
    assert_eq!(run_cli(&["policy", path, "--permit", "GPTBot"]).assert_status(2).stdout, "");
    run_cli(&["policy", path, "--permit", "GPTBot", "--write"]).assert_status(0);
    assert_match(&run_cli(&["ai", path]).stdout, r"GPTBot +OpenAI +training +0\.0%");
}
