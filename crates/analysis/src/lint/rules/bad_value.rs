use std::borrow::Cow;

use robots_tester_core::inspect::{
    ExtensionKind, LineKind, ParsedLine, SignalEntry, SignalSyntax, parse_delay,
};
use robots_tester_text::truncate_with_ellipsis;

use crate::lint::LintCode;
use crate::lint::context::LintContext;
use crate::lint::definition::{LinePart, Lint, LintCheck, Violation};
use crate::lint::finding::Severity;

pub(super) const LINT: Lint = Lint {
    code: LintCode::BadValue,
    title: "A delay or signal cannot be read",
    severity: Severity::Warning,
    explanation: "\
        A `Crawl-delay` is not a number of seconds, or a `Content-Signal` or `Content-Usage` \
        entry is not a key with one of its two values. An unknown key is not a problem. \
        `Content-Usage` must be in lower case, and one syntax error invalidates the whole line.",
    highlighted_part: LinePart::Value,
    is_root_cause: false,
    check: LintCheck::Line(check_line),
};

fn check_line(context: &LintContext<'_>, line: &ParsedLine) -> Option<Violation> {
    let LineKind::Extension(extension) = line.kind else { return None };
    let value = context.get_value(line);
    let message = if extension == ExtensionKind::CrawlDelay
        && parse_delay(value.as_bytes()).is_none()
    {
        format!(
            "“{}” is not a number of seconds, so crawlers ignore this delay.",
            truncate_with_ellipsis(&value)
        )
    } else {
        let signal_syntax = SignalSyntax::from_extension(extension)?;
        let entry = find_invalid_entry(signal_syntax, &value)?;
        let entry = truncate_with_ellipsis(&entry);
        let SignalSyntax { yes_value, no_value, .. } = signal_syntax;
        format!("“{entry}” is not key={yes_value} or key={no_value}, so it states no preference.")
    };
    Some(Violation::new(line.number, message))
}

fn find_invalid_entry<'a>(signal_syntax: &SignalSyntax, value: &'a str) -> Option<Cow<'a, str>> {
    if value.is_empty() {
        return Some(value.into());
    }
    let (_, entries) = signal_syntax.parse_value(value);
    entries.into_iter().find_map(|entry| match entry {
        SignalEntry::Invalid(text) => Some(text),
        _ => None,
    })
}
