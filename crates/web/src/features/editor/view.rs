//! The editor's toolbar and the warnings about the whole file.

use maud::{Html, html};
use robots_tester_core::inspect::NonRobotsContent;
use robots_tester_core::limits::GOOGLE_FILE_BYTES;

use super::EditorAction;
use crate::app::{Action, ShellAction};
use crate::components::FilePicker;
use crate::workspace::RobotsSource;

pub(super) fn render_toolbar() -> Html {
    html! {
        h2 { "robots.txt" }
        button data-do=(EditorAction::OpenSearch.encode()) title="Find and replace" { "Find" }
        button data-do=(ShellAction::OpenFilePicker(FilePicker::Robots).encode()) { "Open" }
        button data-do=(EditorAction::Download.encode()) { "Download" }
        (FilePicker::Robots.render_input("Open a file"))
    }
}

pub(super) fn render_file_status(source: &RobotsSource) -> Html {
    let bytes = source.robots.bytes();
    html! {
        @if let Some(error) = source.size_error {
            p.banner.error { "Nothing is tested: " (error) "." }
        } @else if let Some(non_robots_content) = NonRobotsContent::detect(bytes) {
            p.banner.error { (non_robots_content.describe()) }
        } @else if bytes.len() > GOOGLE_FILE_BYTES {
            p.banner { "This file is over 500 KiB. Google ignores the rest of it." }
        }
    }
}
