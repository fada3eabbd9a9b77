//! One logged request. Browser requests are the majority and are discarded, so each field is a raw
//! slice that is decoded on demand.

use std::borrow::Cow;
use std::net::{IpAddr, SocketAddr};

use percent_encoding::{AsciiSet, CONTROLS, percent_encode};

use super::LogSyntax;
use super::escapes::EscapeScheme;
use crate::time::UnixTime;

const PATH_ENCODE_SET: &AsciiSet = &CONTROLS.add(b' ');

pub(crate) struct LogRecord<'a> {
    pub(crate) time: UnixTime,
    pub(crate) user_agent: &'a [u8],
    /// A path or a URL, or a whole request line such as `GET /a HTTP/1.1`.
    pub(super) request: &'a [u8],
    /// The query string, if the format logs it as a separate field. Otherwise empty.
    pub(super) query: &'a [u8],
    pub(crate) status: u16,
    pub(super) endpoints: Endpoints<'a>,
    pub(crate) escapes: EscapeScheme,
}

/// The requested host and the client's IP address, both unparsed.
#[derive(Clone, Copy)]
pub(super) enum Endpoints<'a> {
    Fields {
        host: &'a [u8],
        address: &'a [u8],
    },
    /// The text before the timestamp of a combined-format line.
    LinePrefix(&'a [u8]),
}

/// The reason why a line could not be used.
#[derive(Clone, Copy)]
pub(crate) enum LineError {
    Malformed,
    /// A well-formed line whose format has no User-Agent field.
    NoUserAgent(LogSyntax),
    NoAddress,
}

impl<'a> LogRecord<'a> {
    /// Returns the requested path or URL, percent-encoded to ASCII, or `None` if the request has
    /// neither, as in `OPTIONS *`.
    pub(crate) fn extract_target(&self) -> Option<Cow<'a, str>> {
        let is_target = |text: &[u8]| {
            text.starts_with(b"/")
                || text.get(..4).is_some_and(|start| start.eq_ignore_ascii_case(b"http"))
        };
        let mut target = self.request;
        if !is_target(target) {
            let text_after_method = &target[memchr::memchr(b' ', target)?..];
            target = match memchr::memrchr(b' ', text_after_method) {
                Some(space_index) if text_after_method[space_index..].starts_with(b" HTTP/") => {
                    &text_after_method[..space_index]
                }
                _ => text_after_method,
            };
        }
        let mut target = self.escapes.decode_path(target.trim_ascii());
        if !self.query.is_empty() && !target.contains(&b'?') {
            let query =
                self.escapes.decode_query(self.query.strip_prefix(b"?").unwrap_or(self.query));
            target = [&target, &b"?"[..], &query].concat().into();
        }
        is_target(&target).then(|| match target {
            Cow::Borrowed(target) if is_printable_ascii(target) => {
                str::from_utf8(target).expect("`target` is ASCII, so it is valid UTF-8").into()
            }
            _ => percent_encode(&target, PATH_ENCODE_SET).to_string().into(),
        })
    }

    /// Returns the requested host, or an empty slice if the format does not log it.
    pub(crate) fn extract_host(&self) -> &'a [u8] {
        let prefix = match self.endpoints {
            Endpoints::Fields { host, .. } => return host,
            Endpoints::LinePrefix(prefix) => prefix,
        };
        // The prefix is `[host] address identity user`, where the identity is `-`. A first field
        // that ends in a comma starts a proxy's address list and is not a host.
        let mut fields = prefix.split(|&byte| byte == b' ');
        let (first_field, second_field) =
            (fields.next().unwrap_or_default(), fields.next().unwrap_or_default());
        let is_host_name = first_field.contains(&b'.') && !first_field.ends_with(b",");
        if second_field != b"-" && is_host_name && fields.next() == Some(b"-") {
            first_field
        } else {
            b""
        }
    }

    /// Returns the client's IP address, or the first one if a proxy listed several. Skips any text
    /// that a log collector prepended.
    pub(crate) fn parse_client_address(&self) -> Option<IpAddr> {
        let text = match self.endpoints {
            Endpoints::Fields { address, .. } => address,
            Endpoints::LinePrefix(prefix) => &prefix[self.extract_host().len()..],
        };
        String::from_utf8_lossy(text).split([' ', ',', '\0']).find_map(|field| {
            let parse_with_port =
                |_| field.parse::<SocketAddr>().map(|socket_address| socket_address.ip());
            Some(field.parse::<IpAddr>().or_else(parse_with_port).ok()?.to_canonical())
        })
    }
}

/// Returns true if every byte of `target` is a graphic ASCII character. The fold has no early exit,
/// so the compiler can vectorise it.
fn is_printable_ascii(target: &[u8]) -> bool {
    target.iter().fold(true, |is_printable, byte| is_printable & byte.is_ascii_graphic())
}

/// Parses an HTTP status of one to three digits. nginx and CloudFront log `000` for a request that
/// received no response.
#[inline]
pub(super) fn parse_status(digits: &[u8]) -> Option<u16> {
    let append_digit =
        |value: u16, &byte: &u8| Some(value * 10 + char::from(byte).to_digit(10)? as u16);
    if (1..=3).contains(&digits.len()) { digits.iter().try_fold(0, append_digit) } else { None }
}
