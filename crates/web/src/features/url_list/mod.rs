//! The list of URLs under test: its text box, and imports from files and pastes.

mod import;
mod job;
#[cfg(test)]
mod tests;
mod view;

use std::fmt;
use std::str::FromStr;

use robots_tester_batch::totals::{RowFilter, VerdictTotals};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr};

use self::import::exceeds_text_box_limit;
pub(crate) use self::import::{PendingImport, ReplaceScope, should_import_paste};
use self::job::ImportJob;
pub(crate) use self::view::render_field;
use crate::app::{Action, Effect, Input, Page, Region, Registry};
use crate::features::grid;
use crate::features::undo::{WorkspacePart, apply_undoable_change};
use crate::workspace::{ListFile, TargetRows};

pub(crate) const BANNER_REGION: Region =
    Region::in_tab(grid::TAB, "list-origin", |page| view::render_banner(&page.workspace.rows));

pub(super) fn register(registry: &mut impl Registry) {
    registry.add_regions(&[BANNER_REGION]);
    registry.add_actions::<UrlListAction>();
    registry.add_inputs::<UrlListInput>();
    registry.add_inputs::<ImportInput>();
    registry.add_job::<ImportJob>();
}

#[derive(Serialize, Deserialize)]
enum UrlListAction {
    /// Removes the imported list, and retains the text box's rows.
    RemoveImport,
}

impl Action for UrlListAction {
    const NAMESPACE: &str = "url-list";

    fn apply(self, page: &mut Page) {
        match self {
            Self::RemoveImport => {
                let mut typed_rows = TargetRows::from_text(page.workspace.rows.text());
                typed_rows.lists.short_list = page.workspace.rows.lists.short_list.clone();
                let part = WorkspacePart::Rows(typed_rows.into());
                apply_undoable_change(page, part, "removing the list", "Removed the list.".into());
            }
        }
    }
}

#[derive(Display, EnumString, IntoStaticStr)]
pub(crate) enum UrlListInput {
    #[strum(serialize = "paths")]
    Text,
    #[strum(serialize = "weight")]
    WeightColumn,
}

impl Input for UrlListInput {
    fn apply(self, page: &mut Page, value: String) {
        match self {
            Self::Text if exceeds_text_box_limit(&value) => {
                let files = vec![ListFile::from_pasted_text(value)];
                start_import(page, PendingImport::new(files, ReplaceScope::TypedText));
            }
            Self::Text => {
                page.edit_preserving_selection(|page| page.workspace.rows.set_text(value))
            }
            Self::WeightColumn => {
                page.workspace.rows.weight_header = value;
                page.record_edit();
            }
        }
    }

    fn get_value(self, page: &Page) -> Option<String> {
        match self {
            Self::Text => Some(page.workspace.rows.text().into()),
            Self::WeightColumn => None,
        }
    }
}

#[derive(Clone, Copy, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum ImportDropdown {
    Column,
    /// The sheet, archive member or host.
    Part,
}

/// A dropdown beside an imported file. Its element ID is `{dropdown}-{file_index}`, as in
/// `column-0`.
struct ImportInput {
    dropdown: ImportDropdown,
    file_index: usize,
}

impl FromStr for ImportInput {
    type Err = ();

    fn from_str(id: &str) -> Result<Self, ()> {
        let (dropdown, file_index) = id.split_once('-').ok_or(())?;
        Ok(Self {
            dropdown: dropdown.parse().or(Err(()))?,
            file_index: file_index.parse().or(Err(()))?,
        })
    }
}

impl fmt::Display for ImportInput {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}-{}", self.dropdown, self.file_index)
    }
}

impl Input for ImportInput {
    fn apply(self, page: &mut Page, value: String) {
        if let Some(origin) = &page.workspace.rows.origin
            && let Some(import) =
                PendingImport::from_last_import(origin, self.file_index, self.dropdown, value)
        {
            start_import(page, import);
        }
    }

    /// A failed re-import leaves the markup unchanged, so no patch would restore the dropdown.
    fn get_value(self, page: &Page) -> Option<String> {
        let (_, summary) = page.workspace.rows.origin.as_ref()?.files.get(self.file_index)?;
        Some(match self.dropdown {
            ImportDropdown::Column => summary.column_number.to_string(),
            ImportDropdown::Part => summary.selected_part.clone(),
        })
    }
}

pub(crate) fn start_import(page: &mut Page, import: PendingImport) {
    page.import = Some(import);
    page.show_tab(grid::TAB);
}

/// Replaces the workspace's rows, clears the filter and selection, and scrolls to the top.
pub(crate) fn set_rows(page: &mut Page, rows: TargetRows) {
    page.workspace.rows = rows;
    page.evaluation.filter = RowFilter::default();
    page.evaluation.totals = VerdictTotals::default();
    page.grid.clear_selection();
    page.effects.push(Effect::SyncInputs);
    page.grid.scroll_to_top(&mut page.effects);
}
