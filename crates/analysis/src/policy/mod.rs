//! Edits that permit or refuse crawlers by purpose or by name.
//!
//! `Refuse` disallows the whole site. `Permit` gives a crawler the rules of `*`, or the whole site
//! if `*` is refused everywhere. The edit is built in steps, and `edit/verify.rs` checks the final
//! file.

mod planner;
mod signals;
mod spec;

use robots_tester_core::Robots;

pub use self::spec::{Policy, PolicyAction, PolicySpecError};
use crate::edit::sequence::{EditSequence, RewriteError};
use crate::edit::verify::{self, EditScope};

/// Returns the edits that make `robots` satisfy `policy`. The sequence has no steps if `robots`
/// already satisfies it.
///
/// # Errors
///
/// Returns an error if the file is not a robots.txt, the edited file is too large or fails
/// verification, or a crawler's rules cannot be separated from other crawlers' in every reading.
pub fn apply_policy(robots: &Robots, policy: &Policy) -> Result<EditSequence, RewriteError> {
    let mut sequence = EditSequence::new(robots)?;
    let actions = policy.resolve_actions();
    planner::apply_actions(&mut sequence, &actions)?;
    let changed_signals = signals::update_signals(&mut sequence, policy)?;
    if sequence.steps.is_empty() && planner::find_unsatisfied_actions(robots, &actions)?.is_empty()
    {
        return Ok(sequence);
    }
    let names = actions.iter().map(|(name, _)| name.to_string()).collect();
    verify::verify_rewrite(
        robots,
        &sequence.robots,
        &EditScope::SetsCrawlers { names, signals: changed_signals },
    )?;
    match planner::find_unsatisfied_actions(&sequence.robots, &actions)?.first() {
        Some((name, _)) => Err(RewriteError::InseparableGroups(name.to_string())),
        None => Ok(sequence),
    }
}
