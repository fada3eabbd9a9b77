//! The hidden file inputs, and the routing of dropped files to them.

use maud::{Html, html};
use robots_tester_url_lists::DetectedContent;
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

/// A hidden file input. Its string form is the element ID.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr)]
pub(crate) enum FilePicker {
    #[strum(serialize = "pick-robots")]
    Robots,
    #[strum(serialize = "pick-baseline")]
    Baseline,
    #[strum(serialize = "pick-list")]
    List,
    #[strum(serialize = "pick-draft")]
    Draft,
    #[strum(serialize = "pick-logs")]
    Logs,
    /// The picker for the IP ranges of the crawler whose log row is expanded.
    #[strum(serialize = "pick-ranges")]
    Ranges,
}

impl FilePicker {
    /// Renders the hidden input, which [`ShellAction::OpenFilePicker`](crate::app::ShellAction)
    /// clicks. `label` is its accessible name.
    pub(crate) fn render_input(self, label: &str) -> Html {
        let is_multiple = matches!(self, Self::List | Self::Logs | Self::Ranges);
        html! {
            input id=(<&str>::from(self)) type="file" aria-label=(label) multiple[is_multiple]
                hidden;
        }
    }
}

/// The area of the page on which files were dropped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DropZone {
    Editor,
    Compare,
    Logs,
    Other,
}

/// Returns the picker that should handle a dropped file. `zone` decides only if `content` is
/// ambiguous.
pub(crate) fn classify_dropped_file(content: DetectedContent, zone: DropZone) -> FilePicker {
    match (content, zone) {
        (DetectedContent::AccessLog, _)
        | (DetectedContent::ListInput | DetectedContent::Unknown, DropZone::Logs) => {
            FilePicker::Logs
        }
        (DetectedContent::ListInput, _) | (DetectedContent::Unknown, DropZone::Other) => {
            FilePicker::List
        }
        (_, DropZone::Compare) => FilePicker::Baseline,
        _ => FilePicker::Robots,
    }
}
