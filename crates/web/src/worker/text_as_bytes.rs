//! Serializes text as UTF-8 bytes, for `#[serde(with)]`. A JavaScript string would convert
//! megabytes to UTF-16 and back.

use serde::de::Error;
use serde::{Deserializer, Serializer};

pub(crate) fn serialize<S: Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(text.as_bytes())
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    String::from_utf8(serde_bytes::deserialize(deserializer)?).map_err(Error::custom)
}
