//! The robots.txt under test, stored as bytes.
//!
//! The editor's text has LF line endings and no byte order mark. An opened file is evaluated from
//! its original bytes until the first edit. CRLF line endings are preserved across edits.

use robots_tester_core::inspect::{InspectRobots, get_bom_length, to_text};
use robots_tester_core::limits::OverLimit;
use robots_tester_core::{Reading, Robots, parse_robots};

/// A parsed robots.txt and the line ending style to restore when it is edited.
#[derive(Clone, Default)]
pub(crate) struct RobotsSource {
    pub(crate) robots: Robots,
    /// The parse error while the editor text exceeds the size limit. `robots` then holds the last
    /// version that was within the limit.
    pub(crate) size_error: Option<OverLimit>,
    has_crlf: bool,
}

impl From<Robots> for RobotsSource {
    fn from(robots: Robots) -> Self {
        let bytes = robots.bytes();
        let has_crlf = memchr::memchr(b'\n', bytes)
            .is_some_and(|newline_index| bytes[..newline_index].ends_with(b"\r"));
        Self { robots, size_error: None, has_crlf }
    }
}

impl RobotsSource {
    /// Parses the `bytes` of an opened file.
    ///
    /// # Errors
    ///
    /// Returns [`OverLimit`] if `bytes` exceeds the parser's size limit.
    pub(crate) fn parse(bytes: &[u8]) -> Result<Self, OverLimit> {
        parse_robots(bytes).map(Self::from)
    }

    pub(super) fn set_text(&mut self, text: &str) {
        let parse_result = if self.has_crlf {
            parse_robots(text.replace('\n', "\r\n"))
        } else {
            parse_robots(text)
        };
        match parse_result {
            Ok(robots) => {
                self.robots = robots;
                self.size_error = None;
            }
            Err(error) => self.size_error = Some(error),
        }
    }

    /// Maps the 1-based `line_number` in `old_robots` to the nearest identical line of the current
    /// file. Returns `line_number` unchanged if no line is identical or only that line changed,
    /// because the user is probably editing it.
    pub(crate) fn map_line_number(&self, old_robots: &Robots, line_number: u32) -> u32 {
        let [old_lines, new_lines] = [old_robots, &self.robots].map(|robots| {
            let lines = robots.lines(Reading::Rfc9309);
            lines.map(|line| &robots.bytes()[line.span]).collect::<Vec<_>>()
        });
        let old_index = (line_number as usize).saturating_sub(1);
        let Some(text) = old_lines.get(old_index) else { return line_number };
        let is_below_edit = old_lines.get(..=old_index) != new_lines.get(..=old_index);
        let shifted_index = (old_index + new_lines.len()).saturating_sub(old_lines.len());
        let expected_index = if is_below_edit { shifted_index } else { old_index };
        let is_edited_in_place = old_lines.get(..old_index) == new_lines.get(..old_index)
            && old_lines.get(old_index + 1..) == new_lines.get(old_index + 1..);
        let matching_indexes =
            (0..new_lines.len()).filter(|&new_index| new_lines[new_index] == *text);
        match matching_indexes.min_by_key(|new_index| new_index.abs_diff(expected_index)) {
            Some(nearest_index) if !is_edited_in_place => nearest_index as u32 + 1,
            _ => line_number,
        }
    }

    /// Returns the file as editor text: valid UTF-8 with LF line endings and no byte order mark.
    pub(crate) fn to_editor_text(&self) -> String {
        let bytes = self.robots.bytes();
        let mut text = String::with_capacity(bytes.len());
        let mut is_in_comment = false;
        for chunk in bytes[get_bom_length(bytes)..].utf8_chunks() {
            let valid_text = chunk.valid();
            text.push_str(valid_text);
            if let Some(delimiter_index) = valid_text.rfind(['#', '\n', '\r']) {
                is_in_comment = valid_text[delimiter_index..].starts_with('#');
            }
            // An invalid UTF-8 byte is probably Latin-1, so decode it as that in a comment.
            // Elsewhere, percent-encode it, because only the escape matches the same paths.
            if is_in_comment {
                text.extend(chunk.invalid().iter().map(|&byte| char::from(byte)));
            } else {
                text.push_str(&to_text(chunk.invalid()));
            }
        }
        text.replace("\r\n", "\n").replace('\r', "\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edit_preserves_crlf_and_latin_1_semantics() {
        let mut source =
            RobotsSource::parse(b"\xEF\xBB\xBFUser-agent: *\r\nDisallow: /caf\xE9 # caf\xE9\r\n")
                .unwrap();
        source.set_text(&source.to_editor_text());
        assert_eq!(
            source.robots.bytes(),
            "User-agent: *\r\nDisallow: /caf%E9 # café\r\n".as_bytes()
        );
    }
}
