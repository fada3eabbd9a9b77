//! The `suggest` subcommand, which generates rules that give listed URLs the requested verdicts.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{ArgGroup, Args};
use robots_tester_api::agent::DEFAULT_AGENT;
use robots_tester_api::status::ExitStatus;
use robots_tester_api::suggest::SuggestRequest;
use robots_tester_url_lists::NumericColumnFilter;

use crate::arguments::ReadingArgs;
use crate::io::output::{self, Output};
use crate::io::url_lists::ListArgs;
use crate::io::{atomic_write, input};

#[derive(Args)]
#[command(group = ArgGroup::new("actions").args(["refuse", "permit"]).required(true).multiple(true))]
pub(crate) struct SuggestArgs {
    /// The robots.txt
    robots: PathBuf,
    /// URLs that must be refused, in any form that --targets takes
    #[arg(long, value_name = "LIST")]
    refuse: Vec<PathBuf>,
    /// URLs that must be permitted
    #[arg(long, value_name = "LIST")]
    permit: Vec<PathBuf>,
    /// Other URLs, whose verdicts must stay as they are
    #[arg(long, value_name = "LIST")]
    targets: Vec<PathBuf>,
    /// The column of a table to take, by heading or number
    #[arg(long)]
    column: Option<String>,
    /// Whom the verdicts are for; repeat it for more
    #[arg(short, long = "agent", value_name = "AGENT", default_value = DEFAULT_AGENT)]
    agents: Vec<String>,
    #[command(flatten)]
    reading: ReadingArgs,
    /// Replace the file, and print nothing
    #[arg(long)]
    write: bool,
}

pub(crate) fn run_suggest(arguments: &SuggestArgs, out: &mut Output) -> Result<ExitStatus> {
    let robots = input::load_robots(&arguments.robots)?;
    let read_lists = |files: &[PathBuf]| {
        let list_args = ListArgs {
            files: files.into(),
            column: arguments.column.clone(),
            part: None,
            sitemaps: false,
        };
        let merged_list = list_args.read_files(NumericColumnFilter::None)?.unwrap_or_default();
        merged_list.print_import_notes();
        anyhow::Ok(merged_list.rows)
    };
    let request = SuggestRequest {
        agents: arguments.agents.clone(),
        reading: arguments.reading.reading,
        refused_targets: read_lists(&arguments.refuse)?,
        permitted_targets: read_lists(&arguments.permit)?,
        unchanged_targets: read_lists(&arguments.targets)?,
    };
    let result = request.run(&robots).context("no rules were written")?;
    let edited_bytes = result.rewrite.robots.bytes();
    if !arguments.write {
        out.write_all(edited_bytes)?;
        out.flush()?;
    } else if result.rewrite.has_changes() {
        atomic_write::write_atomically(&arguments.robots, edited_bytes)?;
    }
    for note in &result.notes {
        output::print_diagnostic("note", note);
    }
    Ok(ExitStatus::Pass)
}
