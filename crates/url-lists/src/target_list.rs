//! A list of unparsed targets, stored in one string buffer.

use crate::entry::{Entry, is_simple_target};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TargetList {
    /// The targets, each followed by a line feed.
    text: String,
    end_offsets: Vec<u32>,
    /// The cached [`is_simple_target`] result of each target, as a list is iterated many times.
    simple_flags: Vec<bool>,
}

impl TargetList {
    /// Builds a list with one trimmed target for each non-empty line of `lines`.
    pub fn from_lines(lines: &str) -> Self {
        let mut list = Self::default();
        list.extend_from_lines(lines);
        list
    }

    pub fn extend_from_lines(&mut self, lines: &str) {
        self.text.reserve(lines.len() + 1);
        let mut start = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', lines.as_bytes()).chain([lines.len()]) {
            let line = lines[start..end].trim();
            if !line.is_empty() {
                self.push(line);
            }
            start = end + 1;
        }
    }

    pub fn append(&mut self, other: &Self) {
        let offset = self.text.len() as u32;
        self.text.push_str(&other.text);
        self.end_offsets.extend(other.end_offsets.iter().map(|end| end + offset));
        self.simple_flags.extend(&other.simple_flags);
    }

    fn push(&mut self, target: &str) {
        self.push_classified(target, is_simple_target(target));
    }

    /// Appends `target`. `is_simple` must equal `is_simple_target(target)`.
    #[inline]
    pub(crate) fn push_classified(&mut self, target: &str, is_simple: bool) {
        self.simple_flags.push(is_simple);
        self.text.push_str(target);
        self.end_offsets.push(self.text.len() as u32);
        self.text.push('\n');
    }

    pub(crate) fn clear(&mut self) {
        self.text.clear();
        self.end_offsets.clear();
        self.simple_flags.clear();
    }

    pub fn len(&self) -> usize {
        self.end_offsets.len()
    }

    pub fn is_empty(&self) -> bool {
        self.end_offsets.is_empty()
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<&str> {
        let end = *self.end_offsets.get(index)? as usize;
        let start = index
            .checked_sub(1)
            .map_or(0, |previous_index| self.end_offsets[previous_index] as usize + 1);
        Some(&self.text[start..end])
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.len()).filter_map(|index| self.get(index))
    }

    /// Parses the row at `index`. Returns `None` if `index` is out of range.
    #[inline]
    pub fn get_entry(&self, index: usize) -> Option<Entry<'_>> {
        let text = self.get(index)?;
        Some(if self.simple_flags[index] {
            Entry::parse_lenient(text)
        } else {
            Entry::parse_strict(text)
        })
    }

    pub fn iter_entries(&self) -> impl Iterator<Item = Entry<'_>> + Clone {
        (0..self.len()).filter_map(|index| self.get_entry(index))
    }

    /// Returns all targets, each followed by a line feed.
    pub fn as_str(&self) -> &str {
        &self.text
    }
}
