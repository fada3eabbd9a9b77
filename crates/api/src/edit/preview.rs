//! Preview of an edit: the changed lines and the changed verdicts.

use robots_tester_analysis::edit::sequence::EditStep;
use robots_tester_analysis::edit::verify::find_newly_blocked_engines;
use robots_tester_analysis::edit::{self, Edit};
use robots_tester_batch::verdict_changes::ChangeList;
use robots_tester_core::inspect::to_text;
use robots_tester_core::limits::{GOOGLE_FILE_BYTES, OverLimit};
use robots_tester_core::{Reading, Robots, parse_robots};
use robots_tester_text::truncate_with_ellipsis;
use serde::{Deserialize, Serialize};
use similar::{Algorithm, ChangeTag, capture_diff_slices};

use super::summary::{EditSummary, compare_for_valid_agents};

#[derive(Debug, Serialize, Deserialize)]
pub struct EditPreview {
    pub summary: EditSummary,
    /// Notes on unexpected effects, such as verdicts that change only in another reading.
    pub notes: Vec<String>,
    pub changed_lines: Vec<ChangedLine>,
    pub omitted_line_count: usize,
    pub changes: ChangeList,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ChangedLine {
    Removed(String),
    Added(String),
}

impl EditPreview {
    /// Returns the preview of `steps` and the edited file. The preview lists up to `max_items`
    /// changed lines and up to `max_items` changes of each kind. `steps` must not be empty.
    pub(crate) fn new(
        robots: &Robots,
        steps: &[EditStep],
        mut notes: Vec<String>,
        reading: Reading,
        max_items: usize,
    ) -> Result<(Self, Robots), OverLimit> {
        let last_step = steps.last().expect("`steps` is not empty");
        let edited_robots =
            parse_robots(edit::apply_edits(last_step.old_robots.bytes(), &last_step.edits))?;

        // If no verdict changes in `reading`, report the first other reading in which one does, so
        // that the edit is not presented as having no effect.
        let mut comparison = compare_for_valid_agents(robots, &edited_robots, reading);
        for other_reading in
            Reading::ALL.into_iter().filter(|&other_reading| other_reading != reading)
        {
            if !comparison.equivalent {
                break;
            }
            let other_comparison = compare_for_valid_agents(robots, &edited_robots, other_reading);
            if !other_comparison.equivalent {
                notes.push(format!("The changes are those of the {other_reading} reading. In the {reading} reading there are none."));
                comparison = other_comparison;
            }
        }
        if robots.bytes().len() > GOOGLE_FILE_BYTES
            && edited_robots.bytes().len() < robots.bytes().len()
        {
            notes.push("The file gets shorter, so Google will read more of it.".into());
        }

        let mut changed_lines = steps.iter().flat_map(|step| {
            step.edits.iter().flat_map(|edit| diff_edited_lines(step.old_robots.bytes(), edit))
        });
        let preview = Self {
            summary: EditSummary::from_comparison(
                &comparison,
                &find_newly_blocked_engines(robots, &edited_robots),
            ),
            notes,
            changed_lines: changed_lines.by_ref().take(max_items).collect(),
            omitted_line_count: changed_lines.count(),
            changes: ChangeList::from_comparison(comparison, max_items),
        };
        Ok((preview, edited_robots))
    }
}

/// Returns the line diff of `edit`. Only the lines that it overlaps are compared, so the cost is
/// independent of the length of `file_bytes`.
fn diff_edited_lines(file_bytes: &[u8], edit: &Edit) -> Vec<ChangedLine> {
    let is_line_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
    let line_prefix =
        to_text(file_bytes[..edit.start].rsplit(is_line_break).next().unwrap_or_default());
    let line_suffix =
        to_text(file_bytes[edit.end..].split(is_line_break).next().unwrap_or_default());
    let build_lines = |range_text: &str| -> Vec<String> {
        let text = [&line_prefix, range_text, &line_suffix].concat();
        let lines = text.split(['\n', '\r']).filter(|line| !line.is_empty());
        lines.map(String::from).collect()
    };
    let old_lines = build_lines(&to_text(&file_bytes[edit.start..edit.end]));
    let new_lines = build_lines(&edit.text);

    let mut changed_lines = Vec::new();
    for operation in capture_diff_slices(Algorithm::Myers, &old_lines, &new_lines) {
        for change in operation.iter_changes(&old_lines, &new_lines) {
            let line = truncate_with_ellipsis(change.value_ref()).into_owned();
            match change.tag() {
                ChangeTag::Delete => changed_lines.push(ChangedLine::Removed(line)),
                ChangeTag::Insert => changed_lines.push(ChangedLine::Added(line)),
                ChangeTag::Equal => {}
            }
        }
    }
    changed_lines
}

#[cfg(test)]
mod tests {
    use super::ChangedLine::{Added, Removed};
    use super::*;

    #[test]
    fn line_diff_omits_unchanged_lines() {
        let diff_lines = |file: &str, start, end, text: &str| {
            diff_edited_lines(file.as_bytes(), &Edit { start, end, text: text.into() })
        };
        assert_eq!(diff_lines("a\r\nb", 1, 1, "\r\nnew"), [Added("new".into())]);
        assert_eq!(
            diff_lines("ab # c", 1, 2, "x"),
            [Removed("ab # c".into()), Added("ax # c".into())]
        );
        assert_eq!(diff_lines("a\na\na\n", 2, 4, ""), [Removed("a".into())]);
    }
}
