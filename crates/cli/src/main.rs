//! The `robots-tester` command.

mod arguments;
mod commands;
mod http_client;
mod io;
mod server;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use robots_tester_api::status::ExitStatus;

use crate::commands::{Command, run_command};
use crate::io::output;

fn main() -> ExitCode {
    let mut out = output::open_stdout();
    let result = run_command(Command::parse(), &mut out);
    let status = out.flush().map_err(anyhow::Error::from).and(result).unwrap_or_else(|error| {
        output::print_error(&error);
        ExitStatus::Inconclusive
    });
    ExitCode::from(status as u8)
}
