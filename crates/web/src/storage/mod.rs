//! Persistence: the serialisation formats, the index of stored drafts, and each draft's save state.

mod draft;
mod draft_index;
mod draft_manager;
pub(crate) mod last_import;
mod snapshot;
#[cfg(test)]
mod tests;
mod version_1;

pub(crate) use self::draft::{Draft, DraftContents, DraftKind, SaveStatus};
pub(crate) use self::draft_index::{DraftIndex, DraftMetadata, DraftRecord, VersionKey};
pub(crate) use self::draft_manager::{DEFAULT_DRAFT_NAME, DraftManager};
pub(crate) use self::snapshot::{DRAFT_FILE_LIMIT, DRAFT_MAGIC, has_version_tag};
pub use self::snapshot::{Snapshot, SnapshotError};
pub(crate) use self::version_1::{DRAFT_KEY, LIST_KEY, LegacyDraft};
