//! Fixture paths and temporary files.

use std::fs;
use std::ops::Deref;
use std::path::Path;

use tempfile::TempDir;

pub(crate) const REPOSITORY_ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

// These paths are relative to `REPOSITORY_ROOT`, which is the working directory of `run_cli`.
pub(crate) const TYPICAL_ROBOTS: &str = "examples/typical.txt";
pub(crate) const ACCESS_LOG: &str = "tests/logs/access.log";

pub(crate) fn read_repository_file(relative_path: &str) -> String {
    fs::read_to_string(Path::new(REPOSITORY_ROOT).join(relative_path)).unwrap()
}

/// A file in its own temporary directory, which is deleted on drop. Dereferences to its path.
pub(crate) struct TempFile {
    directory: TempDir,
    path: String,
}

impl TempFile {
    pub(crate) fn directory(&self) -> &Path {
        self.directory.path()
    }
}

impl Deref for TempFile {
    type Target = str;

    fn deref(&self) -> &str {
        &self.path
    }
}

pub(crate) fn write_file(file_name: &str, contents: impl AsRef<[u8]>) -> TempFile {
    let directory = TempDir::new().unwrap();
    let path = format!("{}/{file_name}", directory.path().display());
    fs::write(&path, contents).unwrap();
    TempFile { directory, path }
}

pub(crate) fn write_robots(contents: impl AsRef<[u8]>) -> TempFile {
    write_file("robots.txt", contents)
}
