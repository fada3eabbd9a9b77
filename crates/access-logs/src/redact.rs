//! Redacts client IP addresses and host names from log text that is displayed.

use std::net::{IpAddr, Ipv6Addr};

use percent_encoding::percent_decode_str;

use crate::formats::parse_hex_byte;

const MAX_EXCERPT_CHARS: usize = 160;
/// Length of an uncompressed IPv6 address with leading zeros.
const MAX_IPV6_CHARS: usize = 39;
/// The text that replaces an address.
pub const ADDRESS_MASK: &str = "[address]";

/// Returns the first `MAX_EXCERPT_CHARS` characters of `line`, with `ADDRESS_MASK` in place of any
/// text that could be a whole or partial address.
pub(crate) fn redact_line(line: &[u8]) -> String {
    let text = String::from_utf8_lossy(&line[..line.len().min(MAX_EXCERPT_CHARS * 4)]);
    let mut excerpt = String::new();
    for (word_index, word) in text.split_inclusive([' ', '\t']).enumerate() {
        // In the combined format, the client's address or host name is the first or second field.
        let is_possible_client = word_index < 2 && word.contains(['.', ':']) && !word.contains('"');
        if is_possible_client {
            excerpt += ADDRESS_MASK;
            excerpt += " ";
            continue;
        }
        let is_delimiter = |c| !is_address_char(c) && c != '%';
        for segment in word.split_inclusive(is_delimiter) {
            let candidate = segment.trim_end_matches(is_delimiter);
            let is_address =
                is_possible_address(&percent_decode_str(candidate).decode_utf8_lossy());
            excerpt += if is_address { ADDRESS_MASK } else { candidate };
            excerpt += &segment[candidate.len()..];
        }
    }
    match excerpt.char_indices().nth(MAX_EXCERPT_CHARS) {
        Some((end, _)) => format!("{}…", &excerpt[..end]),
        None => excerpt.trim_end().into(),
    }
}

/// Returns true if `path` has at least two of `.`, `:` and `%`. This is a fast prefilter for paths
/// that could contain an IP address.
pub(crate) fn has_many_separators(path: &str) -> bool {
    path.bytes().filter(|byte| matches!(byte, b'.' | b':' | b'%')).count() >= 2
}

/// Returns `path` with `ADDRESS_MASK` in place of each occurrence of `address`, or `None` if there
/// is none. An occurrence may be in either case, and any of its characters may be percent-encoded.
/// An IPv6 address may also have leading zeros or be uncompressed.
pub(crate) fn redact_address(path: &str, address: IpAddr) -> Option<String> {
    let address_text = address.to_string();
    let mut redacted_path = String::new();
    let mut copied_length = 0;
    for offset in 0..path.len() {
        if offset >= copied_length
            && let text = &path.as_bytes()[offset..]
            && let Some(rest) =
                strip_encoded_prefix(text, &address_text).or_else(|| match address {
                    IpAddr::V4(_) => None,
                    IpAddr::V6(address) => strip_ipv6_address(text, address),
                })
        {
            redacted_path.extend([&path[copied_length..offset], ADDRESS_MASK]);
            copied_length = path.len() - rest.len();
        }
    }
    (copied_length > 0).then(|| redacted_path + &path[copied_length..])
}

/// Strips the lowercase ASCII `prefix` from `text`, ignoring case and percent-encoding in `text`.
#[inline]
fn strip_encoded_prefix<'a>(text: &'a [u8], prefix: &str) -> Option<&'a [u8]> {
    prefix.bytes().try_fold(text, |text, expected_byte| {
        let (byte, rest) = split_decoded_byte(text)?;
        (byte.to_ascii_lowercase() == expected_byte).then_some(rest)
    })
}

/// Strips the leading hex digits and colons from `text` if they are any spelling of `address`.
fn strip_ipv6_address(mut text: &[u8], address: Ipv6Addr) -> Option<&[u8]> {
    let mut candidate = String::new();
    while candidate.len() < MAX_IPV6_CHARS
        && let Some((byte, rest)) = split_decoded_byte(text)
        && (byte.is_ascii_hexdigit() || byte == b':')
    {
        candidate.push(byte.into());
        text = rest;
    }
    (candidate.parse() == Ok(address)).then_some(text)
}

/// Returns the first byte of `text` after percent-decoding, and the rest of `text`.
#[inline]
fn split_decoded_byte(text: &[u8]) -> Option<(u8, &[u8])> {
    match text {
        [b'%', digits @ ..] => Some((parse_hex_byte(digits)?, &digits[2..])),
        [byte, rest @ ..] => Some((*byte, rest)),
        [] => None,
    }
}

/// Returns true if `text` contains an IP address, or a run of address characters with three dots.
pub(crate) fn has_address(text: &str) -> bool {
    text.split(|c| !is_address_char(c))
        .any(|candidate| candidate.parse::<IpAddr>().is_ok() || candidate.matches('.').count() >= 3)
}

fn is_address_char(c: char) -> bool {
    c.is_ascii_hexdigit() || c == '.' || c == ':'
}

/// Returns true if `candidate` has at least two dots, or at least two colons and is not a time.
/// A time such as `10:05:03` has two colons, and the combined format's `2015:10:05:03` has three.
fn is_possible_address(candidate: &str) -> bool {
    let is_time = candidate.split(':').skip(1).all(|part| {
        part.split('.')
            .next()
            .is_some_and(|digits| digits.len() == 2 && digits.parse::<u8>().is_ok())
    });
    candidate.matches('.').count() >= 2 || candidate.matches(':').count() >= 2 && !is_time
}

#[cfg(test)]
mod tests {
    #[test]
    fn redact_line_masks_only_addresses() {
        for (line, expected) in [
            ("192.0.2.1 - - [17/May/2015:10:05:03", "[address] - - [17/May/2015:10:05:03"),
            ("site.test dsl.isp.test - -", "[address] [address] - -"),
            (r#"{"ip":"2001:db8::7","via":"192.0.2"#, r#"{"ip":"[address]","via":"[address]"#),
            ("a b /w/2001%3Adb8%3A%3A3?q=a%20b", "a b /w/[address]?q=a%20b"),
            ("a b GET /é.html 198.51.100.7:80", "a b GET /é.html [address]"),
        ] {
            assert_eq!(super::redact_line(line.as_bytes()), expected);
        }
    }

    #[test]
    fn redact_address_masks_every_ipv6_spelling() {
        let redact_path = |path| super::redact_address(path, "2001:db8::3".parse().unwrap());
        for path in
            ["/w/2001:db8::3?a", "/w/2001:0DB8:0:0:0:0:0:3?a", "/w/2001%3Adb8%3A0%3A%3A0003?a"]
        {
            assert_eq!(redact_path(path).as_deref(), Some("/w/[address]?a"), "{path}");
        }
        assert_eq!(redact_path("/w/2001:db8:0:0:0:0:0:4"), None);
    }
}
