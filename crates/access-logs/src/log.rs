//! Aggregates one or more log files into an [`AccessLog`].

use std::io::Read;

use robots_tester_core::{Reading, Robots, Target, limits};
use serde::{Deserialize, Serialize};

use crate::agent_table::{AgentTable, Client};
use crate::error::LogError;
use crate::formats::{LineError, LineParser, LogRecord};
use crate::ip_ranges::IpRanges;
use crate::lines;
use crate::redact::{has_address, has_many_separators, redact_address, redact_line};
use crate::request_store::{MemoryLimits, RequestStore};
use crate::time::UnixTime;
use crate::totals::CrawlerTotals;

const MAX_HOSTS: usize = 50;
const MAX_HOST_BYTES: usize = 253;

/// Filters and limits that apply while an [`AccessLog`] is read.
#[derive(Clone, Debug, Default)]
pub struct LogOptions {
    pub reading: Reading,
    /// Start of the time range. Earlier requests are excluded.
    pub since: Option<UnixTime>,
    /// Host filter. A request whose record names a different host is excluded.
    pub host: Option<String>,
    /// Pairs of a product token and its IP ranges. A token may appear more than once.
    pub ranges: Vec<(String, IpRanges)>,
    pub memory_limits: MemoryLimits,
}

/// Statistics for the whole log, across all clients.
#[derive(Clone, Debug, Default)]
pub struct LogStats {
    /// Number of lines, excluding empty lines and lines that start with `#`.
    pub line_count: usize,
    pub unreadable_line_count: usize,
    pub first_unreadable_line: Option<UnreadableLine>,
    /// Earliest and latest time among the requests that passed the filters.
    pub time_range: Option<(UnixTime, UnixTime)>,
    /// The first `MAX_HOSTS` distinct hosts that crawlers requested, before the host filter.
    pub hosts: Vec<String>,
    /// Number of requests that were evaluated and freed because [`MemoryLimits`] was reached. Later
    /// edits to the robots.txt do not affect their verdicts.
    pub flushed_request_count: usize,
}

/// The location and an excerpt of a line that could not be parsed.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct UnreadableLine {
    pub file: String,
    pub line_number: usize,
    /// The start of the line, with IP addresses redacted.
    pub text: String,
}

/// The crawler requests of one or more log files. Call [`Self::read_file`] for each file, then
/// [`Self::finish`], then [`Self::compute_totals`] for each robots.txt.
pub struct AccessLog {
    /// The robots.txt that was current when the log was read.
    robots: Robots,
    options: LogOptions,
    stats: LogStats,
    agent_table: AgentTable,
    request_store: RequestStore,
    /// Totals by client index, covering only forged requests and flushed requests.
    flushed_totals: Vec<CrawlerTotals>,
    has_user_agent: bool,
}

impl AccessLog {
    pub fn new(robots: &Robots, options: LogOptions) -> Self {
        Self {
            robots: robots.clone(),
            options,
            stats: LogStats::default(),
            agent_table: AgentTable::new(robots.clone()),
            request_store: RequestStore::default(),
            flushed_totals: Vec::new(),
            has_user_agent: false,
        }
    }

    /// Parses `input` and adds its requests. An empty file is valid, as after log rotation.
    ///
    /// # Errors
    ///
    /// Fails on an I/O or gzip error, or if `input` has unreadable lines and no readable line.
    pub fn read_file(&mut self, file_name: &str, input: impl Read) -> Result<(), LogError> {
        let mut parser = LineParser::default();
        let mut has_parsed_line = false;
        let mut first_unreadable_line = None;
        let mut missing_field_error = None;
        lines::for_each_line(input, |line| {
            let bytes = line.bytes.trim_ascii_start();
            match bytes.first() {
                None => return,
                Some(b'#') => return parser.process_directive(bytes),
                Some(_) => self.stats.line_count += 1,
            }
            let result = if line.is_too_long {
                Err(LineError::Malformed)
            } else {
                parser.parse(bytes, |record| self.process_record(record))
            };
            let Err(error) = result else { return has_parsed_line = true };
            self.stats.unreadable_line_count += 1;
            first_unreadable_line.get_or_insert_with(|| UnreadableLine {
                file: file_name.into(),
                line_number: line.line_number,
                text: redact_line(bytes),
            });
            match error {
                LineError::Malformed => {}
                LineError::NoUserAgent(syntax) => {
                    missing_field_error = Some(LogError::NoUserAgent(Some(syntax)))
                }
                LineError::NoAddress => missing_field_error = Some(LogError::NoAddresses),
            }
        })?;
        if !has_parsed_line
            && let Some(UnreadableLine { line_number, text, .. }) = first_unreadable_line
        {
            return Err(
                missing_field_error.unwrap_or(LogError::UnknownFormat { line_number, text })
            );
        }
        self.stats.first_unreadable_line =
            self.stats.first_unreadable_line.take().or(first_unreadable_line);
        Ok(())
    }

    /// Prepares the log for queries. Call it after the last [`Self::read_file`].
    ///
    /// # Errors
    ///
    /// Fails if the log has no requests, no User-Agent header, or no request that passes the
    /// filters, because the totals would be misleading.
    pub fn finish(&mut self) -> Result<(), LogError> {
        self.request_store.sort_by_path();
        if self.stats.line_count == 0 {
            Err(LogError::Empty)
        } else if !self.has_user_agent {
            Err(LogError::NoUserAgent(None))
        } else if self.stats.time_range.is_none() {
            Err(LogError::NoMatchingRequests {
                since: self.options.since,
                host: self.options.host.clone(),
            })
        } else {
            Ok(())
        }
    }

    #[inline]
    fn process_record(&mut self, record: &LogRecord<'_>) -> Result<(), LineError> {
        self.has_user_agent |= !matches!(record.user_agent, b"" | b"-");
        if self.options.since.is_some_and(|since| record.time < since) {
            return Ok(());
        }
        let client_index = self.agent_table.get_or_insert_index(record.user_agent, record.escapes);
        if client_index.is_some() {
            self.record_host(strip_port(record.extract_host()));
        }
        let matches_host = |host: &String| {
            record.extract_host().is_empty()
                || strip_port(record.extract_host())
                    .eq_ignore_ascii_case(strip_port(host.as_bytes()))
        };
        if !self.options.host.as_ref().is_none_or(matches_host) {
            return Ok(());
        }
        let (earliest_time, latest_time) =
            self.stats.time_range.unwrap_or((record.time, record.time));
        self.stats.time_range =
            Some((earliest_time.min(record.time), latest_time.max(record.time)));
        client_index.map_or(Ok(()), |client_index| self.store_request(client_index, record))
    }

    fn record_host(&mut self, host: &[u8]) {
        let hosts = &mut self.stats.hosts;
        let is_new =
            !hosts.iter().any(|known_host| known_host.as_bytes().eq_ignore_ascii_case(host));
        if is_new
            && hosts.len() < MAX_HOSTS
            && (1..=MAX_HOST_BYTES).contains(&host.len())
            && host.is_ascii()
        {
            let host = String::from_utf8_lossy(host).to_ascii_lowercase();
            if !has_address(&host) {
                hosts.push(host);
            }
        }
    }

    fn store_request(
        &mut self,
        client_index: usize,
        record: &LogRecord<'_>,
    ) -> Result<(), LineError> {
        let Some(target) = record.extract_target() else { return Ok(()) };
        let target = Target::parse(&target).map_err(|_| LineError::Malformed)?;
        // `Reading::Google` decodes no percent escape, so the stored path suits every reading.
        let path = target.path(Reading::Google);
        limits::TARGET.check(path.len()).map_err(|_| LineError::Malformed)?;

        if client_index >= self.flushed_totals.len() {
            self.flushed_totals.resize_with(client_index + 1, CrawlerTotals::default);
        }
        let token = &self.agent_table.get(client_index).token;
        let mut ranges = self
            .options
            .ranges
            .iter()
            .filter(|(range_token, _)| range_token.eq_ignore_ascii_case(token))
            .peekable();
        if ranges.peek().is_some() {
            let address = record.parse_client_address().ok_or(LineError::NoAddress)?;
            let forged_count = self.flushed_totals[client_index].forged_count.get_or_insert(0);
            if !ranges.any(|(_, ranges)| ranges.contains(address)) {
                *forged_count += 1;
                return Ok(());
            }
        }
        if self.request_store.is_full(self.options.memory_limits) {
            self.flush_to_totals();
        }
        let redacted_path = has_many_separators(path)
            .then(|| redact_address(path, record.parse_client_address()?))
            .flatten();
        self.request_store.add(client_index, path, redacted_path, record.time, record.status);
        Ok(())
    }

    /// Evaluates the stored requests against `self.robots`, adds them to `flushed_totals` and
    /// empties `request_store`.
    fn flush_to_totals(&mut self) {
        let mut request_store = std::mem::take(&mut self.request_store);
        request_store.sort_by_path();
        for (client_index, totals) in self.flushed_totals.iter_mut().enumerate() {
            let agent =
                self.robots.agent(&self.agent_table.get(client_index).token, self.options.reading);
            request_store.evaluate_requests(client_index, &agent, totals);
        }
        self.stats.flushed_request_count += request_store.len();
    }

    pub fn stats(&self) -> &LogStats {
        &self.stats
    }

    pub fn options(&self) -> &LogOptions {
        &self.options
    }

    /// Returns true if the agent table overflowed, so that some bots share the token `*`.
    pub fn has_too_many_bots(&self) -> bool {
        self.agent_table.is_full()
    }

    /// Returns true if some requests were flushed under a different `robots` or `reading`.
    pub fn is_outdated_for(&self, robots: &Robots, reading: Reading) -> bool {
        let is_unchanged = robots.bytes() == self.robots.bytes() && reading == self.options.reading;
        self.stats.flushed_request_count > 0 && !is_unchanged
    }

    /// Returns each crawler that made a request, with its totals under `robots` and `reading`.
    pub fn compute_totals(
        &self,
        robots: &Robots,
        reading: Reading,
    ) -> Vec<(&Client, CrawlerTotals)> {
        let mut crawlers = Vec::new();
        for (client_index, (client, flushed_totals)) in
            self.agent_table.iter().zip(&self.flushed_totals).enumerate()
        {
            if client.is_bot || client.is_named_in(robots) {
                let mut totals = flushed_totals.clone();
                self.request_store.evaluate_requests(
                    client_index,
                    &robots.agent(&client.token, reading),
                    &mut totals,
                );
                crawlers.push((client, totals));
            }
        }
        crawlers.retain(|(_, totals)| totals.request_count > 0 || totals.forged_count.is_some());
        crawlers
    }

    /// Returns the sorted, distinct paths that the clients in `tokens` requested, and the number of
    /// paths omitted because they contain the client's IP address. Such a path must not be shown,
    /// and its redacted form could get another verdict. Flushed requests are not included.
    pub fn collect_paths(&self, tokens: &[String]) -> (Vec<&str>, usize) {
        let selected_clients = self
            .agent_table
            .iter()
            .enumerate()
            .filter(|(_, client)| tokens.contains(&client.token));
        let mut omitted_count = 0;
        let mut paths: Vec<&str> = selected_clients
            .flat_map(|(client_index, _)| self.request_store.iter_paths(client_index))
            .inspect(|path| omitted_count += usize::from(path.is_none()))
            .flatten()
            .collect();
        paths.sort_unstable();
        paths.dedup();
        (paths, omitted_count)
    }
}

/// Returns `host` without its port. The colons of a bracketed IPv6 address are preserved.
#[inline]
fn strip_port(host: &[u8]) -> &[u8] {
    let terminator = if host.starts_with(b"[") { b']' } else { b':' };
    match host.iter().position(|&byte| byte == terminator) {
        Some(offset) if terminator == b']' => &host[..=offset],
        Some(offset) => &host[..offset],
        None => host,
    }
}
