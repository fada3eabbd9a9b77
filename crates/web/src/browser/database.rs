//! IndexedDB access for drafts. [`crate::storage`] defines the records and their versioning.

use std::rc::Rc;

use futures_lite::future::or;
use gloo_timers::future::TimeoutFuture;
use idb::{Database, Error, ObjectStore, Transaction, TransactionMode};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::BroadcastChannel;

use super::queue::send_message;
use super::{listeners, pending_write};
use crate::app::Message;
use crate::features::drafts::DraftEvent;
use crate::storage::{DraftIndex, DraftMetadata, DraftRecord, VersionKey};

const DATABASE_NAME: &str = "robots-tester";
/// Timeout for opening the database, after which startup continues without storage.
const OPEN_TIMEOUT_MS: u32 = 8000;
const STORE_NAMES: [&str; 3] = ["heads", "bodies", "lists"];

/// A connection to the drafts database. If the browser denies storage access, `database` is `None`,
/// every read returns `None` and every write fails.
#[derive(Clone)]
pub(super) struct DatabaseConnection {
    database: Option<Rc<Database>>,
    /// The channel that notifies other browser tabs of changes to the draft index.
    channel: BroadcastChannel,
}

struct TransactionStores {
    transaction: Transaction,
    metadata_store: ObjectStore,
    body_store: ObjectStore,
    list_store: ObjectStore,
}

impl DatabaseConnection {
    pub(super) async fn open() -> Self {
        let builder = STORE_NAMES
            .iter()
            .fold(Database::builder(DATABASE_NAME).version(1), |builder, name| {
                builder.add_object_store(ObjectStore::builder(name))
            });
        let channel =
            BroadcastChannel::new(DATABASE_NAME).expect("failed to create the message channel");
        let open_future = async { builder.build().await.ok().map(Rc::new) };
        let timeout_future = async {
            TimeoutFuture::new(OPEN_TIMEOUT_MS).await;
            None
        };
        let connection = Self { database: or(open_future, timeout_future).await, channel };
        if let Some((record, removed_keys)) = pending_write::take_persisted_write() {
            // No need to await the commit: IndexedDB orders later reads after this transaction.
            connection.commit_changes(Some(&record), &removed_keys);
        }
        let listener_connection = connection.clone();
        listeners::add_listener(&connection.channel, "message", move |_| {
            listener_connection.spawn_index_load()
        });
        connection
    }

    fn begin_transaction(&self, mode: TransactionMode) -> Option<TransactionStores> {
        let transaction = self.database.as_ref()?.transaction(&STORE_NAMES, mode).ok()?;
        let [metadata_store, body_store, list_store] =
            STORE_NAMES.map(|name| transaction.object_store(name).ok());
        Some(TransactionStores {
            metadata_store: metadata_store?,
            body_store: body_store?,
            list_store: list_store?,
            transaction,
        })
    }

    /// Reads the draft index and deletes unreferenced lists. Returns `None` on a database error.
    pub(super) async fn read_draft_index(&self) -> Option<DraftIndex> {
        let stores = self.begin_transaction(TransactionMode::ReadWrite)?;
        let metadata_values = stores.metadata_store.get_all(None, None).ok()?.await.ok()?;
        let list_keys = stores.list_store.get_all_keys(None, None).ok()?.await.ok()?;
        let mut draft_index = DraftIndex {
            versions: metadata_values.iter().filter_map(parse_metadata).collect(),
            list_keys: list_keys.iter().filter_map(JsValue::as_string).map(VersionKey).collect(),
        };
        // Skip the cleanup if any metadata failed to parse, because it may reference any list.
        if draft_index.versions.len() == metadata_values.len() {
            for list_key in draft_index.remove_unused_lists() {
                stores.list_store.delete(to_js_key(&list_key)).ok()?;
            }
        }
        Some(draft_index)
    }

    pub(super) async fn read_record(&self, key: &VersionKey) -> Option<DraftRecord> {
        let stores = self.begin_transaction(TransactionMode::ReadOnly)?;
        let to_bytes = |value: JsValue| Uint8Array::new(&value).to_vec();
        let metadata = parse_metadata(&get_value(&stores.metadata_store, key).await?)?;
        let body = to_bytes(get_value(&stores.body_store, key).await?);
        let list = match &metadata.list_key {
            Some(list_key) => get_value(&stores.list_store, list_key).await.map(to_bytes),
            None => None,
        };
        Some(DraftRecord { metadata, body, list })
    }

    /// Reads version `key` asynchronously, then sends `DraftEvent::RecordLoaded` or
    /// `Message::Failed`.
    pub(super) fn spawn_record_load(&self, key: VersionKey) {
        let connection = self.clone();
        spawn_local(async move {
            send_message(match connection.read_record(&key).await {
                Some(record) => Message::Drafts(DraftEvent::RecordLoaded(record)),
                None => Message::Failed(
                    "That draft was not opened, as it has just changed. Choose it again.".into(),
                ),
            });
        });
    }

    fn spawn_index_load(&self) {
        let connection = self.clone();
        spawn_local(async move {
            if let Some(draft_index) = connection.read_draft_index().await {
                send_message(Message::Drafts(DraftEvent::IndexLoaded(draft_index)));
            }
        });
    }

    fn commit_changes(
        &self,
        record: Option<&DraftRecord>,
        removed_keys: &[VersionKey],
    ) -> Option<Transaction> {
        let stores = self.begin_transaction(TransactionMode::ReadWrite)?;
        if stores.queue_writes(record, removed_keys).is_ok() {
            return stores.transaction.commit().ok();
        }
        _ = stores.transaction.abort();
        None
    }

    /// Atomically stores `record`, if any, and deletes `removed_keys`. The commit is requested
    /// before this function returns, so the write also happens while the browser tab is closing.
    pub(super) fn write_changes(&self, record: Option<DraftRecord>, removed_keys: &[VersionKey]) {
        pending_write::set_pending_write(record.as_ref(), removed_keys);
        let transaction = self.commit_changes(record.as_ref(), removed_keys);
        let key = record.map(|record| record.metadata.key);
        let connection = self.clone();
        spawn_local(async move {
            let is_committed = match transaction {
                Some(transaction) => transaction.await.is_ok_and(|result| result.is_committed()),
                None => false,
            };
            if is_committed && let Some(key) = &key {
                pending_write::clear_pending_write(key);
            }
            let draft_index = if is_committed { connection.read_draft_index().await } else { None };
            match (key, draft_index) {
                (Some(key), draft_index) => {
                    send_message(Message::Drafts(DraftEvent::SaveFinished { key, draft_index }))
                }
                (None, Some(draft_index)) => {
                    send_message(Message::Drafts(DraftEvent::IndexLoaded(draft_index)))
                }
                (None, None) if connection.database.is_none() => {}
                (None, None) => {
                    send_message(Message::Failed(
                        "Nothing was deleted: this browser’s storage refused.".into(),
                    ));
                    connection.spawn_index_load();
                }
            }
            _ = connection.channel.post_message(&JsValue::NULL);
        });
    }
}

impl TransactionStores {
    fn queue_writes(
        &self,
        record: Option<&DraftRecord>,
        removed_keys: &[VersionKey],
    ) -> Result<(), Error> {
        if let Some(DraftRecord { metadata, body, list }) = record {
            let key = Some(to_js_key(&metadata.key));
            let json =
                serde_json::to_string(metadata).expect("DraftMetadata must serialize to JSON");
            self.metadata_store.put(&json.into(), key.as_ref())?;
            self.body_store.put(&Uint8Array::from(&body[..]), key.as_ref())?;
            if let Some(list) = list {
                self.list_store.put(&Uint8Array::from(&list[..]), key.as_ref())?;
            }
        }
        for key in removed_keys {
            self.metadata_store.delete(to_js_key(key))?;
            self.body_store.delete(to_js_key(key))?;
        }
        Ok(())
    }
}

async fn get_value(store: &ObjectStore, key: &VersionKey) -> Option<JsValue> {
    store.get(to_js_key(key)).ok()?.await.ok()?
}

fn to_js_key(key: &VersionKey) -> JsValue {
    key.0.as_str().into()
}

fn parse_metadata(value: &JsValue) -> Option<DraftMetadata> {
    serde_json::from_str(&value.as_string()?).ok()
}
