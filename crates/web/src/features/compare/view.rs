//! The baseline controls and the two lists of changes.

use maud::{Html, html};
use robots_tester_batch::verdict_changes::{ChangeList, ListVerdictChanges, RuleVerdictChanges};
use robots_tester_batch::weighting::Weighting;
use robots_tester_core::inspect::NonRobotsContent;
use robots_tester_text::{format_count, format_thousands, truncate_with_ellipsis};

use super::{
    ACTIONS_REGION, ALL_PATHS_REGION, CompareAction, CompareInput, HEADLINE_REGION,
    LISTED_URLS_REGION,
};
use crate::app::{Action, ShellAction};
use crate::components::{
    AsyncResult, EditorSide, FilePicker, ListLimits, PaginatedList, get_verdict_class,
    render_change_list, render_crawler_names, render_example_path, render_line_link,
    render_untested_count,
};
use crate::features::grid::GridAction;
use crate::workspace::{Evaluation, Workspace};

const RULE_CHANGE_LIST: PaginatedList =
    PaginatedList { name: "verdict-changes", initial_limit: 200 };

pub(super) fn render_panel() -> Html {
    html! {
        .heading id=(HEADLINE_REGION.id) {}
        p.muted {
            "The editor’s text is compared with a baseline, "
            "for every crawler and every possible path."
        }
        .field {
            .label-row {
                label for=(CompareInput::Baseline) { "Baseline" }
                span id=(ACTIONS_REGION.id) {}
            }
            textarea id=(CompareInput::Baseline) rows="4" wrap="off" spellcheck="false"
                autocomplete="off" autocapitalize="off" placeholder="Or paste the old file here" {}
            (FilePicker::Baseline.render_input("Open a file to compare with"))
        }
        .stack id=(LISTED_URLS_REGION.id) {}
        .stack id=(ALL_PATHS_REGION.id) {}
    }
}

/// Renders a one-sentence summary of the comparison: for the listed URLs if there are any, and
/// otherwise for all paths.
pub(super) fn render_totals_summary(
    comparison: &AsyncResult<ChangeList>,
    workspace: &Workspace,
    evaluation: &Evaluation,
) -> Html {
    let verdict_changes = evaluation
        .verdict_changes
        .as_ref()
        .filter(|verdict_changes| verdict_changes.row_count == workspace.rows.len());
    let tested_count = evaluation.totals.count_tested_rows();
    html! {
        @if workspace.baseline().is_none() {
            h2 { "To see what an edit changes, first set a baseline." }
        } @else if workspace.is_too_large() {
            h2 { "Nothing was compared." }
        } @else if workspace.rows.len() == 0 {
            h2 { @match comparison.get().filter(|_| comparison.is_current(workspace.revision())) {
                None => "Comparing…",
                Some(change_list) if change_list.is_equivalent => {
                    "No verdict differs from the baseline’s."
                }
                Some(change_list) if change_list.verdict_changes.is_empty() => {
                    "The comparison could not be finished."
                }
                Some(_) => "Some verdicts differ from the baseline’s.",
            } }
        } @else if let Some(verdict_changes) = verdict_changes {
            @if verdict_changes.is_complete() {
                h2 {
                    "Verdicts flip for "
                    (format_thousands(verdict_changes.changed_total.target_count)) " of your "
                    (format_count(tested_count, "URL")) "."
                }
                @if verdict_changes.changed_total.target_count > 0 {
                    button #show-changed data-do=(GridAction::FilterByChanged.encode()) {
                        "List them all in the grid"
                    }
                }
            } @else {
                h2 { "Your URLs were not compared: the files name too many crawlers." }
            }
        } @else {
            h2 { "Comparing your URLs…" }
        }
    }
}

pub(super) fn render_baseline_actions(workspace: &Workspace) -> Html {
    let has_baseline = workspace.baseline().is_some();
    html! {
        button.primary[!has_baseline] #keep-baseline data-do=(CompareAction::SetBaseline.encode()) {
            "Keep current text as baseline"
        }
        button #open-baseline data-do=(ShellAction::OpenFilePicker(FilePicker::Baseline).encode()) {
            "Open another"
        }
        @if has_baseline {
            button #drop-baseline data-do=(CompareAction::ClearBaseline.encode()) { "Clear" }
        }
    }
}

pub(super) fn render_comparison(
    comparison: &AsyncResult<ChangeList>,
    workspace: &Workspace,
) -> Html {
    let Some(baseline) = workspace.baseline() else { return html! {} };
    let non_robots_content = NonRobotsContent::detect(baseline.robots.bytes());
    html! {
        @if let Some(content_kind) = non_robots_content {
            p.banner.error { "The baseline: " (content_kind.describe()) }
        }
        (comparison.render(workspace, |change_list| html! {
            // Hide "equivalent" if the baseline is not a robots.txt, such as an HTML error page.
            @if non_robots_content.is_none() || !change_list.is_equivalent {
                (render_change_list(change_list, EditorSide::After))
            }
        }))
    }
}

/// Renders the listed URLs whose verdict differs from the baseline's, grouped by rule. Renders
/// nothing until every row has been compared.
pub(super) fn render_verdict_changes(
    workspace: &Workspace,
    evaluation: &Evaluation,
    list_limits: &ListLimits,
) -> Html {
    let is_complete = |verdict_changes: &&ListVerdictChanges| {
        verdict_changes.row_count == workspace.rows.len() && verdict_changes.is_complete()
    };
    let Some(verdict_changes) = evaluation
        .verdict_changes
        .as_ref()
        .filter(is_complete)
        .filter(|_| !workspace.is_too_large())
    else {
        return html! {};
    };
    let weight = workspace.rows.compute_weight(&evaluation.totals);
    let rules = verdict_changes.get_sorted_changes();
    html! {
        p { (render_untested_count(&evaluation.totals)) }
        @if !rules.is_empty() {
            h2 { "Your URLs, by rule" }
            ul.entries {
                @for rule in rules.iter().take(list_limits.get_limit(RULE_CHANGE_LIST)) {
                    (render_rule_changes(rule, &verdict_changes.get_agent_names(rule), weight))
                }
            }
            (list_limits.render_more_button(RULE_CHANGE_LIST, rules.len()))
        }
    }
}

fn render_rule_changes(
    rule_changes: &RuleVerdictChanges,
    agent_names: &[String],
    weight: Option<Weighting<'_>>,
) -> Html {
    let RuleVerdictChanges { cause, rule_text: rule, total, example: (url, agent), .. } =
        rule_changes;
    let verdict_name = get_verdict_class(cause.is_now_allowed);
    html! {
        li {
            p {
                strong.(verdict_name) { "Now " (verdict_name) }
                " " (format_count(total.target_count, "URL"))
                @if let Some(weight) = weight { " with " (weight.format_share(*total)) }
                ", such as " (render_example_path(agent, url))
            }
            (render_crawler_names(agent_names))
            p.muted {
                code { (truncate_with_ellipsis(rule)) }
                @if cause.is_in_old_file {
                    " on line " (cause.line_number) " of the baseline no longer applies."
                } @else {
                    " on " (render_line_link(cause.line_number)) " decides now."
                }
            }
        }
    }
}
