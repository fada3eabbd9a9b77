//! The `ai` subcommand, which reports each known crawler's level of access.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use robots_tester_analysis::access::{AccessLevel, CrawlerAccess};
use robots_tester_api::access::{AccessRequest, AccessStats};
use robots_tester_api::status::ExitStatus;
use robots_tester_output::Format;
use robots_tester_output::formats::{csv, markdown, text};

use crate::arguments::{ReadingArgs, build_format_parser};
use crate::io::batch::{InputFiles, JsonResultWriter};
use crate::io::input;
use crate::io::output::{self, Output};

#[derive(Args)]
pub(crate) struct AiArgs {
    /// Files, or directories of them
    #[arg(required = true)]
    robots: Vec<PathBuf>,
    #[command(flatten)]
    reading: ReadingArgs,
    /// For several files, table and markdown give the share that refuses each crawler
    #[arg(short, long, default_value_t = Format::Table, value_parser = build_format_parser([Format::Table, Format::Json, Format::Csv, Format::Markdown]), ignore_case = true)]
    format: Format,
}

pub(crate) fn run_ai(arguments: &AiArgs, out: &mut Output) -> Result<ExitStatus> {
    let files = InputFiles::new(&arguments.robots)?;
    let request = AccessRequest { reading: arguments.reading.reading };
    let analyze_file =
        |path: &Path| anyhow::Ok(request.list_crawlers(&input::load_robots_with_warning(path)?));
    match arguments.format {
        Format::Csv => {
            let build_csv_rows = |path: &Path| {
                let crawlers = analyze_file(path)?;
                let rows = csv::format_access_rows(&input::get_display_name(path), &crawlers);
                Ok((rows, check_completeness(path, &crawlers)))
            };
            let mut header = Some(csv::ACCESS_HEADER);
            files.process_files(build_csv_rows, |_, (rows, status)| {
                out.write_all(header.take().unwrap_or_default().as_bytes())?;
                out.write_all(&rows)?;
                Ok(status)
            })
        }
        Format::Json => {
            let mut json_writer = JsonResultWriter::new(&files);
            let build_result =
                |path: &Path| Ok(request.run(&input::load_robots_with_warning(path)?));
            let status = files.process_files(build_result, |path, result| {
                json_writer.write_result(&input::get_display_name(path), &result, out)?;
                Ok(check_completeness(path, &result.crawlers))
            })?;
            json_writer.finish(out)?;
            Ok(status)
        }
        format @ (Format::Table | Format::Markdown) if files.is_batch => {
            let mut stats = AccessStats::default();
            let compute_file_stats = |path: &Path| {
                analyze_file(path).map(|crawlers| {
                    (AccessStats::from_file(&crawlers), check_completeness(path, &crawlers))
                })
            };
            let status = files.process_files(compute_file_stats, |_, (file_stats, status)| {
                stats.merge(&file_stats);
                Ok(status)
            })?;
            if format == Format::Markdown {
                markdown::write_access_stats(&stats, out)?;
            } else {
                text::write_access_stats(&stats, out)?;
            }
            Ok(status)
        }
        format @ (Format::Table | Format::Markdown) => {
            let overview =
                request.build_overview(&input::load_robots_with_warning(&files.paths[0])?);
            if format == Format::Markdown {
                markdown::write_access_overview(&overview, out)?;
            } else {
                text::write_access_overview(&overview, out)?;
            }
            Ok(if overview.is_complete() { ExitStatus::Pass } else { ExitStatus::Inconclusive })
        }
        format => bail!(format.build_unsupported_error("ai")),
    }
}

/// Returns the exit status for `path`. Prints an error if the work budget was exhausted before all
/// `crawlers` were analysed.
fn check_completeness(path: &Path, crawlers: &[CrawlerAccess]) -> ExitStatus {
    if crawlers.iter().all(|crawler| crawler.summary.level != AccessLevel::Unchecked) {
        return ExitStatus::Pass;
    }
    output::print_diagnostic(
        "error",
        &format!("{}: the work budget ran out for some crawlers", input::get_display_name(path)),
    );
    ExitStatus::Inconclusive
}
