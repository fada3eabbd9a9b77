//! Reverses the escaping that each server applies to a logged User-Agent header or path.

use std::borrow::Cow;

use percent_encoding::{percent_decode, percent_encode_byte};

/// Bytes that CloudFront percent-encodes. It also encodes `#`, spaces and non-ASCII bytes, but in a
/// path those are equivalent to their encoded form and need no decoding.
const ESCAPED_BY_CLOUDFRONT: &[u8] = b"%<>\"{}|\\^~[]`'";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum EscapeScheme {
    #[default]
    None,
    /// Backslash escapes: nginx writes a quote as `\x22`, and Apache as `\"`.
    Backslash,
    /// IIS escaping: a space in a header is `+`, and the path is logged percent-decoded.
    Iis,
    CloudFront,
}

impl EscapeScheme {
    pub(crate) fn decode_user_agent(self, user_agent: &[u8]) -> String {
        let bytes: Vec<u8> = match self {
            Self::None => user_agent.into(),
            Self::Backslash => unescape_backslashes(user_agent).into(),
            Self::Iis => {
                user_agent.iter().map(|&byte| if byte == b'+' { b' ' } else { byte }).collect()
            }
            // Decode twice, because older CloudFront logs write a space as `%2520`.
            Self::CloudFront => percent_decode(&Cow::from(percent_decode(user_agent))).collect(),
        };
        String::from_utf8_lossy(&bytes).into()
    }

    pub(super) fn decode_path(self, path: &[u8]) -> Cow<'_, [u8]> {
        if self != Self::Iis {
            return self.decode_query(path);
        }
        // Re-encode `#` and `?`. The request had them encoded, since a literal one ends the path.
        let mut encoded_path = Vec::new();
        for &byte in path {
            match byte {
                b'#' | b'?' => encoded_path.extend(percent_encode_byte(byte).bytes()),
                _ => encoded_path.push(byte),
            }
        }
        encoded_path.into()
    }

    pub(super) fn decode_query(self, query: &[u8]) -> Cow<'_, [u8]> {
        match self {
            Self::None | Self::Iis => query.into(),
            Self::Backslash => unescape_backslashes(query),
            Self::CloudFront => decode_escapes(query, b'%', |rest| {
                let byte =
                    parse_hex_byte(rest).filter(|byte| ESCAPED_BY_CLOUDFRONT.contains(byte))?;
                Some((byte, 2))
            }),
        }
    }
}

fn unescape_backslashes(text: &[u8]) -> Cow<'_, [u8]> {
    decode_escapes(text, b'\\', |rest| match rest {
        [b'x', digits @ ..] => Some((parse_hex_byte(digits)?, 3)),
        [b'n', ..] => Some((b'\n', 1)),
        [b'r', ..] => Some((b'\r', 1)),
        [b't', ..] => Some((b'\t', 1)),
        [byte @ (b'"' | b'\\'), ..] => Some((*byte, 1)),
        _ => None,
    })
}

/// Decodes each escape sequence in `text` that starts with `escape_byte`. `parse_escape` receives
/// the bytes after `escape_byte`, and returns the decoded byte and the number of bytes consumed.
fn decode_escapes(
    text: &[u8],
    escape_byte: u8,
    parse_escape: impl Fn(&[u8]) -> Option<(u8, usize)>,
) -> Cow<'_, [u8]> {
    let mut decoded_bytes = Vec::new();
    let mut rest = text;
    while let Some(offset) = memchr::memchr(escape_byte, rest) {
        let (byte, length) = parse_escape(&rest[offset + 1..]).unwrap_or((escape_byte, 0));
        decoded_bytes.extend_from_slice(&rest[..offset]);
        decoded_bytes.push(byte);
        rest = &rest[offset + 1 + length..];
    }
    if decoded_bytes.is_empty() { text.into() } else { [&decoded_bytes, rest].concat().into() }
}

/// Parses the first two bytes of `text` as hexadecimal digits.
pub(crate) fn parse_hex_byte(text: &[u8]) -> Option<u8> {
    u8::from_str_radix(str::from_utf8(text.get(..2)?).ok()?, 16).ok()
}
