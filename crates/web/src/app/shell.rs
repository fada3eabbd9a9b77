//! The frame around the features: the toolbar, the tab bar, the panels and the notice.

use maud::{Html, html};
use robots_tester_core::Reading;
use robots_tester_text::format_thousands;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use super::controls::{Action, Input};
use super::effect::Effect;
use super::page::Page;
use super::regions::{Layout, Panel, Region, Tab};
use super::registry::{REGISTRY, Registry};
use crate::components::FilePicker;
use crate::features::{drafts, preview, report, share, undo};

const TAB_BAR_REGION: Region = Region::new("tabs", render_tab_bar);
const NOTICE_REGION: Region = Region::new("notice", |page| page.notice.render());

const READING_OPTIONS: [(Reading, &str); 3] = [
    (Reading::Auto, "auto: each its own"),
    (Reading::Rfc9309, "rfc9309: the standard"),
    (Reading::Google, "google: Google’s parser"),
];

pub(super) fn register(registry: &mut impl Registry) {
    registry.add_layout(Layout { id: "toolbar", render: render_toolbar });
    registry.add_layout(Layout { id: "results", render: render_results_pane });
    registry.add_regions(&[TAB_BAR_REGION, NOTICE_REGION]);
    registry.add_actions::<ShellAction>();
    registry.add_inputs::<ShellInput>();
}

/// The actions that belong to no single feature.
#[derive(Serialize, Deserialize)]
pub(crate) enum ShellAction {
    /// Activates and focuses the tab with this name.
    ShowTab(String),
    /// Raises the display limit of the [`PaginatedList`](crate::components::PaginatedList) with
    /// this name.
    ShowMore(String),
    OpenFilePicker(FilePicker),
    DismissNotice,
}

impl ShellAction {
    pub(crate) fn show_tab(tab: Tab) -> Self {
        Self::ShowTab(tab.name.into())
    }
}

impl Action for ShellAction {
    const NAMESPACE: &str = "shell";

    fn apply(self, page: &mut Page) {
        match self {
            Self::ShowTab(name) => {
                let tab = REGISTRY.find_tab(&name).unwrap_or_default();
                page.show_tab(tab);
                page.effects.push(Effect::Focus(tab.format_button_id()));
            }
            Self::ShowMore(list_name) => page.list_limits.increase_limit(&list_name),
            Self::OpenFilePicker(picker) => page.effects.push(Effect::PickFile(picker)),
            Self::DismissNotice => page.notice.dismiss(),
        }
    }
}

#[derive(Display, EnumString)]
enum ShellInput {
    #[strum(serialize = "reading")]
    Reading,
}

impl Input for ShellInput {
    fn apply(self, page: &mut Page, value: String) {
        if let Ok(reading) = value.parse() {
            page.workspace.set_reading(reading);
            page.record_edit();
        }
    }

    fn get_value(self, page: &Page) -> Option<String> {
        Some(page.workspace.reading().name().into())
    }
}

fn render_toolbar() -> Html {
    html! {
        (drafts::render_controls())
        div id=(undo::BUTTONS_REGION.id) {}
        p.muted id=(drafts::STATUS_REGION.id) {}
        .actions {
            a href="#guide" { "Guide" }
            label for=(ShellInput::Reading) { "Reading" }
            select id=(ShellInput::Reading) autocomplete="off" {
                @for (reading, label) in READING_OPTIONS {
                    option value=(reading.name()) { (label) }
                }
            }
            (report::render_button())
            (share::render_menu())
        }
    }
}

fn render_results_pane() -> Html {
    html! {
        div id=(TAB_BAR_REGION.id) role="tablist" aria-label="Views" {}
        @for &tab in &REGISTRY.tabs {
            div id=(tab.format_panel_id()) class=[tab.is_scrollable.then_some("sheet")]
                role="tabpanel" aria-labelledby=(tab.format_button_id())
                tabindex=[tab.is_scrollable.then_some(0)] hidden[tab != Tab::default()] {
                @if let Panel::Layout(render_layout) = tab.panel { (render_layout()) }
            }
        }
        .sheet id=(preview::PANEL_REGION.id) role="tabpanel" aria-label="Preview of the edit"
            tabindex="0" hidden {}
    }
}

fn render_tab_bar(page: &Page) -> Html {
    html! {
        @for &tab in &REGISTRY.tabs {
            @let is_active = tab == page.active_tab;
            @let badge_count = (tab.get_badge_count)(page);
            button role="tab" id=(tab.format_button_id())
                data-do=(ShellAction::show_tab(tab).encode()) aria-controls=(tab.format_panel_id())
                aria-selected=(is_active) tabindex=(if is_active { "0" } else { "-1" }) {
                (tab.label)
                @if badge_count > 0 { " " span.badge { (format_thousands(badge_count)) } }
            }
        }
    }
}

/// Returns the tab to open when `key` is pressed on the tab button `element_id`, or `None` if
/// `key` is not a navigation key or the element is not a tab button.
pub(crate) fn get_tab_for_key(key: &str, element_id: &str) -> Option<Tab> {
    let tabs = &REGISTRY.tabs;
    let current_index = tabs.iter().position(|tab| tab.format_button_id() == element_id)?;
    let last_index = tabs.len() - 1;
    let next_index = match key {
        "ArrowRight" if current_index < last_index => current_index + 1,
        "ArrowLeft" if current_index > 0 => current_index - 1,
        "ArrowRight" | "Home" => 0,
        "ArrowLeft" | "End" => last_index,
        _ => return None,
    };
    Some(tabs[next_index])
}
