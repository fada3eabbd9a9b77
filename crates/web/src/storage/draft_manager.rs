//! Tracks and saves the drafts known to this browser tab.

use std::rc::Rc;

use super::draft::{Draft, DraftContents, SaveStatus, UnsavedChanges};
use super::draft_index::{DraftIndex, DraftMetadata, DraftRecord, VersionKey};
use super::snapshot::Snapshot;
use crate::app::Effect;

pub(crate) const DEFAULT_DRAFT_NAME: &str = "Untitled";

#[derive(Default)]
pub(crate) struct DraftManager {
    /// The draft whose contents are in the page's workspace.
    pub(crate) open_draft: Draft,
    /// Drafts that the user has closed and whose save is unconfirmed. A draft stays here
    /// indefinitely if its saves keep failing.
    closed_drafts: Vec<(Draft, DraftContents)>,
    draft_index: DraftIndex,
    /// The contents of deleted drafts, for undo, with the most recent last.
    pub(crate) deleted_drafts: Vec<DraftContents>,
    /// The key of the latest version of the previously open draft.
    pub(crate) previous_key: Option<VersionKey>,
    /// A random identifier of this browser tab, used in version keys.
    tab_id: u32,
    last_sequence_number: u64,
}

/// One entry of the drafts menu.
pub(crate) struct DraftListEntry<'a> {
    pub(crate) metadata: &'a DraftMetadata,
    pub(crate) is_open: bool,
    pub(crate) has_failed: bool,
}

impl DraftManager {
    pub(crate) fn new(tab_id: u32, draft_index: DraftIndex) -> Self {
        Self { tab_id, draft_index, ..Self::default() }
    }

    pub(crate) fn get_save_status(&self) -> SaveStatus {
        self.open_draft.get_save_status(&self.draft_index)
    }

    /// Returns true if the open draft has changes to save and no save is in progress.
    pub(crate) fn is_save_due(&self) -> bool {
        self.open_draft.needs_saving(&self.draft_index) && !self.open_draft.is_saving()
    }

    /// Returns the number of closed drafts whose last save failed.
    pub(crate) fn count_unsaved_closed_drafts(&self) -> usize {
        self.closed_drafts.iter().filter(|(draft, _)| draft.has_failed).count()
    }

    fn iter_loaded_drafts(&self) -> impl Iterator<Item = &Draft> {
        [&self.open_draft].into_iter().chain(self.closed_drafts.iter().map(|(draft, _)| draft))
    }

    /// Returns the menu entries, sorted by name. A draft in memory hides its stored versions.
    pub(crate) fn list_entries(&self) -> Vec<DraftListEntry<'_>> {
        let mut entries = Vec::new();
        for (index, draft) in self.iter_loaded_drafts().enumerate() {
            let metadata = draft
                .get_latest_version()
                .filter(|_| draft.get_save_status(&self.draft_index) != SaveStatus::Outdated);
            entries.extend(metadata.map(|metadata| DraftListEntry {
                metadata,
                is_open: index == 0,
                has_failed: draft.has_failed,
            }));
        }
        for metadata in &self.draft_index.versions {
            if !self.iter_loaded_drafts().flat_map(Draft::iter_keys).any(|key| *key == metadata.key)
            {
                entries.push(DraftListEntry { metadata, is_open: false, has_failed: false });
            }
        }
        entries.sort_by_cached_key(|entry| entry.metadata.name.to_lowercase());
        entries
    }

    /// Returns the previously open draft if it still exists, otherwise the newest other draft.
    pub(crate) fn find_previous_draft(&self) -> Option<&DraftMetadata> {
        let versions = self
            .list_entries()
            .into_iter()
            .filter(|entry| !entry.is_open)
            .map(|entry| entry.metadata);
        versions.max_by_key(|metadata| {
            (Some(&metadata.key) == self.previous_key.as_ref(), &metadata.key)
        })
    }

    /// Makes `draft` the open draft, and saves the previous draft with `contents` if needed.
    pub(crate) fn switch_to(
        &mut self,
        draft: Draft,
        contents: DraftContents,
        effects: &mut Vec<Effect>,
    ) {
        let mut previous_draft = std::mem::replace(&mut self.open_draft, draft);
        if previous_draft.needs_saving(&self.draft_index) || previous_draft.has_failed {
            self.submit_save(&mut previous_draft, &contents, effects);
        }
        if let Some(key) = previous_draft.iter_keys().last() {
            self.previous_key = Some(key.clone());
        }
        if !previous_draft.pending_versions.is_empty() {
            self.closed_drafts.push((previous_draft, contents));
        }
    }

    /// Removes and returns the closed, unsaved draft that has a version with `key`, if any.
    pub(crate) fn take_closed_draft(&mut self, key: &VersionKey) -> Option<(Draft, DraftContents)> {
        let index = self
            .closed_drafts
            .iter()
            .position(|(draft, _)| draft.iter_keys().any(|draft_key| draft_key == key))?;
        Some(self.closed_drafts.remove(index))
    }

    pub(crate) fn should_save_open_draft(&self) -> bool {
        self.open_draft.needs_saving(&self.draft_index) || self.open_draft.has_failed
    }

    pub(crate) fn save_open_draft(&mut self, contents: &DraftContents, effects: &mut Vec<Effect>) {
        let mut draft = std::mem::take(&mut self.open_draft);
        self.submit_save(&mut draft, contents, effects);
        effects.extend(draft.get_latest_version().cloned().map(Effect::SetSessionDraft));
        self.open_draft = draft;
    }

    /// Retries the failed save of each closed draft, since storage quota may have been freed.
    pub(crate) fn retry_failed_saves(&mut self, effects: &mut Vec<Effect>) {
        for _ in 0..self.closed_drafts.len() {
            let (mut draft, contents) = self.closed_drafts.remove(0);
            if draft.has_failed {
                self.submit_save(&mut draft, &contents, effects);
            }
            self.closed_drafts.push((draft, contents));
        }
    }

    /// Queues a save of `contents` as a new version of `draft`. The caller must first move `draft`
    /// out of `self`.
    fn submit_save(
        &mut self,
        draft: &mut Draft,
        contents: &DraftContents,
        effects: &mut Vec<Effect>,
    ) {
        let newest_sequence_number = self
            .draft_index
            .find_newest_version()
            .map_or(0, |metadata| metadata.key.parse_sequence_number());
        self.last_sequence_number = self.last_sequence_number.max(newest_sequence_number) + 1;
        let key = VersionKey::new(self.last_sequence_number, self.tab_id);

        // Resubmit a list whose save is unconfirmed, because that save may still fail.
        let is_stored = |(list, key): &(_, VersionKey)| {
            Rc::ptr_eq(list, &contents.list) && self.draft_index.list_keys.contains(key)
        };
        draft.stored_list = draft.stored_list.take().filter(is_stored);
        let mut list_bytes = None;
        if draft.stored_list.is_none() && !contents.list.is_empty() {
            draft.stored_list = Some((contents.list.clone(), key.clone()));
            let table_files = contents.list.table_files.clone();
            list_bytes = Some(
                Snapshot { table_files, ..Snapshot::default() }
                    .with_list(&contents.list)
                    .to_draft_file(),
            );
        }

        let unedited_version = draft
            .get_latest_version()
            .filter(|_| draft.unsaved_changes != UnsavedChanges::Workspace);
        let metadata = DraftMetadata {
            last_edit_key: unedited_version
                .map_or(&key, |metadata| &metadata.last_edit_key)
                .clone(),
            key,
            name: self.generate_unique_name(draft, contents),
            url_count: contents.url_count,
            list_key: draft.stored_list.as_ref().map(|(_, key)| key.clone()),
        };
        let record = DraftRecord {
            metadata: metadata.clone(),
            body: contents.snapshot.to_draft_file(),
            list: list_bytes,
        };
        effects.push(Effect::SaveDraft {
            record,
            replaced_keys: draft.iter_keys().cloned().collect(),
        });
        draft.pending_versions.push(metadata);
        draft.unsaved_changes = UnsavedChanges::Clean;
    }

    /// Returns the display name of `draft`, with a suffix such as ` (2)` if another draft uses it.
    fn generate_unique_name(&self, draft: &Draft, contents: &DraftContents) -> String {
        let custom_name = Some(draft.custom_name.trim()).filter(|name| !name.is_empty());
        let base_name = custom_name.or(contents.host.as_deref()).unwrap_or(DEFAULT_DRAFT_NAME);
        let mut other_entries = self.list_entries();
        other_entries.retain(|entry| draft.iter_keys().all(|key| *key != entry.metadata.key));
        let numbered_names = (2..).map(|number| format!("{base_name} ({number})"));
        let mut candidate_names = [base_name.to_owned()].into_iter().chain(numbered_names);
        candidate_names
            .find(|name| other_entries.iter().all(|entry| entry.metadata.name != *name))
            .expect("`candidate_names` must be infinite")
    }

    /// Handles the end of the transaction that saved version `key`. `draft_index` is the state
    /// after the commit, or `None` if the save failed. Returns true if the caller must save again
    /// immediately because the version's list is missing.
    pub(crate) fn handle_save_result(
        &mut self,
        key: &VersionKey,
        draft_index: Option<DraftIndex>,
        effects: &mut Vec<Effect>,
    ) -> bool {
        // Another browser tab may have deleted the list just before this version referenced it.
        let is_list_missing =
            draft_index.as_ref().is_some_and(|draft_index| draft_index.is_list_missing(key));
        let is_saved = draft_index.is_some() && !is_list_missing;
        if let Some(draft_index) = draft_index {
            self.draft_index = draft_index;
        }
        let loaded_drafts = [&mut self.open_draft]
            .into_iter()
            .chain(self.closed_drafts.iter_mut().map(|(draft, _)| draft));
        for draft in loaded_drafts {
            let Some(index) =
                draft.pending_versions.iter().position(|metadata| metadata.key == *key)
            else {
                continue;
            };
            if !is_saved {
                // Only the newest pending version counts, because it includes all earlier changes.
                draft.has_failed |= index + 1 == draft.pending_versions.len();
                continue;
            }
            draft.saved_version = draft.pending_versions.drain(..=index).next_back();
            draft.has_failed = false;
            if std::mem::take(&mut draft.is_migrating) {
                effects.push(Effect::RemoveLegacyDraft);
            }
        }
        self.closed_drafts.retain(|(draft, _)| !draft.pending_versions.is_empty());
        is_list_missing
    }

    /// Replaces the cached index with `draft_index`, which another browser tab may have changed.
    pub(crate) fn set_draft_index(&mut self, draft_index: DraftIndex) {
        self.draft_index = draft_index;
        // If another browser tab changed only the view, it saved the same workspace under a new
        // key. Adopt that version.
        if let Some(saved_version) = &mut self.open_draft.saved_version
            && self.draft_index.find_version(&saved_version.key).is_none()
            && let Some(equivalent_version) = self
                .draft_index
                .versions
                .iter()
                .find(|metadata| metadata.last_edit_key == saved_version.last_edit_key)
        {
            *saved_version = equivalent_version.clone();
        }
    }

    /// Deletes the open draft and retains `contents` for undo. The caller must then open another.
    pub(crate) fn delete_open_draft(&mut self, contents: DraftContents, effects: &mut Vec<Effect>) {
        let draft = std::mem::take(&mut self.open_draft);
        let keys: Vec<VersionKey> = draft.iter_keys().cloned().collect();
        self.draft_index.versions.retain(|metadata| !keys.contains(&metadata.key));
        effects.push(Effect::RemoveDrafts(keys));
        effects.extend(draft.is_migrating.then_some(Effect::RemoveLegacyDraft));
        self.deleted_drafts.push(contents);
    }

    pub(crate) fn delete_all(&mut self, effects: &mut Vec<Effect>) {
        let stored_keys = self.draft_index.versions.iter().map(|metadata| &metadata.key);
        let keys = stored_keys
            .chain(self.iter_loaded_drafts().flat_map(Draft::iter_keys))
            .cloned()
            .collect();
        effects.extend([Effect::RemoveDrafts(keys), Effect::RemoveLegacyDraft]);
        *self = Self {
            tab_id: self.tab_id,
            last_sequence_number: self.last_sequence_number,
            ..Self::default()
        };
    }
}
