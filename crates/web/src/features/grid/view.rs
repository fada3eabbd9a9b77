//! The Test tab around the grid: its layout, headline, host warnings, filter and progress.

use maud::{Html, html};
use robots_tester_batch::totals::{FilterMode, VerdictTotals};
use robots_tester_text::{format_count, format_thousands, truncate_with_ellipsis};

use super::{
    BODY_REGION, GRID_ID, GridAction, GridInput, HEADER_REGION, HEADLINE_REGION, HOSTS_REGION,
    STATUS_REGION,
};
use crate::app::{Action, TaskProgress};
use crate::components::render_line_link;
use crate::features::examples::is_example_file;
use crate::features::url_list::{self, PendingImport};
use crate::features::{columns, expectations, explanation, export};
use crate::workspace::{Evaluation, Workspace};

/// Minimum row count for a progress bar. A shorter list finishes before the bar would be noticed.
const MIN_ROWS_FOR_PROGRESS_BAR: usize = 200;

const FILTER_MODE_OPTIONS: [(FilterMode, &str); 7] = [
    (FilterMode::All, "All rows"),
    (FilterMode::Refused, "Refused for any agent"),
    (FilterMode::AgentsDisagree, "Agents disagree"),
    (FilterMode::ReadingsDiffer, "Readings differ"),
    (FilterMode::Errors, "Errors"),
    (FilterMode::Changed, "Changed from baseline"),
    (FilterMode::Failing, "Not as expected"),
];

/// Renders the panel's layout. `index.html` has the same structure down to the URL text box, so
/// that patching it in preserves the text that was typed while the page loaded.
pub(super) fn render_panel() -> Html {
    html! {
        h2 id=(HEADLINE_REGION.id) {}
        .inputs { (url_list::render_field()) (columns::render_field()) }
        div id=(url_list::BANNER_REGION.id) {}
        div id=(HOSTS_REGION.id) {}
        div id=(expectations::STATUS_REGION.id) {}
        .filters {
            input id=(GridInput::SearchText) type="search" aria-label="Filter by text"
                placeholder="Filter by text" spellcheck="false" autocomplete="off";
            select id=(GridInput::FilterMode) aria-label="Show" autocomplete="off" {
                @for (mode, label) in FILTER_MODE_OPTIONS {
                    option value=(<&str>::from(mode)) { (label) }
                }
            }
            p.muted id=(STATUS_REGION.id) {}
            (expectations::render_menu())
            (export::render_menu())
        }
        div id=(GRID_ID) role="grid" aria-label="Verdicts" tabindex="0" {
            div id=(HEADER_REGION.id) role="rowgroup" {}
            div id=(BODY_REGION.id) role="rowgroup" {}
        }
        section id=(explanation::REGION.id) aria-label="Explanation" aria-live="polite"
            tabindex="0" {}
    }
}

pub(super) fn render_totals_summary(workspace: &Workspace, evaluation: &Evaluation) -> Html {
    let totals = &evaluation.totals;
    let tested_count = totals.count_tested_rows();
    let refused_count = totals.refused_row_count;
    html! {
        @if workspace.rows.len() == 0 {
            "Add URLs to see which crawler may fetch which."
        } @else if totals.row_count == 0 {
            "Counting…"
        } @else if tested_count == 0
            || workspace.is_too_large() || evaluation.grid.columns().is_empty()
        {
            "Nothing is tested."
        } @else {
            span.muted[!evaluation.is_complete()] {
                (format_thousands(refused_count)) " of " (format_count(tested_count, "URL"))
                (if refused_count == 1 { " is" } else { " are" })
                " refused to one or more of these crawlers."
            }
        }
    }
}

pub(super) fn render_host_warnings(workspace: &Workspace, totals: &VerdictTotals) -> Html {
    let is_real_host = |host: &&String| !host.split('.').any(|label| label == "example");
    let real_host = totals.hosts.iter().find(is_real_host).filter(|_| is_example_file(workspace));
    html! {
        @if let Some(host) = real_host {
            p.banner {
                "These verdicts are for an example, not for " (truncate_with_ellipsis(host))
                ". Copy "
                a href={ "https://" (host) "/robots.txt" } target="_blank" rel="noreferrer" {
                    "its robots.txt"
                }
                " and paste it into the editor."
            }
        }
        @if let [first_host, second_host] = &totals.hosts[..] {
            p.banner {
                "These URLs come from several hosts (" (truncate_with_ellipsis(first_host)) ", "
                (truncate_with_ellipsis(second_host)) "). One robots.txt governs one host."
            }
        }
    }
}

pub(super) fn render_status(
    workspace: &Workspace,
    evaluation: &Evaluation,
    import: Option<&PendingImport>,
    progress: Option<TaskProgress>,
) -> Html {
    let progress = progress.filter(|progress| progress.total_count >= MIN_ROWS_FOR_PROGRESS_BAR);
    let error_count = evaluation.totals.error_count;
    html! {
        @if let Some(import) = import {
            progress aria-label="Importing" {} " Importing: "
                (format_thousands(import.targets.len()))
        } @else if let Some(TaskProgress { task_label, completed_count, total_count }) = progress {
            progress aria-label=(task_label) value=(completed_count) max=(total_count) {} " "
                (task_label)
        } @else {
            @if evaluation.filter.is_active() {
                (format_thousands(evaluation.count_visible_rows(workspace))) " of "
            }
            (format_count(workspace.rows.len(), "row"))
            @if error_count > 0 {
                ", "
                button.link.untested #show-errors data-do=(GridAction::FilterByErrors.encode()) {
                    (format_count(error_count, "error"))
                }
            }
            @if let Some(agent_name) = &evaluation.filter.refused_agent {
                ", refused to " (truncate_with_ellipsis(agent_name)) " "
                button.link #any-agent data-do=(GridAction::FilterByRefusedAgent(None).encode()) {
                    "Any crawler"
                }
            }
            @if evaluation.filter.mode == FilterMode::Changed && workspace.baseline().is_none() {
                ". Set a baseline on Compare first."
            }
            @if let Some(line_number) = evaluation.filter.rule_line {
                ", decided by " (render_line_link(line_number)) " "
                button.link #any-rule data-do=(GridAction::FilterByRule(None).encode()) {
                    "Any rule"
                }
            }
        }
    }
}
