//! The `parse` subcommand, which prints a file's groups and records as JSON.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use robots_tester_api::parse::ParseRequest;
use robots_tester_api::status::ExitStatus;
use robots_tester_output::formats::json;

use crate::arguments::ReadingArgs;
use crate::io::input;
use crate::io::output::Output;

#[derive(Args)]
pub(crate) struct ParseArgs {
    /// The robots.txt
    robots: PathBuf,
    #[command(flatten)]
    reading: ReadingArgs,
}

pub(crate) fn run_parse(arguments: &ParseArgs, out: &mut Output) -> Result<ExitStatus> {
    let robots = input::load_robots(&arguments.robots)?;
    let request = ParseRequest { reading: arguments.reading.reading, is_streamed: true };
    json::write_document(&request.run(&robots)?, out)?;
    Ok(ExitStatus::Pass)
}
