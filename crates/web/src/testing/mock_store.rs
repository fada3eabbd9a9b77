//! An in-memory mock of the browser's storage, which several tabs can share.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use crate::storage::{DraftIndex, DraftRecord, LegacyDraft, VersionKey};

pub(crate) type SharedStore = Rc<RefCell<MockStore>>;

#[derive(Default)]
pub(crate) struct MockStore {
    /// The draft records. Their imported lists are stored separately, in `lists`.
    pub(crate) records: BTreeMap<VersionKey, DraftRecord>,
    pub(crate) lists: BTreeMap<VersionKey, Vec<u8>>,
    pub(crate) legacy_draft: Option<LegacyDraft>,
    pub(crate) is_full: bool,
    pub(crate) opened_tab_count: u32,
}

impl MockStore {
    pub(crate) fn read_draft_index(&mut self) -> DraftIndex {
        let draft_metadata = self.records.values().map(|record| record.metadata.clone()).collect();
        let mut draft_index = DraftIndex {
            versions: draft_metadata,
            list_keys: self.lists.keys().cloned().collect(),
        };
        for list_key in draft_index.remove_unused_lists() {
            self.lists.remove(&list_key);
        }
        draft_index
    }

    pub(crate) fn read_record(&self, key: &VersionKey) -> Option<DraftRecord> {
        let record = self.records.get(key)?.clone();
        let list = record.metadata.list_key.as_ref().and_then(|list| self.lists.get(list)).cloned();
        Some(DraftRecord { list, ..record })
    }

    /// Stores `record`, if any, and deletes `removed_keys`. Returns false and changes nothing if
    /// there is a `record` and `is_full` is set.
    pub(crate) fn write_record(
        &mut self,
        record: Option<DraftRecord>,
        removed_keys: &[VersionKey],
    ) -> bool {
        if let Some(mut record) = record {
            if self.is_full {
                return false;
            }
            let key = record.metadata.key.clone();
            self.lists.extend(record.list.take().map(|list| (key.clone(), list)));
            self.records.insert(key, record);
        }
        self.records.retain(|key, _| !removed_keys.contains(key));
        true
    }
}
