use robots_tester_core::inspect::{InspectRobots, ParsedLine};
use robots_tester_core::limits::GOOGLE_FILE_BYTES;
use robots_tester_core::proof;
use robots_tester_text::{format_count, truncate_with_ellipsis};

use crate::budget::BudgetResult;
use crate::edit::verify::EditScope;
use crate::lint::LintCode;
use crate::lint::context::LintContext;
use crate::lint::definition::{LinePart, Lint, LintCheck, Violation};
use crate::lint::finding::{Finding, Severity};
use crate::lint::redundant_rules::{self, Redundancy};

pub(super) const LINT: Lint = Lint {
    code: LintCode::RuleHasNoEffect,
    title: "The rule changes no verdict",
    severity: Severity::Note,
    explanation: "\
        The rule repeats another, or another covers or outranks it, so that without it every \
        crawler gets the same verdict on every path. The note names that other rule, and rules in \
        a row make one note. What says something to a reader is not reported: an `Allow` that \
        nothing overrides, a rule beside its percent-encoded twin, and a group's last rule. Nor is \
        a rule that is covered only by `Disallow: /` or by a line with a problem. `--fix` removes \
        only exact repeats, and `--tidy` the rest. A file over 500 KiB gets no such notes, but can \
        be tidied.",
    highlighted_part: LinePart::Record,
    is_root_cause: false,
    check: LintCheck::FileWithFindings(check_file),
};

fn check_file(
    context: &LintContext<'_>,
    earlier_findings: &[Finding],
    violations: &mut Vec<Violation>,
) -> BudgetResult {
    // Removing a line shifts Google's 500 KiB cutoff, unless the file is parsed with no limit.
    if context.robots.bytes().len() > GOOGLE_FILE_BYTES
        && !proof::is_size_limit_removed(context.robots)
    {
        return Ok(());
    }
    let errors_and_warnings =
        earlier_findings.iter().filter(|finding| finding.severity != Severity::Note);
    // Removing a rule that has an ignore comment would make the comment apply to the next record.
    let suppressed_lines = context.suppressions.iter_lines_with_other_codes(LINT.code);
    let protected_lines =
        errors_and_warnings.map(|finding| finding.line).chain(suppressed_lines).collect();
    let redundancies = redundant_rules::find_redundant_rules(context, &protected_lines)?;

    let records = context.get_records();
    let mut redundant_lines = Vec::new();
    for (index, line) in records.iter().enumerate() {
        redundant_lines
            .extend(redundancies.get(&line.number).map(|redundancy| (index, line, redundancy)));
    }
    let is_suppressed =
        |line: &ParsedLine| context.suppressions.is_suppressed(line.number, LINT.code);
    let consecutive_chunks = redundant_lines.chunk_by(
        |(index, _, redundancy), (next_index, next_line, next_redundancy)| {
            index + 1 == *next_index
                && redundancy.is_duplicate == next_redundancy.is_duplicate
                && !is_suppressed(next_line)
        },
    );
    for chunk in consecutive_chunks {
        let (_, first_line, redundancy) = chunk[0];
        let violation = Violation::new(
            first_line.number,
            format_message(context, first_line, redundancy, chunk.len() - 1),
        );
        let description = if chunk.len() == 1 {
            "Remove the rule".into()
        } else {
            format!("Remove the {}", format_count(chunk.len(), "rule"))
        };
        let violation = violation.with_fix(
            description,
            EditScope::ChangesNothing,
            chunk.iter().map(|(_, line, _)| context.editor.remove_line(line)),
        );
        violations.push(if redundancy.is_duplicate {
            violation
        } else {
            violation.with_tidy_only_fix()
        });
    }
    Ok(())
}

fn format_message(
    context: &LintContext<'_>,
    line: &ParsedLine,
    redundancy: &Redundancy,
    following_rule_count: usize,
) -> String {
    let format_rule = |line: &ParsedLine| {
        truncate_with_ellipsis(&context.robots.get_text(&line.get_record_span())).into_owned()
    };
    let rule_text = format_rule(line);
    let superseding_line = redundancy
        .superseding_line
        .and_then(|superseding_line| context.get_rfc_outline().find_record(superseding_line));
    let first_sentence = match superseding_line {
        Some(superseding_line) if redundancy.is_duplicate => {
            format!("{rule_text} repeats line {}.", superseding_line.number)
        }
        Some(superseding_line) if superseding_line.kind == line.kind => {
            format!(
                "{} on line {} already covers {rule_text}.",
                format_rule(superseding_line),
                superseding_line.number
            )
        }
        Some(superseding_line) => {
            format!(
                "{} on line {} outranks {rule_text} on every path.",
                format_rule(superseding_line),
                superseding_line.number
            )
        }
        None => format!("Without {rule_text}, no verdict would change on any path."),
    };
    match following_rule_count {
        0 => first_sentence,
        1 => format!("{first_sentence} The rule below it changes no verdict either."),
        _ => {
            format!(
                "{first_sentence} The {} below it change no verdict either.",
                format_count(following_rule_count, "rule")
            )
        }
    }
}
