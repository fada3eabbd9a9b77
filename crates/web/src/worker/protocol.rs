//! The messages between the page and its workers.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const PROTOCOL_INVARIANT: &str = "a worker message must round-trip through serde";

#[derive(Serialize, Deserialize)]
pub(crate) struct WorkerRequest {
    pub(crate) job_name: String,
    pub(crate) job: Payload,
}

/// A reply to the current request. Any number of `Partial` replies precede one of the others.
#[derive(Serialize, Deserialize)]
pub(crate) enum WorkerReply {
    Partial(Payload),
    Final(Payload),
    /// The worker trapped. The string is the reason, as a clause for use inside a sentence.
    Failed(String),
}

impl WorkerReply {
    pub(crate) fn is_partial(&self) -> bool {
        matches!(self, Self::Partial(_))
    }
}

/// A serialized job or output: a JavaScript value, which can hold bytes and file handles.
#[cfg(target_arch = "wasm32")]
#[derive(Serialize, Deserialize)]
pub(crate) struct Payload(#[serde(with = "serde_wasm_bindgen::preserve")] wasm_bindgen::JsValue);

#[cfg(target_arch = "wasm32")]
impl Payload {
    pub(crate) fn encode(value: &impl Serialize) -> Self {
        Self(serde_wasm_bindgen::to_value(value).expect(PROTOCOL_INVARIANT))
    }

    pub(crate) fn decode<T: DeserializeOwned>(self) -> T {
        serde_wasm_bindgen::from_value(self.0).expect(PROTOCOL_INVARIANT)
    }
}

/// A serialized job or output. Native tests have no JavaScript values, so they use JSON.
#[cfg(not(target_arch = "wasm32"))]
#[derive(Serialize, Deserialize)]
pub(crate) struct Payload(String);

#[cfg(not(target_arch = "wasm32"))]
impl Payload {
    pub(crate) fn encode(value: &impl Serialize) -> Self {
        Self(serde_json::to_string(value).expect(PROTOCOL_INVARIANT))
    }

    pub(crate) fn decode<T: DeserializeOwned>(self) -> T {
        serde_json::from_str(&self.0).expect(PROTOCOL_INVARIANT)
    }
}
