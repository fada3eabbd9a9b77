//! Parses a request's parameters from its query string and JSON body.

use std::fmt;

use percent_encoding::percent_decode_str;
use robots_tester_core::inspect::get_bom_length;
use robots_tester_text::truncate_with_ellipsis;
use serde::Deserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::error::HttpError;

const MAX_PARAMETERS: usize = 32;
/// Maximum size of a JSON value other than a string. A parsed array or object can use 30 times as
/// much memory as its text.
const MAX_NON_STRING_BYTES: usize = 4096;

pub(super) struct RequestParameters {
    values: Map<String, Value>,
    /// The bytes of the `robots` query parameter, stored separately because they may not be UTF-8.
    raw_query_robots: Option<Vec<u8>>,
}

impl RequestParameters {
    pub(super) fn parse(query: &str, json_body: Option<&[u8]>) -> Result<Self, HttpError> {
        let mut values = json_body.map(parse_json_body).transpose()?.unwrap_or_default();
        values.retain(|_, value| !value.is_null());
        let decode_bytes =
            |text: &str| percent_decode_str(&text.replace('+', " ")).collect::<Vec<u8>>();
        let decode_text = |text: &str| String::from_utf8_lossy(&decode_bytes(text)).into_owned();
        let mut raw_query_robots = None;
        for pair in query.split('&').filter(|pair| !pair.is_empty()) {
            let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
            if name == "robots" {
                raw_query_robots = Some(decode_bytes(value));
            }
            if values.insert(decode_text(name), decode_text(value).into()).is_some() {
                return Err(HttpError::invalid_request(format!(
                    "{} is given twice",
                    truncate_with_ellipsis(&decode_text(name))
                )));
            }
        }
        Ok(Self { values, raw_query_robots })
    }

    pub(super) fn get_robots_bytes(&self) -> Result<&[u8], HttpError> {
        let text = self
            .get_string("robots")?
            .ok_or_else(|| HttpError::invalid_request("robots is required"))?;
        Ok(self.raw_query_robots.as_deref().unwrap_or(text.as_bytes()))
    }

    pub(super) fn set_default(&mut self, name: &str, value: &str) {
        self.values.entry(name).or_insert(value.into());
    }

    /// Fails if a parameter is not in `known_names`. Otherwise a misspelt `userAgent` would
    /// silently return the verdict for `*`.
    pub(super) fn reject_unknown_names(&self, known_names: &[&str]) -> Result<(), HttpError> {
        match self.values.keys().find(|name| !known_names.contains(&name.as_str())) {
            Some(name) => Err(HttpError::invalid_request(format!(
                "unknown parameter {}; this route takes {}",
                truncate_with_ellipsis(name),
                known_names.join(", ")
            ))),
            None => Ok(()),
        }
    }

    pub(super) fn get_string(&self, name: &str) -> Result<Option<&str>, HttpError> {
        let value = self.values.get(name).map(|value| {
            value
                .as_str()
                .ok_or_else(|| HttpError::invalid_request(format!("{name} must be a string")))
        });
        value.transpose()
    }

    pub(super) fn take_flag(&mut self, name: &str) -> Result<bool, HttpError> {
        match self.values.shift_remove(name).unwrap_or(Value::Bool(false)) {
            Value::Bool(flag) => Ok(flag),
            Value::String(text) if ["", "1", "true"].contains(&&*text) => Ok(true),
            Value::String(text) if ["0", "false"].contains(&&*text) => Ok(false),
            _ => Err(HttpError::invalid_request(format!("{name} must be true or false"))),
        }
    }

    /// Removes the parameter `name` and parses it as a comma-separated list or a JSON array.
    pub(super) fn take_name_list(&mut self, name: &str) -> Result<Option<Vec<String>>, HttpError> {
        match self.values.shift_remove(name) {
            None => Ok(None),
            Some(Value::String(list)) => Ok(Some(
                list.split(',')
                    .map(|name| name.trim().to_owned())
                    .filter(|name| !name.is_empty())
                    .collect(),
            )),
            Some(value) => serde_json::from_value(value).map_err(|_| {
                HttpError::invalid_request(format!("{name} must be a comma list of field names"))
            }),
        }
    }

    /// Returns the parameters that no `take_*` method has removed.
    pub(super) fn as_map(&self) -> &Map<String, Value> {
        &self.values
    }
}

fn parse_json_body(body: &[u8]) -> Result<Map<String, Value>, HttpError> {
    let mut deserializer = serde_json::Deserializer::from_slice(&body[get_bom_length(body)..]);
    let result = deserializer
        .deserialize_map(BoundedObjectVisitor)
        .and_then(|values| deserializer.end().map(|()| values));
    result.map_err(|error| {
        HttpError::invalid_request(format!(
            "the body must be a JSON object of parameters: {}",
            truncate_with_ellipsis(&error.to_string())
        ))
    })
}

struct BoundedObjectVisitor;

impl<'de> Visitor<'de> for BoundedObjectVisitor {
    type Value = Map<String, Value>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut values = Map::new();
        while let Some((name, value)) = object.next_entry::<String, &RawValue>()? {
            let text = value.get();
            if !text.starts_with('"') && text.len() > MAX_NON_STRING_BYTES {
                return Err(A::Error::custom(format!(
                    "{} must be a string",
                    truncate_with_ellipsis(&name)
                )));
            }
            if values.len() == MAX_PARAMETERS {
                return Err(A::Error::custom(format!(
                    "request body has more than {MAX_PARAMETERS} parameters"
                )));
            }
            values.insert(name, serde_json::from_str(text).map_err(A::Error::custom)?);
        }
        Ok(values)
    }
}
