//! The `suggest` subcommand.

use crate::support::*;

#[test]
fn adds_rules_that_disallow_only_requested_urls() {
    let urls_to_disallow = write_file("filters.txt", "/shoes?sort=price\n/hats?sort=new");
    let other_urls = write_file("pages.txt", "/shoes\n/hats");
    let args = ["suggest", TYPICAL_ROBOTS, "--refuse", &urls_to_disallow, "--targets", &other_urls];
    let edited = write_robots(run_cli(&args).assert_status(0).stdout);
    for target in ["/shoes?sort=price", "/hats?sort=new", "/search"] {
        run_cli(&["check", &edited, target]).assert_status(1);
    }
    run_cli(&["check", &edited, "--targets", &other_urls]).assert_status(0);
}

#[test]
fn rejects_url_in_both_refuse_and_permit_lists() {
    let list = write_file("urls.txt", "/conflict");
    run_cli(&["suggest", TYPICAL_ROBOTS, "--refuse", &list, "--permit", &list])
        .assert_error("/conflict");
}
