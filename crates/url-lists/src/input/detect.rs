//! Detects a file's type from its first bytes. The file name is not used.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytes;
use infer::MatcherType;
use robots_tester_access_logs::is_access_log;

use crate::entry::{contains_target, starts_with_ignore_case};
use crate::error::FileTypeError;
use crate::formats::xml::XmlFormat;

/// Number of leading bytes that are sampled for type detection.
pub const SAMPLE_BYTES: usize = 128 << 10;
const MAX_SAMPLE_LINES: usize = 200;

/// The detected category of a file whose purpose the user did not specify.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DetectedContent {
    RobotsTxt,
    /// An uncompressed access log.
    AccessLog,
    /// A list, or a type that the list reader rejects with a specific error, such as an image.
    ListInput,
    /// Content such as an empty file or an error page, which a server may return for robots.txt.
    Unknown,
}

impl DetectedContent {
    /// Classifies a file from `prefix`, its first [`SAMPLE_BYTES`] bytes.
    pub fn from_prefix(prefix: &[u8]) -> Self {
        let mut bytes = Vec::new();
        DecodeReaderBytes::new(prefix)
            .read_to_end(&mut bytes)
            .expect("reading from a slice cannot fail");
        let sample = String::from_utf8_lossy(&bytes);
        let sample = sample.trim_start_matches('\u{FEFF}');
        match detect_binary_type(&bytes).or_else(|| detect_non_list_text(sample)) {
            Some(FileTypeError::RobotsTxt) => Self::RobotsTxt,
            Some(FileTypeError::AccessLog) => Self::AccessLog,
            Some(FileTypeError::Html | FileTypeError::Rtf | FileTypeError::Binary) => Self::Unknown,
            Some(_) => Self::ListInput,
            None if sample.lines().any(has_target) => Self::ListInput,
            None if find_xml_start(sample).is_some() || is_har(sample) => Self::ListInput,
            None => Self::Unknown,
        }
    }
}

fn has_target(line: &str) -> bool {
    !line.starts_with('#') && line.split([',', ';', '|']).any(contains_target)
}

/// Returns the type of a non-text file, or `None` for text. If the file has a byte order mark,
/// `prefix` must already be transcoded to UTF-8.
pub(crate) fn detect_binary_type(prefix: &[u8]) -> Option<FileTypeError> {
    match prefix {
        [b'%', b'P', b'D', b'F', ..] => return Some(FileTypeError::Pdf),
        [b'{', b'\\', b'r', b't', b'f', ..] => return Some(FileTypeError::Rtf),
        [b'G', b'I', b'F', b'8', ..] => return Some(FileTypeError::Image("gif")),
        [0xD0, 0xCF, 0x11, 0xE0, ..] => return Some(FileTypeError::Workbook),
        _ => {}
    }
    // Require control bytes too, because text can start with a short signature such as `BM`.
    let has_early_control_byte = prefix.iter().take(32).any(is_control_byte);
    let is_binary = prefix.iter().filter(|byte| is_control_byte(byte)).count() * 50 > prefix.len();
    let file_type = infer::get(prefix).filter(|_| has_early_control_byte || is_binary);
    match file_type.map(|file_type| (file_type.matcher_type(), file_type.extension())) {
        Some((_, "gz")) => Some(FileTypeError::GzippedTwice),
        Some((MatcherType::Image, extension)) => Some(FileTypeError::Image(extension)),
        Some((MatcherType::Archive, extension)) => Some(FileTypeError::Archive(extension)),
        Some((MatcherType::Text, _)) | None => is_binary.then_some(FileTypeError::Binary),
        Some((_, extension)) => Some(FileTypeError::Other(extension)),
    }
}

/// Returns true if `byte` is a control character that does not occur in text. Bytes 7 to 13 (which
/// include tab and line breaks) and ESC are allowed.
fn is_control_byte(byte: &u8) -> bool {
    matches!(byte, 0..=6 | 14..=26 | 28..=31)
}

/// Returns the type of `sample` if it is HTML, a robots.txt or an access log, and otherwise `None`.
pub(crate) fn detect_non_list_text(sample: &str) -> Option<FileTypeError> {
    if is_har(sample) {
        None
    } else if is_access_log(sample) {
        // This precedes the markup checks, because a logged request can contain any tag.
        Some(FileTypeError::AccessLog)
    } else if is_html(sample) {
        Some(FileTypeError::Html)
    } else if find_xml_start(sample).is_some() {
        None
    } else if is_robots_txt(sample) {
        Some(FileTypeError::RobotsTxt)
    } else {
        None
    }
}

fn is_html(sample: &str) -> bool {
    let mut first_lines = sample.lines().take(5).map(str::trim_start);
    first_lines.any(|line| {
        ["<!doctype html", "<html", "<head", "<body"]
            .iter()
            .any(|tag| starts_with_ignore_case(line, tag))
    })
}

/// Returns the byte offset at which XML starts in `sample`. A browser's notice or a server's
/// warning may precede it.
pub(crate) fn find_xml_start(sample: &str) -> Option<usize> {
    let content_offset = sample.len() - sample.trim_start().len();
    sample.match_indices('<').map(|(offset, _)| offset).find(|&offset| {
        let tag = sample[offset + 1..].split(['>', '/', '<', ' ', '\t', '\r', '\n']).next();
        let tag_name = tag.and_then(|tag| tag.rsplit(':').next()).unwrap_or_default();
        tag_name == "?xml"
            || tag_name.parse::<XmlFormat>().is_ok()
            || offset == content_offset && (tag_name == "svg" || tag_name.starts_with('!'))
    })
}

/// Returns true if `sample` starts with `{"`, `{}`, `[{` or `["`, ignoring whitespace. Returns
/// false for `[1] /a` and for a Markdown link.
pub(crate) fn is_json(sample: &str) -> bool {
    let mut significant_chars = sample.chars().filter(|c| !c.is_whitespace());
    matches!(
        (significant_chars.next(), significant_chars.next()),
        (Some('{'), Some('"' | '}')) | (Some('['), Some('"' | '{'))
    )
}

/// Returns true if `sample` starts a JSON object whose first key is `log`, as a HAR file does.
pub(crate) fn is_har(sample: &str) -> bool {
    sample
        .trim_start()
        .strip_prefix('{')
        .is_some_and(|rest| rest.trim_start().starts_with("\"log\""))
}

/// Returns true if most lines of `sample` are elements, such as lines copied from a sitemap. They
/// must not be parsed as a table, although the `;` of `&amp;` looks like a delimiter.
pub(crate) fn is_markup(sample: &str) -> bool {
    has_line_majority(sample, |line| {
        line.starts_with('<') && (line.contains("</") || line.contains("><"))
    })
}

fn is_robots_txt(sample: &str) -> bool {
    let is_record = |line: &str| {
        let fields = ["user-agent", "user agent", "allow", "disallow", "sitemap:", "crawl-delay"];
        fields.iter().any(|field| starts_with_ignore_case(line, field)) && line.contains([':', ' '])
    };
    let has_user_agent_line = sample
        .split(['\n', '\r'])
        .any(|line| starts_with_ignore_case(line.trim_start(), "user-agent:"));
    has_user_agent_line || has_line_majority(sample, is_record)
}

/// Returns true if over half of the first [`MAX_SAMPLE_LINES`] lines of `sample` satisfy
/// `predicate`. Empty lines and comments are excluded.
fn has_line_majority(sample: &str, predicate: impl Fn(&str) -> bool) -> bool {
    let lines = sample.split(['\n', '\r']).map(str::trim);
    let lines: Vec<&str> = lines
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .take(MAX_SAMPLE_LINES)
        .collect();
    lines.iter().filter(|line| predicate(line)).count() * 2 > lines.len()
}
