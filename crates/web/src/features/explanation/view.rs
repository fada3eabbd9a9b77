//! The headline, the reasons and the matching rules of a verdict.

use maud::{Html, html};
use robots_tester_api::check::explain::{TokenExplanation, explain_verdict};
use robots_tester_batch::grid::get_verdict_label;
use robots_tester_core::inspect::{GroupMatchKind, find_matched_ranges};
use robots_tester_core::{Agent, Reading, Rule, Target, proof};
use robots_tester_text::{format_count, truncate_with_ellipsis};

use crate::components::{
    ListLimits, PaginatedList, get_verdict_class, render_line_link, render_rich_text,
};
use crate::features::grid::SelectedCell;
use crate::workspace::Workspace;

const MATCHING_RULE_LIST: PaginatedList =
    PaginatedList { name: "matching-rules", initial_limit: 100 };

/// Renders the explanation of `selected_cell`, with `actions` below the headline. Renders a hint
/// if no cell is selected or its target is invalid.
pub(super) fn render(
    workspace: &Workspace,
    selected_cell: Option<SelectedCell<'_>>,
    actions: Html,
    list_limits: &ListLimits,
) -> Html {
    html! {
        @match selected_cell {
            Some(SelectedCell { agent, target: Ok(target), .. }) => {
                (render_verdict(workspace, agent, &target, actions, list_limits))
            }
            Some(SelectedCell { target: Err(error), .. }) => {
                p.hint {
                    "This line cannot be tested: " (truncate_with_ellipsis(&error.to_string())) "."
                }
            }
            None if workspace.rows.len() == 0 => p.hint { "Type a path or URL above, one a line." },
            None => {
                p.hint {
                    "Select a verdict, by click or arrow keys, to see the group and the line that "
                    "decided it."
                }
            }
        }
    }
}

fn render_verdict(
    workspace: &Workspace,
    agent: &Agent,
    target: &Target<'_>,
    actions: Html,
    list_limits: &ListLimits,
) -> Html {
    let explanation = explain_verdict(agent, target);
    html! {
        h2.headline.(get_verdict_class(explanation.is_allowed)) {
            span { (render_rich_text(&explanation.summary)) }
        }
        (actions)
        (render_baseline_verdict(workspace, agent, target))
        .tokens {
            @for token_explanation in &explanation.token_explanations {
                div {
                    @if explanation.token_explanations.len() > 1 {
                        h3 {
                            (token_explanation.selection.token()) ": "
                            (get_verdict_label(token_explanation.is_allowed))
                        }
                    }
                    p {
                        (render_rich_text(&token_explanation.group_reason)) " "
                        (render_rich_text(&token_explanation.rule_reason))
                    }
                    (render_evidence(token_explanation, target, list_limits))
                }
            }
        }
        @for note in &explanation.notes { p.note { (render_rich_text(note)) } }
    }
}

/// Renders the baseline's verdict for `agent` and `target` if it differs from the current one.
fn render_baseline_verdict(workspace: &Workspace, agent: &Agent, target: &Target<'_>) -> Html {
    let Some(baseline) = workspace.baseline() else { return html! {} };
    let baseline_agent = proof::rebuild_agent(agent, &baseline.robots);
    let verdict = baseline_agent.verdict(target);
    html! {
        @if verdict.allowed != agent.allows(target) {
            p.note.flipped {
                (get_verdict_label(verdict.allowed)) " in the baseline"
                @if let Some(rule) = verdict.rule {
                    ", by " code { (truncate_with_ellipsis(&rule.to_string())) }
                    " on its line " (rule.line)
                }
                "."
            }
        }
    }
}

fn render_evidence(
    token_explanation: &TokenExplanation<'_>,
    target: &Target<'_>,
    list_limits: &ListLimits,
) -> Html {
    let reading = token_explanation.selection.reading();
    let rules = &token_explanation.matching_rules;
    let has_operator_groups = matches!(
        token_explanation.selection.match_kind(),
        GroupMatchKind::Fallback | GroupMatchKind::WildcardIgnored
    );
    html! {
        dl.facts {
            dt { "Path as compared" }
            dd {
                code.compared {
                    (render_highlighted_path(target.path(reading), rules.first(), reading))
                }
                span.muted {
                    @if reading == Reading::Google { " Google’s reading" } @else { " RFC 9309"
                }
                    @if has_operator_groups {
                        ", but for its operator’s choice of groups"
                    }
                    }
            }
            @if let Some(deciding_line) = &token_explanation.deciding_line_text {
                dt.narrow-only { "Deciding line" } dd.narrow-only { code { (deciding_line) } }
                dt { "Matching rules" }
                dd {
                    ol.rules {
                        @for rule in rules.iter().take(list_limits.get_limit(MATCHING_RULE_LIST)) {
                            li {
                                (render_line_link(rule.line)) " "
                                code { (truncate_with_ellipsis(&rule.to_string())) }
                                " "
                                span.muted { (format_count(rule.octet_length as usize, "octet")) }
                            }
                        }
                    }
                    (list_limits.render_more_button(MATCHING_RULE_LIST, rules.len()))
                }
            }
        }
    }
}

/// Renders `path` with a `<mark>` around each range that a literal part of `winning_rule` matched.
fn render_highlighted_path(path: &str, winning_rule: Option<&Rule<'_>>, reading: Reading) -> Html {
    let matched_ranges =
        winning_rule.and_then(|rule| find_matched_ranges(rule, path, reading)).unwrap_or_default();
    // Each segment is the unmatched text before a matched range, and the text of that range.
    let mut segments = Vec::new();
    let mut previous_end = 0;
    for range in matched_ranges.into_iter().filter(|range| !range.is_empty()) {
        segments.push((&path[previous_end..range.start], &path[range.clone()]));
        previous_end = range.end;
    }
    html! {
        @for (unmatched_text, matched_text) in segments { (unmatched_text) mark { (matched_text) } }
        (path[previous_end..])
    }
}
