//! The summary below the editor.

#[cfg(test)]
mod tests;
mod view;

use crate::app::{Region, Registry};

pub(super) fn register(registry: &mut impl Registry) {
    registry.add_regions(&[Region::new("summary", |page| {
        view::render(&page.workspace, page.get_selected_cell())
    })]);
}
