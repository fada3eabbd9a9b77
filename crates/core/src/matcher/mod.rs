//! Group selection, rule indexes and pattern matching.

pub(crate) mod index;
pub(crate) mod packed_rules;
pub(crate) mod pattern;
pub(crate) mod search;
pub(crate) mod selection;
pub(crate) mod symbol_escapes;
pub(crate) mod tree;
pub(crate) mod trigram_filter;
