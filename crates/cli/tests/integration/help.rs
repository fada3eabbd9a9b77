//! Help text and shell completions.

use crate::support::*;

#[test]
fn help_includes_examples() {
    assert_contains(&run_cli(&["check", "--help"]).stdout, "Examples:");
}

#[test]
fn completions_include_options() {
    assert_contains(&run_cli(&["completions", "zsh"]).stdout, "--targets");
}
