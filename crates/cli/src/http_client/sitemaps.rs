//! Fetches the sitemaps that a robots.txt lists, following sitemap indexes breadth-first.

use std::collections::HashSet;
use std::ops::ControlFlow;

use anyhow::{Result, anyhow};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;
use robots_tester_core::limits::OverLimit;
use robots_tester_text::{format_count, truncate_with_ellipsis};
use robots_tester_url_lists::limits::MAX_TARGETS;
use robots_tester_url_lists::{ListError, ListOptions, ListReader, TargetList};
use url::Url;

use super::client::HttpClient;
use super::request_url::RequestUrl;

const MAX_SITEMAPS: usize = 1000;
/// Maximum number of levels to fetch. The protocol defines two, but some sites nest indexes.
const MAX_DEPTH: usize = 4;
const CONCURRENCY: usize = 4;

#[derive(Default)]
pub(crate) struct FetchedSitemaps {
    pub(crate) rows: TargetList,
    /// Number of sitemaps that were read successfully, including indexes.
    pub(crate) read_count: usize,
    /// Import notes, such as counts of skipped rows, each prefixed with its sitemap's URL.
    pub(crate) notes: Vec<String>,
    /// One error message, with its URL, for each sitemap that could not be read.
    pub(crate) failures: Vec<String>,
    visited_urls: HashSet<Url>,
}

enum SitemapContent {
    /// The page URLs of a sitemap, and its import note.
    Pages(TargetList, String),
    /// The URL of a sitemap index after redirects, and the sitemap URLs that it lists.
    Index(RequestUrl, Vec<String>),
}

/// Fetches `sitemap_urls` and every sitemap that they list. `base_url` is the URL of the robots.txt
/// that lists them, or `None` for a local file.
///
/// # Errors
///
/// Fails if the number of page URLs exceeds [`MAX_TARGETS`]. An error in one sitemap is recorded in
/// `failures` instead.
pub(crate) fn fetch_sitemaps(
    client: &HttpClient,
    base_url: Option<&RequestUrl>,
    sitemap_urls: &[String],
) -> Result<FetchedSitemaps> {
    let thread_pool = rayon::ThreadPoolBuilder::new().num_threads(CONCURRENCY).build()?;
    let style = ProgressStyle::with_template("{wide_bar} {pos} of {len} sitemaps")?;
    let progress = ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear);

    let mut result = FetchedSitemaps::default();
    let mut pending_urls = result.resolve_unvisited_urls(base_url, sitemap_urls);
    for _ in 0..MAX_DEPTH {
        progress.inc_length(pending_urls.len() as u64);
        for batch in std::mem::take(&mut pending_urls).chunks(CONCURRENCY) {
            let contents: Vec<_> = thread_pool
                .install(|| batch.par_iter().map(|url| fetch_sitemap(client, url)).collect());
            for (url, content) in batch.iter().zip(contents) {
                pending_urls.extend(result.record_content(url, content));
            }
            MAX_TARGETS
                .check(result.rows.len())
                .map_err(|error| OverLimit { size: None, ..error })?;
            progress.inc(batch.len() as u64);
        }
    }
    for url in &pending_urls {
        let reason =
            format!("sitemap is nested in {MAX_DEPTH} indexes; the limit is {}", MAX_DEPTH - 1);
        result.failures.push(format_message(url, reason));
    }
    Ok(result)
}

impl FetchedSitemaps {
    /// Records the `content` or error of the sitemap at `url`. For an index, returns the unvisited
    /// sitemaps that it lists.
    fn record_content(
        &mut self,
        url: &RequestUrl,
        content: Result<SitemapContent>,
    ) -> Vec<RequestUrl> {
        self.read_count += usize::from(content.is_ok());
        match content {
            Ok(SitemapContent::Index(base_url, sitemap_urls)) => {
                return self.resolve_unvisited_urls(Some(&base_url), &sitemap_urls);
            }
            Ok(SitemapContent::Pages(rows, note)) => {
                self.rows.append(&rows);
                if !note.is_empty() {
                    self.notes.push(format_message(url, note));
                }
            }
            Err(error) => self.failures.push(format_message(url, format!("{error:#}"))),
        }
        Vec::new()
    }

    /// Resolves `sitemap_urls` against `base_url` and returns those not yet in `visited_urls`, so
    /// that cyclic indexes terminate. Invalid URLs and exceeding `MAX_SITEMAPS` add to `failures`.
    fn resolve_unvisited_urls(
        &mut self,
        base_url: Option<&RequestUrl>,
        sitemap_urls: &[String],
    ) -> Vec<RequestUrl> {
        let mut unvisited_urls = Vec::new();
        for (index, text) in sitemap_urls.iter().enumerate() {
            let get_display_name =
                || truncate_with_ellipsis(&RequestUrl::strip_credentials(text)).into_owned();
            match base_url.map_or_else(
                || RequestUrl::parse(text),
                |base_url| Ok(base_url.resolve_reference(text)?),
            ) {
                Ok(url) if self.visited_urls.contains(&url.url) => {}
                Ok(_) if self.visited_urls.len() >= MAX_SITEMAPS => {
                    let remaining_count_text =
                        format_count(sitemap_urls.len() - index - 1, "other");
                    self.failures.push(format!(
                        "{} and {remaining_count_text}: the limit is 1,000 sitemaps",
                        get_display_name()
                    ));
                    break;
                }
                Ok(url) => {
                    self.visited_urls.insert(url.url.clone());
                    unvisited_urls.push(url);
                }
                Err(error) => self.failures.push(format!("{}: {error}", get_display_name())),
            }
        }
        unvisited_urls
    }
}

/// Prefixes `message` with `url`, truncated for display.
fn format_message(url: &RequestUrl, message: String) -> String {
    format!("{}: {message}", truncate_with_ellipsis(url.url.as_str()))
}

fn fetch_sitemap(client: &HttpClient, url: &RequestUrl) -> Result<SitemapContent> {
    let (bytes, final_url) = client.fetch_file(url)?;
    let mut rows = TargetList::default();
    let options = ListOptions { file_name: url.url.path().into(), ..ListOptions::default() };
    let read_result = ListReader::open(&bytes[..], options).and_then(|reader| {
        reader.read_batches(|batch| {
            rows.append(batch);
            ControlFlow::Continue(())
        })
    });
    match read_result {
        Ok((summary, _)) => Ok(SitemapContent::Pages(rows, summary.note)),
        Err(ListError::SitemapIndex { sitemap_urls }) => {
            Ok(SitemapContent::Index(final_url, sitemap_urls))
        }
        // A well-formed sitemap with no URLs is valid, as for a site section with no pages yet.
        Err(ListError::NoTargets) if !bytes.is_empty() => {
            Ok(SitemapContent::Pages(rows, "It lists no pages.".into()))
        }
        Err(error) => Err(anyhow!(error)),
    }
}
