//! The `logs` subcommand, which counts the requests in access logs that a robots.txt refuses.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use robots_tester_access_logs::{AccessLog, IpRanges, UnixTime};
use robots_tester_api::logs::{LogResult, LogsRequest};
use robots_tester_api::status::ExitStatus;
use robots_tester_core::{Reading, Robots};
use robots_tester_output::formats::text;
use robots_tester_output::{Format, write_logs};

use crate::arguments::{ReadingArgs, build_format_parser};
use crate::io::input;
use crate::io::output::{self, Output};

#[derive(Args)]
pub(crate) struct LogsArgs {
    /// The robots.txt
    robots: PathBuf,
    /// Combined, JSON lines or W3C, gzipped or not
    #[arg(value_name = "LOG", required = true)]
    logs: Vec<PathBuf>,
    #[command(flatten)]
    filter: LogFilterArgs,
    #[command(flatten)]
    reading: ReadingArgs,
    /// json has every count, and table and markdown are for people
    #[arg(short, long, default_value_t = Format::Table, value_parser = build_format_parser([Format::Table, Format::Json, Format::Csv, Format::Markdown]), ignore_case = true)]
    format: Format,
}

#[derive(Args)]
pub(crate) struct LogFilterArgs {
    /// Leave out earlier requests; in UTC unless it has an offset
    #[arg(long, requires = "logs", value_name = "DATE")]
    since: Option<UnixTime>,
    /// Count a crawler's requests from outside these addresses as forged; repeat it for more
    #[arg(long, requires = "logs", value_name = "TOKEN=FILE", value_parser = parse_token_and_file)]
    ranges: Vec<(String, PathBuf)>,
    /// Leave out the requests that the log gives another host
    #[arg(long, requires = "logs")]
    host: Option<String>,
}

pub(crate) fn run_logs(arguments: &LogsArgs, out: &mut Output) -> Result<ExitStatus> {
    let robots = input::load_robots(&arguments.robots)?;
    let result =
        analyze_logs(&arguments.logs, &arguments.filter, &robots, arguments.reading.reading)?;
    match arguments.format {
        Format::Table => text::write_logs(&result, out)?,
        format => write_logs(format, &result, out)?,
    }
    if arguments.format.has_only_rows() {
        result.notes.iter().for_each(|note| output::print_diagnostic("note", &note.to_string()));
    }
    Ok(result.get_exit_status())
}

pub(crate) fn analyze_logs(
    paths: &[PathBuf],
    filter: &LogFilterArgs,
    robots: &Robots,
    reading: Reading,
) -> Result<LogResult> {
    let mut request =
        LogsRequest { reading, since: filter.since, host: filter.host.clone(), ranges: Vec::new() };
    for (token, path) in &filter.ranges {
        request.ranges.push((token.clone(), read_ip_ranges(path)?));
    }
    Ok(LogResult::new(&read_logs(paths, robots, request)?, robots, reading))
}

fn read_ip_ranges(path: &Path) -> Result<IpRanges> {
    let mut bytes = Vec::new();
    input::open_reader(path)?
        .take(IpRanges::FILE_SIZE_LIMIT.max as u64 + 1)
        .read_to_end(&mut bytes)
        .with_context(|| input::get_display_name(path))?;
    IpRanges::parse(&bytes).with_context(|| input::get_display_name(path))
}

fn read_logs(paths: &[PathBuf], robots: &Robots, request: LogsRequest) -> Result<AccessLog> {
    let progress = create_progress_bar(paths);
    let mut log = request.open_log(robots);
    for path in paths {
        let file_name = input::get_display_name(path);
        // Omit the directory, because reports are shared and must not reveal local paths.
        let base_name = file_name.rsplit(std::path::is_separator).next().unwrap_or_default();
        log.read_file(base_name, progress.wrap_read(input::open_reader(path)?))
            .context(file_name.clone())?;
    }
    log.finish().context(match paths {
        [path] => input::get_display_name(path),
        _ => "the log".into(),
    })?;
    Ok(log)
}

/// Returns a progress bar for reading `paths`. It is drawn only if standard error is a terminal.
fn create_progress_bar(paths: &[PathBuf]) -> ProgressBar {
    let get_file_size =
        |path: &PathBuf| Some(path.metadata().ok().filter(|metadata| metadata.is_file())?.len());
    let (bar, template) = match paths.iter().map(get_file_size).sum() {
        Some(bytes) => (ProgressBar::new(bytes), "{wide_bar} {bytes} of {total_bytes}"),
        None => (ProgressBar::no_length(), "{spinner} {bytes}"),
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}

fn parse_token_and_file(text: &str) -> Result<(String, PathBuf), &'static str> {
    let pair = text.split_once('=').filter(|(token, file)| !token.is_empty() && !file.is_empty());
    let (token, file) = pair.ok_or("give a token and a file, such as GPTBot=gptbot.json")?;
    Ok((token.trim().into(), file.into()))
}
