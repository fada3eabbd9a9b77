//! Incremental export of the filtered rows to a downloaded file.

#[cfg(test)]
mod tests;
mod view;

use robots_tester_output::{Format, GridWriter};
use serde::{Deserialize, Serialize};

pub(crate) use self::view::render_menu;
use crate::app::{Action, Effect, Page, Region, Registry};
use crate::features::grid;
use crate::workspace::{Evaluation, TargetRows, Workspace};

const SCOPE_REGION: Region = Region::in_tab(grid::TAB, "export-scope", |page| {
    view::render_export_scope(&page.evaluation.filter)
});

pub(super) fn register(registry: &mut impl Registry) {
    registry.add_regions(&[SCOPE_REGION]);
    registry.add_actions::<ExportAction>();
    registry.add_draft_reset(|page| page.exporter.cancel_if_waiting());
}

#[derive(Serialize, Deserialize)]
pub(crate) enum ExportAction {
    Start(Format),
}

impl Action for ExportAction {
    const NAMESPACE: &str = "export";

    fn apply(self, page: &mut Page) {
        match self {
            Self::Start(_) if page.workspace.is_too_large() => page
                .notice
                .show_error("Nothing was exported: the robots.txt is too large to test.".into()),
            Self::Start(format) => page.exporter = Exporter::Waiting(format),
        }
    }
}

#[derive(Default)]
pub(crate) enum Exporter {
    #[default]
    Idle,
    /// An export is queued until any import has finished and the totals are complete, because the
    /// filtered rows are unknown before then.
    Waiting(Format),
    Writing(Box<ActiveExport>),
}

/// An export in progress. It owns a copy of the grid and rows, so the user can keep editing.
pub(crate) struct ActiveExport {
    format: Format,
    writer: GridWriter,
    rows: TargetRows,
    row_indexes: Vec<u32>,
    written_count: usize,
}

impl Exporter {
    /// Returns `(written_count, total_count)` in rows, or `None` if no export is being written.
    pub(crate) fn get_progress(&self) -> Option<(usize, usize)> {
        match self {
            Self::Writing(export) => Some((export.written_count, export.row_indexes.len())),
            Self::Idle | Self::Waiting(_) => None,
        }
    }

    /// Cancels a queued export, for use when its rows will never arrive. An export that has already
    /// started continues.
    pub(crate) fn cancel_if_waiting(&mut self) {
        if matches!(self, Self::Waiting(_)) {
            *self = Self::Idle;
        }
    }

    /// Starts any queued export, writes up to `max_rows` rows, and queues the download after the
    /// last row. Call this only when `evaluation.is_complete()` is true.
    pub(crate) fn write_batch(
        &mut self,
        workspace: &Workspace,
        evaluation: &Evaluation,
        max_rows: usize,
        effects: &mut Vec<Effect>,
    ) {
        if let Self::Waiting(format) = *self {
            effects.push(Effect::StartExport);
            *self = Self::Writing(Box::new(ActiveExport {
                format,
                writer: GridWriter::new(format, evaluation.grid.clone()),
                rows: workspace.rows.clone(),
                row_indexes: evaluation.totals.visible_rows.clone(),
                written_count: 0,
            }));
        }
        let Self::Writing(export) = self else { return };
        effects.push(Effect::AppendToExport(
            export.write_next_chunk(max_rows).expect("writing to a Vec cannot fail"),
        ));
        if export.is_finished() {
            let file_name = format!("verdicts.{}", export.format.get_extension());
            effects.push(Effect::DownloadExport(file_name));
            *self = Self::Idle;
        }
    }
}

impl ActiveExport {
    fn write_next_chunk(&mut self, max_rows: usize) -> std::io::Result<Vec<u8>> {
        let end = self.row_indexes.len().min(self.written_count + max_rows);
        let targets = self.row_indexes[self.written_count..end]
            .iter()
            .filter_map(|&row_index| self.rows.get(row_index as usize));
        let mut bytes = Vec::new();
        self.writer.write_rows(targets, &mut bytes)?;
        self.written_count = end;
        if self.is_finished() {
            self.writer.finish(&mut bytes)?;
        }
        Ok(bytes)
    }

    fn is_finished(&self) -> bool {
        self.written_count == self.row_indexes.len()
    }
}
