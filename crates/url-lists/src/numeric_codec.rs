//! Binary encoding of a numeric column: one 4-byte little-endian `f32` for each value.
//!
//! Stored drafts use this encoding, so it must not change. Serde also uses it, because sending a
//! million values to or from the page's worker one element at a time is too slow.

use serde::{Deserializer, Serializer};

pub fn encode_numeric_values(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn decode_numeric_values(bytes: &[u8]) -> Vec<f32> {
    let (chunks, _) = bytes.as_chunks();
    chunks.iter().map(|&chunk| f32::from_le_bytes(chunk)).collect()
}

pub(crate) fn serialize<S: Serializer>(values: &[f32], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(&encode_numeric_values(values))
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<f32>, D::Error> {
    let bytes: Vec<u8> = serde_bytes::deserialize(deserializer)?;
    Ok(decode_numeric_values(&bytes))
}
