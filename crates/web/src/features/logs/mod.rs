//! The Logs tab: the crawlers that requested paths which the robots.txt disallows. The log's
//! requests stay in a dedicated worker and are never persisted.

mod crawler_row;
mod job;
#[cfg(test)]
mod tests;
mod view;

use std::rc::Rc;

use robots_tester_access_logs::IpRanges;
use robots_tester_api::logs::LogResult;
use robots_tester_output::{Format, write_logs};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use self::job::{LogJob, LogSource, LogTask};
use crate::app::{Action, Effect, Input, Page, Panel, Region, Registry, Tab};
use crate::features::{columns, grid};
use crate::worker::WorkerKind;
use crate::workspace::{ListFile, Revision};

pub(crate) const TAB: Tab = Tab::new("logs", "Logs", Panel::Layout(view::render_panel));

const HEADLINE_REGION: Region = Region::in_tab(TAB, "log-answer", |page| {
    view::render_totals_summary(&page.logs, &page.workspace)
});
const ACTIONS_REGION: Region =
    Region::in_tab(TAB, "log-actions", |page| view::render_actions(&page.logs, &page.workspace));
const DETAILS_REGION: Region = Region::in_tab(TAB, "log-details", |page| {
    view::render_details(&page.logs, &page.workspace, &page.list_limits)
});

pub(super) fn register(registry: &mut impl Registry) {
    registry.add_tab(TAB);
    registry.add_regions(&[HEADLINE_REGION, ACTIONS_REGION, DETAILS_REGION]);
    registry.add_actions::<LogAction>();
    registry.add_inputs::<LogInput>();
    registry.add_job::<LogJob>();
}

#[derive(Default)]
pub(crate) struct LogState {
    source: LogSource,
    stage: LogStage,
    /// The hosts that crawlers requested, according to the last successful read.
    hosts: Vec<String>,
    /// The product token of the crawler whose row is expanded.
    expanded_token: Option<String>,
    /// The next task to post to the log worker. Re-evaluation after an edit is not queued here.
    pending_task: Option<LogTask>,
}

#[derive(Default)]
enum LogStage {
    #[default]
    NoLog,
    Reading {
        bytes_read: f64,
    },
    /// The log could not be read. The string is the reason, as a lowercase clause.
    Failed(String),
    Evaluated {
        result: Box<LogResult>,
        revision: Revision,
        needs_reload: bool,
    },
}

impl LogState {
    pub(crate) fn get_result(&self) -> Option<&LogResult> {
        match &self.stage {
            LogStage::Evaluated { result, .. } => Some(result),
            _ => None,
        }
    }

    /// Returns true if the displayed result was computed for a revision other than
    /// `current_revision`.
    pub(crate) fn is_outdated(&self, current_revision: Revision) -> bool {
        matches!(self.stage, LogStage::Evaluated { revision, .. } if revision != current_revision)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum LogAction {
    /// Closes the log and cancels any read in progress.
    Close,
    Reload,
    /// Expands or collapses the row of the crawler with this product token.
    ToggleRow(String),
    RemoveRanges(String),
    AddColumns(Vec<String>),
    /// Replaces the URL list with the paths that these crawlers requested.
    ImportPaths(Vec<String>),
    Export(Format),
}

impl Action for LogAction {
    const NAMESPACE: &str = "logs";

    fn apply(self, page: &mut Page) {
        match self {
            Self::Close => close_log(page),
            Self::Reload => reload_log(page),
            Self::ToggleRow(token) => {
                let is_expanded = page.logs.expanded_token.as_ref() == Some(&token);
                page.logs.expanded_token = if is_expanded { None } else { Some(token) };
            }
            Self::RemoveRanges(token) => {
                page.logs.source.ip_ranges.retain(|(range_token, _)| *range_token != token);
                reload_log(page);
            }
            Self::AddColumns(tokens) => {
                page.edit_preserving_selection(|page| {
                    for token in tokens {
                        columns::find_or_add_column(page, token);
                    }
                });
                page.active_tab = grid::TAB;
            }
            Self::ImportPaths(tokens) => page.logs.pending_task = Some(LogTask::ListPaths(tokens)),
            Self::Export(format) => export_results(page, format),
        }
    }
}

#[derive(Display, EnumString)]
enum LogInput {
    #[strum(serialize = "log-since")]
    Since,
    #[strum(serialize = "log-host")]
    Host,
}

impl Input for LogInput {
    fn apply(self, page: &mut Page, value: String) {
        match self {
            Self::Since => page.logs.source.since = value,
            Self::Host => page.logs.source.host = value,
        }
        reload_log(page);
    }

    fn get_value(self, page: &Page) -> Option<String> {
        match self {
            Self::Since => Some(page.logs.source.since.clone()),
            Self::Host => None,
        }
    }
}

pub(crate) enum LogEvent {
    LogsOpened(Vec<ListFile>),
    /// A file of IP ranges was opened for the crawler whose row is expanded.
    RangesOpened {
        name: String,
        bytes: Vec<u8>,
    },
}

impl LogEvent {
    pub(crate) fn apply(self, page: &mut Page) {
        match self {
            Self::LogsOpened(files) => open_log(page, files),
            Self::RangesOpened { name, bytes } => add_ip_ranges(page, &name, bytes),
        }
    }
}

fn open_log(page: &mut Page, files: Vec<ListFile>) {
    page.logs.source.files = files;
    page.logs.source.host.clear();
    page.logs.hosts.clear();
    page.show_tab(TAB);
    reload_log(page);
}

/// Queues a new read of the log files. The date, host and IP range options are applied during
/// parsing, so that no client IP address has to be retained.
fn reload_log(page: &mut Page) {
    let logs = &mut page.logs;
    if logs.source.files.is_empty() {
        return;
    }
    if page.running_jobs.is_log_worker_busy() {
        page.running_jobs.stop_worker(WorkerKind::Log, &mut page.effects);
    }
    logs.stage = LogStage::Reading { bytes_read: 0.0 };
    logs.pending_task = Some(LogTask::Read(logs.source.clone()));
}

pub(crate) fn close_log(page: &mut Page) {
    page.logs = LogState::default();
    page.running_jobs.stop_worker(WorkerKind::Log, &mut page.effects);
    page.effects.push(Effect::SyncInputs);
}

fn add_ip_ranges(page: &mut Page, file_name: &str, bytes: Vec<u8>) {
    let Some(token) = page.logs.expanded_token.clone() else { return };
    if let Err(error) = IpRanges::parse(&bytes) {
        return page.notice.show_error(format!("{file_name} was not used: {error}."));
    }
    page.logs.source.ip_ranges.push((token, Rc::new(bytes.into())));
    reload_log(page);
}

fn export_results(page: &mut Page, format: Format) {
    let Some(result) = page.logs.get_result() else { return };
    let mut bytes = Vec::new();
    write_logs(format, result, &mut bytes).expect("writing to a Vec cannot fail");
    let name = format!("crawlers.{}", format.get_extension());
    page.effects.push(Effect::Download { name, bytes });
}
