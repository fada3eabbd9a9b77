//! Serializes a [`Robots`] as its source bytes, for `#[serde(with)]`.

use robots_tester_core::{Robots, parse_robots};
use serde::de::Error;
use serde::{Deserializer, Serializer};

pub(crate) fn serialize<S: Serializer>(robots: &Robots, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(robots.bytes())
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Robots, D::Error> {
    let bytes: Vec<u8> = serde_bytes::deserialize(deserializer)?;
    parse_robots(bytes).map_err(Error::custom)
}
