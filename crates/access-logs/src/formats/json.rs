//! Parses JSON lines from Caddy, nginx, Cloudflare and CloudFront.

use std::borrow::Cow;
use std::fmt;

use robots_tester_core::inspect::to_text;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::LogSyntax;
use super::escapes::EscapeScheme;
use super::fields::{FieldMapping, NamedFields};
use super::record::LineError;

/// Maximum object nesting depth. Caddy logs the User-Agent at depth 3, in `request.headers`.
const MAX_DEPTH: usize = 3;

/// Returns `line` with the bytes that are invalid in JSON replaced by percent escapes, which are
/// equivalent in a path. nginx writes a non-UTF-8 byte unchanged with `escape=json`, and as `\xE9`
/// without it.
pub(super) fn repair_json(line: &[u8]) -> Cow<'_, str> {
    let text = to_text(line);
    if !text.contains("\\x") {
        return text;
    }
    let segments: Vec<String> =
        text.split("\\\\").map(|segment| segment.replace("\\x", "%")).collect();
    segments.join("\\\\").into()
}

pub(super) fn parse_fields(line: &str) -> Result<NamedFields<'_>, LineError> {
    let mut fields = NamedFields::new(EscapeScheme::None, LogSyntax::Json);
    parse_object(line, &mut fields, MAX_DEPTH).ok_or(LineError::Malformed)?;
    Ok(fields)
}

/// Returns true if `line` is a JSON object whose keys are those of a logged request.
pub(super) fn is_request(line: &str) -> bool {
    let is_log_specific = |(JsonString(key), _): &(JsonString<'_>, _)| {
        FieldMapping::from_name(&key.to_ascii_lowercase())
            .is_some_and(FieldMapping::is_log_specific)
    };
    serde_json::from_str(line).is_ok_and(|RawMembers(members)| members.iter().any(is_log_specific))
        || parse_fields(line).is_ok_and(|fields| fields.has_request_and_client())
}

fn parse_object<'a>(
    json: &'a str,
    fields: &mut NamedFields<'a>,
    remaining_depth: usize,
) -> Option<()> {
    let RawMembers(members) = serde_json::from_str(json).ok()?;
    let mut name = String::new();
    for (JsonString(key), value) in members {
        name.replace_range(.., &key);
        name.make_ascii_lowercase();
        let value = value.get();
        match name.as_str() {
            "request" | "headers" if value.starts_with('{') && remaining_depth > 1 => {
                parse_object(value, fields, remaining_depth - 1)?;
            }
            // Caddy logs a failed request in both its error and access logs. Skip the duplicate.
            "logger" if value.starts_with("\"http.log.error") => return None,
            // A client controls its header names, so a header must not be read as a log field.
            _ if remaining_depth == 1 && name != "user-agent" => {}
            _ => {
                let Some(mapping) = FieldMapping::from_name(&name) else { continue };
                if name == "cs-uri-stem" {
                    fields.escapes = EscapeScheme::CloudFront;
                }
                fields.set(mapping, extract_text(value)?);
            }
        }
    }
    // Caddy logs every request header, so a missing `User-Agent` is empty rather than unlogged.
    if remaining_depth == 1 {
        fields.set(FieldMapping::from_name("user-agent")?, Cow::default());
    }
    Some(())
}

/// Returns the text of the JSON `value`: a string's content, an array's first string, or a number's
/// literal. Any other type yields empty text.
fn extract_text(value: &str) -> Option<Cow<'_, [u8]>> {
    let text = match value.as_bytes().first()? {
        b'"' => serde_json::from_str::<JsonString<'_>>(value).ok()?.0,
        b'[' => {
            serde_json::from_str::<Vec<JsonString<'_>>>(value)
                .ok()?
                .into_iter()
                .next()
                .unwrap_or_default()
                .0
        }
        b'0'..=b'9' => value.into(),
        _ => Cow::default(),
    };
    Some(match text {
        Cow::Borrowed(text) => text.as_bytes().into(),
        Cow::Owned(text) => text.into_bytes().into(),
    })
}

#[derive(Default, Deserialize)]
struct JsonString<'a>(#[serde(borrow)] Cow<'a, str>);

/// The members of a JSON object. Values stay unparsed, because only a few are used.
struct RawMembers<'a>(Vec<(JsonString<'a>, &'a RawValue)>);

impl<'de> Deserialize<'de> for RawMembers<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::with_capacity(16)))
    }
}

impl<'de> Visitor<'de> for RawMembers<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<Self, A::Error> {
        while let Some(member) = object.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
