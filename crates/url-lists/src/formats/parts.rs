//! Selects the archive member or worksheet that contains the list.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use robots_tester_text::{format_count, join_with_and, truncate_with_ellipsis};
use strum::{Display, IntoStaticStr};

use super::table::headers::{UrlHeaderScore, score_url_header};
use crate::collector::{ReadMode, RowCollector};
use crate::error::ListError;
use crate::import_stats::ImportSummary;
use crate::numeric_columns::NumericColumns;
use crate::options::{ImportSelection, ListOptions};
use crate::target_list::TargetList;

const MAX_SKIPPED_PARTS_IN_NOTE: usize = 5;

/// The kind of an archive's parts. It displays as the noun that a note uses.
#[derive(Clone, Copy, Display, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(super) enum PartKind {
    File,
    Sheet,
}

/// The fully parsed content of one archive member or worksheet.
#[derive(Default)]
pub(crate) struct ParsedPart {
    pub(crate) rows: TargetList,
    pub(crate) summary: ImportSummary,
    pub(crate) numeric_columns: NumericColumns,
}

/// Parses the part named by `options.selection.part`. If that is unset, parses all `part_names` and
/// returns the best-ranked list, or all lists merged if none is a table.
pub(super) fn select_part(
    part_names: Vec<String>,
    part_kind: PartKind,
    options: &ListOptions,
    mut read_part: impl FnMut(
        &str,
        &ListOptions,
        RowCollector<'_>,
    ) -> Result<(ImportSummary, NumericColumns), ListError>,
) -> Result<ParsedPart, ListError> {
    let requested_name = options
        .selection
        .part
        .as_deref()
        .filter(|requested_name| !requested_name.is_empty())
        .map(|requested_name| find_part_name(&part_names, requested_name))
        .transpose()?;
    let mut parsed_parts: Vec<ParsedPart> = Vec::new();
    // The first error from a skipped part that might be the intended list.
    let mut recoverable_error = None;
    for name in part_names
        .iter()
        .filter(|name| requested_name.is_none_or(|requested_name| requested_name == *name))
    {
        let selection = ImportSelection { part: None, ..options.selection.clone() };
        let part_options = ListOptions {
            file_name: name.clone(),
            selection,
            numeric_filter: options.numeric_filter.clone(),
        };
        let mut rows = TargetList::default();
        let mut on_batch = |batch: &TargetList| {
            rows.append(batch);
            ControlFlow::Continue(())
        };
        let wrap_error = |error| ListError::InPart { part: name.clone(), error: Box::new(error) };
        match read_part(name, &part_options, RowCollector::new(&mut on_batch, ReadMode::Bounded)) {
            Ok((summary, numeric_columns)) => {
                parsed_parts.push(ParsedPart {
                    rows,
                    summary: ImportSummary { selected_part: name.clone(), ..summary },
                    numeric_columns,
                });
            }
            Err(error) if requested_name.is_some() || part_names.len() == 1 => {
                return Err(wrap_error(error));
            }
            Err(
                ListError::NoTargets
                | ListError::NoUrlColumn { .. }
                | ListError::UnsupportedFileType(_),
            ) => {}
            Err(
                error @ (ListError::TooManyInvalidRows { .. }
                | ListError::SitemapIndex { .. }
                | ListError::NoSuchColumn { .. }
                | ListError::NotATable { .. }),
            ) => _ = recoverable_error.get_or_insert(wrap_error(error)),
            // A malformed part may be the intended list, so do not fall back to another part.
            Err(error) => return Err(wrap_error(error)),
        }
    }

    // If a part failed with `recoverable_error`, do not fall back to a settings table.
    parsed_parts.sort_by_key(|part| Reverse((is_page_list(part), part.summary.row_count)));
    if !parsed_parts
        .first()
        .is_some_and(|best_part| is_page_list(best_part) || recoverable_error.is_none())
    {
        return Err(recoverable_error.unwrap_or(ListError::NoListInArchive { part_names }));
    }
    // Merge sitemaps and plain lists, which are usually shards of one list. Select only one table,
    // because tables are usually different views of the same data.
    let (mut part, mut sentence) = if parsed_parts.len() > 1
        && parsed_parts.iter().all(|part| part.summary.column_number == 0)
    {
        let sentence = format!(
            "Took all {} that are lists.",
            format_count(parsed_parts.len(), part_kind.into())
        );
        (merge_parts(parsed_parts), sentence)
    } else {
        let best_part = parsed_parts.remove(0);
        let sentence = describe_selected_part(
            part_kind,
            &best_part.summary.selected_part,
            part_names.len(),
            &parsed_parts,
        );
        (best_part, sentence)
    };
    if let Some(ListError::InPart { part, error }) = recoverable_error {
        sentence += &format!(" Left out “{}”: {error}.", truncate_with_ellipsis(&part));
    }
    part.summary = ImportSummary { part_names, ..part.summary.prepend_note(&sentence) };
    Ok(part)
}

/// Finds `requested_name` in `part_names`. Prefers an exact match, then matches the full path or
/// the base name case-insensitively.
fn find_part_name<'a>(
    part_names: &'a [String],
    requested_name: &str,
) -> Result<&'a String, ListError> {
    let matches_request = |name: &&String| {
        name.eq_ignore_ascii_case(requested_name)
            || name
                .rsplit('/')
                .next()
                .is_some_and(|base_name| base_name.eq_ignore_ascii_case(requested_name))
    };
    let matching_name = part_names
        .iter()
        .find(|name| *name == requested_name)
        .or_else(|| part_names.iter().find(matches_request));
    matching_name.ok_or_else(|| ListError::NoSuchPart {
        requested_part: requested_name.into(),
        part_names: part_names.to_vec(),
    })
}

/// Concatenates the rows, counts and notes of `parsed_parts`, sorted by part name.
fn merge_parts(mut parsed_parts: Vec<ParsedPart>) -> ParsedPart {
    parsed_parts.sort_by(|a, b| a.summary.selected_part.cmp(&b.summary.selected_part));
    let mut merged_part = ParsedPart::default();
    for ParsedPart { rows, summary, .. } in parsed_parts {
        merged_part.rows.append(&rows);
        merged_part.summary.row_count += summary.row_count;
        merged_part.summary.error_count += summary.error_count;
        if !summary.note.is_empty() {
            merged_part.summary.note += &format!(
                "In “{}”: {} ",
                truncate_with_ellipsis(&summary.selected_part),
                summary.note
            );
        }
    }
    merged_part
}

/// Returns false if `part` looks like a settings table, such as Search Console's filters: it has at
/// most `MAX_SETTINGS_ROWS` rows, and its column header does not name a page URL.
fn is_page_list(part: &ParsedPart) -> bool {
    const MAX_SETTINGS_ROWS: usize = 10;
    let ImportSummary { column_headers, column_number, row_count, .. } = &part.summary;
    let header_score =
        column_number.checked_sub(1).map(|index| score_url_header(&column_headers[index]));
    header_score.is_none_or(|header_score| header_score > UrlHeaderScore::NoMatch)
        || *row_count > MAX_SETTINGS_ROWS
}

fn describe_selected_part(
    part_kind: PartKind,
    selected_name: &str,
    part_count: usize,
    skipped_parts: &[ParsedPart],
) -> String {
    let count_clause =
        if part_count > 1 { format!(", one of {part_count}") } else { String::new() };
    let selection_sentence =
        format!("Took the {part_kind} “{}”{count_clause}.", truncate_with_ellipsis(selected_name));
    if skipped_parts.is_empty() {
        return selection_sentence;
    }
    let parts_in_note = skipped_parts.iter().take(MAX_SKIPPED_PARTS_IN_NOTE);
    let mut descriptions: Vec<String> = parts_in_note
        .map(|ParsedPart { summary, .. }| {
            format!(
                "{} in “{}”",
                format_count(summary.row_count, "URL"),
                truncate_with_ellipsis(&summary.selected_part)
            )
        })
        .collect();
    if let remaining_count @ 1.. = skipped_parts.len().saturating_sub(MAX_SKIPPED_PARTS_IN_NOTE) {
        descriptions.push(format!(
            "those in {}",
            format_count(remaining_count, &format!("more {part_kind}"))
        ));
    }
    format!("{selection_sentence} Left out {}.", join_with_and(&descriptions))
}
