//! Escaping of untrusted text for terminals and Markdown.

use std::borrow::Cow;

use robots_tester_text::csv_formula::to_control_picture;
use robots_tester_text::{RichText, Segment};

/// Replaces the control and bidirectional formatting characters in `text` with visible forms, so
/// that a terminal does not interpret them.
pub fn escape_terminal(text: &str) -> Cow<'_, str> {
    let is_unsafe_char =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_unsafe_char) {
        return text.into();
    }
    let mut escaped_text = String::new();
    for c in text.chars().map(|c| if c == '\t' { ' ' } else { to_control_picture(c) }) {
        if is_unsafe_char(c) {
            escaped_text.extend(c.escape_unicode())
        } else {
            escaped_text.push(c)
        }
    }
    escaped_text.into()
}

/// Wraps `text` in a Markdown code span, so that it cannot become a link or a mention. If `text` is
/// empty or could terminate the span or a table cell, escapes its punctuation instead.
pub fn escape_markdown(text: &str) -> String {
    let text = escape_terminal(text);
    if !text.is_empty() && !text.contains(['`', '|', '\\', '<']) {
        return format!("`{text}`");
    }
    let mut escaped_text = String::new();
    for c in text.chars() {
        match c {
            '<' => escaped_text.push_str("&lt;"),
            // U+2060 WORD JOINER stops GitHub from detecting a mention or a link after unescaping.
            '@' | ':' | '#' => escaped_text.extend(['\\', c, '\u{2060}']),
            '/' => escaped_text.push(c),
            _ if c.is_ascii_punctuation() => escaped_text.extend(['\\', c]),
            _ => escaped_text.push(c),
        }
    }
    escaped_text
}

/// Formats `rich_text` as Markdown, escaping the segments that contain user input.
pub fn format_markdown(rich_text: &RichText) -> String {
    let is_plain =
        |text: &str| text.chars().all(|c| c.is_ascii_alphanumeric() || " ,-".contains(c));
    let format_segment = |segment: &Segment| match segment {
        Segment::Text(text) => text.to_string(),
        Segment::Names(names) if is_plain(names) => names.clone(),
        Segment::Code(text) | Segment::Names(text) => escape_markdown(text),
        Segment::Line(line_number) => format!("line {line_number}"),
    };
    rich_text.0.iter().map(format_segment).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_terminal_controls_and_markdown_syntax() {
        assert_eq!(escape_terminal("a\x1b[2J\u{9b}\u{202e}\n"), "a␛[2J\\u{9b}\\u{202e}␊");
        assert_eq!(escape_markdown("/*.pdf$"), "`/*.pdf$`");
        assert_eq!(escape_markdown("/a|<b>`"), "/a\\|&lt;b\\>\\`");
    }
}
