//! The job that builds and verifies an edit.

use robots_tester_api::edit::{EditPreview, EditRequest};
use robots_tester_core::{Reading, Robots};
use serde::{Deserialize, Serialize};

use super::{APPLY_BUTTON_ID, CHANGE_LIST};
use crate::app::{Effect, Page};
use crate::worker::{Job, JobContext, JobPriority};
use crate::workspace::Revision;

#[derive(Serialize, Deserialize)]
pub(super) struct PreviewJob {
    #[serde(with = "crate::worker::robots_as_bytes")]
    robots: Robots,
    reading: Reading,
    edit_request: EditRequest,
    max_changes: usize,
}

#[derive(Serialize, Deserialize)]
pub(super) struct PreviewOutput {
    preview: EditPreview,
    #[serde(with = "crate::worker::robots_as_bytes")]
    edited_robots: Robots,
}

impl Job for PreviewJob {
    const NAME: &str = "preview";
    const PRIORITY: JobPriority = JobPriority::UserRequest;

    /// The preview, or the reason that the edit was rejected.
    type Output = Result<PreviewOutput, String>;

    fn take_next(page: &mut Page) -> Option<Self> {
        Some(Self {
            edit_request: page.preview.take_queued_request()?,
            robots: page.workspace.robots().clone(),
            reading: page.workspace.reading(),
            max_changes: page.list_limits.get_limit(CHANGE_LIST),
        })
    }

    fn run(self, _: &mut JobContext<'_, Self::Output>) -> Self::Output {
        let Self { robots, reading, edit_request, max_changes } = self;
        match edit_request.build_preview(&robots, reading, max_changes) {
            Ok((preview, edited_robots)) => Ok(PreviewOutput { preview, edited_robots }),
            Err(error) => Err(error.to_string()),
        }
    }

    fn handle_output(page: &mut Page, revision: Revision, output: Self::Output) {
        // Ignore the output if the preview was closed or superseded.
        if !page.preview.is_in_flight(revision) {
            return;
        }
        match output {
            Ok(PreviewOutput { preview, edited_robots }) => {
                page.preview.set_result(preview, edited_robots);
                page.effects.push(Effect::Focus(APPLY_BUTTON_ID.into()));
            }
            Err(reason) => {
                page.preview.close();
                page.notice.show_error(format!("The edit was not made: {reason}."));
            }
        }
    }

    fn handle_failure(page: &mut Page, _: Revision, reason: String) {
        page.preview.close();
        page.notice.show_job_failure(&reason);
    }

    fn should_cancel(page: &Page, revision: Revision) -> bool {
        !page.preview.is_in_flight(revision)
    }
}
