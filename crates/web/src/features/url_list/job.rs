//! The job that parses imported files, and the handling of its output.

use std::rc::Rc;

use robots_tester_api::expectations::read_expectation_set;
use robots_tester_text::format_count;
use robots_tester_url_lists::{ListError, ListMetadata, MultiFileReader};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::import::{PendingImport, ReplaceScope};
use crate::app::{Effect, Page};
use crate::features::examples::has_example_paths;
use crate::features::expectations;
use crate::features::undo::{WorkspacePart, apply_undoable_change};
use crate::worker::{Job, JobContext, JobPriority};
use crate::workspace::{ListFile, Revision};

/// Maximum total size of the table files that are stored with a draft, so that the user can select
/// another column later.
const MAX_STORED_TABLE_BYTES: f64 = (32 << 20) as f64;

#[derive(Serialize, Deserialize)]
pub(super) struct ImportJob {
    files: Vec<ListFile>,
}

/// Any number of the first three variants, followed by `Finished` or `Failed`.
#[derive(Serialize, Deserialize)]
pub(super) enum ImportOutput {
    /// A batch of imported targets, one per line.
    TargetBatch(#[serde(with = "crate::worker::text_as_bytes")] String),
    /// The bytes of each imported file. Sent only for tables small enough to store with the draft.
    TableFiles(Vec<Rc<ByteBuf>>),
    /// The expectations of an imported file, serialized as text, or the reason they were rejected.
    Expectations(Result<String, String>),
    Finished(ListMetadata),
    Failed {
        /// The name of the rejected file, or `None` if the error applies to the files as a set.
        file_name: Option<String>,
        reason: String,
        details: Vec<String>,
    },
}

impl Job for ImportJob {
    const NAME: &str = "import";
    const PRIORITY: JobPriority = JobPriority::Import;

    type Output = ImportOutput;

    fn take_next(page: &mut Page) -> Option<Self> {
        Some(Self { files: page.import.as_mut()?.start() })
    }

    fn run(self, context: &mut JobContext<'_, ImportOutput>) -> ImportOutput {
        import_files(&self.files, context.send_partial)
    }

    fn handle_output(page: &mut Page, _: Revision, output: ImportOutput) {
        // Ignore the output if the import was cancelled, or a newer one has replaced it.
        let Some(mut import) = page.import.take_if(|import| import.is_started) else { return };
        match output {
            ImportOutput::TargetBatch(targets) => import.targets.extend_from_lines(&targets),
            ImportOutput::TableFiles(files) => import.table_files = files,
            ImportOutput::Expectations(result) => import.expectation_results.push(result),
            ImportOutput::Finished(metadata) => return finish_import(page, import, metadata),
            ImportOutput::Failed { file_name, reason, details } => {
                let name = file_name.unwrap_or_else(|| import.format_name());
                return report_import_error(page, &name, &reason, details);
            }
        }
        page.import = Some(import);
    }

    fn handle_failure(page: &mut Page, revision: Revision, reason: String) {
        let output = ImportOutput::Failed { file_name: None, reason, details: Vec::new() };
        Self::handle_output(page, revision, output);
    }

    fn should_cancel(page: &Page, _: Revision) -> bool {
        page.import.as_ref().is_none_or(|import| !import.is_started)
    }
}

fn import_files(
    list_files: &[ListFile],
    send_partial: &mut dyn FnMut(ImportOutput),
) -> ImportOutput {
    let build_failure = |file: Option<&ListFile>, error: ListError| ImportOutput::Failed {
        file_name: file.map(|file| file.name.clone()),
        reason: error.to_string(),
        details: error.get_detail_lines().to_vec(),
    };
    let mut list_reader = MultiFileReader::default();
    for file in list_files {
        let add_result = file.open_list_reader().and_then(|reader| {
            list_reader.read_file(&file.name, reader, |rows| {
                send_partial(ImportOutput::TargetBatch(rows.as_str().to_owned()))
            })
        });
        if let Err(error) = add_result {
            return build_failure(Some(file), error);
        }
    }
    let metadata = match list_reader.finish() {
        Ok(metadata) => metadata,
        Err(error) => return build_failure(None, error),
    };
    for (file, (_, summary)) in list_files.iter().zip(&metadata.summaries) {
        let has_header = |name: &&str| {
            summary.column_headers.iter().any(|header| header.eq_ignore_ascii_case(name))
        };
        if ["target", "verdict"].iter().all(has_header) {
            let expectations = read_expectation_set(file.open_stream());
            send_partial(ImportOutput::Expectations(
                expectations
                    .map(|expectations| expectations.to_text())
                    .map_err(|error| error.to_string()),
            ));
        }
    }
    let has_table =
        metadata.summaries.iter().any(|(_, summary)| !summary.column_headers.is_empty());
    if has_table
        && list_files.iter().map(ListFile::get_size_bytes).sum::<f64>() <= MAX_STORED_TABLE_BYTES
        && let Ok(bytes) = list_files.iter().map(ListFile::read_bytes).collect()
    {
        send_partial(ImportOutput::TableFiles(bytes));
    }
    ImportOutput::Finished(metadata)
}

fn finish_import(page: &mut Page, mut import: PendingImport, metadata: ListMetadata) {
    let expectation_results = std::mem::take(&mut import.expectation_results);
    let name = import.format_name();
    let error_count = metadata.summaries.iter().map(|(_, summary)| summary.error_count).sum();
    let mut notice =
        format!("Imported {} from {name}", format_count(import.targets.len() - error_count, "URL"));
    if error_count > 0 {
        notice += &format!(", and {} that cannot be tested", format_count(error_count, "row"));
    }
    let is_reimport = import.replace_scope == ReplaceScope::LastImport;
    match import.into_rows(metadata, &page.workspace.rows) {
        Ok(rows) => {
            let is_typed_text_replaced = !is_reimport
                && !rows.text().contains(page.workspace.rows.text().trim())
                && !has_example_paths(&page.workspace);
            notice += if is_typed_text_replaced {
                ". They take the place of what was typed, which Undo brings back."
            } else {
                "."
            };
            let expectations_result =
                expectations::apply_imported_expectations(page, expectation_results);
            apply_undoable_change(
                page,
                WorkspacePart::Rows(rows.into()),
                "the import",
                notice.clone(),
            );
            if let Err(error) = expectations_result {
                page.notice.show_error(format!("{notice} Its verdicts were not taken: {error}."));
            }
        }
        Err(error) => report_import_error(page, &name, &error.to_string(), Vec::new()),
    }
}

fn report_import_error(page: &mut Page, name: &str, reason: &str, details: Vec<String>) {
    page.notice
        .show_error_with_details(format!("Nothing was imported from {name}: {reason}."), details);
    page.exporter.cancel_if_waiting();
    // Reset the text box and the column dropdown, which may still display the rejected input.
    page.effects.push(Effect::SyncInputs);
}
