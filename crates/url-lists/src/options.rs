//! Options that control how a list file is parsed.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default)]
pub struct ListOptions {
    /// The file name. Its extension decides whether a line such as `/a,12` is a URL or a table row.
    pub file_name: String,
    pub selection: ImportSelection,
    pub numeric_filter: NumericColumnFilter,
}

/// The user's selection of a column and a part. A `None` field is inferred from the file's content.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ImportSelection {
    /// A column's header or its 1-based number. `"0"` selects whole lines.
    #[serde(rename = "column")]
    pub column: Option<String>,
    /// The name of an archive member, a worksheet or a host in a HAR file.
    #[serde(rename = "part")]
    pub part: Option<String>,
}

/// The numeric columns to load from a table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum NumericColumnFilter {
    #[default]
    None,
    /// One column, identified by its header or its 1-based number.
    Column(String),
    All,
}
