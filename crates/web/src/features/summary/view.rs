//! The summary of group count, crawl delay and usage signals for the selected agent and path.

use maud::{Html, html};
use robots_tester_api::warnings;
use robots_tester_core::crawlers::TRAINING_TOKEN;
use robots_tester_core::inspect::{InspectAgent, InspectRobots};
use robots_tester_core::signals::{Preference, Signals};
use robots_tester_core::{Agent, Target};
use robots_tester_text::{format_thousands, join_with_and, truncate_with_ellipsis};

use crate::components::render_line_link;
use crate::features::grid::SelectedCell;
use crate::workspace::Workspace;

/// The agent that is summarized, for the path `/`, when no cell is selected.
const DEFAULT_AGENT: &str = "PoliteCrawler";
const MAX_UNKNOWN_KEYS: usize = 10;

pub(super) fn render(workspace: &Workspace, selected_cell: Option<SelectedCell<'_>>) -> Html {
    if let Some(SelectedCell { agent, target: Ok(target), .. }) = selected_cell {
        return render_summary(agent, &target);
    }
    let home_page = Target::parse("/").expect("`/` must be a valid target");
    render_summary(&workspace.robots().agent(DEFAULT_AGENT, workspace.reading()), &home_page)
}

fn render_summary(agent: &Agent, target: &Target<'_>) -> Html {
    let delay = agent.crawl_delay();
    let invalid_delay_line =
        agent.selections().iter().find_map(|selection| selection.find_invalid_delay_line());
    let signals = agent.signals(target);
    let ai_input = signals.ai_input();
    let tokens: Vec<_> = agent
        .selections()
        .iter()
        .map(|selection| truncate_with_ellipsis(selection.token()))
        .collect();
    html! {
        dl.stats {
            div {
                dt { "Groups" }
                dd { (format_thousands(agent.robots().count_groups(agent.reading()))) }
            }
            div {
                dt { "Crawl delay" }
                dd {
                    @if let Some(delay) = delay {
                        (delay) " " (render_line_link(delay.line))
                    } @else if let Some(line) = invalid_delay_line {
                        "unreadable " (render_line_link(line))
                    } @else {
                        "none"
                    }
                }
            }
            div {
                dt { "AI input" }
                dd {
                    @if let Some(preference) = ai_input {
                        (render_preference(preference, "permitted", "refused"))
                    } @else {
                        "not stated"
                    }
                }
            }
        }
        p.muted {
            "For " (join_with_and(&tokens)) " at "
            code { (truncate_with_ellipsis(target.path(agent.reading()))) }
            @for (field, key, preference) in iter_other_signals(&signals) {
                " · " (field) " " (key) ": " (render_preference(preference, "yes", "no"))
            }
            @for entry in signals.unknown.iter().take(MAX_UNKNOWN_KEYS) {
                " · " code { (truncate_with_ellipsis(entry)) } " (unknown key)"
            }
        }
        @if delay.is_some_and(|delay| delay.ignored) {
            p { (agent.token()) " ignores Crawl-delay." }
        }
        @if let Some(caveat) = warnings::get_crawl_delay_warning(agent) { p { (caveat) } }
        @if ai_input.is_some_and(|preference| !preference.allowed) {
            p { "A crawler may keep the page, but withholds its text from an AI reader." }
        }
    }
}

/// Returns the field name, key and preference of each signal except `ai-input` and `ai-use`, which
/// are displayed separately as "AI input".
fn iter_other_signals(
    signals: &Signals,
) -> impl Iterator<Item = (&'static str, &'static str, Preference)> {
    let content_signals =
        signals.content_signal.iter().map(|(key, preference)| ("Content-Signal", key, preference));
    let content_usages =
        signals.content_usage.iter().map(|(key, preference)| ("Content-Usage", key, preference));
    let training_signal =
        signals.training_group.map(|preference| (TRAINING_TOKEN, "group", preference));
    content_signals
        .chain(content_usages)
        .filter(|(_, key, _)| !["ai-input", "ai-use"].contains(key))
        .chain(training_signal)
}

fn render_preference(preference: Preference, allowed_label: &str, disallowed_label: &str) -> Html {
    html! {
        (if preference.allowed { allowed_label } else { disallowed_label }) " "
        (render_line_link(preference.line))
    }
}
