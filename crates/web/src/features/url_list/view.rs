//! The URL text box, and the banner that says which files the rows came from and how they were
//! parsed.

use maud::{Html, html};
use robots_tester_text::{format_count, truncate_with_ellipsis};
use robots_tester_url_lists::ImportSummary;

use super::{ImportDropdown, ImportInput, UrlListAction, UrlListInput};
use crate::app::{Action, ShellAction};
use crate::components::FilePicker;
use crate::workspace::TargetRows;

/// Renders the layout of the text box. `index.html` contains the same `textarea`.
pub(crate) fn render_field() -> Html {
    html! {
        .field {
            .label-row {
                label for=(UrlListInput::Text) { "Paths or URLs" }
                button.link data-do=(ShellAction::OpenFilePicker(FilePicker::List).encode()) {
                    "Import a sitemap, CSV or list"
                }
                (FilePicker::List.render_input("Import a list"))
            }
            textarea id=(UrlListInput::Text) rows="3" wrap="off" spellcheck="false"
                autocomplete="off" autocapitalize="off" placeholder="One a line" {}
        }
    }
}

pub(super) fn render_banner(rows: &TargetRows) -> Html {
    let list_name = &rows.lists.long_list_name;
    let files = rows.origin.as_ref().map_or(&[][..], |origin| &origin.files);
    // If the list came from a single file, its name, note and dropdowns share one banner.
    let single_file = match files {
        [(file, summary)] if file.name == *list_name || rows.get_imported_targets().is_empty() => {
            Some((file, summary))
        }
        _ => None,
    };
    let has_weights = !rows.get_weight_headers().is_empty();
    let has_note = single_file.is_some_and(|(_, summary)| !summary.note.is_empty());
    html! {
        @if !rows.get_imported_targets().is_empty() || has_weights || has_note {
            .banner.info.spread {
                span {
                    @if !rows.get_imported_targets().is_empty() {
                        strong { (truncate_with_ellipsis(list_name)) }
                        ": " (format_count(rows.get_imported_targets().len(), "URL")) ". "
                    } @else if let Some((file, _)) = single_file {
                        strong { (truncate_with_ellipsis(&file.name)) } ". "
                    } @else {
                        "These rows came with numbers, by which the totals can be weighed."
                    }
                    @if let Some((_, summary)) = single_file { (summary.note) }
                }
                @if let Some((_, summary)) = single_file { (render_import_selects(0, summary)) }
                @if has_weights { (render_weight_select(rows)) }
                @if !rows.get_imported_targets().is_empty() {
                    button.link #remove-list data-do=(UrlListAction::RemoveImport.encode()) {
                        "Remove"
                    }
                }
            }
        }
        @for (file_index, (file, summary)) in files.iter().enumerate() {
            @if single_file.is_none() && !summary.note.is_empty() {
                .banner.info.spread {
                    span { strong { (truncate_with_ellipsis(&file.name)) } ". " (summary.note) }
                    (render_import_selects(file_index, summary))
                }
            }
        }
        // Skip the text box note if the note of an imported file above already contains it.
        @if !rows.text_note().is_empty()
            && !files.iter().any(|(_, summary)| summary.note.contains(rows.text_note()))
        {
            p.banner.info { (rows.text_note()) }
        }
    }
}

fn render_import_selects(file_index: usize, summary: &ImportSummary) -> Html {
    html! {
        @if summary.part_names.len() > 1 {
            select id=(ImportInput { dropdown: ImportDropdown::Part, file_index })
                aria-label="File, sheet or host" title="File, sheet or host" {
                @if summary.selected_part.is_empty() { option value="" { "All lists" } }
                @for part in &summary.part_names {
                    option value=(part) selected[*part == summary.selected_part] {
                        (truncate_with_ellipsis(part))
                    }
                }
            }
        }
        @if !summary.column_headers.is_empty() {
            select id=(ImportInput { dropdown: ImportDropdown::Column, file_index })
                aria-label="Column" title="Column" {
                option value="0" { "Whole lines" }
                @for (column_number, header) in (1..).zip(&summary.column_headers) {
                    option value=(column_number) selected[column_number == summary.column_number] {
                        (truncate_with_ellipsis(header))
                    }
                }
            }
        }
    }
}

fn render_weight_select(rows: &TargetRows) -> Html {
    html! {
        select id=(UrlListInput::WeightColumn) aria-label="Weight"
            title="Weigh the totals by a column of numbers" {
            option value="" { "No weight" }
            @for header in rows.get_weight_headers() {
                option value=(header) selected[header == rows.weight_header] {
                    "Weigh by " (truncate_with_ellipsis(header))
                }
            }
        }
    }
}
