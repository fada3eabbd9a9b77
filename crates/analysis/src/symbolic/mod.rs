//! Symbolic paths, and the exact search for paths on which two rule sets disagree.

pub(crate) mod budgeted_agent;
pub(crate) mod counterexample;
pub(crate) mod intersection;
pub(crate) mod symbolic_path;
