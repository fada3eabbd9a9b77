//! The `report` subcommand, which prints a self-contained HTML report.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use robots_tester_api::report::ReportRequest;
use robots_tester_api::status::ExitStatus;
use robots_tester_output::report::render_report;

use super::logs::{self, LogFilterArgs};
use crate::arguments::ReadingArgs;
use crate::io::input;
use crate::io::output::Output;
use crate::io::url_lists::ListArgs;

#[derive(Args)]
pub(crate) struct ReportArgs {
    /// The robots.txt
    robots: PathBuf,
    /// An earlier robots.txt to compare with
    #[arg(long, value_name = "OLD")]
    baseline: Option<PathBuf>,
    #[command(flatten)]
    list: ListArgs,
    /// Weigh the URLs by this column of numbers, such as Clicks
    #[arg(long, value_name = "COLUMN", requires = "files")]
    weight: Option<String>,
    /// An access log; repeat it for more
    #[arg(long, value_name = "LOG")]
    logs: Vec<PathBuf>,
    #[command(flatten)]
    filter: LogFilterArgs,
    #[command(flatten)]
    reading: ReadingArgs,
}

pub(crate) fn run_report(arguments: &ReportArgs, out: &mut Output) -> Result<ExitStatus> {
    let reading = arguments.reading.reading;
    let loaded_robots = input::load_robots_with_source(&arguments.robots)?;
    let baseline =
        arguments.baseline.as_deref().map(input::load_robots_with_warning).transpose()?;
    let list = arguments
        .list
        .read_with_sitemaps(&loaded_robots, arguments.weight.as_ref())?
        .unwrap_or_default();
    list.print_import_notes();
    let weights = arguments
        .weight
        .as_ref()
        .map(|column_name| list.get_weight_column(column_name))
        .transpose()?;
    let log_result = match &arguments.logs[..] {
        [] => None,
        paths => {
            Some(logs::analyze_logs(paths, &arguments.filter, &loaded_robots.robots, reading)?)
        }
    };
    let report = ReportRequest {
        robots: &loaded_robots.robots,
        reading,
        baseline: baseline.as_ref(),
        list: &list.rows,
        weights,
        log: log_result.as_ref(),
        sitemap_errors: &list.failures,
    }
    .run();
    out.write_all(render_report(&report).as_bytes())?;
    out.flush()?;
    Ok(list.report_sitemap_failures(report.get_exit_status()))
}
