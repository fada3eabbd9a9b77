//! Conversions for offset ranges that are stored as `u32`, half the size of a 64-bit `usize`. Files
//! are limited to 16 MiB, so every offset fits.

use std::ops;
use std::range::Range;

#[inline]
pub(crate) fn to_u32_range(range: ops::Range<usize>) -> Range<u32> {
    Range { start: range.start as u32, end: range.end as u32 }
}

#[inline]
pub(crate) fn to_usize_range(range: Range<u32>) -> ops::Range<usize> {
    range.start as usize..range.end as usize
}
