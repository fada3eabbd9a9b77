//! The tables of everything that the features register.

use std::sync::LazyLock;

use super::controls::{Action, EncodedAction, Input};
use super::jobs::JobHandler;
use super::page::Page;
use super::regions::{Layout, Panel, Region, Tab};
use super::shell;
use crate::features;
use crate::worker::Job;

/// The receiver of a feature's `register` function.
///
/// [`PageRegistry`] and the worker each implement this trait. `register` is generic over it, so
/// each WebAssembly module links only the functions that its own implementation references. That
/// excludes [`Job::run`], and the parsers and lints behind it, from the page's module.
pub(crate) trait Registry {
    fn add_job<J: Job>(&mut self);
    fn add_actions<A: Action>(&mut self) {}
    fn add_inputs<I: Input>(&mut self) {}
    fn add_tab(&mut self, _tab: Tab) {}
    fn add_layout(&mut self, _layout: Layout) {}
    fn add_regions(&mut self, _regions: &[Region]) {}
    /// Adds a function that discards the feature's state when another draft opens.
    fn add_draft_reset(&mut self, _reset: fn(&mut Page)) {}
}

pub(crate) static REGISTRY: LazyLock<PageRegistry> = LazyLock::new(|| {
    let mut registry = PageRegistry::default();
    shell::register(&mut registry);
    features::register_all(&mut registry);
    registry.jobs.sort_by_key(|job| job.priority);
    registry
});

/// The main thread's tables, each in registration order.
#[derive(Default)]
pub(crate) struct PageRegistry {
    pub(crate) tabs: Vec<Tab>,
    pub(crate) layouts: Vec<Layout>,
    pub(crate) regions: Vec<Region>,
    pub(crate) draft_resets: Vec<fn(&mut Page)>,
    /// The jobs, stably sorted by priority.
    pub(super) jobs: Vec<JobHandler>,
    actions: Vec<ActionHandler>,
    inputs: Vec<InputHandler>,
}

struct ActionHandler {
    namespace: &'static str,
    apply: fn(&mut Page, json: &str),
}

/// The methods of one [`Input`] enum, with an element ID in place of the variant.
pub(crate) struct InputHandler {
    has_id: fn(id: &str) -> bool,
    pub(crate) apply: fn(&mut Page, id: &str, value: String),
    pub(crate) get_value: fn(&Page, id: &str) -> Option<String>,
}

impl PageRegistry {
    pub(crate) fn find_tab(&self, name: &str) -> Option<Tab> {
        self.tabs.iter().copied().find(|tab| tab.name == name)
    }

    /// Returns the handler of the control with element ID `id`, or `None` if no feature owns that
    /// control, as for the editor's search box.
    pub(crate) fn find_input(&self, id: &str) -> Option<&InputHandler> {
        self.inputs.iter().find(|input| (input.has_id)(id))
    }

    /// Decodes `action` and applies it to `page`.
    ///
    /// # Panics
    ///
    /// Panics if `action` was not encoded from a registered [`Action`] enum.
    pub(super) fn apply_action(&self, page: &mut Page, EncodedAction(action): &EncodedAction) {
        let (namespace, json) = action.split_once(':').unwrap_or_default();
        let handler = self.actions.iter().find(|handler| handler.namespace == namespace);
        let handler = handler.unwrap_or_else(|| panic!("action `{action}` is not registered"));
        (handler.apply)(page, json);
    }
}

impl Registry for PageRegistry {
    fn add_job<J: Job>(&mut self) {
        let is_unique = self.jobs.iter().all(|job| job.name != J::NAME);
        assert!(is_unique, "job name `{}` is registered twice", J::NAME);
        self.jobs.push(JobHandler::new::<J>());
    }

    fn add_actions<A: Action>(&mut self) {
        let is_unique = self.actions.iter().all(|handler| handler.namespace != A::NAMESPACE);
        assert!(is_unique, "action namespace `{}` is registered twice", A::NAMESPACE);
        self.actions.push(ActionHandler {
            namespace: A::NAMESPACE,
            apply: |page, json| {
                let action: A = serde_json::from_str(json).expect("an action must round-trip");
                action.apply(page);
            },
        });
    }

    fn add_inputs<I: Input>(&mut self) {
        self.inputs.push(InputHandler {
            has_id: |id| id.parse::<I>().is_ok(),
            apply: |page, id, value| {
                if let Ok(input) = id.parse::<I>() {
                    input.apply(page, value);
                }
            },
            get_value: |page, id| id.parse::<I>().ok()?.get_value(page),
        });
    }

    fn add_tab(&mut self, tab: Tab) {
        self.tabs.push(tab);
        if let Panel::Region(render) = tab.panel {
            self.regions.push(Region::in_tab(tab, tab.format_panel_id().leak(), render));
        }
    }

    fn add_layout(&mut self, layout: Layout) {
        self.layouts.push(layout);
    }

    fn add_regions(&mut self, regions: &[Region]) {
        self.regions.extend(regions);
    }

    fn add_draft_reset(&mut self, reset: fn(&mut Page)) {
        self.draft_resets.push(reset);
    }
}
