//! The "If the file fails" tab: the action of each fetch policy when a request for `/robots.txt`
//! fails.

#[cfg(test)]
mod tests;
mod view;

use robots_tester_core::fetch::Response;
use strum::{Display, EnumString};

use crate::app::{Input, Layout, Page, Panel, Registry, Tab};

const TAB: Tab =
    Tab::new("fetch", "If the file fails", Panel::Region(|page| view::render(&page.fetch_status)));

const RESPONSE_OPTIONS: [(&str, Response); 9] = [
    ("503 or another 5xx", Response::Status(503)),
    ("No response", Response::NoResponse),
    ("429 Too Many Requests", Response::Status(429)),
    ("404, 410 or another 4xx", Response::Status(404)),
    ("401 Unauthorized", Response::Status(401)),
    ("403 Forbidden", Response::Status(403)),
    ("A bot-challenge page", Response::Challenge),
    ("More than five redirects", Response::TooManyRedirects),
    ("200 or another 2xx", Response::Status(200)),
];

const FAILURE_HOURS_OPTIONS: [(&str, u64); 3] =
    [("Under 12 hours", 1), ("12 hours to 30 days", 48), ("Over 30 days", 31 * 24)];

const CACHE_AGE_HOURS_OPTIONS: [(&str, Option<u64>); 3] =
    [("No copy", None), ("Up to 30 days old", Some(72)), ("Over 30 days old", Some(45 * 24))];

pub(super) fn register(registry: &mut impl Registry) {
    registry.add_tab(TAB);
    registry.add_layout(Layout { id: "guide-fetch-link", render: view::render_guide_link });
    registry.add_inputs::<FetchDropdown>();
}

/// The selected option index of each of the tab's three dropdowns.
#[derive(Default)]
pub(crate) struct FetchStatusState {
    response_index: usize,
    failure_duration_index: usize,
    cache_age_index: usize,
}

impl FetchStatusState {
    /// Selects `option_index` in `dropdown`. If the selected cache age is then impossible, selects
    /// the oldest one.
    fn select_option(&mut self, dropdown: FetchDropdown, option_index: usize) {
        match dropdown {
            FetchDropdown::Response => self.response_index = option_index,
            FetchDropdown::FailureDuration => self.failure_duration_index = option_index,
            FetchDropdown::CachedCopy => self.cache_age_index = option_index,
        }
        if self.is_cache_newer_than_failure(self.cache_age_index) {
            self.cache_age_index = CACHE_AGE_HOURS_OPTIONS.len() - 1;
        }
    }

    /// Returns true if the cache age at `option_index` is less than the failure duration. That is
    /// impossible, because the cached copy was fetched before the failures began.
    fn is_cache_newer_than_failure(&self, option_index: usize) -> bool {
        let (_, failure_hours) = FAILURE_HOURS_OPTIONS[self.failure_duration_index];
        CACHE_AGE_HOURS_OPTIONS[option_index]
            .1
            .is_some_and(|cache_age_hours| cache_age_hours < failure_hours)
    }
}

/// The tab's dropdowns. Each value is the index of the selected option.
#[derive(Clone, Copy, Debug, Display, EnumString)]
enum FetchDropdown {
    #[strum(serialize = "fetch-0")]
    Response,
    #[strum(serialize = "fetch-1")]
    FailureDuration,
    #[strum(serialize = "fetch-2")]
    CachedCopy,
}

impl Input for FetchDropdown {
    fn apply(self, page: &mut Page, value: String) {
        if let Ok(option_index) = value.parse() {
            page.fetch_status.select_option(self, option_index);
        }
    }
}
