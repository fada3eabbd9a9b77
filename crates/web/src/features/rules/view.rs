//! The tables of used and unused rules.

use maud::{Html, html};
use robots_tester_batch::rule_usage::{RuleUsage, RuleUsageEntry};
use robots_tester_core::inspect::InspectRobots;
use robots_tester_text::{format_count, format_thousands, truncate_with_ellipsis};

use crate::app::{Action, Page};
use crate::components::{
    PaginatedList, render_line_link, render_rich_text, render_stale_indicator,
    render_untested_count,
};
use crate::features::grid::GridAction;

const RULE_LIST: PaginatedList = PaginatedList { name: "rules", initial_limit: 200 };

pub(super) fn render_panel(page: &Page) -> Html {
    let Page { workspace, evaluation, list_limits, .. } = page;
    let totals = &evaluation.totals;
    let usage = RuleUsage::new(
        totals,
        workspace.robots(),
        workspace.reading(),
        list_limits.get_limit(RULE_LIST),
    );
    let weight = workspace.rows.compute_weight(totals);
    let render_rule_cells = |RuleUsageEntry { line, group_label: group, .. }: &RuleUsageEntry| {
        html! {
            td { (render_line_link(line.number)) }
            td {
                code { (truncate_with_ellipsis(workspace.robots().get_text(&line.span).trim())) }
                " " span.muted { "for " (group) }
            }
        }
    };
    html! {
        (render_stale_indicator(!evaluation.is_complete()))
        h2 {
            "Your " (format_count(totals.count_tested_rows(), "URL")) " reached "
            (format_thousands(usage.used_count))
            " of " (format_count(usage.used_count + usage.unused_count, "rule")) "."
        }
        p.muted {
            "A URL counts for a rule if that rule decides it for any crawler in the grid. "
            (render_untested_count(totals))
        }
        @if let Some(weight) = weight
            && let Some(rule) = usage.used_rules.iter().find(|rule| rule.line.is_disallow())
        {
            p.outcome {
                "Costliest: " (render_rich_text(&weight.describe_rule(&rule.line, rule.total))) "."
            }
        }
        table.listing aria-label="Rules that decided" {
            @for rule in &usage.used_rules {
                tr {
                    (render_rule_cells(rule))
                    td.figure {
                        button.link id={ "rule-" (rule.line.number) }
                            data-do=(GridAction::FilterByRule(Some(rule.line.number)).encode()) {
                            (format_count(rule.total.target_count, "URL"))
                        }
                    }
                    @if let Some(weight) = weight {
                        td.figure { (weight.format_share(rule.total)) }
                    }
                }
            }
        }
        (list_limits.render_more_button(RULE_LIST, usage.used_count))
        @if usage.unused_count > 0 {
            h2 { (format_count(usage.unused_count, "rule")) " that no URL reached" }
            p.muted {
                "These may be out of date, meant for another crawler, or about pages that the "
                "list leaves out."
            }
            table.listing aria-label="Rules that no URL reached" {
                @for rule in &usage.unused_rules { tr { (render_rule_cells(rule)) } }
            }
            (list_limits.render_more_button(RULE_LIST, usage.unused_count))
        }
    }
}
