//! The dropdowns that describe the failure, and each policy's outcome.

use std::time::Duration;

use maud::{Html, html};
use robots_tester_core::fetch::{self, Policy};

use super::{
    CACHE_AGE_HOURS_OPTIONS, FAILURE_HOURS_OPTIONS, FetchDropdown, FetchStatusState,
    RESPONSE_OPTIONS, TAB,
};
use crate::app::{Action, ShellAction};

pub(super) fn render(state: &FetchStatusState) -> Html {
    let hours = |hours: u64| Duration::from_secs(hours * 3600);
    let (_, response) = RESPONSE_OPTIONS[state.response_index];
    let (_, failure_hours) = FAILURE_HOURS_OPTIONS[state.failure_duration_index];
    let (_, cache_age_hours) = CACHE_AGE_HOURS_OPTIONS[state.cache_age_index];
    let compute_outcome =
        |policy: Policy| policy.outcome(response, hours(failure_hours), cache_age_hours.map(hours));
    html! {
        h2 {
            "If the request for robots.txt ends like this, Google "
            (describe_action(compute_outcome(Policy::Google).action)) "."
        }
        p.muted {
            "The rules matter only if the file arrives. "
            "A server error on this one URL can stop all crawling of a site."
        }
        .columns {
            (render_select(
                FetchDropdown::Response,
                "Server’s answer",
                &RESPONSE_OPTIONS,
                state.response_index,
                |_| false,
            ))
            (render_select(
                FetchDropdown::FailureDuration,
                "Failing for",
                &FAILURE_HOURS_OPTIONS,
                state.failure_duration_index,
                |_| false,
            ))
            (render_select(
                FetchDropdown::CachedCopy,
                "Kept copy",
                &CACHE_AGE_HOURS_OPTIONS,
                state.cache_age_index,
                |option_index| state.is_cache_newer_than_failure(option_index),
            ))
        }
        .columns {
            @for policy in Policy::ALL {
                @let outcome = compute_outcome(policy);
                section.card aria-label=(policy.label()) {
                    h3 { (policy.label()) }
                    @let is_refused = outcome.action == fetch::Action::FetchNothing;
                    @let is_permitted = outcome.action == fetch::Action::FetchAll;
                    p.outcome.refused[is_refused].permitted[is_permitted] {
                        (outcome.action.label())
                    }
                    p { (outcome.detail) }
                }
            }
        }
    }
}

fn describe_action(action: fetch::Action) -> &'static str {
    match action {
        fetch::Action::ObeyFile => "obeys the file",
        fetch::Action::ObeyCopy => "obeys the copy that it kept",
        fetch::Action::FetchAll => "may fetch every page",
        fetch::Action::FetchAllIfSiteAnswers => "may fetch every page, if the site answers",
        fetch::Action::FetchNothing => "stops crawling the site",
        _ => "does not say what it does",
    }
}

fn render_select<T>(
    dropdown: FetchDropdown,
    label: &str,
    options: &[(&str, T)],
    selected_index: usize,
    is_disabled: impl Fn(usize) -> bool,
) -> Html {
    html! {
        .field {
            label for=(dropdown) { (label) }
            select id=(dropdown) {
                @for (index, (name, _)) in options.iter().enumerate() {
                    option value=(index) selected[index == selected_index]
                        disabled[is_disabled(index)] {
                        (name)
                    }
                }
            }
        }
    }
}

pub(super) fn render_guide_link() -> Html {
    html! {
        a href="#top" data-do=(ShellAction::show_tab(TAB).encode()) { "Compare three policies" }
    }
}
