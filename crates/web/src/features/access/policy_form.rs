//! The form that permits or refuses crawlers by purpose.

use maud::{Html, html};
use robots_tester_analysis::policy::{Policy, PolicyAction};
use robots_tester_api::edit::EditRequest;
use robots_tester_api::policy::{describe_extra_refusal_impact, describe_refusal_impact};
use robots_tester_core::crawlers::{self, Purpose};

use super::AccessAction;
use crate::app::Action;
use crate::components::{ListLimits, PaginatedList};
use crate::features::preview::PreviewAction;

const CRAWLER_LIST: PaginatedList = PaginatedList { name: "policy-crawlers", initial_limit: 10 };
const POLICY_OPTIONS: [(Option<PolicyAction>, &str); 3] = [
    (None, "Leave"),
    (Some(PolicyAction::Permit), "Permit"),
    (Some(PolicyAction::Refuse), "Refuse"),
];

pub(super) fn render(policy: &Policy, list_limits: &ListLimits) -> Html {
    html! {
        section.card.policy aria-label="Your policy" {
            @for purpose in Policy::PURPOSES {
                (render_purpose_fieldset(policy, purpose, list_limits))
            }
            .buttons {
                @if policy.is_empty() {
                    button.primary #apply-policy data-do=(AccessAction::RefuseTraining.encode()) {
                        "Refuse training, keep search and assistants"
                    }
                } @else {
                    @let action = PreviewAction::Open(EditRequest::Policy(policy.clone()));
                    button.primary #apply-policy data-do=(action.encode()) {
                        "Preview the edit"
                    }
                }
            }
        }
    }
}

fn render_purpose_fieldset(policy: &Policy, purpose: Purpose, list_limits: &ListLimits) -> Html {
    let selected_action = policy.get_action(purpose.name());
    html! {
        fieldset {
            legend { (purpose.label()) }
            @for (policy_action, label) in POLICY_OPTIONS {
                @let action = AccessAction::SetPolicyAction(purpose.name().into(), policy_action);
                label {
                    input type="radio" name=(purpose.name())
                        id={ "wish-" (purpose.name()) "-" (label) }
                        checked[policy_action == selected_action] data-do=(action.encode());
                    (label)
                }
            }
            @match selected_action {
                None => {},
                Some(PolicyAction::Refuse) => p.muted { (describe_refusal_impact(purpose)) },
                Some(PolicyAction::Permit) => {
                    p.muted {
                        "They get what * gets, in place of any rules of their own, or the whole "
                        "site if * has none of it."
                    }
                }
            }
            @if let Some(policy_action) = selected_action {
                (render_exceptions(policy, purpose, policy_action, list_limits))
            }
        }
    }
}

/// Renders a checkbox for each crawler with `purpose`. An unchecked crawler gets the opposite of
/// `policy_action`.
fn render_exceptions(
    policy: &Policy,
    purpose: Purpose,
    policy_action: PolicyAction,
    list_limits: &ListLimits,
) -> Html {
    let (opposite_action, exception_label) = if policy_action == PolicyAction::Refuse {
        (PolicyAction::Permit, " (permitted)")
    } else {
        (PolicyAction::Refuse, " (refused)")
    };
    let mut purpose_crawlers =
        Vec::from_iter(crawlers::all().iter().filter(|crawler| crawler.purpose == purpose));
    purpose_crawlers.sort_by_key(|crawler| !crawler.is_main);
    let is_refused =
        |token: &str| policy.get_action(token).unwrap_or(policy_action) == PolicyAction::Refuse;
    html! {
        .exceptions {
            @for crawler in purpose_crawlers.iter().take(list_limits.get_limit(CRAWLER_LIST)) {
                @let is_checked = policy.get_action(crawler.token).is_none();
                label title={ (crawler.operator) ", " (crawler.role) } {
                    @let exception = is_checked.then_some(opposite_action);
                    @let action = AccessAction::SetPolicyAction(crawler.token.into(), exception);
                    input type="checkbox" id={ "wish-" (crawler.token) } checked[is_checked]
                        data-do=(action.encode());
                    (crawler.token)
                    @if !is_checked { span.muted { (exception_label) } }
                }
            }
            (list_limits.render_more_button(CRAWLER_LIST, purpose_crawlers.len()))
        }
        @for crawler in purpose_crawlers.iter().filter(|crawler| is_refused(crawler.token)) {
            @if let Some(cost_description) = describe_extra_refusal_impact(crawler.token) {
                p.note { (cost_description) }
            }
        }
    }
}
