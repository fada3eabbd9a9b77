//! Parses the combined format of nginx and Apache, with an optional leading virtual host and
//! optional trailing fields.
//!
//! ```text
//! a.test:443 192.0.2.1 - - [17/May/2015:10:05:03 +0000] "GET /a HTTP/1.1" 200 5 "-" "Bot/1.0"
//! ```

use super::LogSyntax;
use super::escapes::EscapeScheme;
use super::record::{self, Endpoints, LineError, LogRecord};
use crate::time::{CombinedTimestamp, TimestampParser};

#[inline]
pub(super) fn parse_record<'a>(
    line: &'a [u8],
    timestamp_parser: &mut TimestampParser,
) -> Result<LogRecord<'a>, LineError> {
    let (mut record, rest) =
        parse_through_status(line, timestamp_parser).ok_or(LineError::Malformed)?;
    // Only the short size field precedes the quote, so a linear scan is faster than `memchr`.
    let referrer_offset = rest
        .iter()
        .position(|&byte| byte == b'"')
        .ok_or(LineError::NoUserAgent(LogSyntax::Combined))?;
    record.user_agent =
        parse_user_agent(&rest[referrer_offset + 1..]).ok_or(LineError::Malformed)?;
    Ok(record)
}

/// Parses `line` up to and including the status. Returns the record, with an empty `user_agent`,
/// and the rest of the line.
#[inline]
fn parse_through_status<'a>(
    line: &'a [u8],
    timestamp_parser: &mut TimestampParser,
) -> Option<(LogRecord<'a>, &'a [u8])> {
    let RequestFields { prefix, request, status, rest } = split_request_fields(line)?;
    let (prefix, timestamp) = split_timestamp(prefix)?;
    let record = LogRecord {
        time: timestamp_parser.parse(timestamp)?,
        user_agent: b"",
        request,
        query: b"",
        status,
        endpoints: Endpoints::LinePrefix(prefix),
        escapes: EscapeScheme::Backslash,
    };
    Some((record, rest))
}

/// Returns true if `line` has a bracketed timestamp, a quoted request and a status. A timestamp in
/// another format is accepted if the request names the HTTP version.
pub(super) fn is_request(line: &[u8]) -> bool {
    split_request_fields(line).is_some_and(|RequestFields { prefix, request, .. }| {
        split_timestamp(prefix).is_some() || memchr::memmem::find(request, b" HTTP/").is_some()
    })
}

/// A line, split around its request and status.
struct RequestFields<'a> {
    /// The text before the timestamp's closing bracket.
    prefix: &'a [u8],
    request: &'a [u8],
    status: u16,
    rest: &'a [u8],
}

#[inline]
fn split_request_fields(line: &[u8]) -> Option<RequestFields<'_>> {
    // The user field may contain quotes, so find the quote that follows the timestamp's `] `.
    let quote_offset =
        memchr::memchr_iter(b'"', line).find(|&offset| line[..offset].ends_with(b"] "))?;
    let (request, rest) = split_at_quote(&line[quote_offset + 1..])?;
    let ([_, status @ ..], rest) = rest.split_first_chunk::<4>()?;
    let status = record::parse_status(status)?;
    Some(RequestFields { prefix: &line[..quote_offset - 2], request, status, rest })
}

/// Splits `prefix` into the text before the timestamp's opening bracket, and the timestamp.
#[inline]
fn split_timestamp(prefix: &[u8]) -> Option<(&[u8], &CombinedTimestamp)> {
    let (prefix, timestamp) = prefix.split_last_chunk()?;
    Some((prefix.strip_suffix(b"[")?, timestamp))
}

/// Returns the User-Agent field of `text`, which starts after the referrer's opening quote.
#[inline]
fn parse_user_agent(text: &[u8]) -> Option<&[u8]> {
    let (_, rest) = split_at_quote(text)?;
    let (user_agent, rest) = split_at_quote(rest.trim_ascii_start().strip_prefix(b"\"")?)?;
    // Reject a line that was truncated inside its User-Agent field and joined to the next line.
    // The quote is then the opening quote of the next request, so no whitespace follows it.
    rest.first().is_none_or(u8::is_ascii_whitespace).then_some(user_agent)
}

/// Splits `text` at its first unescaped double quote, or returns `None` if there is none.
#[inline]
fn split_at_quote(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let mut search_start = 0;
    loop {
        let offset = search_start + memchr::memchr2(b'"', b'\\', text.get(search_start..)?)?;
        if text[offset] == b'"' {
            return Some((&text[..offset], &text[offset + 1..]));
        }
        search_start = offset + 2;
    }
}
