//! The traits that connect a feature's controls to its update code.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::page::Page;

/// A feature's enum of the commands that its buttons, links, checkboxes and cells dispatch.
pub(crate) trait Action: Serialize + DeserializeOwned {
    /// The prefix that routes an encoded action back to this enum. It must be unique.
    const NAMESPACE: &'static str;

    fn apply(self, page: &mut Page);

    /// Encodes the action as the value of a control's `data-do` attribute.
    fn encode(&self) -> EncodedAction {
        let json = serde_json::to_string(self).expect("an action must serialize to JSON");
        EncodedAction(format!("{}:{json}", Self::NAMESPACE))
    }
}

/// An [`Action`] in the form `namespace:json`, such as `editor:{"GoToLine":3}`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct EncodedAction(pub(crate) String);

impl fmt::Display for EncodedAction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// A feature's enum of its text boxes and dropdowns. A variant's string form is its element ID.
pub(crate) trait Input: FromStr {
    /// Handles the user changing the control to `value`.
    fn apply(self, page: &mut Page, value: String);

    /// Returns the value that [`Effect::SyncInputs`] writes to the control, or `None` to leave it
    /// unchanged. A control in a layout needs this, because a layout is rendered only once. A
    /// control in a region can render its value instead.
    fn get_value(self, _page: &Page) -> Option<String> {
        None
    }
}
