//! The job of the log worker, which caches the parsed access log between requests.

use std::io::{self, Read};
use std::rc::Rc;

use robots_tester_access_logs::{AccessLog, IpRanges};
use robots_tester_api::logs::{LogResult, LogsRequest};
use robots_tester_core::{Reading, Robots};
use robots_tester_text::format_count;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::{LogStage, TAB};
use crate::app::Page;
use crate::features::grid;
use crate::features::url_list::{PendingImport, ReplaceScope};
use crate::worker::{Job, JobContext, JobPriority, WorkerKind};
use crate::workspace::{ListFile, Revision};

const PROGRESS_INTERVAL_BYTES: u64 = 8 << 20;

#[derive(Serialize, Deserialize)]
pub(super) enum LogTask {
    /// Parses the log files, caches the result and evaluates it.
    Read(LogSource),
    /// Evaluates the cached log against the robots.txt of the request.
    Evaluate,
    /// Lists the paths that the crawlers with these product tokens requested.
    ListPaths(Vec<String>),
}

/// The log files to parse and the filters to apply to them.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct LogSource {
    pub(super) files: Vec<ListFile>,
    /// The earliest date of the requests to include. Empty for no limit.
    pub(super) since: String,
    /// The host whose requests are included. Empty for all hosts.
    pub(super) host: String,
    /// Pairs of a product token and the content of its IP range file.
    pub(super) ip_ranges: Vec<(String, Rc<ByteBuf>)>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum LogOutput {
    /// The number of bytes read so far. Another output always follows.
    Progress(f64),
    Evaluated {
        result: Box<LogResult>,
        hosts: Vec<String>,
        /// True if the log was too large to retain every request, so some counts are out of date
        /// for the edited robots.txt until the log is parsed again.
        needs_reload: bool,
    },
    /// The requested paths, one per line.
    Paths { lines: ByteBuf, omitted_count: usize },
    /// The failure reason, as a clause for use inside a sentence.
    ReadFailed(String),
}

#[derive(Serialize, Deserialize)]
pub(super) struct LogJob {
    #[serde(with = "crate::worker::robots_as_bytes")]
    robots: Robots,
    reading: Reading,
    pub(super) task: LogTask,
}

impl Job for LogJob {
    const NAME: &str = "log";
    const PRIORITY: JobPriority = JobPriority::UserRequest;
    const WORKER_KIND: WorkerKind = WorkerKind::Log;

    type Output = LogOutput;

    fn take_next(page: &mut Page) -> Option<Self> {
        let workspace = &page.workspace;
        let is_result_needed = page.active_tab == TAB || page.report.is_queued;
        let should_evaluate = is_result_needed && page.logs.is_outdated(workspace.revision());
        let task = page.logs.pending_task.take().or(should_evaluate.then_some(LogTask::Evaluate))?;
        Some(Self { robots: workspace.robots().clone(), reading: workspace.reading(), task })
    }

    fn run(self, context: &mut JobContext<'_, LogOutput>) -> LogOutput {
        let Self { robots, reading, task } = self;
        if let LogTask::Read(source) = &task {
            // Drop the previous log first, because two logs might not fit in memory.
            context.cache.access_log = None;
            match read_log(source, &robots, reading, &mut context.send_partial) {
                Ok(log) => context.cache.access_log = Some(log),
                Err(reason) => return LogOutput::ReadFailed(reason),
            }
        }
        let Some(log) = &mut context.cache.access_log else {
            return LogOutput::ReadFailed(
                "the worker no longer has the parsed log in memory".into(),
            );
        };
        match task {
            LogTask::ListPaths(tokens) => {
                let (paths, omitted_count) = log.collect_paths(&tokens);
                LogOutput::Paths { lines: ByteBuf::from(paths.join("\n")), omitted_count }
            }
            LogTask::Read(_) | LogTask::Evaluate => LogOutput::Evaluated {
                result: LogResult::new(log, &robots, reading).into(),
                hosts: log.stats().hosts.clone(),
                needs_reload: log.is_outdated_for(&robots, reading),
            },
        }
    }

    fn handle_output(page: &mut Page, revision: Revision, output: LogOutput) {
        match output {
            LogOutput::Progress(bytes_read) => page.logs.stage = LogStage::Reading { bytes_read },
            LogOutput::Evaluated { result, hosts, needs_reload } => {
                page.logs.hosts = hosts;
                page.logs.stage = LogStage::Evaluated { result, revision, needs_reload };
            }
            LogOutput::Paths { lines, omitted_count } => {
                let mut name = String::from("the log’s paths");
                if omitted_count > 0 {
                    name += &format!(
                        " (without {} with a client’s address)",
                        format_count(omitted_count, "path")
                    );
                }
                let file = ListFile::from_cached_bytes(name, Rc::new(lines));
                page.import =
                    Some(PendingImport::new(vec![file.with_whole_lines()], ReplaceScope::AllRows));
                page.active_tab = grid::TAB;
            }
            LogOutput::ReadFailed(reason) => Self::handle_failure(page, revision, reason),
        }
    }

    fn handle_failure(page: &mut Page, _: Revision, reason: String) {
        page.logs.stage = LogStage::Failed(reason);
    }
}

fn read_log(
    source: &LogSource,
    robots: &Robots,
    reading: Reading,
    mut send_progress: impl FnMut(LogOutput),
) -> Result<AccessLog, String> {
    let mut request = LogsRequest { reading, ..LogsRequest::default() };
    if !source.since.is_empty() {
        request.since =
            Some(source.since.parse().map_err(|_| "the date must be from 1970 to 2105")?);
    }
    request.host = Some(source.host.clone()).filter(|host| !host.is_empty());
    for (token, range_file) in &source.ip_ranges {
        request
            .ranges
            .push((token.clone(), IpRanges::parse(range_file).map_err(|error| error.to_string())?));
    }

    let mut log = request.open_log(robots);
    let mut total_byte_count: u64 = 0;
    for file in &source.files {
        let on_read = |byte_count: u64| {
            total_byte_count += byte_count;
            if total_byte_count % PROGRESS_INTERVAL_BYTES < byte_count {
                send_progress(LogOutput::Progress(total_byte_count as f64));
            }
        };
        let reader = CountingReader { inner: file.open_stream(), on_read };
        log.read_file(&file.name, reader).map_err(|error| format!("{}: {error}", file.name))?;
    }
    log.finish().map_err(|error| error.to_string())?;
    Ok(log)
}

/// A reader that calls `on_read` with the byte count of each read from `inner`.
struct CountingReader<R, F> {
    inner: R,
    on_read: F,
}

impl<R: Read, F: FnMut(u64)> Read for CountingReader<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let byte_count = self.inner.read(buffer)?;
        (self.on_read)(byte_count as u64);
        Ok(byte_count)
    }
}
