//! The `diff` subcommand, which compares the verdicts of two robots.txt files.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use robots_tester_api::diff::DiffRequest;
use robots_tester_api::status::ExitStatus;
use robots_tester_output::Format;
use robots_tester_output::formats::{json, markdown, text};
use robots_tester_text::{format_count, truncate_with_ellipsis};

use crate::arguments::{ReadingArgs, build_format_parser};
use crate::io::input;
use crate::io::output::{self, Output};
use crate::io::url_lists::ListArgs;

#[derive(Args)]
pub(crate) struct DiffArgs {
    /// The robots.txt before the edit
    old: PathBuf,
    /// The robots.txt after it
    new: PathBuf,
    /// Compare for this agent only; repeat it for more [default: every agent]
    #[arg(short, long = "agent", value_name = "AGENT")]
    agents: Vec<String>,
    #[command(flatten)]
    list: ListArgs,
    #[command(flatten)]
    reading: ReadingArgs,
    /// markdown is ready for a pull request
    #[arg(short, long, default_value_t = Format::Text, value_parser = build_format_parser([Format::Text, Format::Json, Format::Markdown]), ignore_case = true)]
    format: Format,
}

pub(crate) fn run_diff(arguments: &DiffArgs, out: &mut Output) -> Result<ExitStatus> {
    let old_robots = input::load_robots_with_warning(&arguments.old)?;
    let loaded_robots = input::load_robots_with_source(&arguments.new)?;
    let new_robots = &loaded_robots.robots;
    input::warn_if_non_robots_content(&arguments.new, new_robots);
    let list = arguments.list.read_with_sitemaps(&loaded_robots, None)?;
    if let Some(list) = &list {
        list.print_import_notes();
    }
    let targets = list.as_ref().map(|list| list.rows.iter_entries());
    let result = DiffRequest { agents: &arguments.agents, reading: arguments.reading.reading }
        .run(&old_robots, new_robots, targets)?;
    match arguments.format {
        Format::Json => json::write_document(&result, out)?,
        Format::Markdown => markdown::write_diff(&result, out)?,
        Format::Text => text::write_diff(&result, out)?,
        format => bail!(format.build_unsupported_error("diff")),
    }
    if let Some(verdict_changes) = &result.targets
        && let Some(first_target) = verdict_changes.unreadable.first()
    {
        let target_count_text = format_count(verdict_changes.unreadable.len(), "target");
        output::print_diagnostic(
            "error",
            &format!(
                "{target_count_text} could not be read, starting with {}",
                truncate_with_ellipsis(first_target)
            ),
        );
    }
    Ok(list.as_ref().map_or(result.get_exit_status(), |list| {
        list.report_sitemap_failures(result.get_exit_status())
    }))
}
