use robots_tester_core::crawlers;
use robots_tester_core::inspect::{ParsedLine, extract_product_token};
use robots_tester_text::truncate_with_ellipsis;

use crate::edit::verify::EditScope;
use crate::lint::LintCode;
use crate::lint::context::LintContext;
use crate::lint::definition::{LinePart, Lint, LintCheck, Violation};
use crate::lint::finding::Severity;

pub(super) const LINT: Lint = Lint {
    code: LintCode::AgentCutShort,
    title: "A crawler’s name is cut short",
    severity: Severity::Note,
    explanation: "\
        A product token has only letters, `-` and `_`. A strict parser cuts the value at anything \
        else, so `Googlebot/2.1` and `Googlebot Images` name `Googlebot`. The fix drops a version. \
        A crawler's own name, such as `MJ12bot`, is not reported, as you cannot change it.",
    highlighted_part: LinePart::Value,
    is_root_cause: false,
    check: LintCheck::Line(check_line),
};

fn check_line(context: &LintContext<'_>, line: &ParsedLine) -> Option<Violation> {
    if !line.is_agent() {
        return None;
    }
    let value = context.get_value(line);
    let (token, rest) = value.split_at(extract_product_token(value.as_bytes()).len());
    // Unless `token` is a known crawler, `rest` is part of the name that the crawler matches on.
    let is_other_crawler_token =
        crawlers::find(token).is_some() && rest.contains(char::is_alphabetic);
    if token.is_empty() || !rest.starts_with('/') && !is_other_crawler_token {
        return None;
    }
    let message = format!(
        "A strict parser cuts {} short, so the group applies to a crawler called {}.",
        truncate_with_ellipsis(&value),
        truncate_with_ellipsis(token)
    );
    let violation = Violation::new(line.number, message);
    let is_version = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    if !rest.strip_prefix('/').is_some_and(is_version) {
        return Some(violation);
    }
    Some(violation.with_fix(
        format!("Write {}", truncate_with_ellipsis(token)),
        EditScope::ChangesNothing,
        [context.editor.replace(&line.value, token)],
    ))
}
