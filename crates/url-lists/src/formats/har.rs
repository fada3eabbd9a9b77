//! Reader for HAR files, in which a browser's network panel records the requests of a page load.
//!
//! Only page titles, URLs, statuses and media types are parsed. Cookies, headers and bodies are
//! ignored.

use std::collections::{HashMap, HashSet};
use std::io::BufReader;

use indexmap::IndexSet;
use serde::Deserialize;
use url::{Position, Url};

use crate::collector::RowCollector;
use crate::entry::extract_url::trim_invisible;
use crate::entry::has_file_extension;
use crate::error::{ContainerFormat, FileTypeError, ListError};
use crate::import_stats::{ImportSummary, RowEvent};
use crate::input::decode::ByteStream;

#[derive(Deserialize)]
struct HarFile {
    log: HarLog,
}

#[derive(Deserialize)]
struct HarLog {
    #[serde(default)]
    pages: Vec<HarPage>,
    entries: Vec<HarEntry>,
}

#[derive(Deserialize)]
struct HarPage {
    /// The page title, which Chrome sets to the page's URL.
    title: Option<String>,
}

#[derive(Deserialize)]
struct HarEntry {
    request: HarRequest,
    response: Option<HarResponse>,
}

#[derive(Deserialize)]
struct HarRequest {
    url: String,
}

#[derive(Deserialize)]
struct HarResponse {
    status: Option<i32>,
    content: Option<HarContent>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct HarContent {
    mime_type: Option<String>,
}

/// Adds the URLs requested from `requested_host`, or else from the page's host, to `collector`.
/// Other hosts are skipped, because a robots.txt applies to only one host.
pub(crate) fn read_har(
    stream: ByteStream<'_>,
    requested_host: Option<&str>,
    mut collector: RowCollector<'_>,
) -> Result<ImportSummary, ListError> {
    let HarFile { log } =
        serde_json::from_reader(BufReader::new(stream)).map_err(convert_json_error)?;
    let entry_hosts: Vec<Option<String>> =
        log.entries.iter().map(|entry| parse_host(&entry.request.url)).collect();
    let unique_hosts: IndexSet<&String> = entry_hosts.iter().flatten().collect();
    let unique_hosts: Vec<String> = unique_hosts.into_iter().cloned().collect();
    let selected_host = match requested_host {
        Some(requested_host) => {
            match unique_hosts.iter().find(|host| host.eq_ignore_ascii_case(requested_host)) {
                Some(host) => host.clone(),
                None => {
                    return Err(ListError::NoSuchPart {
                        requested_part: requested_host.into(),
                        part_names: unique_hosts,
                    });
                }
            }
        }
        None => infer_page_host(&log, &unique_hosts).ok_or(ListError::NoTargets)?,
    };

    let mut seen_urls = HashSet::new();
    for (entry, entry_host) in log.entries.iter().zip(&entry_hosts) {
        let url = entry.request.url.replace(['\n', '\r'], "");
        // Truncate the URL for the note: a query may contain a token, and a `data:` URL a file.
        let redacted_url = url.split(['?', ';', ',']).next().unwrap_or_default();
        match entry_host {
            // An unparsable URL falls through to `add_text`, which makes it a row error.
            None if Url::parse(&url).is_ok() && !url.contains(": ") => {
                collector.stats.record_event(RowEvent::NotHttp, redacted_url)
            }
            Some(other_host) if *other_host != selected_host => {
                collector.stats.record_event(RowEvent::OtherHost, other_host)
            }
            _ if !seen_urls.insert(&entry.request.url) => {
                collector.stats.record_event(RowEvent::Duplicate, redacted_url)
            }
            _ if trim_invisible(&url).is_empty() => {
                collector.stats.record_event(RowEvent::EntryWithoutUrl, "request")
            }
            _ => collector.add_text(trim_invisible(&url))?,
        }
    }
    let summary =
        collector.finish()?.prepend_note(&format!("Took the requests to {selected_host}."));
    Ok(ImportSummary { part_names: unique_hosts, selected_part: selected_host, ..summary })
}

/// Returns the host of the first non-redirect HTML response, which is the page itself.
///
/// A recording that started after the page loaded has no such response. The fallbacks are the URL
/// in the page title, then the first page-like URL, then the host with the most requests.
fn infer_page_host(log: &HarLog, hosts: &[String]) -> Option<String> {
    let get_non_redirects = || log.entries.iter().filter(|entry| !entry.is_redirect());
    let get_entry_host = |entry: &HarEntry| parse_host(&entry.request.url);
    let get_title_host =
        || parse_host(log.pages.first()?.title.as_ref()?).filter(|host| hosts.contains(host));
    let mut request_counts: HashMap<String, usize> = HashMap::new();
    for host in log.entries.iter().filter_map(get_entry_host) {
        *request_counts.entry(host).or_default() += 1;
    }
    let html_host = get_non_redirects().filter(|entry| entry.is_html()).find_map(get_entry_host);
    html_host
        .or_else(get_title_host)
        .or_else(|| {
            get_non_redirects().filter(|entry| entry.has_page_like_url()).find_map(get_entry_host)
        })
        .or_else(|| hosts.iter().rev().max_by_key(|host| request_counts[*host]).cloned())
}

impl HarEntry {
    fn is_redirect(&self) -> bool {
        let status = self.response.as_ref().and_then(|response| response.status);
        matches!(status, Some(301..=303 | 307 | 308))
    }

    fn has_page_like_url(&self) -> bool {
        let url = &self.request.url;
        !url.contains('?') && (url.ends_with(".html") || !has_file_extension(url))
    }

    fn is_html(&self) -> bool {
        let content = self.response.as_ref().and_then(|response| response.content.as_ref());
        content
            .and_then(|content| content.mime_type.as_ref())
            .is_some_and(|mime_type| mime_type.contains("html"))
    }
}

/// Returns the host and port of `url`, or `None` if it is not HTTP(S), such as `data:` or `wss:`.
fn parse_host(url: &str) -> Option<String> {
    let url = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
    Some(url[Position::BeforeHost..Position::AfterPort].to_owned())
}

fn convert_json_error(error: serde_json::Error) -> ListError {
    if error.is_io() {
        std::io::Error::from(error).into()
    } else if error.is_data() {
        FileTypeError::Json.into()
    } else {
        ListError::from_decoder_error(ContainerFormat::Json, error)
    }
}
