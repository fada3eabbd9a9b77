//! Renders the page's state to the DOM.

use gloo_utils::document;
use js_sys::Function;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Element, HtmlElement};

use super::dom;
use super::editor::Editor;
use crate::app::{Page, REGISTRY, Tab};
use crate::features::editor::{LineDecorations, compute_editor_decorations};
use crate::features::examples::{has_example_paths, is_example_file};
use crate::features::grid::{self, GRID_ID, SELECTED_CELL_ID, Viewport};
use crate::features::preview;
use crate::features::url_list::UrlListInput;
use crate::workspace::Revision;

pub(super) struct Renderer {
    editor: Editor,
    /// The `patch` function from `www/patch.ts`.
    patch: Function,
    /// The markup last written to each registered region.
    markup_cache: Vec<Option<String>>,
    /// The decorations last sent to the editor, and the revision that they were computed for.
    decoration_cache: Option<(Revision, Vec<LineDecorations>)>,
}

impl Renderer {
    /// Renders every layout, which creates the elements of the regions and the controls.
    pub(super) fn new(editor: Editor, patch: Function) -> Self {
        let focused_element = document().active_element();
        for layout in &REGISTRY.layouts {
            patch_element(&patch, layout.id, &(layout.render)().into_string());
        }
        if let Some(element) = focused_element {
            restore_focus(&element, Tab::default());
        }
        Self {
            editor,
            patch,
            markup_cache: vec![None; REGISTRY.regions.len()],
            decoration_cache: None,
        }
    }

    /// Stores the grid's height and scroll offset in `page`. Does nothing if the grid is hidden.
    pub(super) fn measure_grid(&self, page: &mut Page) {
        let grid = dom::get_element(GRID_ID);
        if grid.client_height() > 0 {
            let scroll_top = dom::get_property(&grid, "scrollTop").as_f64().unwrap_or_default();
            page.grid.viewport = Viewport { scroll_top, height: measure_grid_body_height(page) };
        }
    }

    pub(super) fn has_grid_grown(&self, page: &Page) -> bool {
        measure_grid_body_height(page) > page.grid.viewport.height
    }

    pub(super) fn render_page(&mut self, page: &Page) {
        let focused_element = document().active_element();
        for &tab in &REGISTRY.tabs {
            let hidden_attribute = (!page.is_panel_visible(tab)).then_some("");
            dom::set_attribute(
                &dom::get_element(&tab.format_panel_id()),
                "hidden",
                hidden_attribute,
            );
        }
        let hidden_attribute = (!page.preview.is_visible()).then_some("");
        dom::set_attribute(&dom::get_element(preview::PANEL_REGION.id), "hidden", hidden_attribute);
        for (region, cached_markup) in REGISTRY.regions.iter().zip(&mut self.markup_cache) {
            if !region.is_visible(page) {
                continue;
            }
            let markup = (region.render)(page).into_string();
            if cached_markup.as_ref() != Some(&markup) {
                patch_element(&self.patch, region.id, &markup);
                *cached_markup = Some(markup);
            }
        }
        set_grid_attributes(page);
        for (id, is_example) in [
            ("editor", is_example_file(&page.workspace)),
            (UrlListInput::Text.into(), has_example_paths(&page.workspace)),
        ] {
            dom::set_attribute(&dom::get_element(id), "data-example", is_example.then_some(""));
        }
        if let Some(element) = focused_element {
            restore_focus(&element, page.active_tab);
        }
    }

    pub(super) fn update_editor_decorations(&mut self, page: &Page) {
        let line_range =
            self.editor.get_first_visible_line()..self.editor.get_last_visible_line() + 1;
        let cache_entry = (page.workspace.revision(), compute_editor_decorations(page, line_range));
        if self.decoration_cache.as_ref() != Some(&cache_entry) {
            let (_, decorations) = self.decoration_cache.insert(cache_entry);
            self.editor.set_decorations(
                &serde_wasm_bindgen::to_value(decorations)
                    .expect("LineDecorations must serialize to a JsValue"),
            );
        }
    }
}

fn patch_element(patch: &Function, id: &str, markup: &str) {
    let result = patch.call2(&JsValue::NULL, &dom::get_element(id), &markup.into());
    result.unwrap_or_else(|error| panic!("failed to patch #{id}: {error:?}"));
}

/// Restores the focus that `element` had before a patch. A patch that moves an element blurs it,
/// so it is focused again. If it was removed, focuses the element that now has its ID, or else the
/// button of `active_tab`.
fn restore_focus(element: &Element, active_tab: Tab) {
    if document().active_element().as_ref() == Some(element) {
        return;
    }
    if element.is_connected() {
        _ = element.unchecked_ref::<HtmlElement>().focus();
    } else if let Some(replacement) = dom::find_element(&element.id()) {
        _ = replacement.focus();
    } else {
        dom::focus_element(&active_tab.format_button_id());
    }
}

fn measure_grid_body_height(page: &Page) -> f64 {
    f64::from(dom::get_element(GRID_ID).client_height())
        - grid::compute_header_height(&page.workspace, &page.evaluation)
}

fn set_grid_attributes(page: &Page) {
    let grid = dom::get_element(GRID_ID);
    let aria_row_count = page.evaluation.count_visible_rows(&page.workspace) + 1;
    let selected_cell_id = dom::find_element(SELECTED_CELL_ID).map(|cell| cell.id());
    dom::set_attribute(
        &grid,
        "style",
        Some(&grid::format_css_variables(&page.workspace, &page.evaluation)),
    );
    dom::set_attribute(&grid, "aria-busy", (!page.evaluation.is_complete()).then_some("true"));
    dom::set_attribute(&grid, "aria-rowcount", Some(&aria_row_count.to_string()));
    dom::set_attribute(&grid, "aria-activedescendant", selected_cell_id.as_deref());
}
