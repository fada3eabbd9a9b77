//! The `diff` subcommand.

use crate::support::*;

#[test]
fn exit_status_is_1_only_if_verdict_changes() {
    let baseline = write_robots("User-agent: *\nDisallow: /a");
    let equivalent = write_robots("User-agent: *\nDisallow: /a*\nDisallow: /ab");
    let output = run_cli(&["diff", &baseline, &equivalent, "-f", "json"]).assert_status(0);
    assert_eq!(output.parse_json()["equivalent"], true);

    let output = run_cli(&["diff", &baseline, &write_robots(""), "-f", "json"]).assert_status(1);
    let change = &output.parse_json()["changes"][0];
    assert_eq!(change["example"], "/a");
    assert_eq!(change["after"]["allowed"], true);
}

#[test]
fn warns_if_file_is_html() {
    let error_page = write_robots("<!doctype html><p>404");
    assert_contains(&run_cli(&["diff", &error_page, &error_page]).stderr, "This is an HTML page");
}

#[test]
fn rejects_comma_separated_agents() {
    let robots = write_robots("User-agent: Googlebot\nDisallow: /");
    run_cli(&["diff", &write_robots(""), &robots, "-a", "Googlebot,bingbot"])
        .assert_error("repeat -a");
}
