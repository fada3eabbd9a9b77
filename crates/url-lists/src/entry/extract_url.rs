//! Extracts targets from surrounding markup: bullets, list numbers, quotes, brackets and links.
//!
//! Markup is stripped one layer at a time until a target remains. `2. **[Shop](/shop/)**` has three
//! layers: the number, the asterisks and the link. If any other text remains, extraction fails, so
//! no part of a line is silently discarded.

use std::borrow::Cow;

use quick_xml::escape::unescape;

use crate::entry::{
    Entry, contains_target, is_explicit_target, split_tokens, starts_with_ignore_case,
};

const MAX_MARKUP_LAYERS: usize = 6;
const BULLETS: &str = "-*+>•◦▪▫■□●○‣⁃·–—→⇒✓✔☐☑";
const CHECKBOXES: [&str; 3] = ["[ ]", "[x]", "[X]"];
const DELIMITER_PAIRS: [(char, char); 15] = [
    ('"', '"'),
    ('\'', '\''),
    ('`', '`'),
    ('“', '”'),
    ('‘', '’'),
    ('„', '“'),
    ('«', '»'),
    ('「', '」'),
    ('(', ')'),
    ('[', ']'),
    ('{', '}'),
    ('<', '>'),
    ('*', '*'),
    ('_', '_'),
    ('|', '|'),
];

/// Trims whitespace, zero-width characters and bidirectional controls from both ends of `text`.
#[inline]
pub(crate) fn trim_invisible(text: &str) -> &str {
    // Fast path: nearly every row starts and ends with a printable ASCII character.
    if let [b'!'..=b'~', .., b'!'..=b'~'] = text.as_bytes() {
        return text;
    }
    text.trim_matches(|c: char| {
        c.is_whitespace()
            || matches!(c, '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}')
            || matches!(c, '\u{2060}' | '\u{FEFF}')
    })
}

/// Returns the targets in `text` without their markup, or `None` if `text` has any other content.
pub(crate) fn extract_targets(text: &str) -> Option<Vec<String>> {
    let layers = collect_layers(text);
    if let Some(target) = find_single_target(&layers) {
        return Some(vec![target]);
    }
    // Try the innermost layer first: `- /a /b` splits after its bullet is stripped, whereas
    // `(/a) (/b)` splits at the outermost layer.
    layers.iter().rev().find_map(|layer| {
        let token_targets = split_tokens(layer).map(|token| {
            find_single_target(&collect_layers(token)).filter(|target| is_explicit_target(target))
        });
        token_targets.collect::<Option<Vec<_>>>().filter(|targets| !targets.is_empty())
    })
}

/// Returns true if `cell` is an explicit URL or path, with or without surrounding markup.
pub(crate) fn is_target(cell: &str) -> bool {
    is_explicit_target(cell) || collect_layers(cell).iter().any(|layer| is_explicit_target(layer))
}

fn find_single_target(layers: &[Cow<'_, str>]) -> Option<String> {
    layers
        .iter()
        .find(|layer| Entry::parse_strict(layer).target.is_ok())
        .map(|layer| layer.to_string())
}

/// Returns the trimmed `text`, followed by the result of stripping each successive markup layer.
fn collect_layers(text: &str) -> Vec<Cow<'_, str>> {
    let mut layers = vec![Cow::from(trim_invisible(text))];
    while layers.len() <= MAX_MARKUP_LAYERS
        && let Some(inner_text) =
            layers.last().and_then(|outer_text| strip_outer_markup(outer_text))
    {
        layers.push(trim_invisible(&inner_text).to_owned().into());
    }
    layers
}

fn strip_outer_markup(text: &str) -> Option<String> {
    if is_explicit_target(text) {
        return None;
    }
    // Remove the trailing separator of an item in an array literal or a sentence.
    let text = text.trim_end_matches([',', ';']);
    let link_url = extract_markdown_url(text).or_else(|| extract_formula_url(text));
    link_url
        .map(String::from)
        .or_else(|| extract_element_value(text))
        .or_else(|| strip_delimiter_pair(text))
        .or_else(|| strip_list_marker(text).map(String::from))
}

/// Returns `text` without its leading list marker, such as `-`, `[x]`, `12.`, `(3)` or `7 `.
fn strip_list_marker(text: &str) -> Option<&str> {
    if let Some(rest) = text.strip_prefix(|c| BULLETS.contains(c)) {
        return Some(rest);
    }
    if let Some(rest) = CHECKBOXES.iter().find_map(|checkbox| text.strip_prefix(checkbox)) {
        return Some(rest);
    }
    let number_text = text.strip_prefix(['(', '[']).unwrap_or(text);
    let rest = number_text.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.len() == number_text.len() {
        return None;
    }
    rest.strip_prefix(['.', ')', ']', ':', ' ', '\t'])
}

fn strip_delimiter_pair(text: &str) -> Option<String> {
    let (opening_char, closing_char) =
        DELIMITER_PAIRS.into_iter().find(|(opening_char, _)| text.starts_with(*opening_char))?;
    let inner_text = text.strip_prefix(opening_char)?.strip_suffix(closing_char)?;
    match opening_char {
        // Markdown may repeat these delimiters, as in `**bold**`.
        '*' | '_' | '`' => Some(inner_text.trim_matches(opening_char))
            .filter(|inner_text| !inner_text.contains(' '))
            .map(String::from),
        // CSV escapes a quote inside a quoted field by doubling it.
        '"' if !inner_text.replace("\"\"", "").contains('"') => {
            Some(inner_text.replace("\"\"", "\""))
        }
        // A tag such as `</url>` or `<br/>` is not a path.
        '<' if !contains_target(inner_text.strip_prefix('/').unwrap_or(inner_text))
            && inner_text.matches('/').count() < 2 =>
        {
            None
        }
        // Slack's link syntax is `<url|text>`.
        '<' if !inner_text.contains('>') => Some(strip_link_text(inner_text, '|')?.into()),
        // Jira's link syntax is `[text|url]` or `[url|smart-link]`.
        '[' if inner_text.contains('|') && !inner_text.contains(']') => {
            let mut targets = inner_text.split('|').filter(|segment| contains_target(segment));
            let first_target = targets.next()?;
            targets.all(|target| target == first_target).then(|| first_target.to_owned())
        }
        _ if opening_char == closing_char => Some(inner_text)
            .filter(|inner_text| !inner_text.contains(closing_char))
            .map(String::from),
        _ => Some(inner_text)
            .filter(|inner_text| is_balanced(inner_text, opening_char, closing_char))
            .map(String::from),
    }
}

/// Returns true if the brackets in `text` are balanced. For example, stripping the outer brackets
/// of `(/a) (/b)` leaves `/a) (/b`, which is unbalanced.
fn is_balanced(text: &str, opening_char: char, closing_char: char) -> bool {
    let depth = text.chars().try_fold(0_usize, |depth, c| match c {
        _ if c == opening_char => Some(depth + 1),
        _ if c == closing_char => depth.checked_sub(1),
        _ => Some(depth),
    });
    depth == Some(0)
}

/// Returns `link` up to `separator`, or `None` if the text after it contains a different target.
fn strip_link_text(link: &str, separator: char) -> Option<&str> {
    match link.split_once(separator) {
        Some((url, link_text)) if contains_target(link_text) && !url.contains(link_text) => None,
        Some((url, _)) => Some(url),
        None => Some(link),
    }
}

/// Returns the URL of `[text](url)`, `![text](url)` or `[text](url "title")`.
fn extract_markdown_url(text: &str) -> Option<&str> {
    let (_, rest) = text.strip_prefix('!').unwrap_or(text).strip_prefix('[')?.split_once("](")?;
    let link = rest.strip_suffix(')').filter(|link| is_balanced(link, '(', ')'))?;
    if link.ends_with('"') { strip_link_text(link, ' ') } else { Some(link) }
}

/// Returns the URL of the spreadsheet formula `=HYPERLINK("url", "text")` or `="url"`.
fn extract_formula_url(text: &str) -> Option<&str> {
    if starts_with_ignore_case(text, "=HYPERLINK(\"") && text.ends_with(')') {
        // Reject a string literal that only starts a longer expression, such as `"/a"&B1`.
        let mut segments = text.split('"').skip(1);
        return segments.next().filter(|_| {
            segments.next().is_some_and(|following_text| {
                following_text.trim_start().starts_with([',', ';', ')'])
            })
        });
    }
    text.strip_prefix("=\"")?.strip_suffix('"').filter(|inner_text| !inner_text.contains('"'))
}

/// Returns the `href` if `text` is a single `<a>` element, or the content if it is any other single
/// element, such as `<loc>` or `<li>`.
fn extract_element_value(text: &str) -> Option<String> {
    let (start_tag, rest) = text.strip_prefix('<')?.split_once('>')?;
    let tag_name = start_tag.split(' ').next()?;
    let end_tag = format!("</{tag_name}>");
    let content = rest.strip_suffix(&end_tag).filter(|content| !content.contains(&end_tag))?;
    if let Some(cdata) = content.strip_prefix("<![CDATA[") {
        return cdata.strip_suffix("]]>").map(String::from);
    }
    let escaped_text = if tag_name.eq_ignore_ascii_case("a") {
        let (_, value) =
            start_tag.split_once(" href=").or_else(|| start_tag.split_once(" HREF="))?;
        let quote = value.chars().next().filter(|c| matches!(c, '"' | '\''))?;
        value.split(quote).nth(1)?
    } else {
        content
    };
    // Markup copied from a browser may contain a bare `&`, so fall back to the raw text.
    Some(unescape(escaped_text).map_or_else(|_| escaped_text.to_owned(), Cow::into_owned))
}
