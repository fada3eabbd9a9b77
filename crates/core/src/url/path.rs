//! Extraction of a URL's path and query: by slicing where that is safe, otherwise with the `url`
//! crate.

use url::{ParseError, Position, Url};

/// Bit flags for the classes of octet that occur in a string. One pass over a target shows
/// whether it can be used without rewriting, which is the common case.
#[derive(Clone, Copy)]
pub(crate) struct OctetFlags(u8);

/// Flag for `%`, `#` and non-ASCII octets, which can make the comparison form differ from the text.
const NEEDS_NORMALIZATION: u8 = 0b001;
/// Flag for octets that a URL parser escapes or replaces.
const REWRITTEN_IN_URL: u8 = 0b010;
/// Flag for every octet except ASCII letters, digits, `-` and `.`.
const INVALID_IN_SIMPLE_HOST: u8 = 0b100;

static FLAGS_BY_OCTET: [u8; 256] = {
    let mut flags = [0; 256];
    let mut octet = 0;
    while octet < 256 {
        flags[octet] = match octet as u8 {
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'-' | b'.' => 0,
            b'%' | b'#' | 128.. => INVALID_IN_SIMPLE_HOST | NEEDS_NORMALIZATION,
            ..=b' ' | 127 => INVALID_IN_SIMPLE_HOST | REWRITTEN_IN_URL,
            b'"' | b'\'' | b'<' | b'>' | b'\\' | b'^' | b'`' | b'{' | b'|' | b'}' => {
                INVALID_IN_SIMPLE_HOST | REWRITTEN_IN_URL
            }
            _ => INVALID_IN_SIMPLE_HOST,
        };
        octet += 1;
    }
    flags
};

impl OctetFlags {
    #[inline]
    pub(crate) fn from_text(text: &str) -> Self {
        Self(text.bytes().fold(0, |flags, octet| flags | FLAGS_BY_OCTET[usize::from(octet)]))
    }

    #[inline]
    pub(crate) fn needs_normalization(self) -> bool {
        self.0 & NEEDS_NORMALIZATION != 0
    }
}

/// Returns true if a URL parser might change `path`. `flags` must be computed from `path`.
#[inline]
pub(crate) fn may_be_rewritten(path: &str, flags: OctetFlags) -> bool {
    flags.0 & REWRITTEN_IN_URL != 0 || may_have_dot_segment(path)
}

#[inline]
fn may_have_dot_segment(path: &str) -> bool {
    // A fold without an early exit lets the compiler vectorise the comparisons.
    let bytes = path.as_bytes();
    let octet_pairs = bytes.iter().zip(bytes.get(1..).unwrap_or_default());
    let has_candidate = octet_pairs.fold(false, |has_match, (&octet, &next_octet)| {
        has_match | ((octet == b'/') & ((next_octet == b'.') | (next_octet == b'%')))
    });
    has_candidate && ["/.", "/%2e", "/%2E"].iter().any(|prefix| path.contains(prefix))
}

/// Returns `text` up to the first `/`, `\`, `?` or `#`. For a URL without its `https://` prefix,
/// that is the authority.
pub(crate) fn extract_authority(text: &str) -> &str {
    let end = text.bytes().position(|octet| matches!(octet, b'/' | b'\\' | b'?' | b'#'));
    &text[..end.unwrap_or(text.len())]
}

/// Returns the path of `url`, with any query and fragment, and its flags. Returns `None` unless a
/// WHATWG parser is certain to accept `url` and leave the path unchanged.
#[inline]
pub(crate) fn extract_simple_url_path(url: &str) -> Option<(&str, OctetFlags)> {
    let rest = url.strip_prefix("https://").or_else(|| url.strip_prefix("http://"))?;
    let (host, path) = rest.split_at_checked(find_simple_host_end(rest)?)?;
    // A last label that starts with a digit may belong to an IPv4 address, which needs `url`.
    let last_label = host.as_bytes().rsplit(|&octet| octet == b'.').next()?;
    let flags = OctetFlags::from_text(path);
    let is_simple = last_label.first()?.is_ascii_alphabetic()
        && path.starts_with('/')
        && !may_be_rewritten(path, flags);
    is_simple.then_some((path, flags))
}

/// Returns the length of the leading ASCII letters, digits, `-` and `.` in `text`.
///
/// Returns `None` if they reach the end of `text` or contain `--`, because an `xn--` label encodes
/// an internationalised name that may be invalid.
#[inline]
fn find_simple_host_end(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    for (index, &octet) in bytes.iter().enumerate() {
        if FLAGS_BY_OCTET[usize::from(octet)] & INVALID_IN_SIMPLE_HOST != 0 {
            return Some(index);
        }
        if octet == b'-' && bytes.get(index + 1) == Some(&b'-') {
            return None;
        }
    }
    None
}

/// Parses `url` with the `url` crate and returns its path and query.
pub(crate) fn parse_url_path(url: &str) -> Result<String, ParseError> {
    Ok(Url::parse(url)?[Position::BeforePath..Position::AfterQuery].to_owned())
}
