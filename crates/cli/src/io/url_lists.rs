//! Reads the URL lists named by `--targets` and the sitemaps fetched for `--sitemaps`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use robots_tester_api::status::ExitStatus;
use robots_tester_core::Reading;
use robots_tester_core::inspect::is_same_host;
use robots_tester_text::{format_count, truncate_with_ellipsis};
use robots_tester_url_lists::limits::MAX_TARGETS;
use robots_tester_url_lists::{
    ImportSelection, ImportSummary, ListMetadata, ListOptions, ListReader, MultiFileReader,
    NumericColumn, NumericColumnFilter, NumericColumns, TargetList,
};

use super::input::{self, LoadedRobots};
use super::output::{self, DetailedError};
use crate::http_client::{FetchedSitemaps, HttpClient, fetch_sitemaps};

#[derive(Args)]
pub(crate) struct ListArgs {
    /// A plain list, sitemap, feed, CSV, .xlsx workbook, zip or HAR file; repeat it for more
    #[arg(long = "targets", value_name = "FILE")]
    pub(crate) files: Vec<PathBuf>,
    /// The column of a table to take, by heading or number; 0 takes whole lines
    #[arg(long, requires = "files")]
    pub(crate) column: Option<String>,
    /// The sheet of a workbook, the file of a zip or the host of a HAR file to take
    #[arg(long, visible_alias = "sheet", value_name = "NAME", requires = "files")]
    pub(crate) part: Option<String>,
    /// Also fetch the sitemaps that the robots.txt lists, and take their pages
    #[arg(long)]
    pub(crate) sitemaps: bool,
}

/// The rows of all list files and sitemaps, concatenated.
#[derive(Default)]
pub(crate) struct MergedList {
    pub(crate) rows: TargetList,
    pub(crate) list_metadata: ListMetadata,
    /// One error message, with its URL, for each sitemap that could not be read.
    pub(crate) failures: Vec<String>,
}

impl ListArgs {
    pub(crate) fn open_reader(
        &self,
        path: &Path,
        numeric_columns: NumericColumnFilter,
    ) -> Result<ListReader<'static>> {
        let selection = ImportSelection { column: self.column.clone(), part: self.part.clone() };
        let options = ListOptions {
            file_name: input::get_display_name(path),
            selection,
            numeric_filter: numeric_columns,
        };
        ListReader::open(input::open_reader(path)?, options)
            .with_context(|| input::get_display_name(path))
    }

    /// Reads and merges the `--targets` files. Returns `None` if there are none.
    pub(crate) fn read_files(
        &self,
        numeric_columns: NumericColumnFilter,
    ) -> Result<Option<MergedList>> {
        if self.files.is_empty() {
            return Ok(None);
        }
        self.merge_readers(
            self.files.iter().map(|path| self.open_reader(path, numeric_columns.clone())),
        )
        .map(Some)
    }

    /// Reads the `--targets` files and, with `--sitemaps`, appends the URLs in the sitemaps of
    /// `loaded_robots`. Returns `None` if neither flag was passed.
    pub(crate) fn read_with_sitemaps(
        &self,
        loaded_robots: &LoadedRobots,
        weight_column: Option<&String>,
    ) -> Result<Option<MergedList>> {
        let mut list = self.read_files(
            weight_column.cloned().map_or(NumericColumnFilter::None, NumericColumnFilter::Column),
        )?;
        if self.sitemaps {
            list.get_or_insert_default().add_sitemaps(loaded_robots)?;
        }
        Ok(list)
    }

    /// Merges the rows of `readers`, which must yield one reader for each path in `self.files`.
    pub(crate) fn merge_readers(
        &self,
        readers: impl Iterator<Item = Result<ListReader<'static>>>,
    ) -> Result<MergedList> {
        let file_names: Vec<String> =
            self.files.iter().map(|path| input::get_display_name(path)).collect();
        let mut multi_reader = MultiFileReader::default();
        let mut rows = TargetList::default();
        for (file_name, reader) in file_names.iter().zip(readers) {
            multi_reader
                .read_file(file_name, reader?, |batch| rows.append(batch))
                .context(file_name.clone())?;
        }
        let list_metadata = multi_reader.finish().with_context(|| file_names.join(", "))?;
        let has_parts =
            list_metadata.summaries.iter().any(|(_, summary)| !summary.part_names.is_empty());
        ensure!(
            self.part.is_none() || has_parts,
            "--part requires a workbook, a zip or a HAR file"
        );
        Ok(MergedList { rows, list_metadata, failures: Vec::new() })
    }
}

impl MergedList {
    /// Fetches the sitemaps that `loaded_robots` lists and appends their page URLs to `rows`.
    pub(crate) fn add_sitemaps(&mut self, loaded_robots: &LoadedRobots) -> Result<()> {
        let sitemap_urls =
            Vec::from_iter(loaded_robots.robots.sitemaps(Reading::Rfc9309).map(String::from));
        ensure!(
            !sitemap_urls.is_empty(),
            "the robots.txt lists no sitemap; name one with --targets"
        );
        let FetchedSitemaps { rows, read_count, notes, failures, .. } = fetch_sitemaps(
            HttpClient::get_shared(),
            loaded_robots.source_url.as_ref(),
            &sitemap_urls,
        )?;
        notes.iter().for_each(|note| output::print_diagnostic("note", note));
        output::print_diagnostic(
            "note",
            &format!(
                "Read {} with {}.",
                format_count(read_count, "sitemap"),
                format_count(rows.len(), "URL")
            ),
        );
        if rows.is_empty() && self.rows.is_empty() {
            bail!(DetailedError {
                message: "the sitemaps contain no page URLs".into(),
                details: failures
            });
        }
        warn_about_other_hosts(loaded_robots, &rows);
        MAX_TARGETS.check(self.rows.len() + rows.len())?;
        self.list_metadata.numeric_columns.append(
            self.rows.len(),
            NumericColumns::default(),
            rows.len(),
        );
        self.rows.append(&rows);
        self.failures = failures;
        Ok(())
    }

    /// Prints an error for each sitemap in `failures`. Returns `status` if there are none, and
    /// otherwise the status for an incomplete result (exit code 2).
    pub(crate) fn report_sitemap_failures(&self, status: ExitStatus) -> ExitStatus {
        for failure in &self.failures {
            output::print_diagnostic("error", &format!("a sitemap was not read: {failure}"));
        }
        if self.failures.is_empty() { status } else { ExitStatus::Inconclusive }
    }

    pub(crate) fn get_weight_column(&self, column_name: &str) -> Result<&NumericColumn> {
        match &self.list_metadata.numeric_columns.columns[..] {
            [column] => Ok(column),
            [] => {
                bail!("--weight column “{column_name}” does not exist, because no list is a table")
            }
            _ => {
                bail!(
                    "column {column_name} has a different header in each list; pass the header to --weight"
                )
            }
        }
    }

    pub(crate) fn print_import_notes(&self) {
        for (file_name, summary) in &self.list_metadata.summaries {
            print_import_note(file_name, summary);
        }
    }
}

fn warn_about_other_hosts(loaded_robots: &LoadedRobots, rows: &TargetList) {
    let Some(robots_host) =
        loaded_robots.source_url.as_ref().map(|source_url| source_url.url.authority())
    else {
        return;
    };
    let mut other_hosts = rows
        .iter_entries()
        .filter_map(|entry| entry.target.ok()?.host())
        .filter(|host| !is_same_host(host, robots_host));
    if let Some(first_host) = other_hosts.next() {
        let url_count_text = format_count(1 + other_hosts.count(), "URL");
        output::print_diagnostic(
            "warning",
            &format!(
                "The sitemaps list {url_count_text} on other hosts, such as {}, which this robots.txt does not govern.",
                truncate_with_ellipsis(first_host)
            ),
        );
    }
}

/// Prints `summary.note`, which states what was imported from `file_name` and what was skipped.
pub(crate) fn print_import_note(file_name: &str, summary: &ImportSummary) {
    let hint = match (summary.part_names.len() > 1, !summary.column_headers.is_empty()) {
        (true, true) => " Choose another with --part or --column.",
        (true, false) => " Choose another with --part.",
        (false, true) => " Choose another with --column.",
        (false, false) => "",
    };
    if !summary.note.is_empty() {
        output::print_diagnostic("note", &format!("{file_name}: {}{hint}", summary.note));
    }
}
