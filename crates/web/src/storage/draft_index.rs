//! The index of the drafts in the browser's database.
//!
//! Records are never overwritten. A save adds a version under a new key and deletes its parent
//! version in the same transaction. If two browser tabs edit one draft, each adds a version and
//! both survive. This needs no lock and no read before the write, which a closing tab could not
//! await.
//!
//! A version consists of a [`DraftMetadata`] and a body. An imported list is stored separately, so
//! that a keystroke does not rewrite it, and is deleted once no version references it.

use serde::{Deserialize, Serialize};

/// The database key of a draft version. Keys sort in the order in which they were saved.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct VersionKey(pub(crate) String);

/// The summary of a draft version that the drafts menu displays. The stored form is JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct DraftMetadata {
    #[serde(rename = "key")]
    pub(crate) key: VersionKey,
    /// The key of the last version that changed the workspace rather than only the view.
    #[serde(rename = "last_edit")]
    pub(crate) last_edit_key: VersionKey,
    #[serde(rename = "name")]
    pub(crate) name: String,
    #[serde(rename = "urls")]
    pub(crate) url_count: usize,
    #[serde(rename = "list")]
    pub(crate) list_key: Option<VersionKey>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct DraftIndex {
    pub(crate) versions: Vec<DraftMetadata>,
    pub(crate) list_keys: Vec<VersionKey>,
}

/// One stored version of a draft. `body` and `list` use the draft file format.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct DraftRecord {
    #[serde(rename = "head")]
    pub(crate) metadata: DraftMetadata,
    #[serde(rename = "body")]
    pub(crate) body: Vec<u8>,
    /// The imported list. A save omits it if it is already stored.
    #[serde(rename = "list")]
    pub(crate) list: Option<Vec<u8>>,
}

impl VersionKey {
    /// Creates a key. `tab_id` prevents a collision with another browser tab that uses the same
    /// `sequence_number`.
    pub(super) fn new(sequence_number: u64, tab_id: u32) -> Self {
        Self(format!("{sequence_number:012}-{tab_id:08x}"))
    }

    pub(super) fn parse_sequence_number(&self) -> u64 {
        self.0.split('-').next().and_then(|digits| digits.parse().ok()).unwrap_or(0)
    }
}

impl DraftIndex {
    pub(crate) fn find_version(&self, key: &VersionKey) -> Option<&DraftMetadata> {
        self.versions.iter().find(|metadata| metadata.key == *key)
    }

    pub(crate) fn find_newest_version(&self) -> Option<&DraftMetadata> {
        self.versions.iter().max_by_key(|metadata| &metadata.key)
    }

    /// Returns the version to open at startup: `session_draft`, which this browser tab had open
    /// before a reload; otherwise the version with the same name, since another tab may have saved
    /// over it; otherwise the newest version.
    pub(crate) fn select_startup_version(
        &self,
        session_draft: Option<&DraftMetadata>,
    ) -> Option<&DraftMetadata> {
        let matching_version = session_draft.and_then(|previous_version| {
            self.find_version(&previous_version.key).or_else(|| {
                self.versions.iter().find(|metadata| metadata.name == previous_version.name)
            })
        });
        matching_version.or_else(|| self.find_newest_version())
    }

    /// Returns true if the version with `key` references a list that is not in the database.
    pub(super) fn is_list_missing(&self, key: &VersionKey) -> bool {
        let list_key = self.find_version(key).and_then(|metadata| metadata.list_key.as_ref());
        list_key.is_some_and(|list_key| !self.list_keys.contains(list_key))
    }

    /// Removes and returns the keys of the lists that no version references.
    pub(crate) fn remove_unused_lists(&mut self) -> Vec<VersionKey> {
        let is_unused = |list_key: &mut VersionKey| {
            self.versions.iter().all(|metadata| metadata.list_key.as_ref() != Some(list_key))
        };
        self.list_keys.extract_if(.., is_unused).collect()
    }
}
