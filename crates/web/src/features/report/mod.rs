//! The HTML report, which the worker builds from the file, the list, the baseline and the log.

mod job;
#[cfg(test)]
mod tests;

use maud::{Html, html};
use serde::{Deserialize, Serialize};

use self::job::ReportJob;
use crate::app::{Action, Page, Registry};

pub(super) fn register(registry: &mut impl Registry) {
    registry.add_actions::<ReportAction>();
    registry.add_job::<ReportJob>();
    registry.add_draft_reset(|page| page.report = ReportState::default());
}

#[derive(Default)]
pub(crate) struct ReportState {
    /// True if the user has requested a report that has not been posted to the worker yet.
    pub(crate) is_queued: bool,
}

#[derive(Serialize, Deserialize)]
enum ReportAction {
    Download,
}

impl Action for ReportAction {
    const NAMESPACE: &str = "report";

    fn apply(self, page: &mut Page) {
        match self {
            Self::Download if page.workspace.is_too_large() => page
                .notice
                .show_error("No report was made: the robots.txt is too large to test.".into()),
            Self::Download => {
                page.report.is_queued = true;
                page.notice.show("Making the report…".into());
            }
        }
    }
}

pub(crate) fn render_button() -> Html {
    let title = "One HTML file to hand over, with the list, the baseline and the log that are open";
    html! { button data-do=(ReportAction::Download.encode()) title=(title) { "Report" } }
}
