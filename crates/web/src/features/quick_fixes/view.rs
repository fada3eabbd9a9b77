//! The selected cell's quick fix and expectation buttons, and the list of quick fixes.

use maud::{Html, html};
use robots_tester_analysis::suggest::{AgentScope, QuickFix};
use robots_tester_api::edit::EditRequest;
use robots_tester_batch::grid::{get_agent_title, get_verdict_label};
use robots_tester_text::{format_count, truncate_with_ellipsis};

use super::QuickFixAction;
use crate::app::{Action, Page};
use crate::features::expectations::ExpectationAction;
use crate::features::preview::PreviewAction;

/// Renders the actions for the selected cell, or nothing if no valid cell is selected.
pub(crate) fn render_cell_actions(page: &Page) -> Html {
    let Some(selected_cell) = page.get_selected_cell() else { return html! {} };
    let state = &page.quick_fixes;
    let agent_title = get_agent_title(selected_cell.agent);
    let expected_verdict = page.workspace.expectations.get_expected_verdict(
        selected_cell.text,
        agent_title,
        selected_cell.agent.reading(),
    );
    let Ok(target) = &selected_cell.target else { return html! {} };
    let verb = if selected_cell.agent.allows(target) { "Refuse" } else { "Permit" };
    let is_expanded = |is_for_all_agents| {
        state
            .query
            .as_ref()
            .is_some_and(|query| (query.agent_scope == AgentScope::All) == is_for_all_agents)
    };
    html! {
        .buttons.cell-actions {
            @for (is_for_all_agents, scope_label) in
                [(false, truncate_with_ellipsis(agent_title)), (true, "all".into())]
            {
                button id={ "offers-" (is_for_all_agents) }
                    aria-expanded=(is_expanded(is_for_all_agents))
                    data-do=(QuickFixAction::Request { is_for_all_agents }.encode()) {
                    (verb) " this for " (scope_label)
                }
            }
            @for is_allowed in [false, true] {
                @let is_expected = expected_verdict == Some(is_allowed);
                @let action = ExpectationAction::SetForCell((!is_expected).then_some(is_allowed));
                button.link id={ "expect-" (is_allowed) } aria-pressed=(is_expected)
                    data-do=(action.encode()) {
                    "Expect " (get_verdict_label(is_allowed).to_lowercase())
                }
            }
        }
        @match &state.result {
            None => @if state.query.is_some() { p.muted { "Working…" } },
            Some(Err(reason)) => p.caution { "Nothing can be offered: " (reason) "." },
            Some(Ok(quick_fixes)) if quick_fixes.is_empty() => {
                p.caution { "No simple rule does that here. Change the deciding line by hand." }
            }
            Some(Ok(quick_fixes)) => {
                ul.offers {
                    @for (quick_fix, changed_url_count) in quick_fixes {
                        (render_quick_fix(quick_fix, *changed_url_count))
                    }
                }
            }
        }
    }
}

fn render_quick_fix(quick_fix: &QuickFix, changed_url_count: usize) -> Html {
    html! {
        li {
            button.link
                data-do=(PreviewAction::Open(EditRequest::QuickFix(quick_fix.clone())).encode()) {
                (truncate_with_ellipsis(&quick_fix.label))
            }
            @for rule in &quick_fix.rules {
                " " code { (truncate_with_ellipsis(&rule.to_string())) }
            }
            " " span.muted { "flips " (format_count(changed_url_count, "listed URL")) }
        }
    }
}
