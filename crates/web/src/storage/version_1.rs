//! Format version 1: a single draft in local storage, encoded like a share link.

use super::snapshot::{Snapshot, SnapshotError};

pub(crate) const DRAFT_KEY: &str = "robots-tester.draft";
pub(crate) const LIST_KEY: &str = "robots-tester.list";

/// The local storage values of [`DRAFT_KEY`] and [`LIST_KEY`].
#[derive(Clone)]
pub(crate) struct LegacyDraft {
    pub(crate) encoded_draft: String,
    pub(crate) encoded_list: Option<String>,
}

impl LegacyDraft {
    /// Decodes the draft. Its list is left empty if the stored list's fingerprint does not match.
    pub(crate) fn decode_snapshot(&self) -> Result<Snapshot, SnapshotError> {
        let mut snapshot = Snapshot::decode(&self.encoded_draft)?;
        let list_snapshot = self
            .encoded_list
            .as_deref()
            .and_then(|encoded_list| Snapshot::decode(encoded_list).ok())
            .unwrap_or_default();
        if compute_list_fingerprint(&list_snapshot.list)
            == std::mem::take(&mut snapshot.list_fingerprint)
        {
            snapshot.list = list_snapshot.list;
            snapshot.list_numbers = list_snapshot.list_numbers;
        }
        Ok(snapshot)
    }
}

/// Returns the fingerprint that associates a draft with `list`: its byte length and first line.
fn compute_list_fingerprint(list: &str) -> String {
    match list.lines().next() {
        Some(first_target) => format!("{} {first_target}", list.len()),
        None => String::new(),
    }
}
