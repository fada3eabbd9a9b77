//! The exit status that summarises an operation.

use robots_tester_batch::outcome::TargetOutcome;

/// Exit status of a command. The discriminant is the process exit code. Variants are ordered by
/// severity, so `max` combines two statuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ExitStatus {
    /// Every target is permitted, or no lint, comparison or expectation failed.
    Pass = 0,
    /// A target is refused, a finding reaches the failure severity, the files differ, or an
    /// expectation failed.
    Fail = 1,
    /// No result could be determined, for example because a target is invalid.
    Inconclusive = 2,
}

impl From<TargetOutcome> for ExitStatus {
    fn from(outcome: TargetOutcome) -> Self {
        match outcome {
            TargetOutcome::Permitted => Self::Pass,
            TargetOutcome::Refused => Self::Fail,
            TargetOutcome::Invalid => Self::Inconclusive,
        }
    }
}
