//! The save state of one draft in this browser tab, relative to the database.

use std::rc::Rc;

use super::draft_index::{DraftIndex, DraftMetadata, VersionKey};
use super::snapshot::Snapshot;
use crate::workspace::ImportedList;

#[derive(Default)]
pub(crate) struct Draft {
    pub(crate) kind: DraftKind,
    /// The name that the user entered. If empty, the draft is named after its host.
    pub(crate) custom_name: String,
    /// True if the next successful save completes the migration from format version 1.
    pub(crate) is_migrating: bool,
    pub(super) unsaved_changes: UnsavedChanges,
    /// The last version that is confirmed to be stored.
    pub(super) saved_version: Option<DraftMetadata>,
    /// The versions submitted for saving after `saved_version`, oldest first.
    pub(super) pending_versions: Vec<DraftMetadata>,
    pub(super) has_failed: bool,
    /// The imported list that was last loaded or submitted for saving, and its database key.
    pub(super) stored_list: Option<(Rc<ImportedList>, VersionKey)>,
}

/// The origin of a draft. Only `User` drafts are stored; the first edit turns any kind into `User`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum DraftKind {
    #[default]
    Example,
    Link,
    Blank,
    User,
}

/// The most significant change since the last version was submitted for saving.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum UnsavedChanges {
    #[default]
    Clean,
    /// Only the active tab, the filter or the selection changed.
    View,
    Workspace,
}

/// The complete contents of a draft.
#[derive(Clone)]
pub(crate) struct DraftContents {
    /// All state except the imported list, which is in `list`.
    pub(crate) snapshot: Snapshot,
    pub(crate) list: Rc<ImportedList>,
    /// The host of the site under test, or `None` if it cannot be inferred.
    pub(crate) host: Option<String>,
    pub(crate) url_count: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SaveStatus {
    /// An unedited example, share link or blank page, which is not stored.
    NotADraft,
    Saving,
    Saved,
    Failed,
    /// Another browser tab has replaced or deleted the open version.
    Outdated,
}

impl Draft {
    pub(crate) fn with_kind(kind: DraftKind) -> Self {
        Self { kind, ..Self::default() }
    }

    /// Creates a `User` draft named `custom_name` that has not been saved yet.
    pub(crate) fn new(custom_name: String) -> Self {
        Self {
            kind: DraftKind::User,
            custom_name,
            unsaved_changes: UnsavedChanges::Workspace,
            ..Self::default()
        }
    }

    pub(crate) fn from_stored_version(
        metadata: DraftMetadata,
        custom_name: String,
        list: &Rc<ImportedList>,
    ) -> Self {
        let stored_list =
            metadata.list_key.clone().filter(|_| !list.is_empty()).map(|key| (list.clone(), key));
        Self {
            kind: DraftKind::User,
            custom_name,
            saved_version: Some(metadata),
            stored_list,
            ..Self::default()
        }
    }

    pub(crate) fn record_edit(&mut self) {
        self.kind = DraftKind::User;
        self.unsaved_changes = UnsavedChanges::Workspace;
    }

    pub(crate) fn record_view_change(&mut self) {
        if self.kind == DraftKind::User {
            self.unsaved_changes = self.unsaved_changes.max(UnsavedChanges::View);
        }
    }

    /// Returns the key of every version of this draft that may be in the database.
    pub(crate) fn iter_keys(&self) -> impl Iterator<Item = &VersionKey> {
        self.saved_version.iter().chain(&self.pending_versions).map(|metadata| &metadata.key)
    }

    pub(crate) fn get_latest_version(&self) -> Option<&DraftMetadata> {
        self.pending_versions.last().or(self.saved_version.as_ref())
    }

    pub(super) fn is_saving(&self) -> bool {
        !self.pending_versions.is_empty() && !self.has_failed
    }

    pub(crate) fn get_save_status(&self, draft_index: &DraftIndex) -> SaveStatus {
        if self.kind != DraftKind::User {
            SaveStatus::NotADraft
        } else if self.has_failed {
            SaveStatus::Failed
        } else if self.unsaved_changes == UnsavedChanges::Workspace
            || !self.pending_versions.is_empty()
        {
            SaveStatus::Saving
        } else if self
            .saved_version
            .as_ref()
            .is_some_and(|saved_version| draft_index.find_version(&saved_version.key).is_some())
        {
            SaveStatus::Saved
        } else {
            SaveStatus::Outdated
        }
    }

    /// Returns true if the draft has changes to save. A view change to an outdated draft is
    /// ignored, because saving it would create a second version beside another browser tab's.
    pub(super) fn needs_saving(&self, draft_index: &DraftIndex) -> bool {
        match self.unsaved_changes {
            UnsavedChanges::Clean => false,
            UnsavedChanges::View => self.get_save_status(draft_index) != SaveStatus::Outdated,
            UnsavedChanges::Workspace => true,
        }
    }
}
