//! Normalisation of paths and patterns to the ASCII *comparison form* (RFC 9309 §2.2.2).
//!
//! `/café/%7ejo%2f` becomes `/caf%C3%A9/~jo%2F`. The Google reading never decodes an escape, so it
//! gives `/caf%C3%A9/%7Ejo%2F`.

use percent_encoding::percent_encode_byte;

use crate::reading::Reading;

pub(crate) struct ComparisonForm {
    pub(crate) text: String,
    /// True if a percent escape was decoded, the only case in which the two readings differ.
    pub(crate) has_decoded_escape: bool,
}

/// Returns true if `raw_bytes` is ASCII without `%`, and therefore already in comparison form.
#[inline]
pub(crate) fn is_trivially_normalized(raw_bytes: &[u8]) -> bool {
    raw_bytes.is_ascii() && memchr::memchr(b'%', raw_bytes).is_none()
}

pub(crate) fn to_comparison_form(raw_bytes: &[u8], reading: Reading) -> ComparisonForm {
    let mut out = Vec::with_capacity(raw_bytes.len());
    let has_decoded_escape = append_normalized(&mut out, raw_bytes, reading);
    let text = String::from_utf8(out).expect("the comparison form is ASCII");
    ComparisonForm { text, has_decoded_escape }
}

/// Appends the comparison form of `raw_bytes` to `out`. Returns true if an escape was decoded.
pub(crate) fn append_normalized(out: &mut Vec<u8>, raw_bytes: &[u8], reading: Reading) -> bool {
    let mut has_decoded_escape = false;
    let mut rest = raw_bytes;
    while let Some(special_index) = rest.iter().position(|&byte| byte == b'%' || !byte.is_ascii()) {
        out.extend_from_slice(&rest[..special_index]);
        rest = &rest[special_index..];
        if let Some(byte) = decode_leading_escape(rest) {
            if reading != Reading::Google && is_unreserved(byte) {
                out.push(byte);
                has_decoded_escape = true;
            } else {
                out.extend_from_slice(percent_encode_byte(byte).as_bytes());
            }
            rest = &rest[3..];
        } else {
            match rest[0] {
                b'%' => out.push(b'%'),
                non_ascii_byte => {
                    out.extend_from_slice(percent_encode_byte(non_ascii_byte).as_bytes())
                }
            }
            rest = &rest[1..];
        }
    }
    out.extend_from_slice(rest);
    has_decoded_escape
}

fn decode_leading_escape(bytes: &[u8]) -> Option<u8> {
    let [b'%', high_digit, low_digit, ..] = *bytes else { return None };
    let parse_hex_digit = |byte: u8| char::from(byte).to_digit(16);
    u8::try_from(parse_hex_digit(high_digit)? * 16 + parse_hex_digit(low_digit)?).ok()
}

/// Returns true if `byte` is an unreserved URI character (RFC 3986 §2.3).
fn is_unreserved(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.' | b'_' | b'~')
}
