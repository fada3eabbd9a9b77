//! The explanation of the selected cell's verdict.

#[cfg(test)]
mod tests;
mod view;

use crate::app::{Region, Registry};
use crate::features::{grid, quick_fixes};

pub(crate) const REGION: Region = Region::in_tab(grid::TAB, "explanation", |page| {
    let actions = quick_fixes::render_cell_actions(page);
    view::render(&page.workspace, page.get_selected_cell(), actions, &page.list_limits)
});

pub(super) fn register(registry: &mut impl Registry) {
    registry.add_regions(&[REGION]);
}
