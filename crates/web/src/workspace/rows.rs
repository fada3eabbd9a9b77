//! The grid's targets: the lines of the text box, followed by the rows of the imported list.

use std::rc::Rc;

use robots_tester_batch::totals::VerdictTotals;
use robots_tester_batch::weighting::Weighting;
use robots_tester_url_lists::{Entry, ImportSummary, TargetList, parse_text_box};

use super::imported_list::ImportedList;
use super::list_file::ListFile;

/// The grid's rows, indexed from 0 across `text_targets` and then `lists.long_list`.
#[derive(Clone, Default)]
pub(crate) struct TargetRows {
    /// The current content of the text box.
    text: String,
    /// The targets parsed from `text`.
    text_targets: TargetList,
    /// A message that reports which lines of `text` had a URL extracted or were skipped.
    text_note: String,
    pub(crate) lists: ImportedLists,
    /// The header of the numeric column that weights the totals. Empty if totals are unweighted.
    pub(crate) weight_header: String,
    pub(crate) origin: Option<ImportOrigin>,
}

/// The targets and numeric columns read from imported files.
#[derive(Clone, Default)]
pub(crate) struct ImportedLists {
    /// The imported rows, which follow the text box rows in the grid.
    pub(crate) long_list: Rc<ImportedList>,
    pub(crate) long_list_name: String,
    /// Short tables whose URLs were inserted into the text box. The weight of a text box row is
    /// looked up here.
    pub(crate) short_list: Rc<ImportedList>,
}

/// The inputs of the last import, retained so that it can be repeated with another column, sheet,
/// archive member or host.
#[derive(Clone)]
pub(crate) struct ImportOrigin {
    pub(crate) files: Vec<(ListFile, ImportSummary)>,
    /// The imported targets, if the list was short enough to be inserted into the text box.
    pub(crate) inserted_text: String,
    /// The lists that the import was appended to.
    pub(crate) previous_lists: ImportedLists,
}

impl TargetRows {
    pub(crate) fn from_text(text: &str) -> Self {
        let mut rows = Self::default();
        rows.set_text(text.into());
        rows
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn text_note(&self) -> &str {
        &self.text_note
    }

    pub(crate) fn get_imported_targets(&self) -> &TargetList {
        &self.lists.long_list.targets
    }

    /// Replaces the text box content with `text` and reparses its targets.
    pub(crate) fn set_text(&mut self, text: String) {
        // Clear `origin` if the user edited the inserted lines, as they no longer match the file.
        if self.origin.as_ref().is_some_and(|origin| !text.contains(&origin.inserted_text)) {
            self.origin = None;
        }
        (self.text_targets, self.text_note) = parse_text_box(&text);
        if !self.text_targets.iter().any(|text_target| self.lists.short_list.contains(text_target))
        {
            self.lists.short_list = Rc::default();
        }
        self.text = text;
    }

    /// Returns the row index of `target` in the text box, appending it first if it is absent.
    pub(crate) fn find_or_append_target(&mut self, target: &str) -> usize {
        if let Some(row_index) =
            self.text_targets.iter().position(|text_target| text_target == target)
        {
            return row_index;
        }
        self.set_text(format!("{}\n{target}", self.text.trim_end()).trim_start().into());
        self.text_targets.len().saturating_sub(1)
    }

    pub(crate) fn len(&self) -> usize {
        self.text_targets.len() + self.get_imported_targets().len()
    }

    pub(crate) fn get(&self, row_index: usize) -> Option<Entry<'_>> {
        self.text_targets
            .get_entry(row_index)
            .or_else(|| self.get_imported_targets().get_entry(row_index - self.text_targets.len()))
    }

    /// Returns the text of all rows, one per line.
    pub(crate) fn to_lines(&self) -> String {
        [self.text_targets.as_str(), self.get_imported_targets().as_str()].concat()
    }

    /// Returns an iterator over the rows from `start_index` onwards, each with its weight.
    pub(crate) fn iter_weighted_from(
        &self,
        start_index: usize,
    ) -> impl Iterator<Item = (Entry<'_>, f64)> {
        let long_list_weights =
            self.lists.long_list.numeric_columns.find_column(&self.weight_header);
        (start_index..).map_while(move |row_index| {
            let entry = self.get(row_index)?;
            let weight = match row_index.checked_sub(self.text_targets.len()) {
                Some(list_index) => {
                    long_list_weights.map_or(0.0, |column| column.values[list_index])
                }
                None => self.lists.short_list.get_weight(entry.text, &self.weight_header),
            };
            Some((entry, f64::from(weight)))
        })
    }

    /// Returns the headers of the numeric columns that can be selected as the weight.
    pub(crate) fn get_weight_headers(&self) -> Vec<&str> {
        let ImportedLists { long_list, short_list, .. } = &self.lists;
        let short_list_columns = short_list
            .numeric_columns
            .columns
            .iter()
            .filter(|column| long_list.numeric_columns.find_column(&column.header).is_none());
        long_list
            .numeric_columns
            .columns
            .iter()
            .chain(short_list_columns)
            .map(|column| column.header.as_str())
            .collect()
    }

    /// Returns the selected weight column with its sum from `totals`, or `None` if no list has a
    /// column named `weight_header`.
    pub(crate) fn compute_weight(&self, totals: &VerdictTotals) -> Option<Weighting<'_>> {
        self.get_weight_headers()
            .contains(&self.weight_header.as_str())
            .then(|| Weighting::new(&self.weight_header, totals))
    }
}
