//! Pins the JSON keys and enum names that drafts and links store.

use robots_tester_batch::totals::FilterMode;

use super::draft_index::{DraftMetadata, DraftRecord, VersionKey};

#[test]
fn draft_metadata_round_trips_with_every_key() {
    let sample = include_str!("../../../../tests/stored/draft-v2-head.json").trim();
    let metadata: DraftMetadata = serde_json::from_str(sample).unwrap();
    assert_eq!(serde_json::to_string(&metadata).unwrap(), sample);
}

#[test]
fn pending_write_round_trips_with_every_key() {
    let sample = include_str!("../../../../tests/stored/draft-v2-pending-write.json").trim();
    let pending_write: (DraftRecord, Vec<VersionKey>) = serde_json::from_str(sample).unwrap();
    assert_eq!(serde_json::to_string(&pending_write).unwrap(), sample);
}

#[test]
fn stored_filter_names_round_trip() {
    for name in ["all", "refused", "disagree", "differ", "errors", "changed", "failing"] {
        assert_eq!(<&str>::from(name.parse::<FilterMode>().unwrap()), name);
    }
}
