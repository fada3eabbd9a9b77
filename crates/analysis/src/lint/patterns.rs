//! Predicates on rule patterns that several lints share.

use robots_tester_core::inspect::ParsedLine;

/// Space-separated substrings of directory names that usually contain styles, scripts or images.
const ASSET_DIRECTORY_KEYWORDS: &str = "\
    asset static theme template skin style css js script extension plugin module component librar \
    vendor includes wp-content media image img upload bundle cache resource _next";

/// Returns true if a `#` comment follows the pattern on `line` with no whitespace between them.
pub(super) fn is_truncated_by_comment(line: &ParsedLine) -> bool {
    !line.value.is_empty() && !line.comment.is_empty() && line.comment.start == line.value.end
}

/// Returns true if `pattern` matches every path, as `/`, `/*` and `*$` do.
pub(super) fn matches_every_path(pattern: &str) -> bool {
    let body = pattern.strip_suffix("*$").unwrap_or(pattern);
    !pattern.is_empty() && matches!(body.trim_matches('*'), "" | "/")
}

/// Returns the extension if `pattern` selects files by type, such as `css` for `/themes/*.css$`.
pub(super) fn get_file_extension(pattern: &str) -> Option<&str> {
    let (_, extension) = pattern.trim_end_matches(['*', '$', '?']).rsplit_once("*.")?;
    let is_extension = (1..=5).contains(&extension.len())
        && extension.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_extension.then_some(extension)
}

/// Returns true if the last segment of `path_prefix` contains one of `ASSET_DIRECTORY_KEYWORDS`.
pub(super) fn is_asset_directory(path_prefix: &str) -> bool {
    let last_segment =
        path_prefix.trim_end_matches(['*', '/']).rsplit('/').next().unwrap_or_default();
    let last_segment = last_segment.to_ascii_lowercase();
    ASSET_DIRECTORY_KEYWORDS.split_whitespace().any(|keyword| last_segment.contains(keyword))
}
