//! Long-running jobs, which run in web workers off the main thread. Each feature defines its own
//! jobs; this module has the trait that they implement and the messages that carry them.

mod job;
mod protocol;
pub(crate) mod robots_as_bytes;
mod runner;
pub(crate) mod text_as_bytes;

pub(crate) use self::job::{Job, JobContext, JobPriority, WorkerKind};
pub(crate) use self::protocol::{Payload, WorkerReply, WorkerRequest};
pub(crate) use self::runner::JobRunner;
