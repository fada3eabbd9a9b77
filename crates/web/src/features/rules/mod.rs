//! The Rules tab: the number of listed URLs that each rule decided, and the unused rules.

#[cfg(test)]
mod tests;
mod view;

use crate::app::{Panel, Registry, Tab};

pub(crate) const TAB: Tab = Tab::new("rules", "Rules", Panel::Region(view::render_panel));

pub(super) fn register(registry: &mut impl Registry) {
    registry.add_tab(TAB);
}
