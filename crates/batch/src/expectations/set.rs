//! The in-memory set of expectations that the page stores with a URL list.

use indexmap::{IndexMap, IndexSet};
use robots_tester_analysis::suggest::ExpectedVerdict;
use robots_tester_core::limits::{Limit, OverLimit};
use robots_tester_core::{Reading, Robots};
use robots_tester_url_lists::Entry;

use crate::grid::AGENT_LIMIT;
use crate::outcome::TargetOutcome;

/// Limit on the size of a set, since the whole set is serialised each time a draft is saved.
static EXPECTATION_LIMIT: Limit = Limit {
    subject: "the list",
    unit: "expectations",
    max: 200_000,
    label: "200,000 expectations",
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ExpectationSet {
    /// Interned pairs of agent name, as entered, and the reading its expectations were set in.
    pub(super) agents: IndexSet<(String, Reading)>,
    /// Expectations keyed by the target's text exactly as it appears in the list.
    expectations_by_target: IndexMap<Box<str>, Vec<Expectation>>,
    expectation_count: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Expectation {
    /// Index into [`ExpectationSet::agents`].
    pub(super) agent_index: usize,
    pub is_allowed: bool,
}

impl ExpectationSet {
    pub fn check_size(&self) -> Result<(), OverLimit> {
        AGENT_LIMIT.check(self.agents.len())?;
        EXPECTATION_LIMIT
            .check(self.expectation_count)
            .map_err(|error| OverLimit { size: None, ..error })
    }

    /// Serialises the set in the format stored in links and drafts: one line per expectation, with
    /// the verdict, reading, agent and target separated by tabs.
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        for (target, agent, reading, is_allowed) in self.iter() {
            let cells = [
                TargetOutcome::from_allowed(is_allowed).as_str(),
                reading.name(),
                &agent.replace(['\t', '\n'], " "),
                &target.replace('\n', " "),
            ];
            text += &(cells.join("\t") + "\n");
        }
        text
    }

    pub fn from_text(text: &str) -> Self {
        let mut expectations = Self::default();
        for line in text.lines() {
            if let [verdict, reading, agent, target] = Vec::from_iter(line.splitn(4, '\t'))[..] {
                let is_allowed = verdict == TargetOutcome::Permitted.as_str();
                expectations.insert(target, agent, reading.parse().unwrap_or_default(), is_allowed);
            }
        }
        expectations
    }

    /// Returns the target, agent, reading and expected verdict of each expectation.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str, Reading, bool)> {
        self.expectations_by_target.iter().flat_map(|(target, expectations)| {
            expectations.iter().map(|expectation| {
                let (agent, reading) = &self.agents[expectation.agent_index];
                (&**target, agent.as_str(), *reading, expectation.is_allowed)
            })
        })
    }

    pub fn is_empty(&self) -> bool {
        self.expectations_by_target.is_empty()
    }

    pub fn get_for_target(&self, target: &str) -> &[Expectation] {
        self.expectations_by_target.get(target).map_or(&[], Vec::as_slice)
    }

    pub fn get_agent_name(&self, expectation: Expectation) -> &str {
        &self.agents[expectation.agent_index].0
    }

    /// Returns the verdict expected for `target` and `agent`. If there are several, in different
    /// readings, returns the one that applies where the agent's own reading is `active_reading`.
    pub fn get_expected_verdict(
        &self,
        target: &str,
        agent: &str,
        active_reading: Reading,
    ) -> Option<bool> {
        let expectation = self.iter_for_agent(target, agent).min_by_key(|&expectation| {
            let reading = self.get_reading(expectation);
            (reading != active_reading, reading != Reading::Auto)
        });
        expectation.map(|expectation| expectation.is_allowed)
    }

    fn get_reading(&self, expectation: Expectation) -> Reading {
        self.agents[expectation.agent_index].1
    }

    fn iter_for_agent(&self, target: &str, agent: &str) -> impl Iterator<Item = Expectation> {
        let expectations = self.get_for_target(target).iter().copied();
        expectations.filter(move |&expectation| {
            self.get_agent_name(expectation).eq_ignore_ascii_case(agent)
        })
    }

    /// Sets the expectation for `target` and `agent` in `reading`, and leaves those in other
    /// readings. Returns the verdict that it replaces, if any.
    pub fn insert(
        &mut self,
        target: &str,
        agent: &str,
        reading: Reading,
        is_allowed: bool,
    ) -> Option<bool> {
        let replaced_verdict = self.remove_where(target, |name, stored_reading| {
            name.eq_ignore_ascii_case(agent) && stored_reading == reading
        });
        let (agent_index, _) = self.agents.insert_full((agent.into(), reading));
        let expectations = self.expectations_by_target.entry(target.into()).or_default();
        expectations.push(Expectation { agent_index, is_allowed });
        self.expectation_count += 1;
        replaced_verdict
    }

    /// Removes the expectations for `target` whose agent name and reading satisfy `should_remove`.
    /// Returns the verdict of the last one removed.
    fn remove_where(
        &mut self,
        target: &str,
        should_remove: impl Fn(&str, Reading) -> bool,
    ) -> Option<bool> {
        let removed_expectations =
            self.expectations_by_target.get_mut(target)?.extract_if(.., |expectation| {
                let (name, reading) = &self.agents[expectation.agent_index];
                should_remove(name, *reading)
            });
        let last_expectation = removed_expectations.inspect(|_| self.expectation_count -= 1).last();
        last_expectation.map(|expectation| expectation.is_allowed)
    }

    /// Replaces the expectations for `target` and `agent` in every reading with one in `reading`,
    /// or with none if `expected_verdict` is `None`. `Some(true)` means permitted.
    pub fn set_expected_verdict(
        &mut self,
        target: &str,
        agent: &str,
        reading: Reading,
        expected_verdict: Option<bool>,
    ) {
        self.remove_where(target, |name, _| name.eq_ignore_ascii_case(agent));
        if let Some(is_allowed) = expected_verdict {
            self.insert(target, agent, reading, is_allowed);
        } else if self.get_for_target(target).is_empty() {
            self.expectations_by_target.swap_remove(target);
        }
    }

    /// Removes the expectations of every agent for `target`.
    pub fn remove_target(&mut self, target: &str) {
        self.expectation_count -= self
            .expectations_by_target
            .swap_remove(target)
            .map_or(0, |expectations| expectations.len());
    }

    /// Returns the expected verdicts of the valid targets in `entries`, for suggesting rules for
    /// `robots` in `reading`. Where expectations differ by reading, the one that applies is used.
    pub fn collect_expected_verdicts<'a>(
        &'a self,
        entries: &[Entry<'a>],
        robots: &Robots,
        reading: Reading,
    ) -> Vec<ExpectedVerdict<'a>> {
        let active_readings = Vec::from_iter(
            self.agents.iter().map(|(name, _)| robots.agent(name, reading).reading()),
        );
        let mut expected_verdicts = Vec::new();
        for Entry { text, target } in entries {
            let Ok(target) = target else { continue };
            for &expectation in self.get_for_target(text) {
                let (agent, should_allow) =
                    (self.get_agent_name(expectation), expectation.is_allowed);
                let active_reading = active_readings[expectation.agent_index];
                if self.get_expected_verdict(text, agent, active_reading) == Some(should_allow) {
                    expected_verdicts.push(ExpectedVerdict {
                        agent,
                        target: target.clone(),
                        should_allow,
                    });
                }
            }
        }
        expected_verdicts
    }
}
