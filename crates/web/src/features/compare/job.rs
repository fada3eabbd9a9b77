//! The job that compares the file with the baseline over all possible paths.

use robots_tester_batch::verdict_changes::ChangeList;
use robots_tester_core::{Reading, Robots};
use serde::{Deserialize, Serialize};

use super::{CHANGE_LIST, TAB};
use crate::app::Page;
use crate::worker::{Job, JobContext, JobPriority};
use crate::workspace::Revision;

#[derive(Serialize, Deserialize)]
pub(super) struct CompareJob {
    #[serde(with = "crate::worker::robots_as_bytes")]
    baseline: Robots,
    #[serde(with = "crate::worker::robots_as_bytes")]
    robots: Robots,
    reading: Reading,
    max_changes: usize,
}

impl Job for CompareJob {
    const NAME: &str = "compare";
    const PRIORITY: JobPriority = JobPriority::ActiveTab;

    type Output = ChangeList;

    fn take_next(page: &mut Page) -> Option<Self> {
        let workspace = &page.workspace;
        if page.active_tab != TAB || page.comparison.is_current(workspace.revision()) {
            return None;
        }
        Some(Self {
            baseline: workspace.baseline()?.robots.clone(),
            robots: workspace.robots().clone(),
            reading: workspace.reading(),
            max_changes: page.list_limits.get_limit(CHANGE_LIST),
        })
    }

    fn run(self, _: &mut JobContext<'_, ChangeList>) -> ChangeList {
        ChangeList::new(&self.baseline, &self.robots, self.reading, self.max_changes)
    }

    fn handle_output(page: &mut Page, revision: Revision, changes: ChangeList) {
        page.comparison.set(revision, Some(changes));
    }

    fn handle_failure(page: &mut Page, revision: Revision, reason: String) {
        page.comparison.set(revision, None);
        page.notice.show_job_failure(&reason);
    }
}
