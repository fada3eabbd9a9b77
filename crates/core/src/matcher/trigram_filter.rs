//! A prefilter that selects, from many wildcard patterns, the few that may match a path.
//!
//! A *trigram* is three consecutive octets. A pattern can match a path only if every trigram of its
//! literals also occurs in the path. Each pattern is therefore indexed by its trigram that is least
//! frequent among all patterns, and a search looks up each trigram of the path.
//!
//! The radix tree has already removed the common prefix, here `/`, from the patterns and the path:
//!
//! ```text
//! index  pattern    trigrams           index key
//! 0      */print    /pr pri rin int    rin (/pr and pri occur twice, and rin precedes int)
//! 1      */price    /pr pri ric ice    ric
//! 2      *.pdf$     .pd pdf            .pd
//! 3      *?*=       none               not indexed
//! 4      *.zip$     .zi zip            .zi
//! ```
//!
//! The remainder of the path `/spring.pdf` has the trigrams `spr pri rin ing ng. g.p .pd pdf`.
//!
//! 1. Pattern 3 is not indexed, so it is a candidate for every path.
//! 2. Looking up `rin` finds pattern 0, and `.pd` finds pattern 2. Patterns 1 and 4 are never read.
//! 3. A 64-bit Bloom filter of the path's trigrams shows that `/pr` is absent, so pattern 0 is
//!    discarded. Pattern 2 is a candidate.
//!
//! The filter can return false positives, but never false negatives.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::pattern;

/// Capacity of the stack buffer for a path's trigrams. A path longer than this allocates.
const MAX_INLINE_TRIGRAMS: usize = 128;
/// Maximum number of unindexed patterns for which matching them all is cheaper than building the
/// path's [`OctetSet`].
const MAX_UNINDEXED_WITHOUT_PREFILTER: usize = 16;
/// Number of trigram frequency counters that are allocated for each bucket.
const COUNTERS_PER_BUCKET: usize = 16;
/// Number of bits in one element of [`TrigramIndex::occupancy_masks`].
const SLOTS_PER_BUCKET: usize = u64::BITS as usize;

#[derive(Debug)]
pub(crate) struct TrigramFilter {
    trigram_index: TrigramIndex,
    /// A Bloom filter of each pattern's trigrams, by pattern index.
    bloom_filters: Vec<TrigramBloom>,
    unindexed_patterns: Vec<UnindexedPattern>,
}

/// A pattern that has no trigram, because all its literals are shorter than three octets.
#[derive(Debug)]
struct UnindexedPattern {
    pattern_index: u32,
    octets: OctetSet,
}

impl TrigramFilter {
    /// Builds the filter. Candidates are later reported by their index in `patterns`.
    pub(crate) fn new(patterns: &[&[u8]]) -> Self {
        let bucket_count = patterns.len().next_power_of_two().clamp(32, 1 << 14);

        // Counter collisions can select a trigram that is not the rarest, which only costs speed.
        let mut trigram_counts = vec![0_u8; bucket_count * COUNTERS_PER_BUCKET];
        let mut bloom_filters = Vec::with_capacity(patterns.len());
        for pattern in patterns {
            let mut bloom_filter = TrigramBloom::default();
            Trigram::iter_from_pattern(pattern).for_each(|trigram| {
                let counter_index = trigram.scale_to_range(trigram_counts.len());
                trigram_counts[counter_index] = trigram_counts[counter_index].saturating_add(1);
                bloom_filter.insert(trigram);
            });
            bloom_filters.push(bloom_filter);
        }

        let mut indexed_patterns = Vec::with_capacity(patterns.len());
        let mut unindexed_patterns = Vec::new();
        for (pattern_index, pattern) in (0..).zip(patterns) {
            let rarest_trigram = Trigram::iter_from_pattern(pattern)
                .min_by_key(|trigram| trigram_counts[trigram.scale_to_range(trigram_counts.len())]);
            match rarest_trigram {
                Some(trigram) => indexed_patterns.push(IndexedPattern { trigram, pattern_index }),
                None => {
                    let octets = OctetSet::from_octets(pattern::split_literals(pattern).flatten());
                    unindexed_patterns.push(UnindexedPattern { pattern_index, octets });
                }
            }
        }
        Self {
            trigram_index: TrigramIndex::new(indexed_patterns, bucket_count),
            bloom_filters,
            unindexed_patterns,
        }
    }

    /// Calls `visit` once with the index of each pattern that may match `path`.
    ///
    /// Candidates are visited in lists: first the unindexed patterns, then one list per trigram.
    /// Indexes ascend within a list, and `Break` skips only the rest of the current list.
    ///
    /// `should_prefilter` enables step 3 of the module example, and a similar test of single octets
    /// for the unindexed patterns.
    #[inline]
    pub(crate) fn for_each_candidate(
        &self,
        path: &[u8],
        should_prefilter: bool,
        mut visit: impl FnMut(usize) -> ControlFlow<()>,
    ) {
        let should_check_octets =
            should_prefilter && self.unindexed_patterns.len() > MAX_UNINDEXED_WITHOUT_PREFILTER;
        let path_octets =
            if should_check_octets { OctetSet::from_octets(path) } else { OctetSet::ALL };
        for pattern in
            self.unindexed_patterns.iter().filter(|pattern| path_octets.is_superset(pattern.octets))
        {
            if visit(pattern.pattern_index as usize).is_break() {
                break;
            }
        }

        // Collect the path's trigrams that may be in the index, without branching: each one is
        // written at `trigram_count`, which advances only on a hit. An `if` would often be
        // mispredicted, and this is the hottest loop for a file with many wildcards.
        let mut trigrams = SmallVec::<Trigram, MAX_INLINE_TRIGRAMS>::new();
        trigrams.resize(path.len(), Trigram::default());
        let trigrams = trigrams.as_mut_slice();
        let mut trigram_count = 0;
        let mut path_bloom_filter = TrigramBloom::default();
        for trigram in Trigram::iter_from_bytes(path) {
            trigrams[trigram_count] = trigram;
            trigram_count += usize::from(self.trigram_index.may_contain(trigram));
            path_bloom_filter.insert(trigram);
        }
        let trigrams = &mut trigrams[..trigram_count];

        // Look up a repeated trigram only once. A linear search is faster for a short list. A long
        // list is sorted, so that only the previous element needs comparing.
        let is_sorted = trigrams.len() > MAX_INLINE_TRIGRAMS;
        if is_sorted {
            trigrams.sort_unstable();
        }
        for (index, &trigram) in trigrams.iter().enumerate() {
            let previous_trigrams = &trigrams[..index];
            let is_duplicate = if is_sorted {
                previous_trigrams.last() == Some(&trigram)
            } else {
                previous_trigrams.contains(&trigram)
            };
            if is_duplicate {
                continue;
            }
            for pattern_index in self.trigram_index.find_pattern_indexes(trigram) {
                if should_prefilter
                    && !path_bloom_filter.may_be_superset(self.bloom_filters[pattern_index])
                {
                    continue;
                }
                if visit(pattern_index).is_break() {
                    break;
                }
            }
        }
    }
}

/// An immutable hash table from trigram to patterns, optimised for lookups that miss.
#[derive(Debug)]
struct TrigramIndex {
    /// Patterns sorted by trigram. Slots increase with trigram values, so buckets are contiguous.
    indexed_patterns: Vec<IndexedPattern>,
    /// The index in `indexed_patterns` of each bucket's first pattern.
    bucket_starts: Vec<u32>,
    /// One bit mask per bucket, with a bit set for each slot that contains a pattern.
    occupancy_masks: Vec<u64>,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct IndexedPattern {
    trigram: Trigram,
    pattern_index: u32,
}

/// The location of a trigram in a [`TrigramIndex`].
struct HashSlot {
    bucket_index: usize,
    /// The slot's bit in the bucket's element of [`TrigramIndex::occupancy_masks`].
    bit_mask: u64,
}

impl HashSlot {
    #[inline]
    fn from_trigram(trigram: Trigram, bucket_count: usize) -> Self {
        let slot_index = trigram.scale_to_range(bucket_count * SLOTS_PER_BUCKET);
        Self {
            bucket_index: slot_index / SLOTS_PER_BUCKET,
            bit_mask: 1 << (slot_index % SLOTS_PER_BUCKET),
        }
    }
}

impl TrigramIndex {
    fn new(mut indexed_patterns: Vec<IndexedPattern>, bucket_count: usize) -> Self {
        indexed_patterns.sort_unstable();
        let mut bucket_starts = vec![0; bucket_count];
        let mut occupancy_masks = vec![0; bucket_count];
        // Iterate in reverse, so that the last write to each bucket start is its lowest index.
        for (index, pattern) in indexed_patterns.iter().enumerate().rev() {
            let slot = HashSlot::from_trigram(pattern.trigram, bucket_count);
            bucket_starts[slot.bucket_index] = index as u32;
            occupancy_masks[slot.bucket_index] |= slot.bit_mask;
        }
        Self { indexed_patterns, bucket_starts, occupancy_masks }
    }

    /// Returns false if no pattern is indexed by `trigram`. `true` can be a false positive.
    #[inline]
    fn may_contain(&self, trigram: Trigram) -> bool {
        let slot = HashSlot::from_trigram(trigram, self.occupancy_masks.len());
        self.occupancy_masks[slot.bucket_index] & slot.bit_mask != 0
    }

    /// Returns the indexes of the patterns whose key is `trigram`. Check [`Self::may_contain`]
    /// first, because an empty bucket has no valid start.
    #[inline]
    fn find_pattern_indexes(&self, trigram: Trigram) -> impl Iterator<Item = usize> {
        let start = self.bucket_starts
            [HashSlot::from_trigram(trigram, self.occupancy_masks.len()).bucket_index];
        self.indexed_patterns[start as usize..]
            .iter()
            .skip_while(move |pattern| pattern.trigram < trigram)
            .take_while(move |pattern| pattern.trigram == trigram)
            .map(|pattern| pattern.pattern_index as usize)
    }
}

/// A multiplicative hash of three octets, evenly distributed over `u32`. The multiplier is odd, so
/// distinct trigrams never collide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Trigram(u32);

impl Trigram {
    /// The Fibonacci hashing multiplier: 2³² divided by the golden ratio.
    const MULTIPLIER: u32 = 0x9E37_79B1;

    #[inline]
    fn iter_from_bytes(bytes: &[u8]) -> impl Iterator<Item = Self> {
        bytes.array_windows().map(|&[first, second, third]| {
            let octets = u32::from_le_bytes([first, second, third, 0]);
            Self(octets.wrapping_mul(Self::MULTIPLIER))
        })
    }

    fn iter_from_pattern(pattern: &[u8]) -> impl Iterator<Item = Self> {
        pattern::split_literals(pattern).flat_map(Self::iter_from_bytes)
    }

    /// Maps the hash monotonically to the range `0..limit`.
    #[inline]
    fn scale_to_range(self, limit: usize) -> usize {
        ((u64::from(self.0) * limit as u64) >> u32::BITS) as usize
    }
}

/// A 64-bit Bloom filter in which each trigram sets one bit.
#[derive(Clone, Copy, Debug, Default)]
struct TrigramBloom(u64);

impl TrigramBloom {
    #[inline]
    fn insert(&mut self, trigram: Trigram) {
        self.0 |= 1 << trigram.scale_to_range(u64::BITS as usize);
    }

    /// Returns false if `other` contains a trigram that `self` does not. `true` can be a false
    /// positive.
    #[inline]
    fn may_be_superset(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }
}

/// A bit set of ASCII octets. The comparison form contains no other octets.
#[derive(Clone, Copy, Debug)]
struct OctetSet(u128);

impl OctetSet {
    const ALL: Self = Self(u128::MAX);

    fn from_octets<'a>(octets: impl IntoIterator<Item = &'a u8>) -> Self {
        Self(octets.into_iter().fold(0, |set, octet| set | 1 << (octet & 0x7F)))
    }

    fn is_superset(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn filter_matches_module_doc_example() {
        let filter = TrigramFilter::new(
            &["*/print", "*/price", "*.pdf$", "*?*=", "*.zip$"].map(str::as_bytes),
        );
        for (should_prefilter, expected) in [(false, &[0, 2, 3][..]), (true, &[2, 3])] {
            let mut candidates = Vec::new();
            filter.for_each_candidate(b"spring.pdf", should_prefilter, |pattern_index| {
                candidates.push(pattern_index);
                ControlFlow::Continue(())
            });
            candidates.sort();
            assert_eq!(candidates, expected);
        }
    }
}
