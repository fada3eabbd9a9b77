use robots_tester_core::crawlers;
use robots_tester_core::inspect::{ParsedLine, extract_product_token};
use robots_tester_text::truncate_with_ellipsis;

use crate::lint::LintCode;
use crate::lint::context::LintContext;
use crate::lint::definition::{LinePart, Lint, LintCheck, Violation};
use crate::lint::finding::Severity;

pub(super) const LINT: Lint = Lint {
    code: LintCode::AgentListOnOneLine,
    title: "Several crawlers share one line",
    severity: Severity::Warning,
    explanation: "\
        A `User-agent` line holds several names, as in `GPTBot, CCBot`. Crawlers read only the \
        first. The fix gives each its own line.",
    highlighted_part: LinePart::Value,
    is_root_cause: true,
    check: LintCheck::Line(check_line),
};

fn check_line(context: &LintContext<'_>, line: &ParsedLine) -> Option<Violation> {
    if !line.is_agent() {
        return None;
    }
    let value = context.get_value(line);
    // A full `User-Agent` header also contains commas, inside its parentheses.
    if value.contains('(') {
        return None;
    }
    let split_names = |separators: &[char]| -> Vec<&str> {
        value.split(separators).map(str::trim).filter(|name| !name.is_empty()).collect()
    };
    // A name may contain a space or a semicolon, so split on those only if every word is a known
    // crawler.
    let words = split_names(&[',', '|', ';', ' ', '\t']);
    let is_known_crawler_list =
        words.len() > 1 && words.iter().all(|word| crawlers::find(word).is_some());
    let names = if is_known_crawler_list { words } else { split_names(&[',', '|']) };
    let is_name =
        |name: &&str| !extract_product_token(name.as_bytes()).is_empty() && !name.ends_with('.');
    if names.len() < 2 || !names.iter().all(is_name) {
        return None;
    }
    let message = format!(
        "Crawlers read one name from a User-agent line, so this group does not apply to {}.",
        truncate_with_ellipsis(&names[1..].join(", "))
    );
    let edit = context.editor.replace(&line.value, &names.join("\nUser-agent: "));
    Some(Violation::new(line.number, message).with_syntax_fix("Give each name its own line", edit))
}
