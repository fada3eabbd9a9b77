//! The Logs tab's layout, headline, controls and table.

use maud::{Html, html};
use robots_tester_api::logs::{CrawlerRow, LogResult};
use robots_tester_output::Format;
use robots_tester_text::{format_count, join_with_and, truncate_with_ellipsis};

use super::{
    ACTIONS_REGION, DETAILS_REGION, HEADLINE_REGION, LogAction, LogInput, LogStage, LogState,
    crawler_row,
};
use crate::app::{Action, ShellAction};
use crate::components::{
    FilePicker, ListLimits, PaginatedList, render_rich_text, render_stale_indicator,
};
use crate::features::examples::is_example_file;
use crate::workspace::{ListFile, Workspace};

const LOG_ROW_LIST: PaginatedList = PaginatedList { name: "log-rows", initial_limit: 100 };

const MAX_COLUMNS_TO_ADD: usize = 6;
const EXPORT_FORMATS: [(Format, &str); 3] =
    [(Format::Csv, "CSV"), (Format::Json, "JSON"), (Format::Markdown, "Markdown")];

pub(super) fn render_panel() -> Html {
    html! {
        .stack id=(HEADLINE_REGION.id) role="status" {}
        .buttons {
            button data-do=(ShellAction::OpenFilePicker(FilePicker::Logs).encode()) {
                "Open access logs"
            }
            label for=(LogInput::Since) { "Since (UTC)" }
            input id=(LogInput::Since) type="date" autocomplete="off";
            .buttons id=(ACTIONS_REGION.id) {}
            (FilePicker::Logs.render_input("Choose log files"))
            (FilePicker::Ranges.render_input("Choose a file of address ranges"))
        }
        .stack id=(DETAILS_REGION.id) {}
    }
}

pub(super) fn render_totals_summary(logs: &LogState, workspace: &Workspace) -> Html {
    html! {
        @match &logs.stage {
            LogStage::NoLog => {
                h2 { "Drop your server’s access logs here to see which crawlers ignore the file." }
                p.muted {
                    "From nginx, Apache, Caddy, Cloudflare, CloudFront or IIS, gzipped or not. "
                    "They are read in this browser, and are neither uploaded nor kept in a draft."
                }
            }
            LogStage::Reading { bytes_read } => {
                h2 { "Reading " (format_count(logs.source.files.len(), "log")) "…" }
                progress aria-label="Reading" value=(bytes_read)
                    max=(logs.source.files.iter().map(ListFile::get_size_bytes).sum::<f64>()) {}
            }
            LogStage::Failed(reason) => p.banner.error { "The log was not read: " (reason) "." },
            LogStage::Evaluated { .. } if workspace.is_too_large() => {
                h2 { "The file is too large to test." }
            }
            LogStage::Evaluated { result: log_result, .. } => {
                (render_stale_indicator(logs.is_outdated(workspace.revision())))
                h2 { (log_result.headline) }
                @if is_example_file(workspace) {
                    p.banner {
                        "This is by the rules of an example. "
                        "Paste your own robots.txt into the editor."
                    }
                }
            }
        }
    }
}

pub(super) fn render_actions(logs: &LogState, workspace: &Workspace) -> Html {
    let is_outdated = logs.is_outdated(workspace.revision()) || workspace.is_too_large();
    html! {
        @if logs.hosts.len() > 1 {
            select id=(LogInput::Host) aria-label="Host" {
                option value="" { "All hosts" }
                @for host in &logs.hosts {
                    option value=(host) selected[*host == logs.source.host] { (host) }
                }
            }
        }
        @match logs.stage {
            LogStage::NoLog => {},
            LogStage::Reading { .. } => {
                button #close-log data-do=(LogAction::Close.encode()) { "Cancel" }
            }
            LogStage::Failed(_) | LogStage::Evaluated { .. } => {
                button #close-log data-do=(LogAction::Close.encode()) { "Close the log" }
            }
        }
        @if let LogStage::Evaluated { needs_reload, .. } = logs.stage {
            @if needs_reload {
                button.primary data-do=(LogAction::Reload.encode()) { "Read it again" }
            }
            @for (format, format_name) in EXPORT_FORMATS {
                button.link disabled[is_outdated] data-do=(LogAction::Export(format).encode()) {
                    "Export " (format_name)
                }
            }
        }
    }
}

pub(super) fn render_details(
    logs: &LogState,
    workspace: &Workspace,
    list_limits: &ListLimits,
) -> Html {
    let Some(log_result) = logs.get_result().filter(|_| !workspace.is_too_large()) else {
        return html! {};
    };
    let day_count = log_result
        .crawlers
        .iter()
        .filter_map(|row| row.days.last())
        .map(|last_day| last_day.day + 1)
        .max();
    html! {
        ul.notes { @for note in &log_result.notes { li { (render_rich_text(note)) } } }
        (render_unnamed_crawlers(log_result))
        @if !log_result.crawlers.is_empty() {
            .wide tabindex="0" role="group" aria-label="Crawlers in the log" {
                table.listing.visits {
                    thead { (crawler_row::render_header()) }
                    tbody {
                        @for row in
                            log_result.crawlers.iter().take(list_limits.get_limit(LOG_ROW_LIST))
                        {
                            (crawler_row::render(
                                row,
                                day_count.unwrap_or(1),
                                logs.expanded_token.as_ref() == Some(&row.token),
                            ))
                        }
                    }
                }
            }
            (list_limits.render_more_button(LOG_ROW_LIST, log_result.crawlers.len()))
        }
    }
}

/// Renders a banner for the crawlers that made requests but are not named in the robots.txt.
fn render_unnamed_crawlers(log_result: &LogResult) -> Html {
    let mut rows: Vec<&CrawlerRow> =
        log_result.crawlers.iter().filter(|row| !row.named && row.requests > 0).collect();
    rows.sort_by_key(|row| std::cmp::Reverse(row.requests));
    let tokens: Vec<String> = rows.iter().map(|row| row.token.clone()).collect();
    let top_tokens: Vec<String> =
        tokens.iter().filter(|token| *token != "*").take(MAX_COLUMNS_TO_ADD).cloned().collect();
    html! {
        @if !top_tokens.is_empty() {
            .banner.info {
                p {
                    "The file does not name " (format_count(tokens.len(), "crawler")) " that came"
                    (if top_tokens.len() < tokens.len() { ". The busiest are " } else { ": " })
                    (truncate_with_ellipsis(&join_with_and(&top_tokens))) "."
                }
                .buttons {
                    button.link data-do=(LogAction::AddColumns(top_tokens).encode()) {
                        "Add these as columns"
                    }
                    button.link data-do=(LogAction::ImportPaths(tokens).encode()) {
                        "Make their paths the list"
                    }
                }
            }
        }
    }
}
