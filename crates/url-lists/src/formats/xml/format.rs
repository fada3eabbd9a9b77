//! The supported XML formats and their element names.

use strum::EnumString;

use crate::error::FileTypeError;

/// An XML format that lists URLs. It parses from the local name of its root element.
#[derive(Clone, Copy, Debug, EnumString, PartialEq, Eq)]
#[strum(ascii_case_insensitive)]
pub enum XmlFormat {
    #[strum(serialize = "urlset")]
    Sitemap,
    SitemapIndex,
    #[strum(serialize = "rss", serialize = "rdf")]
    Rss,
    #[strum(serialize = "feed")]
    Atom,
}

impl XmlFormat {
    /// Returns the format whose root element is `root_name`, or else the unsupported file type.
    pub(super) fn from_root_name(root_name: &str) -> Result<Self, FileTypeError> {
        root_name.parse().map_err(|_| match root_name.to_ascii_lowercase().as_str() {
            "workbook" => FileTypeError::Workbook,
            "html" => FileTypeError::Html,
            "svg" => FileTypeError::Image("svg"),
            _ => FileTypeError::OtherXml { root: root_name.to_owned() },
        })
    }

    /// Returns true for a sitemap or a sitemap index, and false for a feed.
    pub(crate) fn is_sitemap(self) -> bool {
        matches!(self, Self::Sitemap | Self::SitemapIndex)
    }

    /// Returns the name of the element that contains one URL.
    pub(super) fn get_entry_name(self) -> &'static str {
        match self {
            Self::Sitemap => "url",
            Self::SitemapIndex => "sitemap",
            Self::Rss => "item",
            Self::Atom => "entry",
        }
    }
}
