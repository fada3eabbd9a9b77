//! The interface of a job.

use robots_tester_access_logs::AccessLog;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::app::Page;
use crate::workspace::Revision;

/// A request that a feature posts to a worker. The implementing type holds the job's inputs.
///
/// [`Self::run`] is called in the worker, and every other method on the main thread.
pub(crate) trait Job: Serialize + DeserializeOwned {
    /// The unique name that routes a request to [`Self::run`].
    const NAME: &'static str;
    const PRIORITY: JobPriority;
    const WORKER_KIND: WorkerKind = WorkerKind::General;

    type Output: Serialize + DeserializeOwned;

    /// Returns the job if it is due, in which case it is posted at once. This is called after every
    /// message while the worker is idle.
    fn take_next(page: &mut Page) -> Option<Self>;

    /// Runs the job and returns its final output.
    fn run(self, context: &mut JobContext<'_, Self::Output>) -> Self::Output;

    /// Handles a partial or final `output`, which was computed from workspace `revision`.
    fn handle_output(page: &mut Page, revision: Revision, output: Self::Output);

    /// Handles a trap in the worker. `reason` is a clause for use inside a sentence. Afterwards,
    /// [`Self::take_next`] must not return the same job, or it would be retried indefinitely.
    fn handle_failure(page: &mut Page, revision: Revision, reason: String);

    /// Returns true if a slow job that started at `revision` should be cancelled. By default it is
    /// cancelled if its result would be outdated, or if an import or a preview is queued.
    fn should_cancel(page: &Page, revision: Revision) -> bool {
        revision != page.workspace.revision() || page.import.is_some() || page.preview.is_queued()
    }
}

/// The order in which due jobs start. Jobs of equal priority start in registration order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum JobPriority {
    /// A job that changes the rows, which other jobs read.
    Import,
    /// A job that the user started with a button.
    UserRequest,
    /// A job whose result the active tab displays.
    ActiveTab,
    Background,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WorkerKind {
    /// The worker that retains nothing between jobs, so it can be replaced to cancel one.
    General,
    /// The worker that retains the parsed access log.
    Log,
}

/// The state that a worker retains between jobs.
#[derive(Default)]
pub(crate) struct WorkerCache {
    pub(crate) access_log: Option<AccessLog>,
}

pub(crate) struct JobContext<'a, Output> {
    pub(crate) cache: &'a mut WorkerCache,
    /// Posts output before the job has finished. Large output is split with this, so that
    /// deserializing it never blocks the main thread.
    pub(crate) send_partial: &'a mut dyn FnMut(Output),
}
