//! Virtual scrolling: the range of visible grid rows and their pixel offsets.

use std::ops::Range;

/// The height of a row. It must equal `--row` in the style sheet.
const ROW_HEIGHT_PX: f64 = 28.0;
/// Maximum height of the grid body. Browsers limit an element's height, so the scroll offset of a
/// taller list is scaled.
const MAX_BODY_HEIGHT_PX: f64 = 8_000_000.0;
/// The number of extra rows rendered above and below the viewport.
const OVERSCAN_ROWS: usize = 3;

#[derive(Clone, Copy, Default)]
pub(crate) struct Viewport {
    pub(crate) scroll_top: f64,
    /// The visible height in pixels, excluding the header.
    pub(crate) height: f64,
}

impl Viewport {
    pub(crate) fn compute_body_height(row_count: usize) -> f64 {
        (row_count as f64 * ROW_HEIGHT_PX).min(MAX_BODY_HEIGHT_PX)
    }

    fn get_effective_height(self) -> f64 {
        self.height.max(ROW_HEIGHT_PX)
    }

    pub(crate) fn count_rows_per_page(self) -> usize {
        (self.get_effective_height() / ROW_HEIGHT_PX) as usize
    }

    /// Returns the content pixels per scrolled pixel: 1 unless `row_count` rows are taller than
    /// `MAX_BODY_HEIGHT_PX`.
    fn compute_scroll_scale(self, row_count: usize) -> f64 {
        let content_height = row_count as f64 * ROW_HEIGHT_PX;
        if content_height > MAX_BODY_HEIGHT_PX {
            (content_height - self.get_effective_height())
                / (MAX_BODY_HEIGHT_PX - self.get_effective_height())
        } else {
            1.0
        }
    }

    /// Returns `scroll_top` clamped to the height of `row_count` rows, as the list may have shrunk.
    fn clamp_scroll_top(self, row_count: usize) -> f64 {
        self.scroll_top
            .min(Self::compute_body_height(row_count) - self.get_effective_height())
            .max(0.0)
    }

    pub(crate) fn compute_visible_range(self, row_count: usize) -> Range<usize> {
        let first_index = (self.clamp_scroll_top(row_count) * self.compute_scroll_scale(row_count)
            / ROW_HEIGHT_PX) as usize;
        first_index.saturating_sub(OVERSCAN_ROWS)
            ..(first_index + self.count_rows_per_page() + 1 + OVERSCAN_ROWS).min(row_count)
    }

    /// Returns the pixel offset of the row at `display_index` from the top of the grid body. If the
    /// scroll offset is scaled, rows are shifted to compensate.
    pub(crate) fn compute_row_top(self, display_index: usize, row_count: usize) -> i32 {
        (display_index as f64 * ROW_HEIGHT_PX
            - self.clamp_scroll_top(row_count) * (self.compute_scroll_scale(row_count) - 1.0))
            as i32
    }

    /// Scrolls the minimum distance that makes the row at `display_index` fully visible.
    pub(crate) fn scroll_to_row(&mut self, display_index: usize, row_count: usize) {
        let row_top = display_index as f64 * ROW_HEIGHT_PX;
        let scroll_scale = self.compute_scroll_scale(row_count);
        self.scroll_top = self
            .scroll_top
            .max(((row_top + ROW_HEIGHT_PX - self.get_effective_height()) / scroll_scale).ceil())
            .min((row_top / scroll_scale).floor());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scrolls_to_any_row_in_million_row_list() {
        let mut viewport = Viewport { scroll_top: 0.0, height: 300.0 };
        for display_index in [999_999, 0, 500_000, 499_990] {
            viewport.scroll_to_row(display_index, 1_000_000);
            assert!(viewport.compute_visible_range(1_000_000).contains(&display_index));
            let viewport_offset =
                f64::from(viewport.compute_row_top(display_index, 1_000_000)) - viewport.scroll_top;
            assert!(
                (-1.0..=viewport.get_effective_height() - ROW_HEIGHT_PX + 1.0)
                    .contains(&viewport_offset),
                "{display_index}: {viewport_offset}"
            );
        }
    }
}
