//! Parsers for URL lists: plain text, tables, workbooks, sitemaps, feeds and HAR files.
//!
//! A row is tested only if it is recognised as a URL or a path. Every other row is either reported
//! as a row error, or skipped and counted in the file's [`ImportSummary`].
//!
//! [`ListReader`] reads one file and [`MultiFileReader`] reads several. [`Entry`] is one parsed
//! row. [`decode`] and [`records`] are lower layers, exported for parsing other CSV files.

pub mod limits;

mod collector;
mod entry;
mod error;
mod formats;
mod import_stats;
mod input;
mod multi_reader;
mod numeric_codec;
mod numeric_columns;
mod options;
mod reader;
mod target_list;
mod text_box;

pub use entry::{Entry, EntryError, contains_target};
pub use error::{ContainerFormat, FileTypeError, ListError};
pub use formats::table::records;
pub use formats::xml::XmlFormat;
pub use import_stats::ImportSummary;
pub use input::decode;
pub use input::detect::{DetectedContent, SAMPLE_BYTES};
pub use multi_reader::{ListMetadata, MultiFileReader};
pub use numeric_codec::{decode_numeric_values, encode_numeric_values};
pub use numeric_columns::{NumericColumn, NumericColumns};
pub use options::{ImportSelection, ListOptions, NumericColumnFilter};
pub use reader::ListReader;
pub use target_list::TargetList;
pub use text_box::{is_plain_list, parse_text_box};
