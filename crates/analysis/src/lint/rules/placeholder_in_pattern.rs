use robots_tester_core::inspect::ParsedLine;
use robots_tester_text::truncate_with_ellipsis;

use crate::lint::LintCode;
use crate::lint::context::LintContext;
use crate::lint::definition::{LinePart, Lint, LintCheck, Violation};
use crate::lint::finding::Severity;
use crate::lint::patterns::matches_every_path;

pub(super) const LINT: Lint = Lint {
    code: LintCode::PlaceholderInPattern,
    title: "A route’s placeholder is taken literally",
    severity: Severity::Warning,
    explanation: "\
        A whole segment of the pattern is a placeholder from a web framework's routes: `:id`, \
        `[id]`, `{id}` or `<id>`. Crawlers match those very characters, so the rule misses the \
        real pages. The fix writes `*` in its place, unless that would match the whole site.",
    highlighted_part: LinePart::Value,
    is_root_cause: false,
    check: LintCheck::Line(check_line),
};

fn check_line(context: &LintContext<'_>, line: &ParsedLine) -> Option<Violation> {
    let bytes = &context.robots.bytes()[line.value.clone()];
    if !line.is_rule() || !bytes.iter().any(|byte| b":[{<".contains(byte)) {
        return None;
    }
    let pattern = context.get_value(line);
    let (path, rest) =
        pattern.split_at(pattern.find('?').unwrap_or(pattern.trim_end_matches(['$', '*']).len()));
    let placeholder = path.split('/').find(|segment| is_placeholder(segment))?;
    let message = format!(
        "Crawlers take {} as those very characters, so {} misses the pages of that route.",
        truncate_with_ellipsis(placeholder),
        truncate_with_ellipsis(&pattern)
    );
    let violation = Violation::new(line.number, message);

    let segments: Vec<&str> = path
        .split('/')
        .map(|segment| if is_placeholder(segment) { "*" } else { segment })
        .collect();
    let intended_pattern = (segments.join("/") + rest).replace("**", "*");
    if matches_every_path(&intended_pattern) || !intended_pattern.contains(char::is_alphanumeric) {
        return Some(violation);
    }
    Some(violation.with_pattern_fix(context, line, &intended_pattern))
}

/// Returns true if `segment` is a route placeholder such as `:id`, `[...slug]`, `{{id}}`, `${id}`
/// or `<int:id>`. A regular expression's character class, such as `[a-z]`, is not one.
fn is_placeholder(segment: &str) -> bool {
    let name = match segment.trim_start_matches('$').as_bytes() {
        [b':', ..] => &segment[1..],
        [b'[', .., b']'] | [b'{', .., b'}'] | [b'<', .., b'>'] => {
            segment.trim_matches(|character| "$[]{}<>.".contains(character))
        }
        _ => return false,
    };
    let is_character_range = name.split('-').any(|part| part.len() == 1) && name.contains('-')
        || name.contains("-z")
        || name.contains("-Z");
    name.starts_with(|character: char| character.is_ascii_alphabetic() || character == '_')
        && name
            .chars()
            .all(|character| character.is_ascii_alphanumeric() || "_-:".contains(character))
        && !is_character_range
}
