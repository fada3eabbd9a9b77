//! The `suggest` operation: generates rules for expected verdicts and describes them.

use robots_tester_analysis::agents::format_agent_names;
use robots_tester_analysis::edit::sequence::{EditSequence, RewriteError};
use robots_tester_analysis::suggest::{self, ExpectedVerdict, Suggestion};
use robots_tester_core::inspect::{GroupMatchKind, InspectAgent};
use robots_tester_core::{Reading, Robots, Target, crawlers};
use robots_tester_text::format_count;
use robots_tester_url_lists::{Entry, TargetList};

use crate::ApiError;
use crate::agent::validate_agents_or_default;
use crate::edit::summary::EditSummary;

#[derive(Default)]
pub struct SuggestRequest {
    /// The agents that the verdicts are for. If empty, they are for the default agent.
    pub agents: Vec<String>,
    pub reading: Reading,
    pub refused_targets: TargetList,
    pub permitted_targets: TargetList,
    /// Targets whose verdicts must not change.
    pub unchanged_targets: TargetList,
}

impl SuggestRequest {
    /// Edits `robots` so that every target has its requested verdict. The result's notes end with
    /// the effects of the edit, since there is no preview.
    ///
    /// # Errors
    ///
    /// Returns an error if an agent or a target is invalid, or if no rules can give the verdicts.
    pub fn run(&self, robots: &Robots) -> Result<SuggestResult, ApiError> {
        let agents = validate_agents_or_default(&self.agents, robots)?;
        let mut expected_verdicts = Vec::new();
        for (list, should_allow) in
            [(&self.refused_targets, false), (&self.permitted_targets, true)]
        {
            for target in parse_targets(list)? {
                expected_verdicts.extend(agents.iter().map(|agent| ExpectedVerdict {
                    agent,
                    target: target.clone(),
                    should_allow,
                }));
            }
        }
        let other_targets = parse_targets(&self.unchanged_targets)?;
        let mut result =
            SuggestResult::new(robots, &expected_verdicts, &other_targets, self.reading)?;
        if result.rewrite.has_changes() {
            result.notes.extend(EditSummary::describe_edit(robots, &result.rewrite.robots));
        }
        Ok(result)
    }
}

/// Returns the targets of `list`. Fails on the first invalid row, because no rule can give that row
/// its requested verdict.
fn parse_targets(list: &TargetList) -> Result<Vec<Target<'_>>, ApiError> {
    let parse_entry = |Entry { text, target }| {
        target.map_err(|error| ApiError::InvalidRow { text: text.into(), error })
    };
    list.iter_entries().map(parse_entry).collect()
}

pub struct SuggestResult {
    pub rewrite: EditSequence,
    /// Sentences that list the generated rules per agent, and the crawlers they do not apply to.
    pub notes: Vec<String>,
}

impl SuggestResult {
    pub(crate) fn new(
        robots: &Robots,
        expected_verdicts: &[ExpectedVerdict<'_>],
        other_targets: &[Target<'_>],
        reading: Reading,
    ) -> Result<Self, RewriteError> {
        let Suggestion { sequence: rewrite, rules: rules_by_agents } =
            suggest::suggest_rules(robots, expected_verdicts, other_targets, reading)?;
        let mut notes = Vec::from_iter(rules_by_agents.iter().map(|(tokens, rules)| {
            format!("{} for {}.", format_count(rules.len(), "rule"), format_agent_names(tokens))
        }));
        notes.push(if rules_by_agents.is_empty() {
            "Every wanted verdict holds already, so nothing changes.".into()
        } else {
            "Every wanted verdict now holds, and no other listed URL changes.".into()
        });
        if rules_by_agents.iter().any(|(tokens, _)| tokens == &["*"]) {
            notes.extend(describe_unaffected_crawlers(&rewrite.robots, expected_verdicts, reading));
        }
        Ok(Self { rewrite, notes })
    }
}

/// Returns a note listing the known crawlers that have a named group and may still fetch a target
/// expected to be refused. Users often assume that a rule in the `*` group applies to all crawlers.
fn describe_unaffected_crawlers(
    robots: &Robots,
    expected_verdicts: &[ExpectedVerdict<'_>],
    reading: Reading,
) -> Option<String> {
    let is_unaffected = |token: &&str| {
        let agent = robots.agent(token, reading);
        agent.main_selection().match_kind() == GroupMatchKind::ProductToken
            && expected_verdicts.iter().all(|expected| !expected.agent.eq_ignore_ascii_case(token))
            && expected_verdicts
                .iter()
                .any(|expected| !expected.should_allow && agent.allows(&expected.target))
    };
    let tokens = crawlers::all().iter().map(|crawler| crawler.token).filter(is_unaffected);
    let names: Vec<String> = tokens.map(String::from).collect();
    (!names.is_empty()).then(|| format!("A crawler with its own group does not follow *, so some of these URLs stay open to {}.", format_agent_names(&names)))
}
