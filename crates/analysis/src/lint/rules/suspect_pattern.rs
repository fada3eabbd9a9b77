use robots_tester_core::inspect::ParsedLine;
use robots_tester_text::truncate_with_ellipsis;

use crate::edit::verify::EditScope;
use crate::lint::LintCode;
use crate::lint::context::LintContext;
use crate::lint::definition::{LinePart, Lint, LintCheck, Violation};
use crate::lint::finding::Severity;
use crate::lint::patterns::{is_truncated_by_comment, matches_every_path};

pub(super) const LINT: Lint = Lint {
    code: LintCode::SuspectPattern,
    title: "The pattern may not mean what it seems to",
    severity: Severity::Warning,
    explanation: "\
        The pattern is a list of paths, is cut short by a `#`, ends in a comma or a semicolon, or \
        has a space, a `$` before its end or the syntax of a regular expression. Only `*`, and `$` \
        at the very end, are special; all else must be in the path as written, and a URL never \
        holds a bare space. The fix splits a list into rules, makes a comment of a remark, drops a \
        stray space or writes it as `%20`.",
    highlighted_part: LinePart::Value,
    is_root_cause: false,
    check: LintCheck::Line(check_line),
};

/// Comment prefixes of other languages, which robots.txt parsers treat as part of the pattern.
const COMMENT_PREFIXES: [&str; 5] = ["//", "-- ", "; ", "<!--", "/* "];
const REGEX_FRAGMENTS: [&str; 11] =
    ["\\", "/^", "/.*", "=.*", "/.+", "(.*", "[^", "]+", "0-9]", "a-z]", "A-Z]"];

fn check_line(context: &LintContext<'_>, line: &ParsedLine) -> Option<Violation> {
    if !line.is_rule() {
        return None;
    }
    let pattern = context.get_value(line);
    if let Some(paths) = split_path_list(&pattern) {
        let violation = build_violation(line, &pattern, "A rule has just one pattern");
        if paths.iter().any(|path| matches_every_path(path)) {
            return Some(violation);
        }
        let edit = context
            .editor
            .replace(&line.value, &paths.join(&format!("\n{}: ", context.get_field(line))));
        return Some(violation.with_fix(
            "Give each path its own rule",
            EditScope::RewritesRules,
            [edit],
        ));
    }
    if pattern.contains([' ', '\t']) {
        return check_spaces(context, line, &pattern);
    }
    if let Some(path) = pattern.strip_suffix([',', ';'])
        && !path.contains(['*', '?'])
        && !matches_every_path(path)
    {
        let violation =
            build_violation(line, &pattern, "The last character is a part of the pattern");
        return Some(violation.with_pattern_fix(context, line, path));
    }
    // If the truncated pattern matches every path, `site-blocked` reports the `#` instead.
    let has_fragment_text = context.robots.bytes()[line.comment.clone()]
        .get(1)
        .is_some_and(|next_byte| !b" #".contains(next_byte));
    if line.is_disallow()
        && is_truncated_by_comment(line)
        && has_fragment_text
        && !matches_every_path(&pattern)
    {
        let message = format!(
            "The # begins a comment, so the rule refuses all of {}; crawlers never send a URL's # part.",
            truncate_with_ellipsis(&pattern)
        );
        return Some(Violation::new(line.number, message));
    }
    // Ignore `$(`, which comes from JavaScript that a crawler misread as a link.
    if pattern.strip_suffix('$').unwrap_or(&pattern).replace("$(", "").contains('$') {
        let cause = "A $ ends the match only as the last character and is literal elsewhere";
        return Some(build_violation(line, &pattern, cause));
    }
    let has_alternation = pattern.contains('|') && pattern.contains('(')
        || pattern.contains(".{") && pattern.contains(',');
    if has_alternation || REGEX_FRAGMENTS.iter().any(|fragment| pattern.contains(fragment)) {
        let cause = "A pattern is not a regular expression and only * and a final $ are special";
        return Some(build_violation(line, &pattern, cause));
    }
    None
}

/// Splits a `pattern` such as `/a /b` or `/a,/b` into paths, or returns `None` if it is not a list.
/// A pattern with a query, such as `/go?to=a,/b`, or with a `(` is split only on whitespace.
fn split_path_list(pattern: &str) -> Option<Vec<&str>> {
    let separators: &[char] =
        if pattern.contains(['?', '(']) { &[' ', '\t'] } else { &[' ', '\t', ',', ';', '|'] };
    if !pattern.contains(separators) {
        return None;
    }
    let paths: Vec<&str> = pattern.split(separators).filter(|path| !path.is_empty()).collect();
    // `//` starts a comment rather than a path, and `/*,/` matches a literal comma.
    let is_path = |path: &&str| path.starts_with('/') && !path.starts_with("//");
    let is_separator_literal =
        !pattern.contains(' ') && paths.iter().any(|path| matches_every_path(path));
    let is_list = paths.len() > 1 && paths.iter().all(is_path) && !is_separator_literal;
    is_list.then(|| paths.iter().map(|path| path.trim_end_matches([',', ';'])).collect())
}

fn check_spaces(context: &LintContext<'_>, line: &ParsedLine, pattern: &str) -> Option<Violation> {
    // The space is deliberate if the file also has the rule in `%20` form. The result of `spend`
    // is ignored because the caller detects an exhausted budget.
    _ = context.budget.charge(context.get_records().len());
    let escaped_pattern = pattern.replace(' ', "%20");
    let is_escaped_equivalent = |other_line: &ParsedLine| {
        other_line.kind == line.kind
            && context.robots.bytes()[other_line.value.clone()] == *escaped_pattern.as_bytes()
    };
    if escaped_pattern != pattern && context.get_records().iter().any(is_escaped_equivalent) {
        return None;
    }

    let violation = build_violation(line, pattern, "A URL never holds a bare space");
    let (first_part, rest) =
        pattern.split_once([' ', '\t']).expect("`pattern` contains a space or tab");
    let rest = rest.trim_start();
    let comment = COMMENT_PREFIXES.iter().find_map(|prefix| rest.strip_prefix(prefix));
    let (description, replacement) =
        if let Some(comment) = comment.filter(|_| !matches_every_path(first_part)) {
            (
                "Make a comment of the remark".to_owned(),
                format!("{first_part} # {}", comment.trim_start()),
            )
        } else if is_stray_space(first_part, rest) {
            (
                format!(
                    "Write the pattern as {}",
                    truncate_with_ellipsis(&[first_part, rest].concat())
                ),
                [first_part, rest].concat(),
            )
        } else if !has_spaces_only_between_words(pattern) {
            // The intended pattern is ambiguous, so offer no fix.
            return Some(violation);
        } else {
            ("Write each space as %20".to_owned(), escaped_pattern)
        };
    Some(violation.with_fix(
        description,
        EditScope::RewritesRules,
        [context.editor.replace(&line.value, &replacement)],
    ))
}

/// Returns true if the only whitespace, between `first_part` and `rest`, follows the leading `/`,
/// precedes the final `$`, or is inside a file extension pattern such as `* .pdf`.
fn is_stray_space(first_part: &str, rest: &str) -> bool {
    let is_in_extension =
        first_part.ends_with('*') && rest.starts_with('.') || first_part.ends_with("*.");
    (first_part == "/" || rest == "$" || is_in_extension)
        && !rest.contains([' ', '\t'])
        && rest != "*"
}

/// Returns true if each space in `pattern` is between two name characters, as in `/annual report`.
fn has_spaces_only_between_words(pattern: &str) -> bool {
    let parts: Vec<&str> = pattern.split([' ', '\t']).collect();
    let is_name_char = |character: char| character.is_alphanumeric() || "&()".contains(character);
    parts
        .array_windows()
        .all(|[before, after]| before.ends_with(is_name_char) && after.starts_with(is_name_char))
}

fn build_violation(line: &ParsedLine, pattern: &str, cause: &str) -> Violation {
    Violation::new(
        line.number,
        format!(
            "{cause}, so {} may miss the URLs that it seems to mean.",
            truncate_with_ellipsis(pattern)
        ),
    )
}
