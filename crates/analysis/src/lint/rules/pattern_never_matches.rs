use robots_tester_core::inspect::ParsedLine;
use robots_tester_core::{Reading, Target};
use robots_tester_text::truncate_with_ellipsis;

use crate::lint::LintCode;
use crate::lint::context::LintContext;
use crate::lint::definition::{LinePart, Lint, LintCheck, Violation};
use crate::lint::finding::Severity;
use crate::lint::patterns::matches_every_path;

pub(super) const LINT: Lint = Lint {
    code: LintCode::PatternNeverMatches,
    title: "The rule can match no path",
    severity: Severity::Error,
    explanation: "\
        Every path starts with `/`, so a pattern that starts with neither `/` nor `*` matches \
        nothing. A full URL is the usual case. The fix keeps the path of a URL, and otherwise \
        adds the missing start. It never writes `Disallow: /`.",
    highlighted_part: LinePart::Value,
    is_root_cause: false,
    check: LintCheck::Line(check_line),
};

const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];
/// Values such as the `all` of `Disallow: all`, which are keywords rather than page names.
const NON_PATH_WORDS: [&str; 8] =
    ["all", "everything", "none", "nothing", "yes", "no", "true", "false"];

fn check_line(context: &LintContext<'_>, line: &ParsedLine) -> Option<Violation> {
    if !line.is_rule() {
        return None;
    }
    let pattern = context.get_value(line);
    if pattern.is_empty() || pattern.starts_with(['/', '*']) {
        return None;
    }
    let message = format!(
        "The pattern {} starts with neither / nor *, so the rule matches no path.",
        truncate_with_ellipsis(&pattern)
    );
    let violation = Violation::new(line.number, message);
    // Never suggest blocking the whole site: the URL may belong to another host, such as staging.
    let is_site_wide_disallow =
        |intended_pattern: &String| line.is_disallow() && matches_every_path(intended_pattern);
    let Some(intended_pattern) = infer_intended_pattern(&pattern)
        .filter(|intended_pattern| !is_site_wide_disallow(intended_pattern))
    else {
        return Some(violation);
    };
    Some(violation.with_pattern_fix(context, line, &intended_pattern))
}

fn infer_intended_pattern(pattern: &str) -> Option<String> {
    // Strip quotes and stray prefixes, as in `"/a"`, `./a`, `^/a` and `: /a`.
    let trimmed_pattern = pattern.trim_matches(QUOTES).trim_start_matches(['^', ':', ' ']);
    let trimmed_pattern = trimmed_pattern
        .strip_prefix('.')
        .filter(|rest| rest.starts_with('/'))
        .unwrap_or(trimmed_pattern);
    if trimmed_pattern.starts_with('/') {
        return Some(trimmed_pattern.to_owned());
    }
    if NON_PATH_WORDS.iter().any(|word| word.eq_ignore_ascii_case(pattern)) {
        return None;
    }
    let target = Target::parse(pattern);
    if let Ok(url) = &target
        && url.host().is_some()
    {
        return Some(url.path(Reading::Google).to_owned());
    }
    let is_parameter = pattern.starts_with(['?', '&']);
    let is_file_extension = pattern.starts_with('.') && !pattern.contains('/');
    if is_parameter || is_file_extension {
        return Some(format!("/*{pattern}"));
    }
    let has_word_prefix = pattern
        .starts_with(|character: char| character.is_ascii_alphanumeric() || character == '_');
    if target.is_ok() && has_word_prefix && !pattern.contains(' ') {
        return Some(format!("/{pattern}"));
    }
    None
}
