//! The operations of robots-tester. The command line, the HTTP API, the npm package and the page
//! all call them, and only convert values themselves.
//!
//! Each operation has a module with a request type and a result type. A request holds the caller's
//! options, and its `Default` holds their defaults. Invalid options give an [`ApiError`].

pub mod access;
pub mod agent;
pub mod check;
pub mod diff;
pub mod edit;
pub mod expectations;
pub mod fetch_status;
pub mod fix;
pub mod lint;
pub mod logs;
pub mod origin;
pub mod parse;
pub mod policy;
pub mod report;
pub mod status;
pub mod suggest;
pub mod warnings;

mod error;
mod options;

pub use error::ApiError;
pub use options::parse_or_default;
