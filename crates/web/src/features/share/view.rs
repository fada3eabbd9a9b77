//! The Share button and its popover.

use maud::{Html, html};
use robots_tester_text::format_thousands;

use super::{
    LINK_INPUT_ID, MAX_LINK_LENGTH, MENU_ID, POPOVER_REGION, ShareAction, SharePopover, ShareState,
};
use crate::app::Action;
use crate::features::drafts::DraftAction;
use crate::features::editor::EditorAction;

pub(crate) fn render_menu() -> Html {
    html! {
        .menu id=(MENU_ID) {
            button data-do=(ShareAction::CreateLink.encode()) { "Share" }
            div id=(POPOVER_REGION.id) role="status" {}
        }
    }
}

pub(super) fn render(state: &ShareState) -> Html {
    html! {
        @match &state.popover {
            Some(SharePopover::Link { url, is_copied }) => .popover.field {
                label for=(LINK_INPUT_ID) { "Share link" }
                input id=(LINK_INPUT_ID) type="text" readonly value=(url);
                p.muted {
                    @if *is_copied { strong { "Copied. " } }
                    "The file and the URLs are inside the link, after the #, which no server sees. "
                    "Anyone who has the link can read them."
                }
            },
            Some(SharePopover::Downloads) => .popover {
                p {
                    "The link would be too long to use: the limit is "
                    (format_thousands(MAX_LINK_LENGTH))
                    " characters. Send a draft file instead, which opens here with all the work."
                }
                button #share-draft data-do=(DraftAction::Download.encode()) {
                    "Download draft file"
                }
                " "
                button #share-robots data-do=(EditorAction::Download.encode()) {
                    "Download robots.txt"
                }
            },
            None => {},
        }
    }
}
