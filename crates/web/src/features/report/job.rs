//! The job that builds the report.

use robots_tester_api::logs::LogResult;
use robots_tester_api::report::ReportRequest;
use robots_tester_core::{Reading, Robots, parse_robots};
use robots_tester_output::report::render_report;
use robots_tester_url_lists::{NumericColumn, TargetList};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::app::{Effect, Page};
use crate::worker::{Job, JobContext, JobPriority};
use crate::workspace::Revision;

#[derive(Serialize, Deserialize)]
pub(super) struct ReportJob {
    #[serde(with = "crate::worker::robots_as_bytes")]
    robots: Robots,
    reading: Reading,
    baseline: Option<ByteBuf>,
    /// The grid's targets, one per line.
    #[serde(with = "crate::worker::text_as_bytes")]
    target_list: String,
    weights: Option<NumericColumn>,
    log: Option<LogResult>,
}

impl Job for ReportJob {
    const NAME: &str = "report";
    const PRIORITY: JobPriority = JobPriority::UserRequest;

    /// The HTML file.
    type Output = ByteBuf;

    fn take_next(page: &mut Page) -> Option<Self> {
        let Page { workspace, logs, running_jobs, report, .. } = page;
        let is_log_ready =
            !running_jobs.is_log_worker_busy() && !logs.is_outdated(workspace.revision());
        if !report.is_queued || !is_log_ready {
            return None;
        }
        report.is_queued = false;
        let rows = &workspace.rows;
        let has_weights = rows.get_weight_headers().contains(&rows.weight_header.as_str());
        Some(Self {
            robots: workspace.robots().clone(),
            reading: workspace.reading(),
            baseline: workspace.baseline().map(|baseline| baseline.robots.bytes().to_vec().into()),
            target_list: rows.to_lines(),
            weights: has_weights.then(|| NumericColumn {
                header: rows.weight_header.clone(),
                values: rows.iter_weighted_from(0).map(|(_, weight)| weight as f32).collect(),
            }),
            log: logs.get_result().cloned(),
        })
    }

    fn run(self, _: &mut JobContext<'_, ByteBuf>) -> ByteBuf {
        let baseline = self
            .baseline
            .map(|bytes| parse_robots(bytes).expect("the baseline must be within the size limit"));
        let request = ReportRequest {
            robots: &self.robots,
            reading: self.reading,
            baseline: baseline.as_ref(),
            list: &TargetList::from_lines(&self.target_list),
            weights: self.weights.as_ref(),
            log: self.log.as_ref(),
            sitemap_errors: &[],
        };
        ByteBuf::from(render_report(&request.run()))
    }

    fn handle_output(page: &mut Page, _: Revision, file: ByteBuf) {
        page.notice.show("The report is in your downloads.".into());
        page.effects
            .push(Effect::Download { name: "robots-report.html".into(), bytes: file.into_vec() });
    }

    fn handle_failure(page: &mut Page, _: Revision, reason: String) {
        page.notice.show_job_failure(&reason);
    }

    /// A report describes the inputs at the time of the request, so an edit does not supersede it.
    fn should_cancel(_: &Page, _: Revision) -> bool {
        false
    }
}
