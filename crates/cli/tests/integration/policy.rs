//! The `policy` subcommand.

use std::fs;

use crate::support::*;

#[test]
fn prints_edited_file_and_overwrites_only_with_write_flag() {
    let original = "User-agent: *\nDisallow: /a\n";
    let robots = write_robots(original);
    let edited = run_cli(&["policy", &robots, "--refuse", "GPTBot"]).assert_status(0).stdout;
    assert_eq!(fs::read_to_string(&*robots).unwrap(), original);

    run_cli(&["policy", &robots, "--refuse", "GPTBot", "--write"]).assert_status(0);
    assert_eq!(fs::read_to_string(&*robots).unwrap(), edited);
    run_cli(&["check", &robots, "/", "-a", "GPTBot"]).assert_status(1);
    run_cli(&["check", &robots, "/", "-a", "Googlebot"]).assert_status(0);
}
