//! The table row of one crawler in the Logs tab.

use maud::{Html, html};
use robots_tester_access_logs::ADDRESS_MASK;
use robots_tester_api::logs::CrawlerRow;
use robots_tester_core::crawlers::Purpose;
use robots_tester_text::{format_count, format_thousands, truncate_with_ellipsis};

use super::LogAction;
use crate::app::{Action, ShellAction};
use crate::components::{FilePicker, render_example_path, render_line_link};

/// Maximum number of bars in the daily chart. In a log with more days, each bar covers several.
const MAX_CHART_BARS: u32 = 62;

pub(super) fn render_header() -> Html {
    html! {
        tr {
            th { "Crawler" }
            @for header in ["Requests", "Refused", "Of those, served"] { th.figure { (header) } }
            @for header in ["Read robots.txt", "Last refused", "Says that it obeys", "By day"] {
                th { (header) }
            }
        }
    }
}

/// Renders `row`, followed by its details if `is_expanded`. `day_count` is the log's time span.
pub(super) fn render(row: &CrawlerRow, day_count: u32, is_expanded: bool) -> Html {
    html! {
        tr {
            th scope="row" {
                button.link id={ "log-row-" (row.token) } aria-expanded=(is_expanded)
                    data-do=(LogAction::ToggleRow(row.token.clone()).encode()) {
                    @if row.token == "*" { "Other robots" } @else { (row.token) }
                }
                small {
                    (row.purpose.map_or("Unknown", Purpose::label))
                    @if !row.named { " " span.badge.note { "not named" } }
                }
            }
            td.figure {
                (format_thousands(row.requests))
                @if let Some(forged_count) = row.forged {
                    small { (format_thousands(forged_count)) " forged" }
                }
            }
            td.figure {
                @if row.refused > 0 { strong { (format_thousands(row.refused)) } } @else { "0" }
            }
            td.figure { (format_thousands(row.refused_served)) }
            td { @if row.robots_txt_requests > 0 { "yes" } @else { "no" } }
            td.date { @match row.last_refused.as_deref().and_then(|time| time.split_once('T')) {
                Some((date, time)) => { (date) small { (time.replace('Z', " UTC")) } },
                None => "never",
            } }
            td { (row.obeys.as_str()) }
            td { (render_daily_chart(row, day_count)) }
        }
        @if is_expanded { tr.opened { td colspan="8" { .stack { (render_details(row)) } } } }
    }
}

fn render_details(row: &CrawlerRow) -> Html {
    let build_token_list = || vec![row.token.clone()];
    html! {
        @if !row.caveats.is_empty() { p { (row.caveats.join(" ")) } }
        @if row.refused > 0 {
            ul { @for rule in &row.rules {
                li {
                    code { (rule.rule) }
                    " on " (render_line_link(rule.line_number)) " refuses "
                    (format_count(rule.requests, "request"))
                }
            } }
            h3 { "Most requested of the refused paths" }
            ul {
                @for path in &row.paths {
                    li {
                        // A redacted path is not the one that was requested, so it cannot be tested.
                        @if path.path.contains(ADDRESS_MASK) {
                            code { (truncate_with_ellipsis(&path.path)) }
                        } @else {
                            (render_example_path(&row.token, &path.path))
                        }
                        " "
                        span.muted { (format_count(path.requests, "request")) }
                    }
                }
            }
        }
        .buttons {
            button data-do=(LogAction::AddColumns(build_token_list()).encode()) {
                "Add as a column"
            }
            @if row.requests > 0 {
                button data-do=(LogAction::ImportPaths(build_token_list()).encode()) {
                    "Make all its paths the list"
                }
            }
            button data-do=(ShellAction::OpenFilePicker(FilePicker::Ranges).encode())
                title="The JSON that its operator publishes, or one range a line" {
                "Check against address ranges"
            }
            @if row.forged.is_some() {
                button data-do=(LogAction::RemoveRanges(row.token.clone()).encode()) {
                    "Remove the ranges"
                }
            }
        }
    }
}

#[derive(Clone, Default)]
struct ChartBar<'a> {
    first_date: Option<&'a str>,
    request_count: usize,
    refused_count: usize,
}

/// Renders a bar chart of requests per day, with refused requests in red.
fn render_daily_chart(row: &CrawlerRow, day_count: u32) -> Html {
    let days_per_bar = day_count.div_ceil(MAX_CHART_BARS);
    let mut bars = vec![ChartBar::default(); day_count.div_ceil(days_per_bar) as usize];
    for day in &row.days {
        let bar = &mut bars[(day.day / days_per_bar) as usize];
        bar.first_date.get_or_insert(&day.date);
        bar.request_count += day.requests;
        bar.refused_count += day.refused;
    }
    let max_request_count = bars.iter().map(|bar| bar.request_count).max().unwrap_or_default();
    // The minimum height of 8% keeps a single request visible.
    let compute_bar_height = |request_count: usize| {
        (request_count as u64 * 100).div_ceil(max_request_count as u64).max(8)
    };
    let refused_day_count = row.days.iter().filter(|day| day.refused > 0).count();
    html! {
        svg.days role="img"
            aria-label={ "Refused requests on " (format_count(refused_day_count, "day")) }
            viewBox={ "0 0 " (bars.len()) " 100" } preserveAspectRatio="none" {
            @for (bar_index, ChartBar { first_date, request_count, refused_count }) in
                bars.iter().enumerate()
            {
                @if let Some(date) = first_date {
                    g {
                        title {
                            @if days_per_bar > 1 { "From " }
                            (date) ": " (format_thousands(*refused_count)) " of "
                            (format_count(*request_count, "request")) " refused"
                        }
                        rect x=(bar_index) y=(100 - compute_bar_height(*request_count)) width="0.8"
                            height=(compute_bar_height(*request_count)) {}
                        @if *refused_count > 0 {
                            rect.over x=(bar_index) y=(100 - compute_bar_height(*refused_count))
                                width="0.8" height=(compute_bar_height(*refused_count)) {}
                        }
                    }
                }
            }
        }
    }
}
