//! The `lint` subcommand, which reports findings and optionally applies fixes.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use robots_tester_analysis::lint::{LintCode, LintReport, Severity};
use robots_tester_api::fix::FixRequest;
use robots_tester_api::lint::LintRequest;
use robots_tester_api::status::ExitStatus;
use robots_tester_core::Robots;
use robots_tester_output::Format;
use robots_tester_output::formats::sarif::SarifBuilder;
use robots_tester_output::formats::{github, json, text};
use url::Url;

use crate::arguments::build_format_parser;
use crate::http_client::RequestUrl;
use crate::io::batch::{InputFiles, JsonResultWriter};
use crate::io::output::{self, Output};
use crate::io::{atomic_write, input};

#[derive(Args)]
pub(crate) struct LintArgs {
    /// Files, or directories of them
    #[arg(required = true)]
    robots: Vec<PathBuf>,
    /// github prints annotations for GitHub Actions
    #[arg(short, long, default_value_t = Format::Text, value_parser = build_format_parser([Format::Text, Format::Json, Format::Sarif, Format::Github]), ignore_case = true)]
    format: Format,
    /// Exit 1 for a finding that is at least this severe
    #[arg(long, value_name = "SEVERITY", default_value = LintRequest::default().fail_on.as_str(), value_parser = build_severity_parser(), ignore_case = true)]
    fail_on: Severity,
    /// Silence a code; repeat it for more
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    ignore: Vec<LintCode>,
    /// Make the fixes that are proven to change no verdict; with -, print the fixed file
    #[arg(long)]
    fix: bool,
    /// With --fix, also remove the rules that other rules cover
    #[arg(long, requires = "fix")]
    tidy: bool,
}

struct LintedFile {
    robots: Robots,
    report: LintReport,
    /// Summary of the changes made by `--fix`, or `None` without that flag.
    fix_note: Option<String>,
}

pub(crate) fn run_lint(arguments: &LintArgs, out: &mut Output) -> Result<ExitStatus> {
    let files = InputFiles::new(&arguments.robots)?;
    let is_filter_mode = arguments.fix && !files.is_batch && input::is_stdin(&files.paths[0]);
    let request = LintRequest {
        ignored_codes: arguments.ignore.clone(),
        fail_on: arguments.fail_on,
        ..LintRequest::default()
    };
    let fix_request = arguments.fix.then(|| FixRequest {
        ignored_codes: arguments.ignore.clone(),
        should_tidy: arguments.tidy,
    });
    let mut json_writer = JsonResultWriter::new(&files);
    let mut sarif = SarifBuilder::default();
    let status = files.process_files(
        |path| lint_file(path, &request, fix_request.as_ref(), is_filter_mode),
        |path, LintedFile { robots, report, fix_note }| {
            let file_name = input::get_display_name(path);
            let prefix = if files.is_batch { format!("{file_name}: ") } else { String::new() };
            if is_filter_mode {
                out.write_all(robots.bytes())?;
                out.flush()?;
            }
            if let Some(fix_note) = fix_note {
                output::print_diagnostic("note", &format!("{prefix}{fix_note}"));
            }
            let result = request.group_findings(&report);
            match arguments.format {
                _ if is_filter_mode => {}
                Format::Json => json_writer.write_result(&file_name, &result, out)?,
                Format::Sarif => sarif.add_file(&build_sarif_uri(path)?, &robots, &report),
                Format::Github => github::write_annotations(&result, &file_name, out)?,
                Format::Text => text::write_lint(&result, &file_name, &prefix, out)?,
                format => bail!(format.build_unsupported_error("lint")),
            }
            Ok(result.exit_status())
        },
    )?;
    match arguments.format {
        _ if is_filter_mode => {}
        Format::Json => json_writer.finish(out)?,
        Format::Sarif => {
            json::write_document(&sarif.into_json(status != ExitStatus::Inconclusive), out)?
        }
        _ => {}
    }
    Ok(status)
}

fn lint_file(
    path: &Path,
    request: &LintRequest,
    fix_request: Option<&FixRequest>,
    is_filter_mode: bool,
) -> Result<LintedFile> {
    let mut robots = input::load_robots(path)?;
    let mut fix_note = None;
    if let Some(fix_request) = fix_request {
        let fix_result = fix_request.run(&robots);
        robots = fix_result.robots;
        if !is_filter_mode && fix_result.fix_count > 0 {
            atomic_write::write_atomically(path, robots.bytes())?;
        }
        fix_note = Some(fix_result.summary);
    }
    Ok(LintedFile { report: request.build_report(&robots), robots, fix_note })
}

/// Returns the URI of `path`. It is relative to the working directory if the file is inside that
/// directory, as GitHub code scanning requires.
fn build_sarif_uri(path: &Path) -> Result<String> {
    if RequestUrl::is_http_url(path) {
        return Ok(input::get_display_name(path));
    }
    let to_uri = |path: &Path| {
        Url::from_file_path(path)
            .map(String::from)
            .map_err(|()| anyhow!("{} has no URI", path.display()))
    };
    let (file_uri, directory_uri) =
        (to_uri(&std::path::absolute(path)?)?, to_uri(&std::env::current_dir()?)?);
    let relative_uri = file_uri.strip_prefix(&format!("{}/", directory_uri.trim_end_matches('/')));
    Ok(relative_uri.map(|relative_uri| relative_uri.replace(':', "%3A")).unwrap_or(file_uri))
}

fn build_severity_parser() -> impl TypedValueParser<Value = Severity> {
    PossibleValuesParser::new(Severity::ALL.map(Severity::as_str))
        .try_map(|name| name.parse::<Severity>())
}
