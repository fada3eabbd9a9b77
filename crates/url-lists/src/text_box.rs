//! Parses text that the user is editing, with one target per line.

use std::ops::ControlFlow;

use crate::collector::{ReadMode, RowCollector};
use crate::entry::extract_url::trim_invisible;
use crate::entry::{Entry, is_simple_target};
use crate::formats::table::records::DELIMITERS;
use crate::target_list::TargetList;

/// Parses the `text` of a text box into rows and a note about extracted, skipped or invalid rows.
///
/// The text may be incomplete, so each line is parsed independently: no line is treated as a title,
/// and the input as a whole is never rejected.
pub fn parse_text_box(text: &str) -> (TargetList, String) {
    let mut rows = TargetList::default();
    let mut on_batch = |batch: &TargetList| {
        rows.append(batch);
        ControlFlow::Continue(())
    };
    let mut collector = RowCollector::new(&mut on_batch, ReadMode::TextBox);
    let mut lines = text.split(['\n', '\r']).map(trim_invisible).filter(|line| !line.is_empty());
    let summary =
        lines.try_for_each(|line| collector.add_text(line)).and_then(|()| collector.finish());
    let note = summary.expect("`ReadMode::TextBox` never rejects its input").note;
    (rows, note)
}

/// Returns true if `text` is unambiguously one target per line, so it needs no format detection.
pub fn is_plain_list(text: &str) -> bool {
    text.split(['\n', '\r']).map(trim_invisible).all(|line| {
        let has_delimiter = || line.bytes().any(|byte| DELIMITERS.contains(&byte));
        line.is_empty()
            || is_simple_target(line)
            || !has_delimiter() && Entry::parse_strict(line).target.is_ok()
    })
}
