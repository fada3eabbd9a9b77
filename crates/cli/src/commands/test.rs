//! The `test` subcommand, which checks a robots.txt against a CSV file of expectations.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use robots_tester_api::expectations::{ExpectationReader, TestRequest};
use robots_tester_api::status::ExitStatus;
use robots_tester_core::Reading;
use robots_tester_output::formats::text;

use crate::arguments::build_reading_parser;
use crate::io::input;
use crate::io::output::Output;

#[derive(Args)]
pub(crate) struct TestArgs {
    /// The robots.txt
    robots: PathBuf,
    /// A CSV export, with the columns target, agent, verdict and reading
    expected: PathBuf,
    /// Use this reading in place of the one in each row
    #[arg(long, value_parser = build_reading_parser(), ignore_case = true)]
    reading: Option<Reading>,
}

pub(crate) fn run_test(arguments: &TestArgs, out: &mut Output) -> Result<ExitStatus> {
    let robots = input::load_robots_with_warning(&arguments.robots)?;
    let get_file_name = || input::get_display_name(&arguments.expected);
    let mut runner = TestRequest { reading: arguments.reading }.run(&robots);
    for row in ExpectationReader::open(input::open_reader(&arguments.expected)?)
        .with_context(get_file_name)?
    {
        if let Some(failure) =
            row.and_then(|row| runner.check_expectation(row)).with_context(get_file_name)?
        {
            text::write_expectation_failure(&failure, out)?;
        }
    }
    let status = runner.get_exit_status().with_context(get_file_name)?;
    text::write_test_summary(&runner.format_summary(), status, out)?;
    Ok(status)
}
