//! Tests that the stored formats of earlier releases still open.

use std::collections::HashMap;

use super::DraftEvent;
use crate::app::{InitialInput, Message};
use crate::storage::{DRAFT_KEY, DraftMetadata, DraftRecord, LIST_KEY, LegacyDraft};
use crate::testing::{PageDriver, SharedStore};

fn open_link(fragment: &str) -> PageDriver {
    PageDriver::open_page(&SharedStore::default(), fragment, InitialInput::default())
}

fn assert_fixture_state(driver: &PageDriver) {
    driver.assert_region_contains("list-status", "11 of 151 rows");
    driver.assert_region_contains("explanation", "MyBot may not fetch /page/140");
}

#[test]
fn version_1_link_restores_state() {
    assert_fixture_state(&open_link(
        include_str!("../../../../../tests/stored/link-v1.txt").trim(),
    ));
    open_link(include_str!("../../../../../tests/stored/link-v1-weight.txt").trim())
        .assert_region_contains("grid-head", "76% of clicks");
}

#[test]
fn version_1_draft_is_removed_only_after_migration_commits() {
    let storage_items: HashMap<String, String> =
        serde_json::from_str(include_str!("../../../../../tests/stored/draft-v1.json")).unwrap();
    let store = SharedStore::default();
    store.borrow_mut().legacy_draft = Some(LegacyDraft {
        encoded_draft: storage_items[DRAFT_KEY].clone(),
        encoded_list: storage_items.get(LIST_KEY).cloned(),
    });
    for is_full in [true, false] {
        store.borrow_mut().is_full = is_full;
        assert_fixture_state(&PageDriver::open_page(&store, "", InitialInput::default()));
        assert_eq!(store.borrow().legacy_draft.is_some(), is_full);
    }
    let driver = PageDriver::open_page(&store, "", InitialInput::default());
    assert_fixture_state(&driver);
    assert_eq!(driver.get_draft_names().len(), 1);
}

#[test]
fn version_2_draft_loads_from_file_and_database() {
    let bytes = include_bytes!("../../../../../tests/stored/draft-v2.robots-draft");
    let mut driver = PageDriver::new();
    driver.send_message(Message::Drafts(DraftEvent::FileOpened {
        name: "a".into(),
        bytes: bytes.into(),
    }));
    assert_fixture_state(&driver.reload_page());

    // A record's body and list both use the draft file format, so `bytes` serves as both.
    let metadata: DraftMetadata =
        serde_json::from_str(include_str!("../../../../../tests/stored/draft-v2-head.json"))
            .unwrap();
    let store = SharedStore::default();
    store.borrow_mut().lists.insert(metadata.list_key.clone().unwrap(), bytes.into());
    store
        .borrow_mut()
        .write_record(Some(DraftRecord { metadata, body: bytes.into(), list: None }), &[]);
    assert_fixture_state(&PageDriver::open_page(&store, "", InitialInput::default()));
}
