//! Recovery of a save that is still in progress when the page unloads.
//!
//! On unload, a browser aborts any IndexedDB transaction that is queued behind another. Session
//! storage is synchronous, so the write is copied there and the tab's next page load replays it.

use std::cell::RefCell;

use super::storage::get_session_storage;
use crate::storage::{DraftRecord, VersionKey};

const STORAGE_KEY: &str = "robots-tester.last-save";
/// Maximum size of a record copied to session storage, which holds about five million characters.
/// JSON needs up to four characters per byte.
const MAX_RECORD_BYTES: usize = 1 << 20;

/// The version to store and the keys of the versions that it replaces.
type PendingWrite = (DraftRecord, Vec<VersionKey>);

thread_local! {
    static PENDING_WRITE: RefCell<Option<PendingWrite>> = const { RefCell::new(None) };
}

/// Records the write that is starting. A deletion (`record` is `None`) clears the pending write, so
/// that replaying an earlier save cannot restore the deleted draft.
pub(super) fn set_pending_write(record: Option<&DraftRecord>, removed_keys: &[VersionKey]) {
    let is_within_limit = |record: &&DraftRecord| {
        record.body.len() + record.list.as_ref().map_or(0, Vec::len) <= MAX_RECORD_BYTES
    };
    PENDING_WRITE
        .set(record.filter(is_within_limit).map(|record| (record.clone(), removed_keys.to_vec())));
}

pub(super) fn clear_pending_write(key: &VersionKey) {
    PENDING_WRITE.with_borrow_mut(|pending_write| {
        pending_write.take_if(|(record, _)| record.metadata.key == *key)
    });
}

/// Copies the pending write to session storage. Call this on `pagehide`.
pub(super) fn persist_pending_write() {
    let json = PENDING_WRITE
        .with_borrow(serde_json::to_string)
        .expect("PendingWrite must serialize to JSON");
    if let Some(storage) = get_session_storage() {
        _ = storage.set_item(STORAGE_KEY, &json);
    }
}

/// Removes and returns the write that the previous page load left in session storage, if any.
pub(super) fn take_persisted_write() -> Option<PendingWrite> {
    let storage = get_session_storage()?;
    let json = storage.get_item(STORAGE_KEY).ok()??;
    _ = storage.remove_item(STORAGE_KEY);
    serde_json::from_str(&json).ok()?
}
