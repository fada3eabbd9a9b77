//! The robots.txt parser: line classification, groups and detection of other content.

pub(crate) mod content_sniffing;
pub(crate) mod document;
pub(crate) mod lines;
