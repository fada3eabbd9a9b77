//! A robots.txt file, parsed lazily and at most once for each reading.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use crate::agent::Agent;
use crate::limits::{self, GOOGLE_FILE_BYTES, OverLimit};
use crate::parser::document::Document;
use crate::parser::lines::{self, LineKind};
use crate::reading::Reading;

/// A parsed robots.txt. Clones share their data.
#[derive(Clone, Debug)]
pub struct Robots(Arc<RobotsInner>);

#[derive(Debug)]
struct RobotsInner {
    file: Arc<[u8]>,
    /// The maximum number of bytes of `file` that the Google reading parses.
    google_size_limit: usize,
    rfc_document: OnceLock<Arc<Document>>,
    google_document: OnceLock<Arc<Document>>,
}

/// Parses a robots.txt. Every byte sequence within the size limit is a valid `file`.
///
/// Parsing and indexing are deferred until a reading or group is first used, and are then cached.
///
/// # Errors
///
/// Returns [`OverLimit`] if `file` is larger than [`limits::ROBOTS`].
pub fn parse_robots(file: impl AsRef<[u8]>) -> Result<Robots, OverLimit> {
    limits::ROBOTS.check(file.as_ref().len())?;
    Ok(Robots::new(file.as_ref(), GOOGLE_FILE_BYTES))
}

impl Default for Robots {
    /// Returns an empty file, which permits every target.
    fn default() -> Self {
        Self::new(b"", GOOGLE_FILE_BYTES)
    }
}

impl Robots {
    pub(crate) fn new(file: &[u8], google_size_limit: usize) -> Self {
        let file = file.into();
        Self(Arc::new(RobotsInner {
            file,
            google_size_limit,
            rfc_document: OnceLock::new(),
            google_document: OnceLock::new(),
        }))
    }

    pub(crate) fn google_size_limit(&self) -> usize {
        self.0.google_size_limit
    }

    /// Returns the bytes that `reading` parses: at most `google_size_limit` in the Google reading,
    /// and otherwise the whole file.
    pub(crate) fn get_parsed_bytes(&self, reading: Reading) -> &[u8] {
        let file = self.bytes();
        if reading == Reading::Google {
            &file[..file.len().min(self.google_size_limit())]
        } else {
            file
        }
    }

    /// Selects the rules for `user_agent`, which is a product token or a full `User-Agent` header.
    pub fn agent(&self, user_agent: &str, reading: Reading) -> Agent {
        Agent::new(self, user_agent, reading)
    }

    /// Returns the original bytes of the file.
    pub fn bytes(&self) -> &[u8] {
        &self.0.file
    }

    /// Returns the values of the `Sitemap` lines in `reading`, in file order.
    pub fn sitemaps(&self, reading: Reading) -> impl Iterator<Item = Cow<'_, str>> {
        lines::parse_lines(self.get_parsed_bytes(reading), reading)
            .filter(|line| line.kind == LineKind::Sitemap)
            .map(|line| lines::to_text(&self.bytes()[line.value]))
    }

    pub(crate) fn get_or_parse_document(&self, reading: Reading) -> &Arc<Document> {
        let (document_cell, reading) = match reading {
            Reading::Google => (&self.0.google_document, reading),
            Reading::Rfc9309 | Reading::Auto => (&self.0.rfc_document, Reading::Rfc9309),
        };
        document_cell.get_or_init(|| {
            let lines = lines::parse_lines(self.get_parsed_bytes(reading), reading);
            Arc::new(Document::parse(&self.0.file, reading, lines))
        })
    }
}
