#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

// The stable API, for crawlers.
pub use agent::{Agent, Decision, Verdict, decide};
pub use reading::{ParseReadingError, Reading};
pub use robots::{Robots, parse_robots};
pub use rule::{Rule, RuleKind};
pub use target::{Target, TargetError};
pub mod crawlers;
pub mod fetch;
pub mod limits;
pub mod signals;

// The unstable API, for tools that explain a verdict or analyse a whole file.
pub mod inspect;
pub mod proof;

mod agent;
mod matcher;
mod offsets;
mod parser;
mod reading;
mod robots;
mod rule;
mod target;
mod url;
mod user_agent;
