//! Numeric columns of a table, such as clicks, stored alongside its URLs.

use serde::{Deserialize, Serialize};

/// The numeric columns of a list. Every column has one value for each row of the list.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct NumericColumns {
    pub columns: Vec<NumericColumn>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NumericColumn {
    pub header: String,
    /// One value for each row, or 0 if the row has no number.
    #[serde(with = "crate::numeric_codec")]
    pub values: Vec<f32>,
}

impl NumericColumns {
    /// Returns the column named `header`, ignoring ASCII case.
    pub fn find_column(&self, header: &str) -> Option<&NumericColumn> {
        self.find_column_index(header).map(|index| &self.columns[index])
    }

    /// Returns a copy that contains only the column named `header`.
    pub fn select_column(&self, header: &str) -> Self {
        Self { columns: self.find_column(header).into_iter().cloned().collect() }
    }

    fn find_column_index(&self, header: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.header.eq_ignore_ascii_case(header))
    }

    /// Appends `other`, which has `other_row_count` rows, after the `row_count` rows of `self`.
    /// Columns are matched by header, and missing values are filled with 0.
    pub fn append(&mut self, row_count: usize, other: Self, other_row_count: usize) {
        for NumericColumn { header, values } in other.columns {
            let index = self.find_column_index(&header).unwrap_or(self.columns.len());
            if index == self.columns.len() {
                self.columns.push(NumericColumn { header, values: vec![0.0; row_count] });
            }
            self.columns[index].values.extend(values);
        }
        for column in &mut self.columns {
            column.values.resize(row_count + other_row_count, 0.0);
        }
    }
}
