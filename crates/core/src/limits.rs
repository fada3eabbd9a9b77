//! Input size limits. An input that exceeds a [`Limit`] is rejected, never silently truncated.

use std::fmt;

/// An upper bound on one kind of input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    /// The name of the input, used as the subject of the error message.
    pub subject: &'static str,
    /// The unit of `max`.
    pub unit: &'static str,
    /// The largest size that is accepted.
    pub max: usize,
    /// The human-readable form of `max`, such as `16 MiB`.
    pub label: &'static str,
}

/// The size limit of a robots.txt.
pub const ROBOTS: Limit =
    Limit { subject: "the robots.txt", unit: "bytes", max: 16 << 20, label: "16 MiB" };

/// The size limit of one path or URL.
pub const TARGET: Limit =
    Limit { subject: "the target", unit: "bytes", max: 32 << 10, label: "32 KiB" };

/// The number of bytes of a file that Google parses. It ignores the rest.
pub const GOOGLE_FILE_BYTES: usize = 512_000;

/// The number of bytes of a line that Google parses. It ignores the rest.
pub const GOOGLE_LINE_BYTES: usize = 16_663;

impl Limit {
    /// Validates an input's `size` against the limit.
    ///
    /// # Errors
    ///
    /// Returns [`OverLimit`] if `size` is greater than `max`.
    pub fn check(&'static self, size: usize) -> Result<(), OverLimit> {
        if size <= self.max { Ok(()) } else { Err(OverLimit { limit: self, size: Some(size) }) }
    }
}

/// The error for an input that exceeds a [`Limit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OverLimit {
    /// The limit that was exceeded.
    pub limit: &'static Limit,
    /// The size of the input, or `None` for a stream that was aborted at the limit.
    pub size: Option<usize>,
}

impl fmt::Display for OverLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Limit { subject, unit, max, label } = self.limit;
        match self.size {
            Some(size) => write!(f, "{subject} has {size} {unit}")?,
            None => write!(f, "{subject} has more than {max} {unit}")?,
        }
        write!(f, "; the limit is {label}")
    }
}

impl std::error::Error for OverLimit {}
