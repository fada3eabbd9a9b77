use robots_tester_core::inspect::{InvalidReason, LineKind, ParsedLine};

use crate::lint::LintCode;
use crate::lint::context::LintContext;
use crate::lint::definition::{LinePart, Lint, LintCheck, Violation};
use crate::lint::finding::Severity;

pub(super) const LINT: Lint = Lint {
    code: LintCode::InvalidLine,
    title: "Crawlers cannot read this line",
    severity: Severity::Warning,
    explanation: "\
        The line is not a record, its `User-agent` value starts with no product token, or a record \
        has run on to the end of another line, as when text is added to a file with no final line \
        break. The fix parts the two. If the line is a remark, start it with `#`.",
    highlighted_part: LinePart::Record,
    is_root_cause: true,
    check: LintCheck::Line(check_line),
};

const NO_TOKEN_MESSAGE: &str = "\
    The name does not start with a letter, so Google and crawlers that follow RFC 9309 drop the \
    line, and only one that compares whole names obeys it.";
const SECOND_RECORD_MESSAGE: &str = "\
    A second record is on this line, so Google and crawlers that follow RFC 9309 take it as part \
    of the first one's value.";

fn check_line(context: &LintContext<'_>, line: &ParsedLine) -> Option<Violation> {
    let message = match line.kind.get_invalid_reason() {
        // Names such as `008` and `360Spider` are real, and those crawlers match on the whole name.
        Some(InvalidReason::NoToken)
            if context
                .get_value(line)
                .starts_with(|character: char| character.is_ascii_digit()) =>
        {
            return None;
        }
        Some(InvalidReason::NoToken) => NO_TOKEN_MESSAGE.to_owned(),
        Some(parse_error) => {
            format!(
                "The line is invalid ({}), so {}.",
                parse_error.describe(),
                context.describe_parser_support(line)
            )
        }
        None => {
            let edit = context.editor.replace(&line.value, &split_records(context, line)?);
            let violation = Violation::new(line.number, SECOND_RECORD_MESSAGE);
            return Some(violation.with_syntax_fix("Give each record its own line", edit));
        }
    };
    Some(Violation::new(line.number, message))
}

/// Returns the value of `line` with a line break before each embedded record, as in
/// `User-agent: * Disallow: /`, or `None` if the value contains no second record.
fn split_records(context: &LintContext<'_>, line: &ParsedLine) -> Option<String> {
    if line.kind == LineKind::Unknown || !context.robots.bytes()[line.value.clone()].contains(&b':')
    {
        return None;
    }
    let value = context.get_value(line);
    let mut offsets = find_record_offsets(&value);
    if offsets.is_empty() {
        return split_sitemap_urls(&value).filter(|_| line.kind == LineKind::Sitemap);
    }
    offsets.insert(0, 0);
    offsets.push(value.len());
    let records: Vec<&str> =
        offsets.array_windows().map(|&[start, end]| value[start..end].trim()).collect();
    Some(records.join("\n"))
}

/// Returns the sorted byte offsets in `value` of each field name that is followed by a colon and
/// then a space or `/`.
fn find_record_offsets(value: &str) -> Vec<usize> {
    let value = value.to_ascii_lowercase();
    let mut offsets = Vec::new();
    for field in ["disallow:", "allow:", "user-agent:", "sitemap:", "crawl-delay:"] {
        let is_record_start = |offset: &usize| {
            !value[..*offset].ends_with("dis")
                && value[offset + field.len()..].starts_with([' ', '/'])
        };
        offsets
            .extend(value.match_indices(field).map(|(offset, _)| offset).filter(is_record_start));
    }
    offsets.sort_unstable();
    offsets
}

fn split_sitemap_urls(value: &str) -> Option<String> {
    let urls: Vec<&str> = value.split_whitespace().map(|url| url.trim_end_matches(',')).collect();
    let is_list = urls.len() > 1 && urls.iter().all(|url| url.starts_with("http"));
    is_list.then(|| urls.join("\nSitemap: "))
}
