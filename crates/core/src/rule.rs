//! `Allow` and `Disallow` rules, and their precedence.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::fmt;

use strum::IntoStaticStr;

/// The type of a rule. `Allow` compares greater than `Disallow`, because it wins a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, IntoStaticStr)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "RuleKind"))]
pub enum RuleKind {
    /// A `Disallow` rule, which refuses the paths that it matches.
    Disallow,
    /// An `Allow` rule, which permits the paths that it matches.
    Allow,
}

impl RuleKind {
    /// Returns the canonical field name: `Allow` or `Disallow`.
    pub fn field(self) -> &'static str {
        self.into()
    }
}

/// An `Allow` or `Disallow` rule, as reported in a verdict.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase")
)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Rule"))]
#[non_exhaustive]
pub struct Rule<'a> {
    /// The type of the rule.
    #[cfg_attr(feature = "serde", serde(rename = "type"))]
    pub kind: RuleKind,
    /// The pattern in comparison form.
    pub pattern: Cow<'a, str>,
    /// The length of `pattern` in octets, which determines the rule's precedence.
    pub octet_length: u32,
    /// The 1-based line number.
    #[cfg_attr(feature = "serde", serde(rename = "lineNumber"))]
    pub line: u32,
}

/// The sort key of a rule. The matching rule with the greatest precedence wins.
///
/// The longer pattern wins, then `Allow` (both from RFC 9309 §2.2.2), then the earlier line (this
/// crate's tie-breaker).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Precedence {
    octet_length: u32,
    kind: RuleKind,
    reversed_line_number: Reverse<u32>,
}

impl Precedence {
    #[inline]
    pub(crate) fn new(octet_length: u32, kind: RuleKind, line_number: u32) -> Self {
        Self { octet_length, kind, reversed_line_number: Reverse(line_number) }
    }
}

impl Rule<'_> {
    /// Returns true for an `Allow` rule.
    pub fn allows(&self) -> bool {
        self.kind == RuleKind::Allow
    }

    /// Returns the key that ranks this rule against other matching rules.
    #[inline]
    pub fn precedence(&self) -> Precedence {
        Precedence::new(self.octet_length, self.kind, self.line)
    }

    /// Converts the rule into one that owns its pattern instead of borrowing it.
    pub fn into_owned(self) -> Rule<'static> {
        Rule { pattern: self.pattern.into_owned().into(), ..self }
    }
}

impl fmt::Display for Rule<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.kind.field(), self.pattern)
    }
}
