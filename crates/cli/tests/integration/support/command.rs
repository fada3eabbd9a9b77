//! Runs the binary, directly or from a shell script, and captures its output.

use std::env;
use std::path::Path;

use assert_cmd::Command;
use serde_json::Value;

use super::{REPOSITORY_ROOT, assert_contains};

pub(crate) const BINARY_PATH: &str = env!("CARGO_BIN_EXE_robots-tester");

#[derive(Debug)]
pub(crate) struct CommandOutput {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl CommandOutput {
    /// Runs `command` to completion. Panics if a signal kills it or its output is not UTF-8.
    #[track_caller]
    pub(crate) fn capture(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        CommandOutput {
            status: output.status.code().expect("a signal killed the process"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    pub(crate) fn assert_status(self, expected_status: i32) -> Self {
        assert_eq!(self.status, expected_status, "{self:#?}");
        self
    }

    /// Asserts exit status 2, and that standard error contains `expected_message`.
    #[track_caller]
    pub(crate) fn assert_error(self, expected_message: &str) {
        assert_contains(&self.assert_status(2).stderr, expected_message);
    }

    #[track_caller]
    pub(crate) fn parse_json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    /// Returns standard output followed by standard error.
    pub(crate) fn join_streams(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }
}

/// Returns the value of `PATH` with the binary's directory prepended.
pub(crate) fn build_search_path() -> String {
    let binary_directory = Path::new(BINARY_PATH).parent().unwrap();
    format!("{}:{}", binary_directory.display(), env::var("PATH").unwrap())
}

/// Returns a command that runs in the repository root, with the binary first in `PATH`, and without
/// the variables that control colour.
pub(crate) fn build_command(program: &str) -> Command {
    let mut command = Command::new(program);
    command.current_dir(REPOSITORY_ROOT).env("PATH", build_search_path()).env("no_proxy", "*");
    for variable in ["CLICOLOR", "CLICOLOR_FORCE", "NO_COLOR"] {
        command.env_remove(variable);
    }
    command
}

#[track_caller]
pub(crate) fn run_cli(args: &[&str]) -> CommandOutput {
    run_cli_with_stdin(args, "")
}

#[track_caller]
pub(crate) fn run_cli_with_stdin(args: &[&str], stdin: &str) -> CommandOutput {
    CommandOutput::capture(build_command(BINARY_PATH).args(args).write_stdin(stdin))
}

#[track_caller]
pub(crate) fn run_shell(working_directory: impl AsRef<Path>, script: &str) -> CommandOutput {
    CommandOutput::capture(build_command("sh").current_dir(working_directory).args(["-c", script]))
}
