//! Edits that are verified and previewed before the user applies them.

mod preview;
mod request;
pub(crate) mod summary;

pub use self::preview::{ChangedLine, EditPreview};
pub use self::request::{EditError, EditRequest};
pub use self::summary::EditSummary;
