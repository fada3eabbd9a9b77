//! Human-readable explanation of one verdict: the selected group, the deciding rule and caveats.

use robots_tester_core::crawlers::{CombinedAgent, TRAINING_TOKEN};
use robots_tester_core::inspect::{
    GroupMatchKind, GroupSelection, InspectAgent, InspectRobots, ParsedLine,
};
use robots_tester_core::{Agent, Reading, Robots, Rule, Target, inspect};
use robots_tester_text::{RichText, format_count, truncate_with_ellipsis};

use super::reading_diff::explain_reading_difference;
use crate::warnings;

pub struct Explanation<'a> {
    pub is_allowed: bool,
    pub summary: RichText,
    /// One explanation for each of the agent's product tokens.
    pub token_explanations: Vec<TokenExplanation<'a>>,
    pub notes: Vec<RichText>,
}

/// The group selection and verdict for one product token.
pub struct TokenExplanation<'a> {
    pub selection: &'a GroupSelection,
    pub is_allowed: bool,
    pub group_reason: RichText,
    pub rule_reason: RichText,
    /// All rules that match the target, with the deciding rule first.
    pub matching_rules: Vec<Rule<'a>>,
    /// Source text of the deciding rule's line, truncated for display.
    pub deciding_line_text: Option<String>,
}

/// Explains why `agent` may or may not fetch `target`.
pub fn explain_verdict<'a>(agent: &'a Agent, target: &Target<'_>) -> Explanation<'a> {
    let verdict = agent.verdict(target);
    let token_explanations: Vec<TokenExplanation<'a>> = agent
        .selections()
        .iter()
        .map(|selection| explain_token(agent, selection, target))
        .collect();
    let agent_label = match (agent.combined_agent(), agent.token()) {
        (Some(combined_agent), _) => format!("The {}", combined_agent.name).into(),
        (None, "*") => "A crawler that the file does not name".into(),
        (None, token) => truncate_with_ellipsis(token),
    };
    let modal_verb = if verdict.allowed { "may" } else { "may not" };
    let summary = RichText::new(format!("{agent_label} {modal_verb} fetch "))
        .code(target.path(agent.reading()));

    let mut notes = Vec::new();
    if let Some(combined_agent) = agent.combined_agent() {
        notes.push(explain_combined_agent(combined_agent, &token_explanations));
    }
    notes.extend(explain_overridden_wildcard_group(agent, target));
    if agent.get_other_reading_agent().allows(target) != verdict.allowed {
        notes.push(explain_reading_difference(agent, target));
    }
    if let Some(crawler) = agent.main_selection().crawler() {
        if crawler.may_disobey() {
            notes.push(RichText::new(format!(
                "{} says that {} may not obey robots.txt, so a refusal is only a request.",
                crawler.operator, crawler.token
            )));
        }
        if crawler.token == TRAINING_TOKEN {
            notes.push(RichText::new("This token states a training preference, not a permission to fetch. Only a file with no group for it leaves the preference unstated."));
        }
    }
    notes.extend(
        warnings::collect_agent_warnings(agent)
            .into_iter()
            .chain(inspect::get_target_note(target).map(|note| note.to_string()))
            .map(RichText::new),
    );
    Explanation { is_allowed: verdict.allowed, summary, token_explanations, notes }
}

fn explain_combined_agent(
    combined_agent: &CombinedAgent,
    token_explanations: &[TokenExplanation<'_>],
) -> RichText {
    let refused_tokens: Vec<&str> = token_explanations
        .iter()
        .filter(|explanation| !explanation.is_allowed)
        .map(|explanation| explanation.selection.token())
        .collect();
    let quantifier = if token_explanations.len() == 2 { "Both" } else { "All" };
    let outcome_text = if refused_tokens.is_empty() {
        format!("{quantifier} permit it.")
    } else if refused_tokens.len() == token_explanations.len() {
        format!("{quantifier} refuse it.")
    } else {
        format!("{} refused.", refused_tokens.join(" and "))
    };
    RichText::new(format!(
        "The fetch needs {} to be permitted, and any group that names {} too. {outcome_text}",
        combined_agent.main_token,
        combined_agent.further_tokens.join(" or "),
    ))
}

fn explain_token<'a>(
    agent: &Agent,
    selection: &'a GroupSelection,
    target: &Target<'_>,
) -> TokenExplanation<'a> {
    let robots = agent.robots();
    let matching_rules = selection.find_matching_rules(target);
    let deciding_rule = matching_rules.first();
    let rule_reason = match &matching_rules[..] {
        [] if target.path(selection.reading()) == "/robots.txt" => RichText::default()
            .code("/robots.txt")
            .text(" is always permitted, whatever the rules say."),
        [] if selection.get_matched_group().is_none() => RichText::new("Nothing is restricted."),
        [] => RichText::new("No rule matches, so the path is permitted."),
        [deciding_rule, rest @ ..] => {
            let prefix = RichText::default()
                .code(&deciding_rule.to_string())
                .text(" on ")
                .line(deciding_rule.line);
            let length_text = format_count(deciding_rule.octet_length as usize, "octet");
            let iter_tied_rules =
                || rest.iter().take_while(|rule| rule.octet_length == deciding_rule.octet_length);
            match iter_tied_rules()
                .find(|rule| rule.kind != deciding_rule.kind)
                .or_else(|| iter_tied_rules().next())
            {
                Some(tied_rule) => {
                    let tie_winner_text = if tied_rule.kind == deciding_rule.kind {
                        "the earlier line"
                    } else {
                        "Allow"
                    };
                    prefix.text(" ties with ").line(tied_rule.line).text(format!(
                        " for the longest pattern ({length_text}). On a tie, {tie_winner_text} wins."
                    ))
                }
                None if rest.is_empty() => {
                    prefix.text(" decides: it is the only rule that matches.")
                }
                None => prefix.text(format!(" decides: the longest pattern wins ({length_text}).")),
            }
        }
    };
    let deciding_line_text = deciding_rule
        .and_then(|rule| find_line(robots, selection.reading(), rule.line))
        .map(|line| truncate_with_ellipsis(robots.get_text(&line.span).trim()).into_owned());
    TokenExplanation {
        selection,
        is_allowed: deciding_rule.is_none_or(Rule::allows),
        group_reason: explain_group_selection(agent, selection),
        rule_reason,
        matching_rules,
        deciding_line_text,
    }
}

fn find_line(robots: &Robots, reading: Reading, line_number: u32) -> Option<ParsedLine> {
    robots.lines(reading).nth(line_number as usize - 1)
}

fn explain_group_selection(agent: &Agent, selection: &GroupSelection) -> RichText {
    let token = selection.token();
    let no_group_prefix = if token == "*" {
        RichText::new("The crawler has no group of its own")
    } else {
        RichText::new("No group names ").code(token)
    };
    let Some((group_line, _)) = selection.get_first_agent_line() else {
        return match selection.match_kind() {
            GroupMatchKind::WildcardIgnored if token != agent.token() => no_group_prefix
                .text(", and in this combined check it does not fall back to ")
                .code("*")
                .text("."),
            GroupMatchKind::WildcardIgnored => {
                no_group_prefix.text(", and it does not follow the ").code("*").text(" group.")
            }
            _ => no_group_prefix.text(", and there is no ").code("*").text(" group."),
        };
    };
    let group_token = selection.get_matched_group().unwrap_or_default();
    let sentence = match selection.match_kind() {
        GroupMatchKind::ProductToken => RichText::new("The group on ")
            .line(group_line)
            .text(" names ")
            .code(group_token)
            .text(", so it applies."),
        GroupMatchKind::Fallback => no_group_prefix
            .text(". Its operator says that it then falls back to ")
            .code(group_token)
            .text(", so the group on ")
            .line(group_line)
            .text(" applies."),
        _ => no_group_prefix
            .text(", so the ")
            .code("*")
            .text(" group on ")
            .line(group_line)
            .text(" applies."),
    };
    match selection.iter_group_line_ranges().len() {
        1 => sentence,
        group_count => sentence.text(format!(
            " It is merged with {} for the same name.",
            format_count(group_count - 1, "more group")
        )),
    }
}

/// Returns a note that the named group of `agent` replaces the `*` group, since users often expect
/// the two to be merged. Returns `None` if either group is absent or both match the same rule.
fn explain_overridden_wildcard_group(agent: &Agent, target: &Target<'_>) -> Option<RichText> {
    let selection = agent.main_selection();
    if !matches!(selection.match_kind(), GroupMatchKind::ProductToken | GroupMatchKind::Fallback) {
        return None;
    }
    let wildcard_agent = agent.robots().agent("*", selection.reading());
    let (group_line, _) = wildcard_agent.main_selection().get_first_agent_line()?;
    let sentence = RichText::new("A named group replaces the ")
        .code("*")
        .text(" group on ")
        .line(group_line)
        .text(" and does not add to it.");
    Some(match wildcard_agent.main_selection().find_winning_rule(target) {
        Some(rule)
            if selection
                .find_winning_rule(target)
                .is_some_and(|deciding_rule| deciding_rule.line == rule.line) =>
        {
            return None;
        }
        Some(rule) => sentence
            .text(" So ")
            .code(&rule.to_string())
            .text(" on ")
            .line(rule.line)
            .text(" matches this path but does not apply."),
        None => sentence,
    })
}
