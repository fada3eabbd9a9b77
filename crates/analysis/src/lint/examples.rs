//! Selection of an example request that demonstrates a finding.

use robots_tester_core::{Reading, Robots, Target, parse_robots};

use super::finding::{Example, Finding, Fix};
use crate::agents::ValidAgentNames;
use crate::budget::Budget;
use crate::compare::compare_with_budget;
use crate::edit;

/// Returns `finding.example` if it reproduces in `reading`. Otherwise returns a request whose
/// verdict the finding's fix changes, or `None` if there is none.
pub(super) fn find_example(
    robots: &Robots,
    finding: &Finding,
    reading: Reading,
    budget: &Budget,
) -> Option<Example> {
    // Each lint chooses its own reading, but the example must reproduce in the user's `reading`.
    if let Some(example) = &finding.example
        && let Ok(target) = Target::parse(&example.path)
        && robots.agent(&example.agent, reading).allows(&target) == example.allowed
    {
        return Some(example.clone());
    }
    find_example_changed_by_fix(robots, finding.fix.as_ref()?, reading, budget)
}

fn find_example_changed_by_fix(
    robots: &Robots,
    fix: &Fix,
    reading: Reading,
    budget: &Budget,
) -> Option<Example> {
    budget.charge(robots.bytes().len() * 4).ok()?;
    let fixed_robots = parse_robots(edit::apply_edits(robots.bytes(), &fix.edits)).ok()?;
    let comparison =
        budget.run_with_half(|| compare_with_budget(robots, &fixed_robots, &[], reading, budget));
    let valid_names = ValidAgentNames::from_robots(&fixed_robots);
    let is_named_in_fix = |name: &str| fix.edits.iter().any(|edit| edit.text.contains(name));
    let candidates = comparison.changes.iter().flat_map(|change| {
        change
            .agents
            .iter()
            .filter(|name| valid_names.contains(name))
            .map(move |name| (name, change))
    });
    // Prefer an agent that the fix's replacement text names, as it is the clearest example.
    let (agent, change) = candidates.min_by_key(|(name, _)| !is_named_in_fix(name))?;
    Some(Example {
        agent: agent.clone(),
        path: change.example.clone(),
        allowed: change.before.allowed,
    })
}
