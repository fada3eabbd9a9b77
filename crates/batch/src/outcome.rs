//! The outcome of checking one target.

/// Outcome of checking one target. Variants are ordered by severity, so `max` combines two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum TargetOutcome {
    #[default]
    Permitted,
    Refused,
    Invalid,
}

impl TargetOutcome {
    pub fn from_allowed(is_allowed: bool) -> Self {
        if is_allowed { Self::Permitted } else { Self::Refused }
    }

    /// Returns the value written in the `verdict` column of an export.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Permitted => "permitted",
            Self::Refused => "refused",
            Self::Invalid => "error",
        }
    }
}
