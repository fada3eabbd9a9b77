//! Replaces a file's contents atomically.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::input;
use crate::http_client::RequestUrl;

/// Replaces the contents of the file at `path` with `bytes`.
///
/// # Errors
///
/// Fails if `path` is `-`, a URL, read-only or not a regular file, or on an I/O error. The file is
/// then unchanged.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    ensure!(
        !input::is_stdin(path),
        "standard input cannot be written; without --write, the edited file is printed"
    );
    ensure!(
        !RequestUrl::is_http_url(path),
        "{} is a URL, and cannot be written",
        input::get_display_name(path)
    );
    replace_via_temp_file(path, bytes)
        .with_context(|| format!("{} was not modified", input::get_display_name(path)))
}

/// Writes `bytes` to a temporary file and renames it over `path`, so that a reader never sees a
/// partial file. If `path` is a symbolic link, its target is replaced.
fn replace_via_temp_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let path = fs::canonicalize(path)?;
    let metadata = fs::metadata(&path)?;
    ensure!(
        metadata.is_file() && !metadata.permissions().readonly(),
        "the file is read-only or not a regular file"
    );
    let mut temp_file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    temp_file.write_all(bytes)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root can change the owner. Other users become the owner, as with a text editor.
        fchown(temp_file.as_file(), Some(metadata.uid()), None).ok();
        // Preserve the group, which the web server may need in order to read the file.
        fchown(temp_file.as_file(), None, Some(metadata.gid()))
            .context("the file's group could not be preserved")?;
    }
    temp_file.as_file().set_permissions(metadata.permissions())?;
    temp_file.as_file().sync_all()?;
    temp_file.persist(&path)?;
    Ok(())
}
