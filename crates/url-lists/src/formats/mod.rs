//! Detects the format of a text file and dispatches to that format's reader.

pub(crate) mod archive;
pub(crate) mod har;
pub(crate) mod lines;
mod parts;
pub(crate) mod table;
pub(crate) mod xlsx;
pub(crate) mod xml;

use crate::collector::RowCollector;
use crate::error::{FileTypeError, ListError};
use crate::formats::table::TableReader;
use crate::formats::table::text_layout::TextLayout;
use crate::import_stats::ImportSummary;
use crate::input::decode::TextInput;
use crate::input::detect;
use crate::numeric_columns::NumericColumns;
use crate::options::ListOptions;

pub(crate) enum ListFormat {
    /// XML, with the byte offset in the sample at which it starts.
    Xml(usize),
    Har,
    Rows(TextLayout),
}

impl ListFormat {
    pub(crate) fn from_sample(sample: &str, options: &ListOptions) -> Result<Self, ListError> {
        if let Some(error) = detect::detect_non_list_text(sample) {
            return Err(error.into());
        }
        if detect::is_json(sample) {
            return if detect::is_har(sample) {
                Ok(Self::Har)
            } else {
                Err(FileTypeError::Json.into())
            };
        }
        if let Some(xml_offset) = detect::find_xml_start(sample) {
            return Ok(Self::Xml(xml_offset));
        }
        if detect::is_markup(sample) {
            return Ok(Self::Rows(TextLayout::Lines { headers: Vec::new() }));
        }
        TextLayout::from_sample(sample, &options.file_name, options.selection.column.as_deref())
            .map(Self::Rows)
    }

    pub(crate) fn read_rows(
        self,
        text: TextInput<'_>,
        options: &ListOptions,
        mut collector: RowCollector<'_>,
    ) -> Result<(ImportSummary, NumericColumns), ListError> {
        let summary = match self {
            Self::Rows(TextLayout::Table(layout)) => {
                return TableReader::from_text(text.stream, layout)
                    .read_rows(&options.numeric_filter, collector);
            }
            Self::Rows(TextLayout::Lines { headers }) => {
                lines::read_lines(text, &mut collector)?;
                let summary = collector.finish()?;
                match headers.len() {
                    0 => summary,
                    column_count => {
                        let sentence = format!(
                            "Took whole lines, which could also be a table of {column_count} \
                             columns."
                        );
                        ImportSummary { column_headers: headers, ..summary }.prepend_note(&sentence)
                    }
                }
            }
            Self::Xml(xml_offset) => {
                xml::read_xml(text, xml_offset, &mut collector)?;
                collector.finish()?
            }
            Self::Har => har::read_har(text.stream, options.selection.part.as_deref(), collector)?,
        };
        Ok((summary, NumericColumns::default()))
    }
}
