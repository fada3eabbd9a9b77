//! The line parser shared by the matcher, the lints and the editor's syntax highlighting.

use std::borrow::Cow;
use std::ops::Range;

use crate::limits::GOOGLE_LINE_BYTES;
use crate::reading::Reading;
use crate::rule::RuleKind;

/// One line of a file. Ranges are byte offsets into the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParsedLine {
    /// The 1-based line number.
    pub number: u32,
    /// The classification of the line.
    pub kind: LineKind,
    /// The range of the line, excluding its line break.
    pub span: Range<usize>,
    /// The range of the field name, or of all text before the comment if there is no separator.
    pub field: Range<usize>,
    /// The range of the value, excluding surrounding white space.
    pub value: Range<usize>,
    /// The range from `#` to the end of the line. Empty if there is no comment.
    pub comment: Range<usize>,
    /// The deviation from RFC 9309 that the Google reading applied to this line, if any.
    pub google_quirk: Option<GoogleQuirk>,
}

/// A deviation from RFC 9309 in the way Google's parser handles a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GoogleQuirk {
    /// Two words without a colon were parsed as a field and a value.
    MissingColon,
    /// A misspelt field name was accepted as a known field.
    MisspeltField,
    /// The line was truncated at [`GOOGLE_LINE_BYTES`].
    TruncatedAtLimit,
    /// The line was truncated at a NUL byte.
    TruncatedAtNul,
}

/// The classification of a line. Every line has exactly one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    /// A line that contains only white space.
    Blank,
    /// A line that contains only a comment.
    Comment,
    /// A `User-agent` line.
    UserAgent {
        /// True if the line starts a new group instead of joining the preceding `User-agent` lines.
        is_group_start: bool,
        /// True if the value starts with a product token or `*`. Otherwise the line is invalid, but
        /// still belongs to a group, so the rules after it never join the preceding group.
        has_token: bool,
    },
    /// An `Allow` or `Disallow` line inside a group.
    Rule(RuleKind),
    /// A `Sitemap` line.
    Sitemap,
    /// A known record that RFC 9309 does not define.
    Extension(ExtensionKind),
    /// A record with an unknown field name.
    Unknown,
    /// A malformed or misplaced line, which crawlers ignore.
    Invalid(InvalidReason),
}

/// The kinds of record that are in common use but not defined by RFC 9309.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExtensionKind {
    /// A `Crawl-delay` record.
    CrawlDelay,
    /// A `Content-Signal` record.
    ContentSignal,
    /// A `Content-Usage` record.
    ContentUsage,
    /// A record that is recognised but not evaluated: `Host`, `Clean-param`, `License`,
    /// `Request-rate` or `Visit-time`.
    Informational,
}

/// The reason that a line is invalid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`describe` documents each variant")]
pub enum InvalidReason {
    NoColon,
    EmptyField,
    EmptySitemap,
    RuleOutsideGroup,
    NoToken,
}

impl InvalidReason {
    /// Returns a user-facing description of the reason.
    pub fn describe(self) -> &'static str {
        match self {
            Self::NoColon => "no \":\" between a field and its value",
            Self::EmptyField => "no field name before the \":\"",
            Self::EmptySitemap => "the sitemap has no URL",
            Self::RuleOutsideGroup => "a rule before the first User-agent line",
            Self::NoToken => "the user agent starts with no product token",
        }
    }
}

impl ParsedLine {
    /// Returns the range from the start of the field to the end of the value, without the comment.
    pub fn get_record_span(&self) -> Range<usize> {
        self.field.start..self.value.end
    }

    /// Returns true for a `User-agent` line.
    pub fn is_agent(&self) -> bool {
        matches!(self.kind, LineKind::UserAgent { .. })
    }

    /// Returns true for an `Allow` or `Disallow` line inside a group.
    pub fn is_rule(&self) -> bool {
        matches!(self.kind, LineKind::Rule(_))
    }

    /// Returns true for a `Disallow` line inside a group.
    pub fn is_disallow(&self) -> bool {
        self.kind == LineKind::Rule(RuleKind::Disallow)
    }

    /// Returns true if the line contains anything besides white space and a comment.
    pub fn has_content(&self) -> bool {
        !matches!(self.kind, LineKind::Blank | LineKind::Comment)
    }
}

impl LineKind {
    /// Returns the reason that the line is invalid, or `None` if it is valid.
    pub fn get_invalid_reason(self) -> Option<InvalidReason> {
        match self {
            Self::Invalid(reason) => Some(reason),
            Self::UserAgent { has_token: false, .. } => Some(InvalidReason::NoToken),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
enum FieldKind {
    UserAgent,
    Rule(RuleKind),
    Sitemap,
    Extension(ExtensionKind),
}

const DISALLOW: FieldKind = FieldKind::Rule(RuleKind::Disallow);
const ALLOW: FieldKind = FieldKind::Rule(RuleKind::Allow);

const KNOWN_FIELDS: [(&str, FieldKind); 12] = [
    ("Disallow", DISALLOW),
    ("Allow", ALLOW),
    ("User-agent", FieldKind::UserAgent),
    ("Sitemap", FieldKind::Sitemap),
    ("Crawl-delay", FieldKind::Extension(ExtensionKind::CrawlDelay)),
    ("Content-Signal", FieldKind::Extension(ExtensionKind::ContentSignal)),
    ("Content-Usage", FieldKind::Extension(ExtensionKind::ContentUsage)),
    ("Host", FieldKind::Extension(ExtensionKind::Informational)),
    ("Clean-param", FieldKind::Extension(ExtensionKind::Informational)),
    ("License", FieldKind::Extension(ExtensionKind::Informational)),
    ("Request-rate", FieldKind::Extension(ExtensionKind::Informational)),
    ("Visit-time", FieldKind::Extension(ExtensionKind::Informational)),
];

/// Prefixes by which Google's parser recognises a field name, including common misspellings.
const GOOGLE_FIELD_PREFIXES: [(&str, FieldKind); 12] = [
    ("user-agent", FieldKind::UserAgent),
    ("useragent", FieldKind::UserAgent),
    ("user agent", FieldKind::UserAgent),
    ("allow", ALLOW),
    ("disallow", DISALLOW),
    ("dissallow", DISALLOW),
    ("dissalow", DISALLOW),
    ("disalow", DISALLOW),
    ("diasllow", DISALLOW),
    ("disallaw", DISALLOW),
    ("sitemap", FieldKind::Sitemap),
    ("site-map", FieldKind::Sitemap),
];

/// Returns the canonical spelling of every known field name.
pub fn iter_field_names() -> impl Iterator<Item = &'static str> {
    KNOWN_FIELDS.iter().map(|(name, _)| *name)
}

/// Returns the product token (RFC 9309 §2.2.1) at the start of a `User-agent` `value`: `*`, a name,
/// or an empty slice if there is none.
pub fn extract_product_token(value: &[u8]) -> &[u8] {
    match value {
        [b'*'] => value,
        [b'*', next_byte, ..] if is_space(*next_byte) => &value[..1],
        _ => {
            let is_token_byte =
                |byte: &&u8| byte.is_ascii_alphabetic() || matches!(byte, b'-' | b'_');
            &value[..value.iter().take_while(is_token_byte).count()]
        }
    }
}

/// Returns a `User-agent` `value` without its `/version` suffix. Unlike a product token, the result
/// may contain digits and spaces.
pub fn extract_full_name(value: &[u8]) -> &[u8] {
    let end = value.iter().position(|&byte| byte == b'/').unwrap_or(value.len());
    value[..end].trim_ascii_end()
}

/// Decodes `bytes` as UTF-8, replacing each invalid byte with its percent escape. The escape is
/// equivalent in a pattern, so the text can be edited and parsed again without changing a verdict.
pub fn to_text(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(valid_text) = str::from_utf8(bytes) {
        return valid_text.into();
    }
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(
            chunk.invalid().iter().map(|&byte| percent_encoding::percent_encode_byte(byte)),
        );
    }
    text.into()
}

/// Returns the length of the complete or truncated UTF-8 byte order mark at the start of `file`.
pub fn get_bom_length(file: &[u8]) -> usize {
    file.iter().zip(b"\xEF\xBB\xBF").take_while(|(byte, bom_byte)| byte == bom_byte).count()
}

/// Returns an iterator that parses the lines of `file` in `reading`. The caller must already have
/// truncated `file` to the reading's size limit.
pub(crate) fn parse_lines(
    file: &[u8],
    reading: Reading,
) -> impl Iterator<Item = ParsedLine> + Clone {
    let is_google_reading = reading == Reading::Google;
    LineParser {
        file,
        is_google_reading,
        offset: get_bom_length(file),
        line_number: 0,
        state: ParserState::BeforeGroups,
    }
}

#[derive(Clone, Copy, PartialEq)]
enum ParserState {
    BeforeGroups,
    InAgentLines,
    InRules,
}

#[derive(Clone)]
struct LineParser<'a> {
    file: &'a [u8],
    is_google_reading: bool,
    offset: usize,
    line_number: u32,
    state: ParserState,
}

impl Iterator for LineParser<'_> {
    type Item = ParsedLine;

    fn next(&mut self) -> Option<ParsedLine> {
        let file = self.file;
        let start = self.offset;
        let rest = file.get(start..).filter(|rest| !rest.is_empty())?;
        let content_end = start + memchr::memchr3(b'\n', b'\r', b'#', rest).unwrap_or(rest.len());
        let end = match &file[content_end..] {
            comment @ [b'#', ..] => {
                content_end + memchr::memchr2(b'\n', b'\r', comment).unwrap_or(comment.len())
            }
            _ => content_end,
        };
        let comment = content_end..end;
        self.offset = end + if file[end..].starts_with(b"\r\n") { 2 } else { 1 };
        self.line_number += 1;

        let mut content = start..content_end;
        if self.is_google_reading {
            // Google's parser truncates a line at `GOOGLE_LINE_BYTES` and at the first NUL byte.
            let truncated_content = &rest[..content.len().min(GOOGLE_LINE_BYTES)];
            content.end =
                start + memchr::memchr(0, truncated_content).unwrap_or(truncated_content.len());
        }
        let truncation_offset = content.end;
        let content = self.trim_range(content);
        let mut field = content.clone();
        let mut value = content.end..content.end;
        let kind = if let Some(separator_offset) = self.find_separator(&content) {
            field = self.trim_range(content.start..separator_offset);
            value = self.trim_range(separator_offset + 1..content.end);
            self.classify_record(&file[field.clone()], &file[value.clone()])
        } else if !content.is_empty() {
            LineKind::Invalid(InvalidReason::NoColon)
        } else if comment.is_empty() {
            LineKind::Blank
        } else {
            LineKind::Comment
        };
        let mut line = ParsedLine {
            number: self.line_number,
            kind,
            span: start..end,
            field,
            value,
            comment,
            google_quirk: None,
        };
        if self.is_google_reading {
            line.google_quirk = self.detect_google_quirk(&line, truncation_offset);
        }
        Some(line)
    }
}

impl LineParser<'_> {
    /// Returns the quirk that the Google reading applied to `line`, whose content was parsed up to
    /// `truncation_offset`.
    fn detect_google_quirk(
        &self,
        line: &ParsedLine,
        truncation_offset: usize,
    ) -> Option<GoogleQuirk> {
        let is_truncated = truncation_offset < line.comment.start;
        let is_agent_or_rule = line.is_agent() || line.is_rule();
        let field = &self.file[line.field.clone()];
        if is_truncated && self.file[truncation_offset] == 0 {
            Some(GoogleQuirk::TruncatedAtNul)
        } else if is_truncated {
            Some(GoogleQuirk::TruncatedAtLimit)
        } else if is_agent_or_rule && !self.file[line.field.end..line.value.start].contains(&b':') {
            Some(GoogleQuirk::MissingColon)
        } else if is_agent_or_rule
            && !iter_field_names()
                .any(|known_name| known_name.as_bytes().eq_ignore_ascii_case(field))
        {
            Some(GoogleQuirk::MisspeltField)
        } else {
            None
        }
    }

    #[inline]
    fn trim_range(&self, Range { mut start, mut end }: Range<usize>) -> Range<usize> {
        while start < end && is_space(self.file[start]) {
            start += 1;
        }
        while start < end && is_space(self.file[end - 1]) {
            end -= 1;
        }
        start..end
    }

    #[inline]
    fn find_separator(&self, content: &Range<usize>) -> Option<usize> {
        let bytes = &self.file[content.clone()];
        if let Some(colon_index) = bytes.iter().position(|&byte| byte == b':') {
            return Some(content.start + colon_index);
        }
        // Google's parser accepts exactly two words without a colon as a field and a value.
        let is_space_or_tab = |byte: &u8| matches!(byte, b' ' | b'\t');
        if self.is_google_reading
            && bytes.split(is_space_or_tab).filter(|word| !word.is_empty()).count() == 2
        {
            return Some(content.start + bytes.iter().position(is_space_or_tab)?);
        }
        None
    }

    #[inline]
    fn parse_field_name(&self, name: &[u8]) -> Option<FieldKind> {
        let is_same_name =
            |known_name: &str, name: &[u8]| known_name.as_bytes().eq_ignore_ascii_case(name);
        if let Some((_, field)) =
            KNOWN_FIELDS.iter().find(|(known_name, _)| is_same_name(known_name, name))
        {
            return Some(*field);
        }
        if !self.is_google_reading {
            return None;
        }
        let has_prefix = |known_name: &str| {
            name.get(..known_name.len()).is_some_and(|prefix| is_same_name(known_name, prefix))
        };
        GOOGLE_FIELD_PREFIXES
            .iter()
            .find(|(known_name, _)| has_prefix(known_name))
            .map(|(_, field)| *field)
    }

    #[inline]
    fn classify_record(&mut self, name: &[u8], value: &[u8]) -> LineKind {
        match self.parse_field_name(name) {
            Some(FieldKind::Rule(_)) if self.state == ParserState::BeforeGroups => {
                LineKind::Invalid(InvalidReason::RuleOutsideGroup)
            }
            Some(FieldKind::Rule(kind)) => {
                self.state = ParserState::InRules;
                LineKind::Rule(kind)
            }
            Some(FieldKind::UserAgent) => {
                // Only a rule ends a group's `User-agent` lines (RFC 9309 §2.2.4).
                let is_group_start = self.state != ParserState::InAgentLines;
                self.state = ParserState::InAgentLines;
                LineKind::UserAgent {
                    is_group_start,
                    has_token: !extract_product_token(value).is_empty(),
                }
            }
            Some(FieldKind::Sitemap) if value.is_empty() => {
                LineKind::Invalid(InvalidReason::EmptySitemap)
            }
            Some(FieldKind::Sitemap) => LineKind::Sitemap,
            Some(FieldKind::Extension(extension)) => LineKind::Extension(extension),
            None if name.is_empty() => LineKind::Invalid(InvalidReason::EmptyField),
            None => LineKind::Unknown,
        }
    }
}

#[inline]
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}
