//! Compact storage of crawler requests, so that they can be re-evaluated after each edit.

use std::collections::BTreeMap;

use foldhash::fast::RandomState;
use indexmap::IndexSet;
use robots_tester_core::{Agent, Target};

use crate::time::UnixTime;
use crate::totals::{CrawlerTotals, RuleTotal};

/// Estimated memory overhead of one interned path, in addition to its text.
const PATH_OVERHEAD_BYTES: usize = 64;

/// Limits on stored requests. When either is reached, the stored requests are evaluated, added to
/// the totals and freed, so they cannot be re-evaluated.
#[derive(Clone, Copy, Debug)]
pub struct MemoryLimits {
    pub max_requests: usize,
    pub max_path_bytes: usize,
}

impl Default for MemoryLimits {
    fn default() -> Self {
        Self { max_requests: 10_000_000, max_path_bytes: 160 << 20 }
    }
}

#[derive(Clone, Copy)]
struct StoredRequest {
    /// Index into [`RequestStore::redacted_paths`] if `is_redacted`, and otherwise into
    /// [`RequestStore::paths`].
    path_index: u32,
    is_redacted: bool,
    time: UnixTime,
    /// True if the response status was 2xx or 304.
    was_served: bool,
}

// `MemoryLimits::max_requests` is chosen for this size.
const _: () = assert!(size_of::<StoredRequest>() == 12);

impl StoredRequest {
    /// Returns a key that is equal for requests with the same interned path.
    fn get_path_key(&self) -> u64 {
        u64::from(self.is_redacted) << 32 | u64::from(self.path_index)
    }
}

/// A path that contains the IP address of the client that requested it.
#[derive(PartialEq, Eq, Hash)]
struct RedactedPath {
    /// The path as requested. It is matched against rules, and never leaves this module.
    original: Box<str>,
    redacted: Box<str>,
}

/// One client's requests for one path.
struct PathRequests<'a> {
    path: &'a str,
    /// The text to display instead of `path`, if `path` contains the client's IP address.
    redacted_path: Option<&'a str>,
    requests: &'a [StoredRequest],
}

#[derive(Default)]
pub(crate) struct RequestStore {
    paths: IndexSet<Box<str>, RandomState>,
    /// The few paths that need redaction. They are separate so that `paths` has smaller entries.
    redacted_paths: IndexSet<RedactedPath, RandomState>,
    path_bytes: usize,
    /// The requests of each client, indexed as in the agent table.
    requests_by_client: Vec<Vec<StoredRequest>>,
    request_count: usize,
}

impl RequestStore {
    /// Stores a request for `path`. If `redacted_path` is set, results contain it instead.
    pub(crate) fn add(
        &mut self,
        client_index: usize,
        path: &str,
        redacted_path: Option<String>,
        time: UnixTime,
        status: u16,
    ) {
        let is_redacted = redacted_path.is_some();
        let path_index = match redacted_path {
            Some(redacted_path) => self.intern_redacted_path(path, redacted_path),
            None => self.intern_path(path),
        };
        if client_index >= self.requests_by_client.len() {
            self.requests_by_client.resize_with(client_index + 1, Vec::new);
        }
        self.requests_by_client[client_index].push(StoredRequest {
            path_index: path_index as u32,
            is_redacted,
            time,
            was_served: matches!(status, 200..=299 | 304),
        });
        self.request_count += 1;
    }

    fn intern_path(&mut self, path: &str) -> usize {
        self.paths.get_index_of(path).unwrap_or_else(|| {
            self.path_bytes += path.len() + PATH_OVERHEAD_BYTES;
            self.paths.insert_full(path.into()).0
        })
    }

    fn intern_redacted_path(&mut self, path: &str, redacted_path: String) -> usize {
        let byte_count = path.len() + redacted_path.len() + 2 * PATH_OVERHEAD_BYTES;
        let entry = RedactedPath { original: path.into(), redacted: redacted_path.into() };
        let (path_index, is_new) = self.redacted_paths.insert_full(entry);
        if is_new {
            self.path_bytes += byte_count;
        }
        path_index
    }

    pub(crate) fn len(&self) -> usize {
        self.request_count
    }

    pub(crate) fn is_full(&self, limits: MemoryLimits) -> bool {
        self.request_count >= limits.max_requests || self.path_bytes >= limits.max_path_bytes
    }

    /// Sorts each client's requests so that those for the same path are adjacent.
    /// [`Self::iter_paths`] and [`Self::evaluate_requests`] require this order.
    pub(crate) fn sort_by_path(&mut self) {
        for requests in &mut self.requests_by_client {
            requests.sort_unstable_by_key(StoredRequest::get_path_key);
        }
    }

    fn group_by_path(&self, client_index: usize) -> impl Iterator<Item = PathRequests<'_>> {
        let requests = self.requests_by_client.get(client_index).map_or(&[][..], Vec::as_slice);
        requests.chunk_by(|a, b| a.get_path_key() == b.get_path_key()).map(|requests| {
            let path_index = requests[0].path_index as usize;
            if requests[0].is_redacted {
                let RedactedPath { original, redacted } = &self.redacted_paths[path_index];
                PathRequests { path: original, redacted_path: Some(redacted), requests }
            } else {
                PathRequests { path: &self.paths[path_index], redacted_path: None, requests }
            }
        })
    }

    /// Returns the paths that `client_index` requested, with `None` for each that contains the
    /// client's IP address.
    pub(crate) fn iter_paths(&self, client_index: usize) -> impl Iterator<Item = Option<&str>> {
        self.group_by_path(client_index)
            .map(|group| group.redacted_path.is_none().then_some(group.path))
    }

    /// Evaluates the requests of `client_index` with `agent` and adds the results to `totals`.
    /// Each distinct path is matched once.
    pub(crate) fn evaluate_requests(
        &self,
        client_index: usize,
        agent: &Agent,
        totals: &mut CrawlerTotals,
    ) {
        let mut refused_paths = Vec::new();
        let mut redacted_counts = BTreeMap::new();
        for PathRequests { path, redacted_path, requests } in self.group_by_path(client_index) {
            let target = Target::parse(path).expect("`path` was parsed before it was stored");
            let refusing_rule = agent.verdict(&target).rule.filter(|rule| !rule.allows());
            totals.request_count += requests.len();
            if path.split('?').next() == Some("/robots.txt") {
                totals.robots_txt_request_count += requests.len();
            }
            for request in requests {
                let day_total = totals.days.entry(request.time.to_epoch_day()).or_default();
                day_total.request_count += 1;
                day_total.refused_count += usize::from(refusing_rule.is_some());
            }

            let Some(rule) = refusing_rule else { continue };
            totals.refused_count += requests.len();
            totals.refused_served_count +=
                requests.iter().filter(|request| request.was_served).count();
            totals.last_refused_time =
                requests.iter().map(|request| request.time).max().max(totals.last_refused_time);
            let create_rule_total = || RuleTotal { rule: rule.to_string(), request_count: 0 };
            totals.rules.entry(rule.line).or_insert_with(create_rule_total).request_count +=
                requests.len();
            match redacted_path {
                Some(path) => *redacted_counts.entry(path).or_default() += requests.len(),
                None => refused_paths.push((path, requests.len())),
            }
        }
        totals.merge_refused_paths(refused_paths, redacted_counts);
    }
}
