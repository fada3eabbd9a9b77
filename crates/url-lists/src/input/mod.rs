//! Decompression, decoding and file type detection.

pub mod decode;
pub(crate) mod detect;
pub(crate) mod size_limiter;
