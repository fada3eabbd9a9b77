//! Opens file arguments, which may be paths, URLs or `-`. I/O errors start with the file's name.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};
use robots_tester_core::inspect::NonRobotsContent;
use robots_tester_core::limits::{self, OverLimit};
use robots_tester_core::{Robots, parse_robots};

use super::output;
use crate::http_client::{FetchedRobots, HttpClient, RequestUrl, fetch_robots};

/// A parsed robots.txt, with its URL after redirects if it was fetched.
pub(crate) struct LoadedRobots {
    pub(crate) robots: Robots,
    pub(crate) source_url: Option<RequestUrl>,
}

pub(crate) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Returns the name of `path` for use in messages. Credentials are removed from a URL.
pub(crate) fn get_display_name(path: &Path) -> String {
    if is_stdin(path) {
        "standard input".into()
    } else if RequestUrl::is_http_url(path) {
        RequestUrl::strip_credentials(&path.to_string_lossy())
    } else {
        path.display().to_string()
    }
}

pub(crate) fn open_reader(path: &Path) -> Result<Box<dyn Read>> {
    static IS_STDIN_CONSUMED: AtomicBool = AtomicBool::new(false);
    if is_stdin(path) {
        ensure!(
            !IS_STDIN_CONSUMED.swap(true, Ordering::Relaxed),
            "only one file can come from standard input"
        );
        return Ok(Box::new(io::stdin().lock()));
    }
    if RequestUrl::is_http_url(path) {
        let fetch_result = RequestUrl::parse(&path.to_string_lossy())
            .and_then(|url| HttpClient::get_shared().fetch_file(&url));
        let (bytes, _) = fetch_result.with_context(|| get_display_name(path))?;
        return Ok(Box::new(io::Cursor::new(bytes)));
    }
    Ok(Box::new(File::open(path).with_context(|| get_display_name(path))?))
}

pub(crate) fn load_robots_with_source(path: &Path) -> Result<LoadedRobots> {
    if !RequestUrl::is_http_url(path) {
        return Ok(LoadedRobots { robots: read_local_robots(path)?, source_url: None });
    }
    let fetch_result = RequestUrl::parse(&path.to_string_lossy())
        .and_then(|url| fetch_robots(HttpClient::get_shared(), &url));
    let FetchedRobots { robots, final_url: source_url, note } =
        fetch_result.with_context(|| get_display_name(path))?;
    output::print_diagnostic("note", &note);
    Ok(LoadedRobots { robots, source_url: Some(source_url) })
}

pub(crate) fn load_robots(path: &Path) -> Result<Robots> {
    Ok(load_robots_with_source(path)?.robots)
}

fn read_local_robots(path: &Path) -> Result<Robots> {
    let mut bytes = Vec::new();
    open_reader(path)?
        .take(limits::ROBOTS.max as u64 + 1)
        .read_to_end(&mut bytes)
        .with_context(|| get_display_name(path))?;
    parse_robots(&bytes)
        .map_err(|error| {
            let size = path.metadata().map(|metadata| metadata.len() as usize).ok();
            OverLimit { size: size.filter(|&size| size >= bytes.len()), ..error }
        })
        .with_context(|| get_display_name(path))
}

/// Loads the robots.txt at `path`, and warns on standard error if it is another type of content,
/// such as HTML. Used by commands whose output cannot include warnings.
pub(crate) fn load_robots_with_warning(path: &Path) -> Result<Robots> {
    let robots = load_robots(path)?;
    warn_if_non_robots_content(path, &robots);
    Ok(robots)
}

pub(crate) fn warn_if_non_robots_content(path: &Path, robots: &Robots) {
    if let Some(content_type) = NonRobotsContent::detect(robots.bytes()) {
        output::print_diagnostic(
            "warning",
            &format!("{}: {}", get_display_name(path), content_type.describe()),
        );
    }
}
