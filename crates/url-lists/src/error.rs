//! Errors from reading a list. Each message is a clause that can follow the file name.
//!
//! Fields contain complete values. Only `Display` truncates them.

use std::io;

use robots_tester_core::limits::OverLimit;
use robots_tester_text::{format_count, format_thousands, truncate_with_ellipsis};
use strum::Display;
use thiserror::Error;

use crate::entry::EntryError;
use crate::formats::xml::XmlFormat;
use crate::limits::MAX_XML_DEPTH;

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum ListError {
    /// An I/O error, with its message.
    #[error("{0}")]
    Unreadable(String),
    /// The batch callback returned `Break`.
    #[error("reading was cancelled before the end of the file")]
    Cancelled,
    #[error(transparent)]
    TooLarge(#[from] OverLimit),
    #[error(transparent)]
    UnsupportedFileType(#[from] FileTypeError),
    #[error(
        "the {format} is corrupt or truncated ({decoder_message}); download or export it again"
    )]
    Corrupt { format: ContainerFormat, decoder_message: String },
    /// An encrypted archive, or one with an uncommon compression method.
    #[error(
        "the zip archive uses an unsupported feature ({decoder_message}); extract it and use the \
         extracted files"
    )]
    UnsupportedZip { decoder_message: String },
    #[error("the list contains no URLs or paths")]
    NoTargets,
    #[error(
        "{} of its {} cannot be tested, so it was rejected as a URL list. The first invalid row \
         is “{}”: {reason}",
        format_thousands(*error_count),
        format_count(*row_count, "row"),
        truncate_with_ellipsis(first_invalid_row)
    )]
    TooManyInvalidRows {
        error_count: usize,
        row_count: usize,
        first_invalid_row: String,
        reason: EntryError,
    },
    #[error(
        "this is a sitemap index, which lists no pages; use the {} that it lists, separately or \
         together",
        format_count(sitemap_urls.len(), "sitemap")
    )]
    SitemapIndex { sitemap_urls: Vec<String> },

    #[error(
        "the table has no column “{requested_column}”; its columns are {}",
        format_names(headers)
    )]
    NoSuchColumn { requested_column: String, headers: Vec<String> },
    #[error("the list has only one column, so there is no column “{requested_column}”")]
    NotATable { requested_column: String },
    #[error("no column contains URLs or paths; its columns are {}", format_names(headers))]
    NoUrlColumn { headers: Vec<String> },
    #[error(
        "the column “{}” does not contain numbers, so it cannot be the weight",
        truncate_with_ellipsis(header)
    )]
    NonNumericColumn { header: String },
    #[error(
        "row {row_number} has more cells than the table has columns; put quotes around any cell \
         that contains the delimiter"
    )]
    TooManyCells { row_number: usize },
    #[error(
        "row {row_number} has its URL in another column; check the row for a missing or extra \
         delimiter"
    )]
    MisplacedUrl { row_number: usize },
    #[error("row {row_number} has a stray quote at its URL; remove it")]
    StrayQuote { row_number: usize },
    #[error(
        "row {row_number} has a line break inside its URL; check the row for a missing closing \
         quote"
    )]
    LineBreakInUrl { row_number: usize },
    #[error(
        "row {row_number} opens a quote at “{}” and does not close it, so the following rows \
         cannot be parsed; close it or remove it",
        truncate_with_ellipsis(cell_prefix)
    )]
    UnclosedQuote { row_number: usize, cell_prefix: String },

    #[error(
        "there is no file, sheet or host “{requested_part}”; choose one of {}",
        format_names(part_names)
    )]
    NoSuchPart { requested_part: String, part_names: Vec<String> },
    #[error(
        "no file or sheet in it is a list of URLs or paths; it contains {}",
        format_names(part_names)
    )]
    NoListInArchive { part_names: Vec<String> },
    #[error("in {}: {error}", truncate_with_ellipsis(part))]
    InPart { part: String, error: Box<ListError> },

    #[error("the XML is not UTF-8, and declares no other encoding; save it as UTF-8")]
    XmlNotUtf8,
    #[error(
        "the XML declares the unknown encoding “{}”; save it as UTF-8",
        truncate_with_ellipsis(.0)
    )]
    UnknownEncoding(String),
    #[error(
        "the {} is truncated: it ends inside an element; download it again",
        if .0.is_sitemap() { "sitemap" } else { "feed" }
    )]
    TruncatedXml(XmlFormat),
    #[error("the XML is not well formed near byte {byte_offset}")]
    MalformedXml { byte_offset: u64 },
    #[error("the XML is nested too deeply; the limit is {MAX_XML_DEPTH} levels")]
    XmlTooDeep,
    #[error(
        "a URL contains the undefined XML entity “&{};”; write & as &amp;",
        truncate_with_ellipsis(name)
    )]
    UnknownEntity { name: String },
}

/// A format whose decoder can report that a file is corrupt.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq)]
pub enum ContainerFormat {
    #[strum(to_string = "gzip file")]
    Gzip,
    #[strum(to_string = "zip archive")]
    Zip,
    #[strum(to_string = "workbook")]
    Workbook,
    #[strum(to_string = "JSON")]
    Json,
}

/// The detected type of a file that cannot be read as a list.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum FileTypeError {
    /// An image. This variant, `Archive` and `Other` contain the type's usual file extension.
    #[error("this is an image ({}), not a list of URLs", .0.to_uppercase())]
    Image(&'static str),
    #[error("this archive format (.{0}) is not supported; extract it and use the extracted files")]
    Archive(&'static str),
    #[error("this is a .{0} file, not a list of URLs")]
    Other(&'static str),
    #[error("this file is gzipped twice; decompress it once and use the result")]
    GzippedTwice,
    #[error(
        "this is a workbook that is not .xlsx, or has a password; save the sheet as CSV, or as \
         .xlsx without a password"
    )]
    Workbook,
    #[error("this is a word processor document; save it as plain text")]
    WordDocument,
    #[error("this is a PDF; use a plain list, a CSV or a sitemap")]
    Pdf,
    #[error("this is an RTF document; save it as plain text")]
    Rtf,
    #[error("this is JSON, but not a HAR file; use a plain list, a CSV or a sitemap")]
    Json,
    #[error("this is not text, or is UTF-16 without a byte order mark; save it as UTF-8")]
    Binary,
    #[error("this is an HTML page; use the sitemap's XML source, a CSV or a plain list")]
    Html,
    #[error("this XML is a <{}>, not a sitemap or a feed", truncate_with_ellipsis(root))]
    OtherXml { root: String },
    #[error("this is a robots.txt, not a list of URLs; use it as the file to test")]
    RobotsTxt,
    #[error(
        "this is an access log, not a list of URLs; open it in the Logs tab of the page, or pass \
         it to robots-tester logs"
    )]
    AccessLog,
}

impl ListError {
    pub(crate) fn from_decoder_error(format: ContainerFormat, error: impl ToString) -> Self {
        Self::Corrupt { format, decoder_message: error.to_string() }
    }

    /// Returns the lines to display below the message: the sitemap URLs of a sitemap index, if any.
    /// They are not truncated.
    pub fn get_detail_lines(&self) -> &[String] {
        match self {
            Self::SitemapIndex { sitemap_urls } => sitemap_urls,
            Self::InPart { error, .. } => error.get_detail_lines(),
            _ => &[],
        }
    }
}

impl From<&io::Error> for ListError {
    /// Extracts the `ListError` inside `error`, or returns `Unreadable` if there is none. This
    /// crate's `Read` adapters wrap their errors, because `Read` can only return an `io::Error`.
    fn from(error: &io::Error) -> Self {
        match error.get_ref().and_then(|inner| inner.downcast_ref::<Self>()) {
            Some(list_error) => list_error.clone(),
            None => Self::Unreadable(error.to_string()),
        }
    }
}

impl From<io::Error> for ListError {
    fn from(error: io::Error) -> Self {
        Self::from(&error)
    }
}

/// Joins `names` with commas, truncating each.
fn format_names(names: &[String]) -> String {
    Vec::from_iter(names.iter().map(|name| truncate_with_ellipsis(name))).join(", ")
}
