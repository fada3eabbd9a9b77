//! Share links, which contain the whole draft in the URL's fragment.

#[cfg(test)]
mod tests;
mod view;

use serde::{Deserialize, Serialize};

pub(crate) use self::view::render_menu;
use crate::app::{Action, Effect, Page, Region, Registry};
use crate::features::drafts;
use crate::storage::{DraftContents, Snapshot};

/// Maximum length of a share link in characters. Email and chat clients truncate longer links.
const MAX_LINK_LENGTH: usize = 16_000;

/// Maximum uncompressed size of a shared robots.txt and list. Larger input cannot fit in a link, so
/// compressing it is skipped.
const MAX_SHARE_BYTES: usize = 2 << 20;

/// The element ID of the menu, which contains the Share button and the popover.
pub(crate) const MENU_ID: &str = "share";
pub(crate) const LINK_INPUT_ID: &str = "link";
pub(crate) const POPOVER_REGION: Region =
    Region::new("share-box", |page| view::render(&page.share));

pub(super) fn register(registry: &mut impl Registry) {
    registry.add_regions(&[POPOVER_REGION]);
    registry.add_actions::<ShareAction>();
}

#[derive(Default)]
pub(crate) struct ShareState {
    /// The URL of the page, without a fragment.
    page_url: String,
    popover: Option<SharePopover>,
}

enum SharePopover {
    Link { url: String, is_copied: bool },
    Downloads,
}

impl ShareState {
    pub(crate) fn new(page_url: String) -> Self {
        Self { page_url, popover: None }
    }

    /// Shows the share link for `fragment` and copies it to the clipboard. Shows download buttons
    /// instead if the link is longer than `MAX_LINK_LENGTH`.
    pub(crate) fn show_link(&mut self, fragment: &str, effects: &mut Vec<Effect>) {
        let url = format!("{}#{fragment}", self.page_url);
        if url.len() > MAX_LINK_LENGTH {
            return self.show_downloads();
        }
        effects.push(Effect::CopyLink(url.clone()));
        self.popover = Some(SharePopover::Link { url, is_copied: false });
    }

    pub(crate) fn show_downloads(&mut self) {
        self.popover = Some(SharePopover::Downloads);
    }

    pub(crate) fn mark_copied(&mut self) {
        if let Some(SharePopover::Link { is_copied, .. }) = &mut self.popover {
            *is_copied = true;
        }
    }

    pub(crate) fn close(&mut self) {
        self.popover = None;
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) enum ShareAction {
    CreateLink,
    /// Records that the link has been written to the clipboard.
    ConfirmCopy,
    Close,
}

impl Action for ShareAction {
    const NAMESPACE: &str = "share";

    fn apply(self, page: &mut Page) {
        match self {
            Self::CreateLink => create_share_link(page),
            Self::ConfirmCopy => page.share.mark_copied(),
            Self::Close => page.share.close(),
        }
    }
}

fn create_share_link(page: &mut Page) {
    let byte_count = page.workspace.robots().bytes().len()
        + page.workspace.rows.get_imported_targets().as_str().len();
    if page.workspace.is_too_large() || byte_count > MAX_SHARE_BYTES {
        return page.share.show_downloads();
    }
    let DraftContents { snapshot, list, .. } = drafts::capture_draft(page);
    // Omit the draft's name, which is private. To shorten the link, also omit every numeric column
    // except `weight_header`.
    let mut snapshot = Snapshot { name: String::new(), ..snapshot.into_shareable(&list) };
    snapshot.list_numbers = snapshot.list_numbers.select_column(&snapshot.weight_header);
    snapshot.short_list_numbers =
        snapshot.short_list_numbers.select_column(&snapshot.weight_header);
    if snapshot.short_list_numbers.columns.is_empty() {
        snapshot.short_list.clear();
    }
    page.share.show_link(&snapshot.encode(), &mut page.effects);
}
