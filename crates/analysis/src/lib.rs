//! Static analysis and rewriting of a whole robots.txt: lints, exact comparison of two files, and
//! crawler access levels. Each result is exact, or reports that the work budget was exhausted.
//!
//! The set of paths is infinite, so no analysis enumerates it. `symbolic/symbolic_path.rs` explains
//! how one symbolic path represents a set of paths, and `symbolic/counterexample.rs` explains which
//! symbolic paths are sufficient to test.

pub mod access;
pub mod agents;
pub mod compare;
pub mod edit;
pub mod ip_address;
pub mod lint;
pub mod policy;
pub mod suggest;

mod budget;
mod groups;
mod signals;
mod spelling;
mod symbolic;
