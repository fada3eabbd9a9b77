//! The job that lists the quick fixes for a cell.

use robots_tester_analysis::suggest::{QuickFix, list_quick_fixes};
use robots_tester_core::{Reading, Robots, Target};
use robots_tester_url_lists::TargetList;
use serde::{Deserialize, Serialize};

use super::QuickFixQuery;
use crate::app::Page;
use crate::worker::{Job, JobContext, JobPriority};
use crate::workspace::Revision;

#[derive(Serialize, Deserialize)]
pub(super) struct QuickFixJob {
    #[serde(with = "crate::worker::robots_as_bytes")]
    robots: Robots,
    reading: Reading,
    query: QuickFixQuery,
    /// The grid's targets, one per line.
    #[serde(with = "crate::worker::text_as_bytes")]
    target_list: String,
}

impl Job for QuickFixJob {
    const NAME: &str = "quick-fixes";
    const PRIORITY: JobPriority = JobPriority::UserRequest;

    /// Each quick fix with the number of listed targets whose verdict it changes, or the reason
    /// that no quick fix is available.
    type Output = Result<Vec<(QuickFix, usize)>, String>;

    fn take_next(page: &mut Page) -> Option<Self> {
        Some(Self {
            query: page.quick_fixes.take_queued_query()?,
            robots: page.workspace.robots().clone(),
            reading: page.workspace.reading(),
            target_list: page.workspace.rows.to_lines(),
        })
    }

    fn run(self, _: &mut JobContext<'_, Self::Output>) -> Self::Output {
        let Self { robots, reading, query, target_list } = self;
        let target = Target::parse(&query.path).expect("query.path must be a valid target");
        let target_list = TargetList::from_lines(&target_list);
        let listed_targets =
            Vec::from_iter(target_list.iter_entries().filter_map(|entry| entry.target.ok()));
        list_quick_fixes(
            &robots,
            &query.agent_scope,
            &target,
            query.should_allow,
            &listed_targets,
            reading,
        )
        .map_err(|error| error.to_string())
    }

    fn handle_output(page: &mut Page, _: Revision, output: Self::Output) {
        page.quick_fixes.set_result(output);
    }

    fn handle_failure(page: &mut Page, _: Revision, reason: String) {
        page.quick_fixes.close();
        page.notice.show_job_failure(&reason);
    }

    fn should_cancel(page: &Page, _: Revision) -> bool {
        !page.quick_fixes.is_in_flight()
    }
}
