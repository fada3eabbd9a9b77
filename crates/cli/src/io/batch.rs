//! Runs a command on several input files in parallel.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use robots_tester_api::status::ExitStatus;
use robots_tester_output::Format;
use robots_tester_output::formats::json::{self, JsonSequenceWriter};
use serde::Serialize;

use super::output::{self, Output};

/// Number of files in one parallel batch, which bounds the number of results in memory.
const FILES_PER_BATCH: usize = 128;

pub(crate) struct InputFiles {
    pub(crate) paths: Vec<PathBuf>,
    /// True if there are several arguments or a directory, even one that contains a single file.
    pub(crate) is_batch: bool,
}

impl InputFiles {
    /// Expands each directory in `arguments` to the files directly in it, sorted by name. Hidden
    /// files are excluded.
    pub(crate) fn new(arguments: &[PathBuf]) -> Result<Self> {
        let mut paths = Vec::new();
        for argument in arguments {
            if argument.is_dir() {
                paths.extend(list_files(argument).with_context(|| argument.display().to_string())?);
            } else {
                paths.push(argument.clone());
            }
        }
        Ok(Self { is_batch: arguments.len() > 1 || paths != arguments, paths })
    }

    /// Runs `process_file` on each path in parallel, passes the results to `on_result` in input
    /// order, and returns the worst status. In a batch, an error from `process_file` is printed and
    /// the remaining files are still processed.
    pub(crate) fn process_files<T: Send>(
        &self,
        process_file: impl Fn(&Path) -> Result<T> + Sync,
        mut on_result: impl FnMut(&Path, T) -> Result<ExitStatus>,
    ) -> Result<ExitStatus> {
        if !self.is_batch {
            return on_result(&self.paths[0], process_file(&self.paths[0])?);
        }
        let mut worst_status = ExitStatus::Pass;
        for batch_paths in self.paths.chunks(FILES_PER_BATCH) {
            let results: Vec<Result<T>> =
                batch_paths.par_iter().map(|path| process_file(path)).collect();
            for (path, result) in batch_paths.iter().zip(results) {
                worst_status = worst_status.max(match result {
                    Ok(result) => on_result(path, result)?,
                    Err(error) => {
                        output::print_error(&error);
                        ExitStatus::Inconclusive
                    }
                });
            }
        }
        Ok(worst_status)
    }
}

fn list_files(directory: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(directory)? {
        let entry = entry?;
        if !entry.file_name().as_encoded_bytes().starts_with(b".") && !entry.path().is_dir() {
            paths.push(entry.path());
        }
    }
    ensure!(!paths.is_empty(), "the directory contains no files");
    paths.sort();
    Ok(paths)
}

/// Writes one JSON object for a single file, and for a batch an array whose objects have an
/// additional `file` field.
pub(crate) struct JsonResultWriter {
    batch_writer: Option<JsonSequenceWriter>,
}

impl JsonResultWriter {
    pub(crate) fn new(files: &InputFiles) -> Self {
        Self { batch_writer: files.is_batch.then(|| JsonSequenceWriter::new(Format::Json)) }
    }

    pub(crate) fn write_result(
        &mut self,
        file_name: &str,
        result: &impl Serialize,
        out: &mut Output,
    ) -> io::Result<()> {
        match &mut self.batch_writer {
            Some(writer) => writer.write_file_result(file_name, result, out),
            None => json::write_document(result, out),
        }
    }

    pub(crate) fn finish(self, out: &mut Output) -> io::Result<()> {
        self.batch_writer.map_or(Ok(()), |writer| writer.finish(out))
    }
}
