//! Content sniffing that detects input that is not a robots.txt file.

use super::lines::get_bom_length;

/// A type of content that is sometimes served or saved instead of a robots.txt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`describe` documents each variant")]
pub enum NonRobotsContent {
    Html,
    Rtf,
    Utf16,
    Json,
    Binary,
    Url,
    ErrorMessage,
}

/// Magic numbers of the binary formats that are most often supplied by mistake: gzip, zip, PDF,
/// PNG, JPEG and GIF.
const BINARY_SIGNATURES: [&[u8]; 6] =
    [b"\x1F\x8B", b"PK\x03\x04", b"%PDF-", b"\x89PNG", b"\xFF\xD8\xFF", b"GIF8"];
const ERROR_PHRASES: [&str; 9] = [
    "not found",
    "cannot get",
    "no such",
    "forbidden",
    "denied",
    "unauthorized",
    "error",
    "unavailable",
    "bad gateway",
];
/// Maximum size of a file that is classified as an error message or a URL. Also the length of the
/// prefix that is searched for UTF-16 text.
const MAX_SNIFF_BYTES: usize = 500;

/// Returns true if printable ASCII alternates with NUL bytes within the first [`MAX_SNIFF_BYTES`]
/// of `file`. The match is not anchored, because an editor may have prepended other text.
fn has_utf16_text(file: &[u8]) -> bool {
    let prefix = &file[..file.len().min(MAX_SNIFF_BYTES)];
    prefix.array_windows().any(|window| matches!(window, [32..=126, 0, 32..=126, 0, 32..=126, 0]))
}

impl NonRobotsContent {
    /// Returns the content type that the first bytes of `file` indicate, or `None` if `file` may be
    /// a robots.txt.
    pub fn detect(file: &[u8]) -> Option<Self> {
        match file[get_bom_length(file)..].trim_ascii_start() {
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => Some(Self::Utf16),
            [b'{', b'\\', b'r', b't', b'f', ..] => Some(Self::Rtf),
            [b'<', b'!' | b'?' | b'a'..=b'z' | b'A'..=b'Z', ..] => Some(Self::Html),
            _ if BINARY_SIGNATURES.iter().any(|signature| file.starts_with(signature)) => {
                Some(Self::Binary)
            }
            text if has_utf16_text(text) => Some(Self::Utf16),
            [b'{' | b'[', rest @ ..]
                if rest
                    .trim_ascii_start()
                    .first()
                    .is_some_and(|next_byte| b"\"{}]".contains(next_byte)) =>
            {
                Some(Self::Json)
            }
            text if text.len() <= MAX_SNIFF_BYTES => {
                Self::classify_short_text(text.trim_ascii_end())
            }
            _ => None,
        }
    }

    fn classify_short_text(text: &[u8]) -> Option<Self> {
        let text = String::from_utf8_lossy(text).to_ascii_lowercase();
        let is_url = text.starts_with("https://")
            || text.starts_with("http://")
            || text.ends_with("/robots.txt");
        let has_robots_syntax =
            ["#", "agent", "allow", "sitemap"].iter().any(|keyword| text.contains(keyword));
        if is_url && !text.contains(char::is_whitespace) {
            Some(Self::Url)
        } else if !has_robots_syntax && ERROR_PHRASES.iter().any(|phrase| text.contains(phrase)) {
            Some(Self::ErrorMessage)
        } else {
            None
        }
    }

    /// Returns a user-facing sentence that names the content type and its effect on crawlers.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Html => {
                "This is an HTML page, not a robots.txt: crawlers drop its markup and obey only lines that happen to be rules."
            }
            Self::Rtf => {
                "This is an RTF document, not plain text: its formatting codes spoil the rules, so save it as plain UTF-8."
            }
            Self::Utf16 => {
                "This file is UTF-16, in which crawlers find no rules at all: save it as UTF-8."
            }
            Self::Json => {
                "This is JSON, not a robots.txt: crawlers find no rules in it, and may fetch everything."
            }
            Self::Binary => {
                "This is an archive, an image or a PDF, not a robots.txt: crawlers find no rules in it."
            }
            Self::Url => {
                "This is an address, not a robots.txt: open it in a browser, and bring the text that it shows."
            }
            Self::ErrorMessage => {
                "This is an error message, not a robots.txt: crawlers find no rules in it, and may fetch everything."
            }
        }
    }
}
