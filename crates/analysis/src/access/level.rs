//! Computation of whether a crawler may fetch all, some or none of the possible paths of a site.

use robots_tester_core::crawlers::{self, Crawler, TRAINING_TOKEN};
use robots_tester_core::inspect::{GroupMatchKind, InspectAgent};
use robots_tester_core::{Agent, Reading, Robots, proof};
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use crate::budget::{Budget, BudgetResult};
use crate::symbolic::budgeted_agent::BudgetedAgent;
use crate::symbolic::symbolic_path;

const MAX_REPORTED_LINES: usize = 3;

/// Extent to which an agent's rules refuse a site.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Level"))]
pub enum AccessLevel {
    Open,
    PartlyRefused,
    /// Every path except `/robots.txt` is refused.
    Refused,
    /// The work budget was exhausted before the level was determined.
    Unchecked,
}

/// An agent's access level, with example paths and the lines that cause it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct AccessSummary {
    pub level: AccessLevel,
    /// Line numbers of the first three rules that refuse at least one path.
    pub lines: Vec<u32>,
    pub refused_path: Option<String>,
    pub permitted_path: Option<String>,
    pub home_page_permitted: bool,
    /// Whether a path that matches only site-wide rules, or no rule, is permitted. Distinguishes
    /// "all except a few path prefixes" from "only a few path prefixes".
    pub mostly_open: bool,
}

/// Access of one known crawler to a site.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "CrawlerAccess"))]
pub struct CrawlerAccess {
    pub crawler: &'static Crawler,
    #[serde(skip)]
    pub agent: Agent,
    /// Whether a `User-agent` line names `crawler`.
    pub named: bool,
    #[serde(flatten)]
    pub summary: AccessSummary,
}

impl AccessLevel {
    /// Returns the level's name as it is serialised in JSON.
    pub fn as_str(self) -> &'static str {
        self.into()
    }

    pub fn get_label(self) -> &'static str {
        match self {
            Self::Open => "Open",
            Self::PartlyRefused => "Partly refused",
            Self::Refused => "Refused",
            Self::Unchecked => "Not worked out",
        }
    }
}

impl AccessSummary {
    /// Returns the display label of `level`, with `PartlyRefused` split by `mostly_open`.
    pub fn get_label(&self) -> &'static str {
        match self.level {
            AccessLevel::PartlyRefused if self.mostly_open => "Mostly open",
            AccessLevel::PartlyRefused => "Mostly closed",
            level => level.get_label(),
        }
    }

    /// Returns an `Unchecked` summary of `agent`. Sets only `home_page_permitted` and
    /// `mostly_open`, which need one verdict each.
    fn estimate_access(agent: &Agent) -> Self {
        let is_allowed = |path| agent.allows(&proof::build_unchecked_target(path));
        Self {
            level: AccessLevel::Unchecked,
            lines: Vec::new(),
            refused_path: None,
            permitted_path: None,
            home_page_permitted: is_allowed("/"),
            mostly_open: is_allowed(symbolic_path::ALL_PATHS),
        }
    }
}

/// Cache of access summaries for one file. Agents with the same rules share one entry.
pub(crate) struct AccessCache {
    budget: Budget,
    summaries: Vec<(Agent, AccessSummary)>,
}

impl Default for AccessCache {
    fn default() -> Self {
        Self { budget: Budget::new(), summaries: Vec::new() }
    }
}

impl AccessCache {
    pub(crate) fn get_level(&mut self, agent: &Agent) -> AccessLevel {
        self.get_summary(agent).level
    }

    pub(crate) fn is_budget_exhausted(&self) -> bool {
        self.summaries.iter().any(|(_, summary)| summary.level == AccessLevel::Unchecked)
    }

    fn get_summary(&mut self, agent: &Agent) -> &AccessSummary {
        let has_same_rules = |(cached_agent, _): &(Agent, AccessSummary)| {
            cached_agent.reading() == agent.reading()
                && proof::has_same_verdicts(cached_agent, agent)
        };
        let index = self.summaries.iter().position(has_same_rules).unwrap_or_else(|| {
            let summary_result = self
                .budget
                .run_with_half(|| compute_access_summary(BudgetedAgent::new(agent, &self.budget)));
            self.summaries.push((
                agent.clone(),
                summary_result.unwrap_or_else(|_| AccessSummary::estimate_access(agent)),
            ));
            self.summaries.len() - 1
        });
        &self.summaries[index].1
    }
}

/// Returns the access of every known crawler to `robots`, in the order of the crawler table.
pub fn compute_crawler_access(robots: &Robots, reading: Reading) -> Vec<CrawlerAccess> {
    let mut access_cache = AccessCache::default();
    let compute_access = |crawler: &'static Crawler| {
        // `*` groups never apply to `TRAINING_TOKEN`, and only `Reading::Auto` implements that.
        let reading = if crawler.token == TRAINING_TOKEN { Reading::Auto } else { reading };
        let agent = robots.agent(crawler.token, reading);
        let is_named = agent.main_selection().match_kind() == GroupMatchKind::ProductToken;
        CrawlerAccess {
            crawler,
            named: is_named,
            summary: access_cache.get_summary(&agent).clone(),
            agent,
        }
    };
    crawlers::all().iter().map(compute_access).collect()
}

/// Computes the exact access summary of `agent`. A refused path exists if and only if a `Disallow`
/// wins on some path. A permitted path exists if an `Allow` wins on some path, or if no rule
/// refuses every path.
fn compute_access_summary(agent: BudgetedAgent<'_>) -> BudgetResult<AccessSummary> {
    let mut permitted_path = agent.find_path("/", |verdict| verdict.allowed)?;
    let mut refused_path = None;
    let mut refusing_lines = Vec::new();
    for rule in agent.collect_sorted_rules()? {
        if rule.allows() {
            if permitted_path.is_none() {
                permitted_path = agent.find_path_decided_by(&rule)?;
            }
        } else if refusing_lines.len() < MAX_REPORTED_LINES
            && let Some(path) = agent.find_path_decided_by(&rule)?
        {
            refusing_lines.push(rule.line);
            refused_path.get_or_insert(path);
        }
    }
    let level = match (&refused_path, &permitted_path) {
        (None, _) => AccessLevel::Open,
        (_, None) => AccessLevel::Refused,
        _ => AccessLevel::PartlyRefused,
    };
    Ok(AccessSummary {
        level,
        lines: refusing_lines,
        refused_path,
        permitted_path,
        ..AccessSummary::estimate_access(agent.agent)
    })
}
