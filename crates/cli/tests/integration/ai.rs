//! The `ai` subcommand.

use crate::support::*;

#[test]
fn reports_access_level_of_each_crawler() {
    let robots = "User-agent: GPTBot\nDisallow: /\n\nUser-agent: CCBot\nDisallow: /a";
    let csv = run_cli_with_stdin(&["ai", "-", "-f", "csv"], robots).assert_status(0).stdout;
    assert_contains(&csv, "GPTBot,OpenAI,training,refused,refused,yes\n");
    assert_match(&csv, "CCBot,[^,]+,training,partly-refused,permitted,yes\n");
    assert_contains(&csv, "ClaudeBot,Anthropic,training,open,permitted,no\n");
}
