//! The `policy` subcommand, which edits a robots.txt to refuse or permit crawlers.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{ArgGroup, Args};
use robots_tester_api::policy::PolicyRequest;
use robots_tester_api::status::ExitStatus;

use crate::io::batch::InputFiles;
use crate::io::output::{self, Output};
use crate::io::{atomic_write, input};

#[derive(Args)]
#[command(group = ArgGroup::new("actions").args(["refuse", "permit"]).required(true).multiple(true))]
pub(crate) struct PolicyArgs {
    /// Files, or directories of them
    #[arg(required = true)]
    robots: Vec<PathBuf>,
    /// Close the site to training, ai-search, assistant, search or a token; repeat it for more
    #[arg(long, value_name = "WHO", value_delimiter = ',')]
    refuse: Vec<String>,
    /// Give them what * gets, or the whole site if * has none of it. A token outranks a purpose
    #[arg(long, value_name = "WHO", value_delimiter = ',')]
    permit: Vec<String>,
    /// Replace the file, and print nothing
    #[arg(long)]
    write: bool,
}

pub(crate) fn run_policy(arguments: &PolicyArgs, out: &mut Output) -> Result<ExitStatus> {
    let request = PolicyRequest::parse(&arguments.refuse, &arguments.permit)?;
    let files = InputFiles::new(&arguments.robots)?;
    ensure!(arguments.write || !files.is_batch, "editing several files requires --write");
    let edit_file = |path: &Path| {
        let result = request.run(&input::load_robots(path)?).with_context(|| {
            format!("the policy was not applied to {}", input::get_display_name(path))
        })?;
        if arguments.write && result.rewrite.has_changes() {
            atomic_write::write_atomically(path, result.rewrite.robots.bytes())?;
        }
        Ok(result)
    };
    files.process_files(edit_file, |path, result| {
        if !arguments.write {
            out.write_all(result.rewrite.robots.bytes())?;
            out.flush()?;
        }
        let prefix = if files.is_batch {
            format!("{}: ", input::get_display_name(path))
        } else {
            String::new()
        };
        for note in &result.notes {
            output::print_diagnostic("note", &format!("{prefix}{note}"));
        }
        Ok(ExitStatus::Pass)
    })
}
