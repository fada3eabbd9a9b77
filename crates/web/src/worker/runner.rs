//! Runs requests inside a worker.

use super::job::{Job, JobContext, WorkerCache};
use super::protocol::{Payload, WorkerReply, WorkerRequest};
use crate::app::Registry;
use crate::features;

type RunJob = fn(Payload, &mut WorkerCache, &mut dyn FnMut(WorkerReply));

/// The worker's side of the registry: the `run` function of each job, and the cache they share.
pub(crate) struct JobRunner {
    jobs: Vec<(&'static str, RunJob)>,
    cache: WorkerCache,
}

impl JobRunner {
    pub(crate) fn new() -> Self {
        let mut runner = Self { jobs: Vec::new(), cache: WorkerCache::default() };
        features::register_all(&mut runner);
        runner
    }

    /// Runs `request` and passes each reply to `post_reply`.
    ///
    /// # Panics
    ///
    /// Panics if no job is registered under `request.job_name`.
    pub(crate) fn run_request(
        &mut self,
        request: WorkerRequest,
        post_reply: &mut dyn FnMut(WorkerReply),
    ) {
        let WorkerRequest { job_name, job } = request;
        let entry = self.jobs.iter().find(|(name, _)| *name == job_name);
        let (_, run) = entry.unwrap_or_else(|| panic!("job `{job_name}` is not registered"));
        run(job, &mut self.cache, post_reply);
    }
}

impl Registry for JobRunner {
    fn add_job<J: Job>(&mut self) {
        self.jobs.push((J::NAME, |job, cache, post_reply| {
            let send_partial =
                &mut |output: J::Output| post_reply(WorkerReply::Partial(Payload::encode(&output)));
            let output = job.decode::<J>().run(&mut JobContext { cache, send_partial });
            post_reply(WorkerReply::Final(Payload::encode(&output)));
        }));
    }
}
