//! Serialises a draft's last import: each file's summary and its selected column and part.
//!
//! The JSON is the snapshot's `import` section, which is stored only in the browser's database.
//! Share links and draft files omit it, so that recipients get the URLs but not the rest of the
//! table.

use robots_tester_url_lists::{ImportSelection, ImportSummary};
use serde::{Deserialize, Serialize};

use crate::workspace::{ImportOrigin, ImportedLists, ListFile, TargetRows};

#[derive(Serialize, Deserialize)]
struct LastImport {
    #[serde(rename = "files")]
    files: Vec<(String, ImportSelection, ImportSummary)>,
    #[serde(rename = "shown_in_text_box")]
    inserted_text: String,
    /// True if this import was appended to an existing list. Re-importing with another column is
    /// then disabled, because the stored draft cannot separate the two sets of rows.
    #[serde(rename = "joined_a_list")]
    is_appended: bool,
}

/// Serialises the last import of `rows`, or returns an empty string if there is none.
pub(crate) fn to_json(rows: &TargetRows) -> String {
    let Some(ImportOrigin { files, inserted_text, previous_lists }) = &rows.origin else {
        return String::new();
    };
    let to_file_entry = |(file, summary): &(ListFile, ImportSummary)| {
        (file.name.clone(), file.selection.clone(), summary.clone())
    };
    let import = LastImport {
        files: files.iter().map(to_file_entry).collect(),
        inserted_text: inserted_text.clone(),
        is_appended: !previous_lists.long_list.targets.is_empty()
            || !previous_lists.short_list.targets.is_empty(),
    };
    serde_json::to_string(&import).expect("LastImport must serialize to JSON")
}

/// Parses the output of [`to_json`], or returns `None` if `json` is invalid. If `lists` does not
/// hold the imported files, the summaries are restored without any selectable columns or parts.
pub(crate) fn from_json(json: &str, lists: &ImportedLists) -> Option<ImportOrigin> {
    let LastImport { files, inserted_text, is_appended } = serde_json::from_str(json).ok()?;
    let cached_files = &lists.long_list.table_files;
    let can_reimport = cached_files.len() == files.len() && !is_appended;
    let files =
        files.into_iter().enumerate().map(|(file_index, (name, selection, mut summary))| {
            let mut file = ListFile::from_cached_bytes(
                name,
                cached_files.get(file_index).cloned().unwrap_or_default(),
            );
            file.selection = selection;
            if !can_reimport {
                summary.column_headers.clear();
                summary.part_names.clear();
            }
            (file, summary)
        });
    Some(ImportOrigin {
        files: files.collect(),
        inserted_text,
        previous_lists: ImportedLists::default(),
    })
}

#[cfg(test)]
mod tests {
    use super::LastImport;

    #[test]
    fn stored_sample_round_trips_with_every_key() {
        let sample = include_str!("../../../../tests/stored/draft-v2-import.json").trim();
        let import: LastImport = serde_json::from_str(sample).unwrap();
        assert_eq!(serde_json::to_string(&import).unwrap(), sample);
    }
}
