use robots_tester_core::inspect::{LineKind, ParsedLine, to_text};

use crate::lint::LintCode;
use crate::lint::context::LintContext;
use crate::lint::definition::{LinePart, Lint, LintCheck, Violation};
use crate::lint::finding::Severity;

pub(super) const LINT: Lint = Lint {
    code: LintCode::InvisibleCharacter,
    title: "The line holds an invisible character",
    severity: Severity::Warning,
    explanation: "\
        A no-break space, a zero-width character, a stray byte order mark or a control character \
        is in a field or a value. It comes from pasting out of a web page or a word processor. \
        In a field it hides the line from crawlers; in a value it becomes part of the name or \
        the pattern, and at the start of a pattern it is an error, as the rule matches nothing. \
        The fix removes it.",
    highlighted_part: LinePart::Record,
    is_root_cause: true,
    check: LintCheck::Line(check_line),
};

fn check_line(context: &LintContext<'_>, line: &ParsedLine) -> Option<Violation> {
    let record_range = line.get_record_span();
    let bytes = &context.robots.bytes()[record_range.clone()];
    if bytes.iter().all(|&byte| (b' '..=b'~').contains(&byte) || byte == b'\t') {
        return None;
    }
    let (first_invisible_char, cleaned_text) = strip_invisible_chars(bytes)?;
    let consequence = match line.kind {
        LineKind::Rule(_) => {
            "crawlers take it as part of the pattern, which then misses the paths that you see"
        }
        LineKind::UserAgent { has_token: false, .. } => {
            "the line names no crawler, for Google or for RFC 9309"
        }
        LineKind::Unknown | LineKind::Invalid(_) => context.describe_parser_support(line),
        _ => "crawlers may take it as part of the value",
    };
    let code_point = u32::from(first_invisible_char);
    let message =
        format!("The line holds the invisible character U+{code_point:04X}, so {consequence}.");
    let edit = context.editor.replace(&record_range, cleaned_text.trim());
    let violation = Violation::new(line.number, message)
        .with_syntax_fix("Remove the invisible characters", edit);
    let value = &context.robots.bytes()[line.value.clone()];
    let has_invisible_pattern_prefix = line.is_rule()
        && strip_invisible_chars(value).is_some_and(|(_, cleaned_text)| {
            !matches!(value, [b'/' | b'*', ..]) && cleaned_text.trim_start().starts_with(['/', '*'])
        });
    Some(if has_invisible_pattern_prefix {
        violation.with_severity(Severity::Error)
    } else {
        violation
    })
}

/// Returns the first invisible character in `bytes` and the text with all of them removed or
/// replaced by spaces, or `None` if `bytes` contains none.
fn strip_invisible_chars(bytes: &[u8]) -> Option<(char, String)> {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        match chunk.invalid() {
            // Byte 0xA0 is the no-break space in Latin-1.
            [0xA0] => text.push('\u{A0}'),
            invalid_bytes => text.push_str(&to_text(invalid_bytes)),
        }
    }

    let mut first_invisible_char = None;
    let mut cleaned_text = String::new();
    // `ï»¿` is a UTF-8 byte order mark that was decoded as Latin-1 and re-encoded.
    for character in text.replace("ï»¿", "\u{FEFF}").chars() {
        // Persian, Indic scripts and emoji require U+200C and U+200D after non-ASCII characters.
        let is_required_joiner = matches!(character, '\u{200C}' | '\u{200D}')
            && cleaned_text.ends_with(|previous_char: char| !previous_char.is_ascii());
        match get_replacement(character) {
            Some(replacement) if !is_required_joiner => {
                first_invisible_char.get_or_insert(character);
                cleaned_text.push_str(replacement);
            }
            _ => cleaned_text.push(character),
        }
    }
    Some((first_invisible_char?, cleaned_text))
}

/// Returns the replacement for an invisible `character`, a space or the empty string, or `None` if
/// `character` is visible.
fn get_replacement(character: char) -> Option<&'static str> {
    match character {
        '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{3000}' => Some(" "),
        '\u{AD}'
        | '\u{200B}'..='\u{200F}'
        | '\u{2028}'..='\u{202E}'
        | '\u{2060}'..='\u{2069}'
        | '\u{FEFF}' => Some(""),
        _ if character.is_control() && character != '\t' => Some(""),
        _ => None,
    }
}
