//! The result of checking one target.

use std::borrow::Cow;

use robots_tester_core::{Reading, Rule};
use serde::Serialize;

/// The verdict for one user agent and one target, with the group and rules that produced it.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "CheckAnswer"))]
pub struct CheckResult<'a> {
    /// The user agent string as supplied by the caller.
    pub user_agent: &'a str,
    /// The URL or path as supplied by the caller.
    pub target: &'a str,
    /// The product token that was matched against the `User-agent` lines.
    pub product_token: String,
    /// The reading that was applied: `rfc9309` or `google`.
    pub reading: Reading,
    /// The target's path and query, with percent-encoding normalised (the comparison form).
    pub path: String,
    pub allowed: bool,
    /// The token that selected the group, as spelt at its first occurrence in the file.
    pub matched_group: Option<String>,
    pub matched_rule: Option<Rule<'a>>,
    /// All rules that match the target, with the deciding rule first.
    pub competing_rules: Vec<Rule<'a>>,
    /// True if the RFC 9309 and Google readings give opposite verdicts for the target.
    pub readings_differ: bool,
    pub warnings: Vec<Cow<'a, str>>,
}

/// A target that could not be parsed, with the error message.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "TargetFailure"))]
pub struct TargetFailure<'a> {
    pub target: &'a str,
    pub error: String,
}

/// The outcome of checking one target: a verdict, or a parse error.
#[derive(Debug, Serialize)]
#[serde(untagged)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Answer"))]
pub enum CheckOutcome<'a> {
    Checked(CheckResult<'a>),
    Failed(TargetFailure<'a>),
}
