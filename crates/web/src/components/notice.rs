//! The toast that reports the result of the last action.

use maud::{Html, html};

use crate::app::{Action, ShellAction};

#[derive(Default)]
pub(crate) struct NoticeState {
    current: Option<Notice>,
    /// The number of notices displayed so far. It is part of the toast's element ID, so that each
    /// notice gets a new element, which restarts the fade-out animation.
    notice_count: u32,
}

struct Notice {
    text: String,
    /// Additional lines displayed below `text`.
    details: Vec<String>,
    /// True for an error, which stays visible until dismissed. Other notices fade out.
    is_error: bool,
}

impl NoticeState {
    pub(crate) fn show(&mut self, text: String) {
        self.notice_count += 1;
        self.current = Some(Notice { text, details: Vec::new(), is_error: false });
    }

    pub(crate) fn show_error(&mut self, text: String) {
        self.show_error_with_details(text, Vec::new());
    }

    pub(crate) fn show_error_with_details(&mut self, text: String, details: Vec<String>) {
        self.notice_count += 1;
        self.current = Some(Notice { text, details, is_error: true });
    }

    /// Displays the error for a job that trapped while analysing the file.
    pub(crate) fn show_job_failure(&mut self, reason: &str) {
        self.show_error(format!("The file could not be examined: {reason}."));
    }

    pub(crate) fn dismiss(&mut self) {
        self.current = None;
    }

    pub(crate) fn render(&self) -> Html {
        html! {
            @if let Some(notice) = &self.current {
                .toast.error[notice.is_error] id={ "toast-" (self.notice_count) } {
                    div {
                        (notice.text)
                        @if !notice.details.is_empty() {
                            pre tabindex="0" { (notice.details.join("\n")) }
                        }
                    }
                    button.quiet #dismiss data-do=(ShellAction::DismissNotice.encode())
                        aria-label="Dismiss" {
                        "×"
                    }
                }
            }
        }
    }
}
