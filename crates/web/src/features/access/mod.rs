//! The AI access tab: the access level of each crawler, and the form that changes it.

mod job;
mod policy_form;
#[cfg(test)]
mod tests;
mod view;

use robots_tester_analysis::policy::{Policy, PolicyAction};
use robots_tester_api::access::AccessOverview;
use robots_tester_api::edit::EditRequest;
use robots_tester_core::crawlers::Purpose;
use serde::{Deserialize, Serialize};

use self::job::AccessJob;
use crate::app::{Action, Page, Panel, Registry, Tab};
use crate::components::AsyncResult;
use crate::features::preview::PreviewAction;

const TAB: Tab = Tab::new("access", "AI access", Panel::Region(view::render_panel));

pub(super) fn register(registry: &mut impl Registry) {
    registry.add_tab(TAB);
    registry.add_actions::<AccessAction>();
    registry.add_job::<AccessJob>();
    registry.add_draft_reset(|page| page.access = AccessState::default());
}

#[derive(Default)]
pub(crate) struct AccessState {
    overview: AsyncResult<AccessOverview>,
    /// The choices in the form that have not been applied to the file yet.
    policy: Policy,
}

#[derive(Serialize, Deserialize)]
enum AccessAction {
    /// Sets or clears the policy action for a crawler purpose or a product token.
    SetPolicyAction(String, Option<PolicyAction>),
    /// Sets the training purpose to "Refuse" and previews the policy.
    RefuseTraining,
}

impl Action for AccessAction {
    const NAMESPACE: &str = "access";

    fn apply(self, page: &mut Page) {
        let policy = &mut page.access.policy;
        match self {
            Self::SetPolicyAction(subject, policy_action) => {
                policy.reset_action(&subject, policy_action)
            }
            Self::RefuseTraining => {
                policy.reset_action(Purpose::Training.name(), Some(PolicyAction::Refuse));
                PreviewAction::Open(EditRequest::Policy(policy.clone())).apply(page);
            }
        }
    }
}
