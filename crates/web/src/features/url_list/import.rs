//! URL list import. The worker parses the files, and the rows change only after all are parsed.
//!
//! Imported files replace all rows. A paste of any size replaces only the selected text in the text
//! box, and is appended to the remaining rows.

use std::rc::Rc;

use robots_tester_core::limits::OverLimit;
use robots_tester_text::format_count;
use robots_tester_url_lists::limits::MAX_TARGETS;
use robots_tester_url_lists::{ImportSelection, ListMetadata, TargetList, is_plain_list};
use serde_bytes::ByteBuf;

use super::ImportDropdown;
use crate::workspace::{ImportOrigin, ImportedList, ImportedLists, ListFile, TargetRows};

/// Maximum number of targets in an imported list that is inserted into the text box.
const MAX_INLINE_TARGETS: usize = 100;
/// Maximum number of lines in the text box. Longer text is imported, however it was entered.
const MAX_TEXT_BOX_LINES: usize = 2000;
const MAX_TEXT_BOX_BYTES: usize = 1 << 20;

pub(crate) struct PendingImport {
    files: Vec<ListFile>,
    pub(crate) replace_scope: ReplaceScope,
    /// True once the job was posted. Until then, worker replies belong to an earlier import.
    pub(crate) is_started: bool,
    /// The targets received from the worker so far.
    pub(crate) targets: TargetList,
    pub(crate) table_files: Vec<Rc<ByteBuf>>,
    /// One result per imported expectations file: the serialised expectations, or an error message.
    pub(crate) expectation_results: Vec<Result<String, String>>,
}

/// The existing rows that an import replaces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ReplaceScope {
    AllRows,
    TypedText,
    Nothing,
    /// The previous import's rows, when its files are read again with another column or part.
    LastImport,
}

impl PendingImport {
    pub(crate) fn new(files: Vec<ListFile>, replace_scope: ReplaceScope) -> Self {
        Self {
            files,
            replace_scope,
            is_started: false,
            targets: TargetList::default(),
            table_files: Vec::new(),
            expectation_results: Vec::new(),
        }
    }

    /// Repeats the import in `origin`, with `value` as the column or part of the file at
    /// `file_index`. Returns `None` if `file_index` is out of range.
    pub(crate) fn from_last_import(
        origin: &ImportOrigin,
        file_index: usize,
        dropdown: ImportDropdown,
        value: String,
    ) -> Option<Self> {
        let mut files: Vec<ListFile> = origin.files.iter().map(|(file, _)| file.clone()).collect();
        let selection = &mut files.get_mut(file_index)?.selection;
        match dropdown {
            ImportDropdown::Column => selection.column = Some(value),
            // Each part has different columns, so reset the column.
            ImportDropdown::Part => {
                *selection = ImportSelection { column: None, part: Some(value) }
            }
        }
        let (_, summary) = &origin.files[file_index];
        if !summary.part_names.is_empty() {
            selection.part.get_or_insert_with(|| summary.selected_part.clone());
        }
        Some(Self::new(files, ReplaceScope::LastImport))
    }

    pub(crate) fn format_name(&self) -> String {
        match &self.files[..] {
            [file] => file.name.clone(),
            files => format_count(files.len(), "file"),
        }
    }

    /// Marks the import as posted to the worker, and returns its files.
    pub(crate) fn start(&mut self) -> Vec<ListFile> {
        self.is_started = true;
        self.files.clone()
    }

    /// Merges the imported targets with the retained part of `current_rows`.
    ///
    /// # Errors
    ///
    /// Returns [`OverLimit`] if the combined list exceeds `MAX_TARGETS`.
    pub(crate) fn into_rows(
        self,
        import_result: ListMetadata,
        current_rows: &TargetRows,
    ) -> Result<TargetRows, OverLimit> {
        let name = self.format_name();
        let (retained_text, previous_lists) = self.get_retained_rows(current_rows);
        let list = ImportedList {
            targets: self.targets,
            numeric_columns: import_result.numeric_columns,
            table_files: Vec::new(),
        };
        let mut lists = previous_lists.clone();
        let mut inserted_text = String::new();
        if list.targets.len() <= MAX_INLINE_TARGETS {
            inserted_text = list.targets.as_str().trim_end().to_owned();
            if !list.numeric_columns.columns.is_empty() {
                lists.short_list = Rc::new(lists.short_list.concat(list));
            }
        } else {
            MAX_TARGETS.check(lists.long_list.targets.len() + list.targets.len())?;
            lists.long_list_name = match lists.long_list_name.as_str() {
                "" => name,
                previous_name if previous_name.ends_with(&name) => previous_name.to_owned(),
                previous_name => format!("{previous_name} and {name}"),
            };
            lists.long_list = Rc::new(lists.long_list.concat(list));
        }
        if lists.long_list.table_files != self.table_files {
            Rc::make_mut(&mut lists.long_list).table_files = self.table_files;
        }

        let mut rows =
            TargetRows::from_text([retained_text.trim(), &inserted_text].join("\n").trim());
        let summaries = import_result.summaries.into_iter().map(|(_, summary)| summary);
        let files = self.files.into_iter().zip(summaries).collect();
        rows.origin = Some(ImportOrigin { files, inserted_text, previous_lists });
        rows.lists = lists;
        rows.weight_header = current_rows.weight_header.clone();
        Ok(rows)
    }

    /// Returns the text box contents and the lists of `current_rows` that `replace_scope` retains.
    fn get_retained_rows(&self, current_rows: &TargetRows) -> (String, ImportedLists) {
        match (self.replace_scope, &current_rows.origin) {
            (ReplaceScope::AllRows, _) => Default::default(),
            (ReplaceScope::TypedText, _) => (
                String::new(),
                ImportedLists { short_list: Rc::default(), ..current_rows.lists.clone() },
            ),
            (ReplaceScope::LastImport, Some(origin)) => {
                let text = current_rows.text();
                // Search from the end: imported lines follow the typed ones, which may repeat them.
                let (prefix, suffix) =
                    text.rsplit_once(&origin.inserted_text).unwrap_or((text, ""));
                ([prefix, suffix].concat(), origin.previous_lists.clone())
            }
            (ReplaceScope::Nothing | ReplaceScope::LastImport, _) => {
                (current_rows.text().to_owned(), current_rows.lists.clone())
            }
        }
    }
}

pub(super) fn exceeds_text_box_limit(text: &str) -> bool {
    text.len() > MAX_TEXT_BOX_BYTES || text.lines().nth(MAX_TEXT_BOX_LINES).is_some()
}

/// Returns true if pasted `text` needs the list parser, as a sitemap, a table or a long list does.
/// The text box accepts plain targets and any single line, which may be a fragment of a target,
/// unless that line looks like XML or JSON.
pub(crate) fn should_import_paste(text: &str) -> bool {
    let text = text.trim();
    let is_one_line = !text.contains(['\n', '\r', '\t']);
    let is_xml_or_json = text.contains("</") || text.starts_with("{\"");
    exceeds_text_box_limit(text) || !is_plain_list(text) && (!is_one_line || is_xml_or_json)
}
