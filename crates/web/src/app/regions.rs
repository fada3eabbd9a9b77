//! The parts of the document that features render: layouts, regions and tabs.

use maud::Html;

use super::page::Page;
use crate::features::grid;

/// An element of `index.html` whose constant content is rendered once, at startup. The content may
/// include text boxes, menus and the empty elements of regions.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub(crate) id: &'static str,
    pub(crate) render: fn() -> Html,
}

/// An element whose content is rendered after every message, and patched if the markup changed.
#[derive(Clone, Copy)]
pub(crate) struct Region {
    pub(crate) id: &'static str,
    /// The tab whose panel contains the region, or `None` for a region outside the panels.
    tab: Option<Tab>,
    pub(crate) render: fn(&Page) -> Html,
}

impl Region {
    pub(crate) const fn new(id: &'static str, render: fn(&Page) -> Html) -> Self {
        Self { id, tab: None, render }
    }

    /// Creates a region that is rendered only while the panel of `tab` is visible.
    pub(crate) const fn in_tab(tab: Tab, id: &'static str, render: fn(&Page) -> Html) -> Self {
        Self { id, tab: Some(tab), render }
    }

    pub(crate) fn is_visible(&self, page: &Page) -> bool {
        self.tab.is_none_or(|tab| page.is_panel_visible(tab))
    }
}

/// A tab of the results pane. Two tabs are equal if they have the same `name`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tab {
    /// The identifier in element IDs. Links and drafts store it, so it must never change.
    pub(crate) name: &'static str,
    pub(crate) label: &'static str,
    pub(crate) panel: Panel,
    /// False if the panel fills the pane and its children scroll, instead of the panel itself.
    pub(crate) is_scrollable: bool,
    /// Returns the number to display after `label`. Zero hides the badge.
    pub(crate) get_badge_count: fn(&Page) -> usize,
}

/// The content of a tab's panel.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Panel {
    /// The whole panel is one region.
    Region(fn(&Page) -> Html),
    /// The panel is a constant layout that contains several regions, so that a small change does
    /// not patch a large table.
    Layout(fn() -> Html),
}

impl Tab {
    pub(crate) const fn new(name: &'static str, label: &'static str, panel: Panel) -> Self {
        Self { name, label, panel, is_scrollable: true, get_badge_count: |_| 0 }
    }

    pub(crate) fn format_button_id(self) -> String {
        format!("tab-{}", self.name)
    }

    pub(crate) fn format_panel_id(self) -> String {
        format!("panel-{}", self.name)
    }
}

impl PartialEq for Tab {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Default for Tab {
    fn default() -> Self {
        grid::TAB
    }
}
