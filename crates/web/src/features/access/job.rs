//! The job that computes each crawler's access level.

use robots_tester_api::access::{AccessOverview, AccessRequest};
use robots_tester_core::{Reading, Robots};
use serde::{Deserialize, Serialize};

use super::TAB;
use crate::app::Page;
use crate::worker::{Job, JobContext, JobPriority};
use crate::workspace::Revision;

#[derive(Serialize, Deserialize)]
pub(super) struct AccessJob {
    #[serde(with = "crate::worker::robots_as_bytes")]
    robots: Robots,
    reading: Reading,
}

impl Job for AccessJob {
    const NAME: &str = "access";
    const PRIORITY: JobPriority = JobPriority::ActiveTab;

    type Output = AccessOverview;

    fn take_next(page: &mut Page) -> Option<Self> {
        let workspace = &page.workspace;
        let is_due =
            page.active_tab == TAB && !page.access.overview.is_current(workspace.revision());
        is_due.then(|| Self { robots: workspace.robots().clone(), reading: workspace.reading() })
    }

    fn run(self, _: &mut JobContext<'_, AccessOverview>) -> AccessOverview {
        AccessRequest { reading: self.reading }.build_overview(&self.robots)
    }

    fn handle_output(page: &mut Page, revision: Revision, overview: AccessOverview) {
        page.access.overview.set(revision, Some(overview));
    }

    fn handle_failure(page: &mut Page, revision: Revision, reason: String) {
        page.access.overview.set(revision, None);
        page.notice.show_job_failure(&reason);
    }
}
