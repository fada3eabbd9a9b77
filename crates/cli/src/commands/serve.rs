//! The `serve` subcommand, which runs the HTTP API.

use std::net::IpAddr;

use anyhow::Result;
use clap::Args;
use robots_tester_api::status::ExitStatus;

use crate::io::output::Output;
use crate::server::run_server;

#[derive(Args)]
pub(crate) struct ServeArgs {
    /// The address to bind
    #[arg(long, default_value = "127.0.0.1")]
    host: IpAddr,
    /// The port to bind; 0 takes any that is free
    #[arg(long, default_value_t = 8309)]
    port: u16,
}

pub(crate) fn run_serve(arguments: &ServeArgs, out: &mut Output) -> Result<ExitStatus> {
    run_server((arguments.host, arguments.port).into(), out)
}
