//! Warnings about a file or an agent that are reported with a verdict.

use robots_tester_analysis::agents::iter_search_engines;
use robots_tester_core::inspect::{
    self, GroupMatchKind, InspectAgent, InspectRobots, LineKind, NonRobotsContent, TokenSource,
};
use robots_tester_core::limits::GOOGLE_FILE_BYTES;
use robots_tester_core::{Agent, Decision, Reading, Robots, Target};
use robots_tester_text::{format_count, truncate_with_ellipsis};

use crate::check::reading_diff::explain_reading_difference;

const MAX_REPORTED_LINES: usize = 5;

/// Returns the reason a line of this `kind` is ignored, or `None` unless the line is invalid or has
/// an unknown field.
pub fn get_ignore_reason(kind: LineKind) -> Option<&'static str> {
    let unknown_field_reason = (kind == LineKind::Unknown).then_some("unknown field");
    kind.get_invalid_reason().map(|syntax_error| syntax_error.describe()).or(unknown_field_reason)
}

/// Returns warnings about the content of `robots` that `reading` ignores: non-robots.txt content,
/// invalid or unknown lines, and bytes beyond Google's size limit.
pub fn collect_file_warnings(robots: &Robots, reading: Reading) -> Vec<String> {
    let mut warnings = Vec::from_iter(
        NonRobotsContent::detect(robots.bytes()).map(|kind| kind.describe().to_owned()),
    );
    let mut ignored_lines =
        robots.lines(reading).filter_map(|line| Some((get_ignore_reason(line.kind)?, line)));
    for (reason, line) in ignored_lines.by_ref().take(MAX_REPORTED_LINES) {
        warnings.push(format!(
            "Line {} was not read ({reason}): {}",
            line.number,
            truncate_with_ellipsis(robots.get_text(&line.span).trim())
        ));
    }
    if let omitted_count @ 1.. = ignored_lines.count() {
        warnings.push(format!(
            "{} not read either.",
            format_count(omitted_count, "more line")
                + if omitted_count == 1 { " was" } else { " were" }
        ));
    }
    let size_bytes = robots.bytes().len();
    if reading == Reading::Google && size_bytes > GOOGLE_FILE_BYTES {
        warnings.push(format!(
            "Google reads only the first {GOOGLE_FILE_BYTES} of this file's {size_bytes} bytes."
        ));
    }
    warnings
}

/// Returns a warning for each of the first [`MAX_REPORTED_LINES`] `User-agent` values that are
/// truncated to their product token.
pub(crate) fn collect_truncation_warnings(
    robots: &Robots,
    reading: Reading,
) -> impl Iterator<Item = String> {
    let agent_lines = robots
        .lines(reading)
        .filter(|line| matches!(line.kind, LineKind::UserAgent { has_token: true, .. }));
    agent_lines
        .filter_map(|line| get_truncation_warning(line.number, &robots.get_text(&line.value)))
        .take(MAX_REPORTED_LINES)
}

fn get_truncation_warning(line_number: u32, value: &str) -> Option<String> {
    let token = &value[..inspect::extract_product_token(value.as_bytes()).len()];
    (token != value).then(|| {
        format!(
            "Line {line_number}: the user agent {} is cut to the product token {}.",
            truncate_with_ellipsis(value),
            truncate_with_ellipsis(token)
        )
    })
}

/// Returns warnings about how the product token of `agent` was derived and matched, and about
/// crawler-specific behaviour.
pub(crate) fn collect_agent_warnings(agent: &Agent) -> Vec<String> {
    let selection = agent.main_selection();
    let (name, display_name) = (selection.token(), truncate_with_ellipsis(selection.token()));
    let token = &name[..inspect::extract_product_token(name.as_bytes()).len()];
    let mut warnings = Vec::new();
    match agent.token_source() {
        TokenSource::Name => {}
        TokenSource::Header => {
            warnings.push(format!("The product token {display_name} was taken from the header."))
        }
        TokenSource::Browser => warnings.push(
            "The header looks like a browser's and names no crawler, so the * group applies."
                .into(),
        ),
    }
    if token != name {
        let strict_token =
            if token.is_empty() { "nothing".into() } else { truncate_with_ellipsis(token) };
        let effect_text = match selection.reading() {
            Reading::Google => "In Google's reading it matches no named group.",
            _ => "It was compared whole with the file's values.",
        };
        warnings.push(format!("{display_name} is not a valid product token: a strict parser cuts it short to {strict_token}. {effect_text}"));
    } else if matches!(
        selection.match_kind(),
        GroupMatchKind::ProductToken | GroupMatchKind::Fallback
    ) {
        warnings.extend(
            selection
                .get_first_agent_line()
                .and_then(|(line_number, value)| get_truncation_warning(line_number, &value)),
        );
    }
    warnings.extend(
        get_crawl_delay_warning(agent).into_iter().chain(get_inherited_rules_warning(agent)),
    );
    warnings
}

/// Returns a warning if `agent` deviates from RFC 9309 group selection by using a fallback group or
/// by ignoring the `*` group.
pub(crate) fn get_group_selection_warning(agent: &Agent) -> Option<String> {
    let selection = agent.main_selection();
    let cause = match selection.match_kind() {
        GroupMatchKind::Fallback => {
            format!("follows the {} group when none names it", selection.get_matched_group()?)
        }
        GroupMatchKind::WildcardIgnored => "ignores the * group".into(),
        _ => return None,
    };
    Some(format!("{} {cause}, as its operator says. RFC 9309 has no such rule.", selection.token()))
}

/// Returns a warning with the cause if `decision` differs from the RFC 9309 verdict for `target`.
pub(crate) fn get_rfc_deviation_warning(
    agent: &Agent,
    target: &Target<'_>,
    decision: &Decision,
) -> Option<String> {
    let Some(cause) = get_group_selection_warning(agent) else {
        let is_google_deviation = decision.reading == Reading::Google && decision.readings_differ;
        return is_google_deviation.then(|| explain_reading_difference(agent, target).to_string());
    };
    let is_allowed_by_rfc = agent.robots().agent(agent.token(), Reading::Rfc9309).allows(target);
    let verdict_label = if is_allowed_by_rfc { "permitted" } else { "refused" };
    (is_allowed_by_rfc != decision.allowed)
        .then(|| format!("By RFC 9309 alone this is {verdict_label}. {cause}"))
}

/// Returns a warning if `agent` is bingbot and only the `*` group, not its named group, has a
/// `Crawl-delay`. Second-hand sources report that bingbot still applies that delay.
pub fn get_crawl_delay_warning(agent: &Agent) -> Option<String> {
    let selection = agent.main_selection();
    let has_named_group =
        matches!(selection.match_kind(), GroupMatchKind::ProductToken | GroupMatchKind::Fallback);
    if selection.crawler()?.token != "bingbot" || !has_named_group || agent.crawl_delay().is_some()
    {
        return None;
    }
    let delay = agent.robots().agent("*", agent.reading()).crawl_delay()?;
    Some(format!(
        "bingbot may keep the Crawl-delay of {delay} on line {}, though it has its own group. That is second-hand, and uncertain.",
        delay.line
    ))
}

/// Returns a warning if `agent` is Amzn-SearchBot and the file names other search engines but not
/// it. Amazon does not say whose rules it then follows, so a fallback token cannot model this.
pub fn get_inherited_rules_warning(agent: &Agent) -> Option<String> {
    let selection = agent.main_selection();
    if selection.crawler()?.token != "Amzn-SearchBot"
        || selection.match_kind() == GroupMatchKind::ProductToken
    {
        return None;
    }
    let is_named = |engine| {
        agent.robots().agent(engine, agent.reading()).main_selection().match_kind()
            == GroupMatchKind::ProductToken
    };
    iter_search_engines().any(is_named).then(|| {
        "Amazon says that Amzn-SearchBot, if it is not named, follows the rules for other search crawlers, which have groups of their own here. Name it to be sure.".into()
    })
}
