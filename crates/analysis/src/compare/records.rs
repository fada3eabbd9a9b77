//! Comparison of the crawl delays, signals and sitemaps of two files.

use std::fmt;

use indexmap::{IndexMap, IndexSet};
use robots_tester_core::crawlers::TRAINING_TOKEN;
use robots_tester_core::inspect::{GroupMatchKind, InspectAgent, InspectRobots, LineKind};
use robots_tester_core::{Agent, Reading, Robots};
use robots_tester_text::RichText;
use serde::{Serialize, Serializer};

use super::signals::SignalChangeCache;
use crate::agents::{format_agent_names, resolve_agent};
use crate::budget::{Budget, BudgetResult};
use crate::signals::{SignalName, format_signal_value};

/// The field of a [`RecordChange`]. It is serialised as its display text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RecordField {
    Sitemap,
    CrawlDelay,
    Signal(SignalName),
}

impl fmt::Display for RecordField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sitemap => f.write_str("Sitemap"),
            Self::CrawlDelay => f.write_str("Crawl-delay"),
            Self::Signal(name) => name.fmt(f),
        }
    }
}

impl Serialize for RecordField {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A crawl delay, signal or sitemap that differs between two files.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "RecordChange"))]
pub struct RecordChange {
    /// The changed field: `Sitemap`, `Crawl-delay`, or a signal such as `Content-Signal ai-train`.
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub field: RecordField,
    /// Names of the affected agents. Empty if the change applies to all agents.
    pub agents: Vec<String>,
    /// A path at which a signal differs. Absent for other fields.
    pub example: Option<String>,
    pub before: Option<String>,
    pub after: Option<String>,
}

impl RecordChange {
    /// Formats the change as a clause, such as `Crawl-delay changes from 1 to 2 for bingbot`.
    pub fn describe(&self) -> RichText {
        let field_name = RichText::new(self.field.to_string());
        let mut description = match (&self.before, &self.after) {
            (Some(old_value), Some(new_value)) => {
                field_name.text(" changes from ").code(old_value).text(" to ").code(new_value)
            }
            (Some(old_value), None) => field_name.text(" ").code(old_value).text(" is removed"),
            (None, new_value) => field_name
                .text(" ")
                .code(new_value.as_deref().unwrap_or_default())
                .text(" is added"),
        };
        if let Some(path) = &self.example {
            description = description.text(" at ").code(path);
        }
        if !self.agents.is_empty() {
            description = description.text(" for ").names(format_agent_names(&self.agents));
        }
        description
    }
}

/// Collector that stores each record change once, however many agents and paths it affects.
#[derive(Default)]
pub(super) struct RecordChangeCollector(IndexMap<RecordChangeKey, Occurrences>);

#[derive(PartialEq, Eq, Hash)]
struct RecordChangeKey {
    field: RecordField,
    old_value: Option<String>,
    new_value: Option<String>,
}

struct Occurrences {
    agents: Vec<String>,
    first_path: Option<String>,
}

impl RecordChangeCollector {
    pub(super) fn collect_changes(
        &mut self,
        [old_robots, new_robots]: [&Robots; 2],
        names: &[String],
        reading: Reading,
        budget: &Budget,
    ) -> BudgetResult {
        let [old_records, new_records] =
            [old_robots, new_robots].map(|robots| RecordSummary::from_robots(robots, reading));
        for url in old_records.sitemaps.difference(&new_records.sitemaps) {
            budget.charge(500)?;
            self.add_change(
                RecordChangeKey {
                    field: RecordField::Sitemap,
                    old_value: Some(url.clone()),
                    new_value: None,
                },
                None,
                None,
            );
        }
        for url in new_records.sitemaps.difference(&old_records.sitemaps) {
            budget.charge(500)?;
            self.add_change(
                RecordChangeKey {
                    field: RecordField::Sitemap,
                    old_value: None,
                    new_value: Some(url.clone()),
                },
                None,
                None,
            );
        }

        let extension_count = old_records.extension_count + new_records.extension_count;
        if extension_count == 0
            && !has_training_group(old_robots)
            && !has_training_group(new_robots)
        {
            return Ok(());
        }
        let mut signal_cache = SignalChangeCache::default();
        for name in names {
            let old_agent = resolve_agent(old_robots, name, reading, budget)?;
            let new_agent = resolve_agent(new_robots, name, reading, budget)?;
            budget.charge(extension_count * 5)?;
            let format_delay = |agent: &Agent| agent.crawl_delay().map(|delay| delay.to_string());
            let delay_key = RecordChangeKey {
                field: RecordField::CrawlDelay,
                old_value: format_delay(&old_agent),
                new_value: format_delay(&new_agent),
            };
            self.add_change(delay_key, Some(name), None);
            for change in signal_cache.get_changes([&old_agent, &new_agent], budget)? {
                // The training group's preference is the same for every agent.
                let agent = if change.name == SignalName::TrainingGroup {
                    None
                } else {
                    Some(name.as_str())
                };
                let [old_value, new_value] =
                    change.values.map(|value| value.map(format_signal_value).map(String::from));
                self.add_change(
                    RecordChangeKey {
                        field: RecordField::Signal(change.name),
                        old_value,
                        new_value,
                    },
                    agent,
                    change.example.as_deref(),
                );
            }
        }
        Ok(())
    }

    /// Records that `key` affects `agent` at `path`. Ignores a `key` whose two values are equal.
    fn add_change(&mut self, key: RecordChangeKey, agent: Option<&str>, path: Option<&str>) {
        if key.old_value == key.new_value {
            return;
        }
        let create_occurrences =
            || Occurrences { agents: Vec::new(), first_path: path.map(str::to_owned) };
        let agents = &mut self.0.entry(key).or_insert_with(create_occurrences).agents;
        // Agents are processed one at a time, so only the last entry can be a duplicate.
        if let Some(agent) = agent
            && agents.last().is_none_or(|last_agent| last_agent != agent)
        {
            agents.push(agent.to_owned());
        }
    }

    pub(super) fn into_changes(self) -> Vec<RecordChange> {
        let changes = self.0.into_iter().map(
            |(RecordChangeKey { field, old_value, new_value }, occurrences)| RecordChange {
                field,
                agents: occurrences.agents,
                example: occurrences.first_path,
                before: old_value,
                after: new_value,
            },
        );
        changes.collect()
    }
}

/// Returns true if a group of `robots` names `TRAINING_TOKEN` in either reading.
fn has_training_group(robots: &Robots) -> bool {
    let agent = robots.agent(TRAINING_TOKEN, Reading::Auto);
    [&agent, agent.get_other_reading_agent()]
        .iter()
        .any(|agent| agent.main_selection().match_kind() == GroupMatchKind::ProductToken)
}

/// The sitemap URLs and the extension line count of a file, collected in one pass.
#[derive(Default)]
struct RecordSummary {
    sitemaps: IndexSet<String>,
    /// Number of extension lines, such as crawl delays and signals.
    extension_count: usize,
}

impl RecordSummary {
    fn from_robots(robots: &Robots, reading: Reading) -> Self {
        let mut records = Self::default();
        for line in robots.lines(reading) {
            match line.kind {
                LineKind::Sitemap => {
                    records.sitemaps.insert(robots.get_text(&line.value).into_owned());
                }
                LineKind::Extension(_) => records.extension_count += 1,
                _ => {}
            }
        }
        records
    }
}
