//! The `check` subcommand, which prints the verdict for each target and agent.

use std::io::{self, Write};
use std::iter;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use robots_tester_api::agent::DEFAULT_AGENT;
use robots_tester_api::check::GridRequest;
use robots_tester_api::status::ExitStatus;
use robots_tester_batch::grid::Grid;
use robots_tester_batch::outcome::TargetOutcome;
use robots_tester_batch::totals::{RowFilter, VerdictTotals};
use robots_tester_batch::weighting::Weighting;
use robots_tester_core::Robots;
use robots_tester_output::formats::text;
use robots_tester_output::{Format, GridWriter};
use robots_tester_url_lists::{Entry, ListError, ListReader, NumericColumn, NumericColumnFilter};

use crate::arguments::{ReadingArgs, build_format_parser};
use crate::io::input;
use crate::io::output::{self, Output};
use crate::io::url_lists::{self, ListArgs, MergedList};

#[derive(Args)]
pub(crate) struct CheckArgs {
    /// The robots.txt
    robots: PathBuf,
    /// Paths or URLs
    #[arg(value_name = "TARGET", required_unless_present_any = ["files", "sitemaps"])]
    targets: Vec<String>,
    #[command(flatten)]
    list: ListArgs,
    /// Also give totals by agent and by rule, weighted by this column of numbers, such as Clicks
    #[arg(long, value_name = "COLUMN", requires = "files")]
    weight: Option<String>,
    /// A product token or a whole User-Agent header; repeat it for more columns
    #[arg(short, long = "agent", value_name = "AGENT", default_value = DEFAULT_AGENT)]
    agents: Vec<String>,
    #[command(flatten)]
    reading: ReadingArgs,
    /// With one target and one agent, table explains the verdict
    #[arg(short, long, default_value_t = Format::Table, value_parser = build_format_parser([Format::Table, Format::Json, Format::Jsonl, Format::Csv, Format::Markdown]), ignore_case = true)]
    format: Format,
}

pub(crate) fn run_check(arguments: &CheckArgs, out: &mut Output) -> Result<ExitStatus> {
    let loaded_robots = input::load_robots_with_source(&arguments.robots)?;
    let grid = GridRequest { agents: &arguments.agents, reading: arguments.reading.reading }
        .run(&loaded_robots.robots)?;
    let format = arguments.format;
    let argument_entries = arguments.targets.iter().map(|target| Entry::parse_lenient(target));

    // A list that cannot be streamed is read in full first, so a parse error prints no verdicts.
    let list = match (&arguments.list.files[..], &arguments.weight) {
        ([path], None)
            if format.is_streamable()
                && arguments.list.part.is_none()
                && !arguments.list.sitemaps =>
        {
            let mut reader = arguments.list.open_reader(path, NumericColumnFilter::None)?;
            if reader.try_enable_streaming() {
                return stream_verdicts(
                    &input::get_display_name(path),
                    reader,
                    argument_entries,
                    create_grid_writer(format, &grid),
                    out,
                );
            }
            arguments.list.merge_readers(iter::once(Ok(reader)))?
        }
        (_, weight_column) => arguments
            .list
            .read_with_sitemaps(&loaded_robots, weight_column.as_ref())?
            .unwrap_or_default(),
    };
    let weights = arguments
        .weight
        .as_ref()
        .map(|column_name| list.get_weight_column(column_name))
        .transpose()?;

    let entries = argument_entries.chain(list.rows.iter_entries());
    let outcome = match format {
        Format::Table => write_text(&grid, entries, out)?,
        _ => {
            let mut writer = create_grid_writer(format, &grid);
            writer.write_rows(entries, out)?;
            writer.finish(out)?;
            writer.worst_outcome
        }
    };
    out.flush()?;
    list.print_import_notes();
    if let Some(weights) = weights {
        print_weighted_totals(&loaded_robots.robots, &grid, &list, weights);
    }
    Ok(list.report_sitemap_failures(outcome.into()))
}

/// Explains the verdict if there is one agent and one valid target, and otherwise writes a table.
fn write_text<'a>(
    grid: &Grid,
    entries: impl Iterator<Item = Entry<'a>> + Clone,
    out: &mut Output,
) -> io::Result<TargetOutcome> {
    if let ([column], [Entry { target: Ok(target), .. }]) =
        (grid.columns(), &Vec::from_iter(entries.clone().take(2))[..])
    {
        return text::write_explanation(&column.agent, target, out);
    }
    output::print_warnings(grid);
    text::write_grid(grid, entries, out)
}

fn create_grid_writer(format: Format, grid: &Grid) -> GridWriter {
    // Only JSON has a field for warnings.
    if !matches!(format, Format::Json | Format::Jsonl) {
        output::print_warnings(grid);
    }
    GridWriter::new(format, grid.clone())
}

/// Writes the verdicts for `argument_entries` and then for each batch from `reader`, without
/// loading the whole list into memory.
fn stream_verdicts<'a>(
    file_name: &str,
    reader: ListReader<'_>,
    mut argument_entries: impl Iterator<Item = Entry<'a>>,
    mut writer: GridWriter,
    out: &mut Output,
) -> Result<ExitStatus> {
    let mut write_result: io::Result<()> = Ok(());
    let read_result = reader.read_batches(|batch| {
        // Write `argument_entries` with the first batch, so that an invalid file prints nothing.
        write_result = writer
            .write_rows(&mut argument_entries, out)
            .and_then(|()| writer.write_rows(batch.iter_entries(), out));
        if write_result.is_err() || out.writer.is_closed {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    write_result?;
    let summary = match read_result {
        // Standard output was closed, so the rest of the list was not evaluated.
        Err(ListError::Cancelled) => return Ok(ExitStatus::Inconclusive),
        read_result => read_result.context(file_name.to_owned())?.0,
    };
    writer.finish(out)?;
    out.flush()?;
    url_lists::print_import_note(file_name, &summary);
    Ok(writer.worst_outcome.into())
}

/// Prints the totals weighted by `weights` to standard error, which leaves standard output valid
/// in every format.
fn print_weighted_totals(robots: &Robots, grid: &Grid, list: &MergedList, weights: &NumericColumn) {
    let mut totals = VerdictTotals::default();
    let rows = list.rows.iter_entries().zip(weights.values.iter().map(|&value| f64::from(value)));
    totals.add_rows(rows, grid, None, &RowFilter::default());
    for sentence in Weighting::new(&weights.header, &totals).format_sentences(robots, grid, &totals)
    {
        output::print_diagnostic("total", &sentence);
    }
}
