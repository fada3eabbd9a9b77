//! Rich-text messages, and formatting of numbers and lists for user-facing text.

pub mod csv_formula;

use std::borrow::{Borrow, Cow};
use std::fmt;

use serde::{Deserialize, Serialize};

const MAX_QUOTED_CHARS: usize = 300;

/// A message made of typed segments, so that each output format can escape user-supplied text and
/// link line numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RichText(pub Vec<Segment>);

/// One typed segment of a [`RichText`] message.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Segment {
    Text(Cow<'static, str>),
    /// User-supplied text, which formatters escape and may render as code.
    Code(String),
    /// Inline text, typically a list of agent names, that may contain user input to escape.
    Names(String),
    /// A 1-based line number, rendered as `line N`.
    Line(u32),
}

impl RichText {
    pub fn new(text: impl Into<Cow<'static, str>>) -> Self {
        Self::default().text(text)
    }

    pub fn text(self, text: impl Into<Cow<'static, str>>) -> Self {
        self.with_segment(Segment::Text(text.into()))
    }

    pub fn code(self, text: &str) -> Self {
        self.with_segment(Segment::Code(truncate_with_ellipsis(text).into_owned()))
    }

    pub fn names(self, names: String) -> Self {
        self.with_segment(Segment::Names(names))
    }

    pub fn append(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    pub fn line(self, line_number: u32) -> Self {
        self.with_segment(Segment::Line(line_number))
    }

    fn with_segment(mut self, segment: Segment) -> Self {
        self.0.push(segment);
        self
    }
}

impl fmt::Display for RichText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|segment| match segment {
            Segment::Text(text) => f.write_str(text),
            Segment::Code(text) | Segment::Names(text) => f.write_str(text),
            Segment::Line(line_number) => write!(f, "line {line_number}"),
        })
    }
}

/// Truncates `text` to 300 characters, and appends `…` if any were removed.
pub fn truncate_with_ellipsis(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

/// Formats `value` with commas as thousands separators.
pub fn format_thousands(value: usize) -> String {
    match value / 1000 {
        0 => value.to_string(),
        thousands => format!("{},{:03}", format_thousands(thousands), value % 1000),
    }
}

/// Formats `count` with `noun`, adding `s` unless `count` is 1: `1 rule`, `2,000 rules`.
pub fn format_count(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", format_thousands(count), if count == 1 { "" } else { "s" })
}

/// Joins `items` as an English list: `a`, `a and b`, `a, b and c`.
pub fn join_with_and<S: Borrow<str>>(items: &[S]) -> String {
    match items {
        [] => String::new(),
        [item] => item.borrow().to_owned(),
        [leading_items @ .., last_item] => {
            format!("{} and {}", leading_items.join(", "), last_item.borrow())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formats_counts_lists_and_truncated_text() {
        assert_eq!(
            [format_count(1, "rule"), format_count(1_002_003, "rule")],
            ["1 rule", "1,002,003 rules"]
        );
        assert_eq!([join_with_and(&["a"]), join_with_and(&["a", "b", "c"])], ["a", "a, b and c"]);
        assert_eq!(truncate_with_ellipsis(&"é".repeat(301)), "é".repeat(300) + "…");
    }
}
