//! Diagnosis of why the RFC 9309 and Google readings give different verdicts for a target.
//!
//! The Google reading flags each malformed line that it accepts. A line is reported as the cause
//! only after repairing it and reparsing the file has made both readings agree.

use robots_tester_analysis::edit::{self, Edit};
use robots_tester_core::inspect::{
    GoogleQuirk, GroupMatchKind, InspectAgent, InspectRobots, LineKind, ParsedLine,
    extract_product_token,
};
use robots_tester_core::limits::GOOGLE_FILE_BYTES;
use robots_tester_core::{Agent, Reading, Target, parse_robots, proof};
use robots_tester_text::{RichText, format_count};

/// Total bytes to reparse per search. Each attempt reparses the whole file, and explanations are
/// shown interactively.
const MAX_REPARSE_BYTES: usize = 4 << 20;
const MAX_REPORTED_LINES: usize = 3;

const INVALID_TOKEN_MESSAGE: &str =
    " Google's parser matches no group to a name with digits, spaces or punctuation.";
const SIZE_LIMIT_MESSAGE: &str = " Google stops reading after 512,000 bytes.";
const INDEX_PAGE_MESSAGE: &str =
    " For Google, permitting a folder's index page permits the folder's own address too.";
const PERCENT_ENCODING_MESSAGE: &str = " RFC 9309 decodes escapes such as %7E and lets %2A and %24 match * and $. Google compares them as written.";

pub(crate) fn explain_reading_difference(agent: &Agent, target: &Target<'_>) -> RichText {
    let (rfc_agent, google_agent) = match agent.reading() {
        Reading::Google => (agent.get_other_reading_agent(), agent),
        _ => (agent, agent.get_other_reading_agent()),
    };
    let mut sentence = RichText::new("The readings differ.");
    for (reading_name, agent) in [("RFC 9309", rfc_agent), ("Google", google_agent)] {
        let verdict = agent.verdict(target);
        sentence = sentence.text(format!(
            " {reading_name} {} this path (",
            if verdict.allowed { "permits" } else { "refuses" }
        ));
        sentence = match verdict.rule {
            Some(rule) => sentence.line(rule.line),
            None => sentence.text("no rule"),
        }
        .text(").");
    }
    sentence.append(explain_cause(google_agent, target))
}

fn explain_cause(google_agent: &Agent, target: &Target<'_>) -> RichText {
    let malformed_lines: Vec<ParsedLine> = google_agent
        .robots()
        .lines(Reading::Google)
        .filter(|line| line.google_quirk.is_some())
        .collect();
    let repaired_agent = build_repaired_agent(google_agent, &malformed_lines);
    if !has_same_verdict_in_both_readings(&repaired_agent, target) {
        return explain_non_syntax_cause(&repaired_agent, target);
    }
    let deciding_line_numbers: Vec<u32> = [google_agent, google_agent.get_other_reading_agent()]
        .iter()
        .filter_map(|agent| agent.verdict(target).line())
        .collect();
    let causal_lines =
        find_causal_lines(google_agent, target, malformed_lines, &deciding_line_numbers);

    let mut sentence = RichText::default();
    for line in causal_lines.iter().take(MAX_REPORTED_LINES) {
        sentence =
            sentence.text(" Google reads ").line(line.number).text(match line.google_quirk {
                Some(GoogleQuirk::MissingColon) => " although it has no colon.",
                Some(GoogleQuirk::MisspeltField) => " although its field is misspelt.",
                Some(GoogleQuirk::TruncatedAtLimit) => " only up to 16,663 bytes.",
                Some(GoogleQuirk::TruncatedAtNul) | None => " only up to its NUL byte.",
            });
    }
    if let omitted_count @ 1.. = causal_lines.len().saturating_sub(MAX_REPORTED_LINES) {
        sentence = sentence
            .text(format!(" It is lenient with {} too.", format_count(omitted_count, "more line")));
    }
    if causal_lines.iter().any(|line| !deciding_line_numbers.contains(&line.number)) {
        sentence = sentence.text(" That changes the groups.");
    }
    sentence
}

/// Returns a small subset of `lines` whose repair makes both readings agree on `target`, with the
/// likeliest cause first. Repairing all of `lines` must make them agree.
fn find_causal_lines(
    google_agent: &Agent,
    target: &Target<'_>,
    mut lines: Vec<ParsedLine>,
    deciding_line_numbers: &[u32],
) -> Vec<ParsedLine> {
    // Try the deciding lines first, then the lines that most closely precede one.
    lines.sort_by_key(|line| {
        deciding_line_numbers
            .iter()
            .filter_map(|line_number| line_number.checked_sub(line.number))
            .min()
            .unwrap_or(u32::MAX)
    });
    let max_attempts =
        (MAX_REPARSE_BYTES / google_agent.robots().bytes().len().max(1000)).clamp(2, 100);
    let resolves_difference = |lines: &[ParsedLine]| {
        has_same_verdict_in_both_readings(&build_repaired_agent(google_agent, lines), target)
    };
    if let Some(line) =
        lines.iter().take(max_attempts).find(|line| resolves_difference(std::slice::from_ref(line)))
    {
        return vec![line.clone()];
    }
    if lines.len() <= max_attempts {
        for index in (0..lines.len()).rev() {
            let line = lines.remove(index);
            if !resolves_difference(&lines) {
                lines.insert(index, line);
            }
        }
    }
    lines
}

/// Returns the equivalent of `google_agent` for a copy of the file in which each of `lines` is
/// rewritten in standard syntax, with the meaning that Google gives it.
fn build_repaired_agent(google_agent: &Agent, lines: &[ParsedLine]) -> Agent {
    let robots = google_agent.robots();
    let build_repair_edit = |line: &ParsedLine| {
        let field = match line.kind {
            LineKind::UserAgent { .. } => "User-agent".into(),
            LineKind::Rule(kind) => kind.field().into(),
            _ => robots.get_text(&line.field),
        };
        Edit {
            start: line.span.start,
            end: line.span.end,
            text: format!("{field}:{}", robots.get_text(&line.value)),
        }
    };
    let edits: Vec<Edit> = lines.iter().map(build_repair_edit).collect();
    match parse_robots(edit::apply_edits(robots.bytes(), &edits)) {
        Ok(repaired_robots) if !edits.is_empty() => {
            proof::rebuild_agent(google_agent, &repaired_robots)
        }
        _ => google_agent.clone(),
    }
}

fn has_same_verdict_in_both_readings(agent: &Agent, target: &Target<'_>) -> bool {
    agent.allows(target) == agent.get_other_reading_agent().allows(target)
}

/// Explains a difference that no malformed line causes: an invalid product token, Google's size
/// limit, its index page rule, or percent-encoding. `google_agent` must be for the repaired file.
fn explain_non_syntax_cause(google_agent: &Agent, target: &Target<'_>) -> RichText {
    let robots = google_agent.robots();
    let token = google_agent.token().as_bytes();
    let is_caused_by_index_page = || {
        let deciding_rule = google_agent
            .verdict(target)
            .rule
            .filter(|rule| rule.allows() && rule.pattern.ends_with("/$"))?;
        let line = robots.lines(Reading::Google).find(|line| line.number == deciding_rule.line)?;
        Some(!robots.get_text(&line.value).ends_with("/$"))
    };
    let is_caused_by_size_limit = || {
        has_same_verdict_in_both_readings(
            &proof::rebuild_agent(google_agent, &proof::remove_size_limit(robots)),
            target,
        )
    };
    RichText::new(
        if extract_product_token(token) != token
            && google_agent.get_other_reading_agent().main_selection().match_kind()
                == GroupMatchKind::ProductToken
        {
            INVALID_TOKEN_MESSAGE
        } else if robots.bytes().len() > GOOGLE_FILE_BYTES && is_caused_by_size_limit() {
            SIZE_LIMIT_MESSAGE
        } else if is_caused_by_index_page() == Some(true) {
            INDEX_PAGE_MESSAGE
        } else {
            PERCENT_ENCODING_MESSAGE
        },
    )
}
