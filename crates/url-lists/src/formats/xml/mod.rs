//! Reader for XML formats: sitemaps, sitemap indexes, and RSS and Atom feeds.

mod document;
mod events;
mod format;

pub(crate) use self::events::read_xml;
pub use self::format::XmlFormat;
