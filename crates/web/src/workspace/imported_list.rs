//! Imported targets and the numeric columns of the tables that they were read from.

use std::rc::Rc;

use robots_tester_url_lists::{NumericColumns, TargetList};
use serde_bytes::ByteBuf;

/// The targets of one or more imports, with their numeric columns.
#[derive(Clone, Default)]
pub(crate) struct ImportedList {
    pub(crate) targets: TargetList,
    /// The numeric columns. Each column has one value for every entry in `targets`.
    pub(crate) numeric_columns: NumericColumns,
    /// The files of the last import, if it contained a table and was within the size limit. They
    /// are part of the list so that they are stored once with it, and not on every draft save.
    pub(crate) table_files: Vec<Rc<ByteBuf>>,
}

impl ImportedList {
    /// Returns true if the list has no targets and no table files, so there is nothing to store.
    pub(crate) fn is_empty(&self) -> bool {
        self.targets.is_empty() && self.table_files.is_empty()
    }

    /// Builds a list from `lines`, which has one target per line. Drops any column of
    /// `numeric_columns` whose length differs from the target count.
    pub(crate) fn from_stored(lines: &str, mut numeric_columns: NumericColumns) -> Self {
        let targets = TargetList::from_lines(lines);
        numeric_columns.columns.retain(|column| column.values.len() == targets.len());
        Self { targets, numeric_columns, table_files: Vec::new() }
    }

    /// Returns this list followed by the rows of `other`, or just `other` if `targets` is empty.
    pub(crate) fn concat(&self, other: Self) -> Self {
        if self.targets.is_empty() {
            return other;
        }
        let mut combined = self.clone();
        combined.numeric_columns.append(
            self.targets.len(),
            other.numeric_columns,
            other.targets.len(),
        );
        combined.targets.append(&other.targets);
        combined
    }

    pub(super) fn contains(&self, target: &str) -> bool {
        self.targets.iter().any(|row_target| row_target == target)
    }

    /// Returns the value of `target` in the column named `header`, or 0 if either is missing.
    /// For a repeated target, returns the mean, so that the sum over its rows is unchanged.
    pub(super) fn get_weight(&self, target: &str, header: &str) -> f32 {
        let Some(column) = self.numeric_columns.find_column(header) else { return 0.0 };
        let matching_rows =
            self.targets.iter().zip(&column.values).filter(|(row_target, _)| *row_target == target);
        let values: Vec<f32> = matching_rows.map(|(_, &value)| value).collect();
        values.iter().sum::<f32>() / values.len().max(1) as f32
    }
}
