//! The snapshot that a share link or a draft contains, and its serialisation formats.
//!
//! Both formats consist of sections. A section is `name length\n`, `length` bytes, and `\n`. The
//! parser skips unknown sections.
//!
//! - A link (version 1) is `v1.` followed by a zlib stream of the sections, in unpadded base64url.
//! - A draft (version 2) is the line `robots-tester draft 2` followed by the sections. The
//!   browser's database and draft files use the same format.
//!
//! Each numeric column is one section: its header, a NUL, and one little-endian `f32` per row.

use std::rc::Rc;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use robots_tester_batch::totals::{FilterMode, RowFilter};
use robots_tester_core::Reading;
use robots_tester_core::limits::{Limit, OverLimit};
use robots_tester_url_lists::{
    NumericColumn, NumericColumns, decode_numeric_values, encode_numeric_values,
};
use serde_bytes::ByteBuf;
use thiserror::Error;

use crate::workspace::ImportedList;

const LINK_VERSION: &str = "v1";
/// The prefix of a draft file of any version.
pub(crate) const DRAFT_MAGIC: &str = "robots-tester draft ";
const DRAFT_VERSION: &str = "2\n";
const END_SECTION: &[u8] = b"end 0\n\n";
const COMPRESSION_LEVEL: u8 = 6;

pub(crate) static DRAFT_FILE_LIMIT: Limit =
    Limit { subject: "the draft", unit: "bytes", max: 512 << 20, label: "512 MiB" };

static DECOMPRESSED_LIMIT: Limit =
    Limit { subject: "its content", unit: "bytes", max: 64 << 20, label: "64 MiB unpacked" };

/// The serialisable state of the workspace and the view.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    /// The draft name that the user entered.
    pub name: String,
    pub robots: Vec<u8>,
    pub baseline: Option<Vec<u8>>,
    /// The contents of the URL text box.
    pub paths: String,
    /// The imported targets, one per line.
    pub list: String,
    pub list_numbers: NumericColumns,
    pub list_name: String,
    /// The last import's metadata, as JSON from [`super::last_import::to_json`].
    pub last_import: String,
    /// The raw files of the last import.
    pub table_files: Vec<Rc<ByteBuf>>,
    /// The text box's targets that were imported with numeric columns, one per line.
    pub short_list: String,
    pub short_list_numbers: NumericColumns,
    /// The header of the numeric column that weights the totals.
    pub weight_header: String,
    /// The fingerprint that associates a version 1 draft with its separately stored list.
    pub list_fingerprint: String,
    /// The expectations, in their text serialisation.
    pub expectations: String,
    pub agents: Vec<String>,
    pub custom_agent: String,
    pub reading: Reading,
    pub tab: String,
    pub filter: RowFilter,
    /// The selected cell as `(row, column)`.
    pub selected_cell: Option<(usize, usize)>,
}

/// An error from decoding a snapshot. Each message is a clause to embed in a longer sentence.
#[derive(Debug, Error, PartialEq, Eq)]
pub enum SnapshotError {
    #[error("it is corrupt or truncated")]
    Corrupt,
    #[error("it is not a file that “Save to a file” wrote")]
    NotADraft,
    #[error("it comes from a later release of the tester")]
    UnsupportedVersion,
    #[error(transparent)]
    TooLarge(#[from] OverLimit),
}

/// Returns true if `text` starts with `v` and a digit, like a share link fragment of any version.
pub(crate) fn has_version_tag(text: &str) -> bool {
    matches!(text.as_bytes(), [b'v', b'0'..=b'9', ..])
}

impl Snapshot {
    pub(crate) fn with_list(self, list: &ImportedList) -> Self {
        Self {
            list: list.targets.as_str().into(),
            list_numbers: list.numeric_columns.clone(),
            ..self
        }
    }

    /// Adds `list` and removes the private `last_import` metadata, for a share link or draft file.
    pub(crate) fn into_shareable(self, list: &ImportedList) -> Self {
        Self { last_import: String::new(), ..self.with_list(list) }
    }

    pub(crate) fn take_list(&mut self) -> Rc<ImportedList> {
        let lines = std::mem::take(&mut self.list);
        let list = ImportedList::from_stored(&lines, std::mem::take(&mut self.list_numbers));
        Rc::new(ImportedList { table_files: std::mem::take(&mut self.table_files), ..list })
    }

    /// Encodes the snapshot as the fragment of a share link.
    pub fn encode(&self) -> String {
        let compressed_bytes =
            compress_to_vec_zlib(&self.append_sections(Vec::new()), COMPRESSION_LEVEL);
        format!("{LINK_VERSION}.{}", URL_SAFE_NO_PAD.encode(compressed_bytes))
    }

    /// Serialises the snapshot as a draft file. A final `end` section makes truncation detectable.
    pub(crate) fn to_draft_file(&self) -> Vec<u8> {
        let mut file = self.append_sections([DRAFT_MAGIC, DRAFT_VERSION].concat().into());
        file.extend_from_slice(END_SECTION);
        file
    }

    /// Parses the output of [`Self::to_draft_file`].
    ///
    /// # Errors
    ///
    /// Fails if `file` does not start with [`DRAFT_MAGIC`], has a newer version, or is corrupt.
    pub(crate) fn from_draft_file(file: &[u8]) -> Result<Self, SnapshotError> {
        let rest = file.strip_prefix(DRAFT_MAGIC.as_bytes()).ok_or(SnapshotError::NotADraft)?;
        match rest.strip_prefix(DRAFT_VERSION.as_bytes()) {
            Some(rest) => rest
                .strip_suffix(END_SECTION)
                .and_then(Self::from_sections)
                .ok_or(SnapshotError::Corrupt),
            None if rest.first().is_some_and(|digit| (b'3'..=b'9').contains(digit)) => {
                Err(SnapshotError::UnsupportedVersion)
            }
            None => Err(SnapshotError::Corrupt),
        }
    }

    fn append_sections(&self, mut sections: Vec<u8>) -> Vec<u8> {
        let mut write_section = |name: &str, bytes: &[u8]| {
            for part in [format!("{name} {}\n", bytes.len()).as_bytes(), bytes, b"\n"] {
                sections.extend_from_slice(part);
            }
        };
        write_section("robots", &self.robots);
        if let Some(baseline) = &self.baseline {
            write_section("baseline", baseline);
        }
        for agent in &self.agents {
            write_section("agent", agent.as_bytes());
        }
        for file in &self.table_files {
            write_section("table-file", file);
        }
        for (name, numbers) in
            [("list-numbers", &self.list_numbers), ("short-list-numbers", &self.short_list_numbers)]
        {
            for NumericColumn { header, values } in &numbers.columns {
                write_section(
                    name,
                    &[header.replace('\0', "").as_bytes(), b"\0", &encode_numeric_values(values)]
                        .concat(),
                );
            }
        }
        let selected_cell = self.selected_cell.map(|(row, column)| format!("{row} {column}"));
        let text_sections = [
            ("name", &*self.name),
            ("tab", &self.tab),
            ("paths", &self.paths),
            ("list", &self.list),
            ("list-name", &self.list_name),
            ("import", &self.last_import),
            ("list-stamp", &self.list_fingerprint),
            ("short-list", &self.short_list),
            ("weight", &self.weight_header),
            ("marks", &self.expectations),
            ("own-agent", &self.custom_agent),
            ("reading", self.reading.name()),
            ("filter", &self.filter.search_text),
            ("show", self.filter.mode.into()),
            ("rule", &self.filter.rule_line.map(|line| line.to_string()).unwrap_or_default()),
            ("refused-to", self.filter.refused_agent.as_deref().unwrap_or_default()),
            ("selected", &selected_cell.unwrap_or_default()),
        ];
        for (name, text) in text_sections.iter().filter(|(_, text)| !text.is_empty()) {
            write_section(name, text.as_bytes());
        }
        sections
    }

    /// Decodes `text`, the fragment of a share link.
    ///
    /// # Errors
    ///
    /// Fails if `text` has another version tag, is corrupt, or decompresses to more than 64 MiB.
    pub fn decode(text: &str) -> Result<Self, SnapshotError> {
        let base64_text = match text.split_once('.') {
            // A link copied from a sentence or a chat message may end in punctuation.
            Some((LINK_VERSION, base64_text)) => {
                base64_text.trim_end_matches(['.', ',', ')', '>', '='])
            }
            Some((version_tag, _)) if has_version_tag(version_tag) => {
                return Err(SnapshotError::UnsupportedVersion);
            }
            _ => return Err(SnapshotError::Corrupt),
        };
        let compressed_bytes =
            URL_SAFE_NO_PAD.decode(base64_text).map_err(|_| SnapshotError::Corrupt)?;
        match decompress_to_vec_zlib_with_limit(&compressed_bytes, DECOMPRESSED_LIMIT.max) {
            Ok(sections) => Self::from_sections(&sections).ok_or(SnapshotError::Corrupt),
            Err(error) if error.status == TINFLStatus::HasMoreOutput => {
                Err(OverLimit { limit: &DECOMPRESSED_LIMIT, size: None }.into())
            }
            Err(_) => Err(SnapshotError::Corrupt),
        }
    }

    fn from_sections(mut rest: &[u8]) -> Option<Self> {
        if !rest.starts_with(b"robots ") {
            return None;
        }
        let mut snapshot = Self::default();
        while !rest.is_empty() {
            let (header, tail) = rest.split_at(memchr::memchr(b'\n', rest)?);
            let (name, length) = str::from_utf8(header).ok()?.split_once(' ')?;
            let (bytes, tail) = tail[1..].split_at_checked(length.parse().ok()?)?;
            rest = tail.strip_prefix(b"\n")?;
            let decode_text = || str::from_utf8(bytes).ok().map(str::to_owned);
            match name {
                "robots" => snapshot.robots = bytes.into(),
                "baseline" => snapshot.baseline = Some(bytes.into()),
                "agent" => snapshot.agents.push(decode_text()?),
                "name" => snapshot.name = decode_text()?,
                "tab" => snapshot.tab = decode_text()?,
                "paths" => snapshot.paths = decode_text()?,
                "list" => snapshot.list = decode_text()?,
                "list-name" => snapshot.list_name = decode_text()?,
                "import" => snapshot.last_import = decode_text()?,
                "table-file" => snapshot.table_files.push(Rc::new(ByteBuf::from(bytes))),
                "list-stamp" => snapshot.list_fingerprint = decode_text()?,
                "list-numbers" => snapshot.list_numbers.columns.push(parse_number_column(bytes)?),
                "short-list" => snapshot.short_list = decode_text()?,
                "short-list-numbers" => {
                    snapshot.short_list_numbers.columns.push(parse_number_column(bytes)?)
                }
                "weight" => snapshot.weight_header = decode_text()?,
                "marks" => snapshot.expectations = decode_text()?,
                "own-agent" => snapshot.custom_agent = decode_text()?,
                "reading" => snapshot.reading = decode_text()?.parse().ok()?,
                "filter" => snapshot.filter.search_text = decode_text()?,
                "show" => snapshot.filter.mode = decode_text()?.parse::<FilterMode>().ok()?,
                "rule" => snapshot.filter.rule_line = Some(decode_text()?.parse().ok()?),
                "refused-to" => snapshot.filter.refused_agent = Some(decode_text()?),
                "selected" => {
                    let text = decode_text()?;
                    let (row, column) = text.split_once(' ')?;
                    snapshot.selected_cell = Some((row.parse().ok()?, column.parse().ok()?));
                }
                _ => {}
            }
        }
        Some(snapshot)
    }
}

/// Parses a numeric column's `section`. Returns `None` if the header is malformed or any value is
/// negative or not finite.
fn parse_number_column(section: &[u8]) -> Option<NumericColumn> {
    let (header, values) = section.split_at(memchr::memchr(0, section)?);
    let values = decode_numeric_values(&values[1..]);
    let is_valid = values.iter().all(|value| value.is_finite() && *value >= 0.0);
    is_valid.then_some(NumericColumn { header: str::from_utf8(header).ok()?.into(), values })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn snapshot_round_trips_and_rejects_truncated_input() {
        let snapshot = Snapshot {
            robots: b"User-agent: *\r\nDisallow: /caf\xE9".into(),
            baseline: Some(Vec::new()),
            paths: "/a\n\n/é".into(),
            agents: vec!["MCP server".into(), "b".into()],
            filter: RowFilter {
                search_text: "a".into(),
                mode: FilterMode::Refused,
                rule_line: Some(2),
                refused_agent: Some("b".into()),
            },
            selected_cell: Some((1, 0)),
            list_numbers: NumericColumns {
                columns: vec![NumericColumn { header: "Clicks".into(), values: vec![0.0, 2.5] }],
            },
            ..Snapshot::default()
        };
        let file = snapshot.to_draft_file();
        assert_eq!(Snapshot::from_draft_file(&file).as_ref(), Ok(&snapshot));
        assert!((0..file.len()).all(|end| Snapshot::from_draft_file(&file[..end]).is_err()));
        assert_eq!(
            Snapshot::from_draft_file(b"robots-tester draft 3\n"),
            Err(SnapshotError::UnsupportedVersion)
        );

        let text = snapshot.encode();
        assert_eq!(Snapshot::decode(&text), Ok(snapshot));
        for end in 0..text.len() {
            assert_eq!(Snapshot::decode(&text[..end]), Err(SnapshotError::Corrupt), "{end}");
        }
        assert_eq!(Snapshot::decode("v2.abc"), Err(SnapshotError::UnsupportedVersion));
    }
}
