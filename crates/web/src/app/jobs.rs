//! Schedules the workers' jobs and routes their replies.
//!
//! Each worker runs one job at a time, and the next is selected from the current page state, so a
//! job never starts for outdated text, however fast the user types. A superseded job that is
//! already running is cancelled only if it is slow.

use super::effect::Effect;
use super::page::Page;
use super::registry::REGISTRY;
use crate::worker::{Job, JobPriority, Payload, WorkerKind, WorkerReply, WorkerRequest};
use crate::workspace::Revision;

/// The main-thread methods of one [`Job`], with its request and output serialized.
pub(super) struct JobHandler {
    pub(super) name: &'static str,
    pub(super) priority: JobPriority,
    worker_kind: WorkerKind,
    take_next: fn(&mut Page) -> Option<Payload>,
    should_cancel: fn(&Page, Revision) -> bool,
    handle_output: fn(&mut Page, Revision, Payload),
    handle_failure: fn(&mut Page, Revision, String),
}

impl JobHandler {
    pub(super) fn new<J: Job>() -> Self {
        Self {
            name: J::NAME,
            priority: J::PRIORITY,
            worker_kind: J::WORKER_KIND,
            take_next: |page| J::take_next(page).map(|job| Payload::encode(&job)),
            should_cancel: J::should_cancel,
            handle_output: |page, revision, output| {
                J::handle_output(page, revision, output.decode())
            },
            handle_failure: J::handle_failure,
        }
    }
}

/// The current job of each worker, or `None` for an idle worker.
#[derive(Default)]
pub(crate) struct RunningJobs {
    general: Option<RunningJob>,
    log: Option<RunningJob>,
}

#[derive(Clone, Copy)]
struct RunningJob {
    handler: &'static JobHandler,
    revision: Revision,
    /// True if the job has run for so long that restarting the worker is faster than waiting.
    is_slow: bool,
}

impl RunningJobs {
    fn get_mut(&mut self, worker_kind: WorkerKind) -> &mut Option<RunningJob> {
        match worker_kind {
            WorkerKind::General => &mut self.general,
            WorkerKind::Log => &mut self.log,
        }
    }

    pub(crate) fn is_log_worker_busy(&self) -> bool {
        self.log.is_some()
    }

    /// Terminates the worker, which discards its job and its cache.
    pub(crate) fn stop_worker(&mut self, worker_kind: WorkerKind, effects: &mut Vec<Effect>) {
        *self.get_mut(worker_kind) = None;
        effects.push(Effect::StopWorker(worker_kind));
    }

    pub(super) fn mark_slow(&mut self) {
        if let Some(running_job) = &mut self.general {
            running_job.is_slow = true;
        }
    }
}

/// Cancels a slow, superseded job, and posts the highest-priority due job to each idle worker.
pub(crate) fn start_next_jobs(page: &mut Page) {
    if let Some(RunningJob { handler, revision, is_slow: true }) = page.running_jobs.general
        && (handler.should_cancel)(page, revision)
    {
        page.running_jobs.stop_worker(WorkerKind::General, &mut page.effects);
    }
    // The log worker is first, because a report waits for any log job that is due.
    for worker_kind in [WorkerKind::Log, WorkerKind::General] {
        if page.running_jobs.get_mut(worker_kind).is_none() {
            start_next_job(page, worker_kind);
        }
    }
}

fn start_next_job(page: &mut Page, worker_kind: WorkerKind) {
    let next_job = REGISTRY
        .jobs
        .iter()
        .filter(|handler| handler.worker_kind == worker_kind)
        .find_map(|handler| Some((handler, (handler.take_next)(page)?)));
    let Some((handler, job)) = next_job else { return };
    let revision = page.workspace.revision();
    *page.running_jobs.get_mut(worker_kind) =
        Some(RunningJob { handler, revision, is_slow: false });
    let request = WorkerRequest { job_name: handler.name.into(), job };
    page.effects.push(Effect::PostToWorker(worker_kind, request));
}

/// Passes `reply` to the job that is running in the worker `worker_kind`.
pub(crate) fn handle_reply(page: &mut Page, worker_kind: WorkerKind, reply: WorkerReply) {
    let running_job = page.running_jobs.get_mut(worker_kind);
    let Some(RunningJob { handler, revision, .. }) = *running_job else { return };
    if !reply.is_partial() {
        *running_job = None;
    }
    match reply {
        WorkerReply::Partial(output) | WorkerReply::Final(output) => {
            (handler.handle_output)(page, revision, output)
        }
        WorkerReply::Failed(reason) => (handler.handle_failure)(page, revision, reason),
    }
}
