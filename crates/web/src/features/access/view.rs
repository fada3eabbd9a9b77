//! The access level of each crawler, grouped by purpose, and the file's signals.

use maud::{Html, html};
use robots_tester_analysis::access::AccessLevel;
use robots_tester_analysis::policy::Policy;
use robots_tester_api::access::{AccessOverview, CrawlerGroup, PurposeOverview};
use robots_tester_core::crawlers::{self, Crawler, TRAINING_TOKEN};

use super::{AccessState, policy_form};
use crate::app::Page;
use crate::components::{
    ListLimits, PaginatedList, render_example_path, render_line_link, render_rich_text,
};

const SIGNAL_LIST: PaginatedList = PaginatedList { name: "signals", initial_limit: 10 };

pub(super) fn render_panel(page: &Page) -> Html {
    let AccessState { overview, policy } = &page.access;
    overview
        .render(&page.workspace, |overview| render_overview(overview, policy, &page.list_limits))
}

fn render_overview(
    overview: &AccessOverview,
    selected_policy: &Policy,
    list_limits: &ListLimits,
) -> Html {
    html! {
        div { @for purpose in &overview.purposes { h2.answer { (purpose.summary) } } }
        @for warning in overview.warnings.iter().take(list_limits.get_limit(SIGNAL_LIST)) {
            p.banner { (render_rich_text(warning)) }
        }
        (list_limits.render_more_button(SIGNAL_LIST, overview.warnings.len()))
        (policy_form::render(selected_policy, list_limits))
        @for (purpose, PurposeOverview { groups: crawler_groups, .. }) in
            Policy::PURPOSES.iter().zip(&overview.purposes)
        {
            h2 { (purpose.label()) }
            ul.entries {
                @for crawler_group in crawler_groups {
                    li {
                        p { (render_access_level(crawler_group)) }
                        (render_crawler_table(crawler_group))
                    }
                }
            }
        }
        h2 { "Signals" }
        (render_signals(overview, list_limits))
    }
}

fn render_access_level(crawler_group: &CrawlerGroup) -> Html {
    let class = match crawler_group.access.level {
        AccessLevel::Open => "permitted",
        AccessLevel::PartlyRefused if crawler_group.access.mostly_open => "partly",
        AccessLevel::PartlyRefused | AccessLevel::Refused => "refused",
        AccessLevel::Unchecked => "muted",
    };
    html! {
        strong.(class) { (crawler_group.access.get_label()) }
        (render_rich_text(&crawler_group.reason))
        @if let Some((lead_in, path)) = crawler_group.get_exception_example() {
            ", " (lead_in) " " (render_example_path(&crawler_group.tokens[0], path))
        }
    }
}

fn render_crawler_table(crawler_group: &CrawlerGroup) -> Html {
    html! {
        details.names {
            summary { (crawler_group.names_text) }
            table.listing.access {
                thead { tr { th { "Crawler" } th { "Says that it obeys" } } }
                tbody {
                    @for crawler in
                        crawler_group.tokens.iter().filter_map(|token| crawlers::find(token))
                    {
                        tr {
                            th scope="row" {
                                (crawler.token) small { (crawler.operator) ", " (crawler.role) }
                            }
                            td { (crawler.obeys) (render_evidence(crawler)) }
                        }
                    }
                }
            }
        }
    }
}

fn render_evidence(crawler: &Crawler) -> Html {
    html! {
        small {
            (crawler.checked) ", " @if crawler.second_hand { "second-hand: " }
            @if let Some(source_url) = crawler.source.strip_prefix("https://") {
                a href=(crawler.source) target="_blank" rel="noreferrer" {
                    (source_url.split('/').next().unwrap_or(source_url))
                }
            } @else {
                (crawler.source)
            }
        }
    }
}

fn render_signals(overview: &AccessOverview, list_limits: &ListLimits) -> Html {
    html! {
        dl.facts.card {
            @for signal in &overview.signals {
                dt { (signal.field) }
                dd {
                    @if signal.lines.is_empty() { "not stated" }
                    @for (line_number, value) in
                        signal.lines.iter().take(list_limits.get_limit(SIGNAL_LIST))
                    {
                        p { code { (value) } " " (render_line_link(*line_number)) }
                    }
                    (list_limits.render_more_button(SIGNAL_LIST, signal.lines.len()))
                }
            }
            dt { (TRAINING_TOKEN) }
            dd.entries {
                @if let Some(crawler_group) = &overview.training_group {
                    (render_access_level(crawler_group))
                } @else {
                    "not stated"
                }
            }
        }
    }
}
