//! Path extraction and percent-encoding normalisation.

pub(crate) mod normalize;
pub(crate) mod path;
