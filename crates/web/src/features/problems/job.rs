//! The job that lints the file.

use robots_tester_analysis::lint::{Finding, LintReport};
use robots_tester_api::lint::LintRequest;
use robots_tester_core::{Reading, Robots};
use serde::{Deserialize, Serialize};

use crate::app::Page;
use crate::worker::{Job, JobContext, JobPriority};
use crate::workspace::Revision;

const FINDING_BATCH_SIZE: usize = 2000;

#[derive(Serialize, Deserialize)]
pub(super) struct LintJob {
    #[serde(with = "crate::worker::robots_as_bytes")]
    pub(super) robots: Robots,
    reading: Reading,
}

#[derive(Serialize, Deserialize)]
pub(super) enum LintOutput {
    FindingBatch(Vec<Finding>),
    /// The lint report with `findings` empty, because they were sent in batches.
    Finished(LintReport),
}

impl Job for LintJob {
    const NAME: &str = "lint";
    // The editor underlines findings, so the lint runs whichever tab is active.
    const PRIORITY: JobPriority = JobPriority::Background;

    type Output = LintOutput;

    fn take_next(page: &mut Page) -> Option<Self> {
        let Page { workspace, problems, .. } = page;
        if problems.is_current(workspace.revision()) {
            return None;
        }
        // Discard any batches from a lint that was cancelled.
        problems.pending_findings.clear();
        Some(Self { robots: workspace.robots().clone(), reading: workspace.reading() })
    }

    fn run(self, context: &mut JobContext<'_, LintOutput>) -> LintOutput {
        let request = LintRequest { reading: self.reading, ..LintRequest::default() };
        let mut report = request.build_report(&self.robots);
        for batch in std::mem::take(&mut report.findings).chunks(FINDING_BATCH_SIZE) {
            (context.send_partial)(LintOutput::FindingBatch(batch.to_vec()));
        }
        LintOutput::Finished(report)
    }

    fn handle_output(page: &mut Page, revision: Revision, output: LintOutput) {
        match output {
            LintOutput::FindingBatch(findings) => page.problems.pending_findings.extend(findings),
            LintOutput::Finished(report) => page.problems.finish_lint(revision, Some(report)),
        }
    }

    fn handle_failure(page: &mut Page, revision: Revision, reason: String) {
        page.problems.finish_lint(revision, None);
        page.notice.show_job_failure(&reason);
    }
}
