//! Reads several files as one list, such as the sitemaps of a sitemap index.

use std::ops::ControlFlow;

use robots_tester_core::limits::OverLimit;
use robots_tester_text::{format_count, join_with_and, truncate_with_ellipsis};
use serde::{Deserialize, Serialize};

use crate::error::ListError;
use crate::import_stats::ImportSummary;
use crate::limits::{MAX_DECOMPRESSED_SIZE, MAX_TARGETS};
use crate::numeric_columns::NumericColumns;
use crate::reader::ListReader;
use crate::target_list::TargetList;

const MAX_SITEMAPS_IN_NOTE: usize = 5;

/// Sequential reader of list files. The size limits apply to the total of all files.
#[derive(Default)]
pub struct MultiFileReader {
    metadata: ListMetadata,
    row_count: usize,
    byte_count: usize,
    /// The position in `metadata.summaries` and the sitemap URLs of each sitemap index file.
    sitemap_indexes: Vec<(usize, Vec<String>)>,
}

/// The per-file summaries and the numeric columns of an imported list.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ListMetadata {
    /// The name and import summary of each file.
    pub summaries: Vec<(String, ImportSummary)>,
    pub numeric_columns: NumericColumns,
}

impl MultiFileReader {
    /// Reads the file `file_name` from `reader` and passes its rows to `on_batch` in batches.
    ///
    /// # Errors
    ///
    /// Fails if `reader` fails or the running totals exceed a limit. A sitemap index is not an
    /// error here: it is recorded for [`Self::finish`].
    pub fn read_file(
        &mut self,
        file_name: &str,
        reader: ListReader<'_>,
        mut on_batch: impl FnMut(&TargetList),
    ) -> Result<(), ListError> {
        let result = reader.read_batches(|batch| {
            self.byte_count += batch.as_str().len();
            on_batch(batch);
            ControlFlow::Continue(())
        });
        let (summary, numeric_columns) = match result {
            Ok(file_result) => file_result,
            Err(ListError::SitemapIndex { sitemap_urls }) => {
                self.sitemap_indexes.push((self.metadata.summaries.len(), sitemap_urls));
                Default::default()
            }
            Err(error) => return Err(error),
        };
        self.metadata.numeric_columns.append(self.row_count, numeric_columns, summary.row_count);
        self.row_count += summary.row_count;
        self.metadata.summaries.push((file_name.to_owned(), summary));
        for (limit, size) in
            [(&MAX_TARGETS, self.row_count), (&MAX_DECOMPRESSED_SIZE, self.byte_count)]
        {
            // Omit `size` from the error, because more files may follow and the total is unknown.
            limit.check(size).map_err(|limit_error| OverLimit { size: None, ..limit_error })?;
        }
        Ok(())
    }

    /// Adds a note for each sitemap index and returns the metadata of all files.
    ///
    /// # Errors
    ///
    /// Returns [`ListError::SitemapIndex`] if no rows were read, as when every file was an index.
    pub fn finish(mut self) -> Result<ListMetadata, ListError> {
        if self.row_count == 0 {
            let sitemap_urls = self
                .sitemap_indexes
                .into_iter()
                .flat_map(|(_, sitemap_urls)| sitemap_urls)
                .collect();
            return Err(ListError::SitemapIndex { sitemap_urls });
        }
        for (summary_index, sitemap_urls) in &self.sitemap_indexes {
            self.metadata.summaries[*summary_index].1.note =
                self.describe_sitemap_index(sitemap_urls);
        }
        Ok(self.metadata)
    }

    fn describe_sitemap_index(&self, sitemap_urls: &[String]) -> String {
        let imported_names: Vec<&str> =
            self.metadata.summaries.iter().map(|(path, _)| get_base_name(path)).collect();
        let missing_urls: Vec<&str> = sitemap_urls
            .iter()
            .map(String::as_str)
            .filter(|url| !imported_names.contains(&get_base_name(url)))
            .collect();
        let index_sentence = format!(
            "This is an index of {}, with no pages of its own.",
            format_count(sitemap_urls.len(), "sitemap")
        );
        if missing_urls.is_empty() {
            return index_sentence;
        }
        let mut note_items: Vec<String> = missing_urls
            .iter()
            .take(MAX_SITEMAPS_IN_NOTE)
            .map(|url| truncate_with_ellipsis(url).into())
            .collect();
        if let remaining_count @ 1.. = missing_urls.len().saturating_sub(MAX_SITEMAPS_IN_NOTE) {
            note_items.push(format!("{remaining_count} more"));
        }
        format!(
            "{index_sentence} No file was brought with the name of {}.",
            join_with_and(&note_items)
        )
    }
}

/// Returns the last component of `path` without a `.gz` extension, which a download may remove.
fn get_base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path).trim_end_matches(".gz")
}
