//! Access to the URL fragment, local storage and session storage. Storage errors are ignored,
//! because a browser may deny access.

use gloo_utils::{history, window};
use wasm_bindgen::JsValue;
use web_sys::Storage;

use super::database::DatabaseConnection;
use super::queue::send_message;
use crate::app::{InitialStorage, Message};
use crate::features::drafts::DraftEvent;
use crate::storage::{DRAFT_KEY, DraftMetadata, LIST_KEY, LegacyDraft, has_version_tag};

/// The session storage key for the metadata of the draft that is open in this browser tab.
const SESSION_DRAFT_KEY: &str = "robots-tester.last-shown";

fn get_local_storage() -> Option<Storage> {
    window().local_storage().ok()?
}

pub(super) fn get_session_storage() -> Option<Storage> {
    window().session_storage().ok()?
}

/// Returns the parts of the current URL before and after `#`.
fn split_url() -> (String, String) {
    let url = window().location().href().expect("failed to read `location.href`");
    let (base_url, fragment) = url.split_once('#').unwrap_or((&url, ""));
    (base_url.into(), fragment.into())
}

pub(super) async fn load_initial_storage(database: &DatabaseConnection) -> InitialStorage {
    let get_item = |storage: Option<Storage>, key| storage?.get_item(key).ok()?;
    let draft_index = database.read_draft_index().await.unwrap_or_default();
    let session_draft = get_item(get_session_storage(), SESSION_DRAFT_KEY)
        .and_then(|json| serde_json::from_str(&json).ok());
    let draft = match draft_index.select_startup_version(session_draft.as_ref()) {
        Some(metadata) => database.read_record(&metadata.key).await,
        None => None,
    };
    let legacy_draft = get_item(get_local_storage(), DRAFT_KEY).map(|encoded_draft| LegacyDraft {
        encoded_draft,
        encoded_list: get_item(get_local_storage(), LIST_KEY),
    });
    let (url, fragment) = split_url();
    let tab_id = (js_sys::Math::random() * f64::from(u32::MAX)) as u32;
    InitialStorage { url, fragment, tab_id, draft_index, draft, legacy_draft }
}

pub(super) fn set_session_draft(metadata: &DraftMetadata) {
    if let Some(storage) = get_session_storage() {
        _ = storage.set_item(
            SESSION_DRAFT_KEY,
            &serde_json::to_string(metadata).expect("DraftMetadata must serialize to JSON"),
        );
    }
}

pub(super) fn remove_legacy_draft() {
    if let Some(storage) = get_local_storage() {
        _ = storage.remove_item(DRAFT_KEY);
        _ = storage.remove_item(LIST_KEY);
    }
}

fn set_url(url: &str) {
    _ = history().replace_state_with_url(&JsValue::NULL, "", Some(url));
}

pub(super) fn remove_url_fragment() {
    let (base_url, fragment) = split_url();
    if has_version_tag(&fragment) {
        set_url(&base_url);
    }
}

/// Handles `hashchange`: opens a share link in the new fragment, or closes it if the fragment is
/// empty, as after the Back button.
pub(super) fn handle_hash_change() {
    let (_, fragment) = split_url();
    if has_version_tag(&fragment) {
        send_message(Message::Drafts(DraftEvent::LinkOpened(fragment)));
    } else if fragment.is_empty() {
        send_message(Message::Drafts(DraftEvent::LinkClosed));
    }
}
