//! Display limits for long lists. Every truncated list ends with a "Show more" button.

use std::collections::HashMap;

use maud::{Html, html};
use robots_tester_text::format_thousands;

use crate::app::{Action, EncodedAction, ShellAction};

/// The factor by which each "Show more" multiplies a list's limit.
const LIMIT_GROWTH_FACTOR: usize = 4;

/// A list that is truncated to `initial_limit` items until the user expands it.
#[derive(Clone, Copy)]
pub(crate) struct PaginatedList {
    /// The unique key of the list in [`ListLimits`].
    pub(crate) name: &'static str,
    pub(crate) initial_limit: usize,
}

/// The number of times that the user has expanded each list, by list name.
#[derive(Default)]
pub(crate) struct ListLimits(HashMap<String, u32>);

impl ListLimits {
    /// Returns the maximum number of visible items for `list`.
    pub(crate) fn get_limit(&self, list: PaginatedList) -> usize {
        let expansion_count = self.0.get(list.name).copied().unwrap_or(0);
        list.initial_limit.saturating_mul(LIMIT_GROWTH_FACTOR.saturating_pow(expansion_count))
    }

    pub(crate) fn increase_limit(&mut self, list_name: &str) {
        *self.0.entry(list_name.into()).or_default() += 1;
    }

    /// Renders a "Show more" button if `item_count` exceeds the limit for `list`.
    pub(crate) fn render_more_button(&self, list: PaginatedList, item_count: usize) -> Html {
        let hidden_count = item_count.saturating_sub(self.get_limit(list));
        render_show_more_button(ShellAction::ShowMore(list.name.into()).encode(), hidden_count)
    }
}

/// Renders a "Show more" button that dispatches `action`, unless `hidden_count` is 0. A list that
/// the worker truncates passes its own action, which also requests the list again.
pub(crate) fn render_show_more_button(action: EncodedAction, hidden_count: usize) -> Html {
    html! {
        @if hidden_count > 0 {
            button.link data-do=(action) {
                "Show more (" (format_thousands(hidden_count)) " left)"
            }
        }
    }
}
