//! Enumeration of the agents that an analysis must cover, and their equivalence classes.

use std::borrow::Cow;
use std::collections::HashSet;

use indexmap::IndexMap;
use robots_tester_core::crawlers::{self, COMBINED_AGENTS, Purpose};
use robots_tester_core::inspect::{InspectAgent, InspectRobots, ParsedLine};
use robots_tester_core::{Agent, Reading, Robots, proof};
use robots_tester_text::{format_thousands, join_with_and, truncate_with_ellipsis};

use crate::budget::{Budget, BudgetResult};
use crate::groups::{parse_agent_name, parse_selected_names};

/// Tokens of the search engines that account for nearly all search traffic on typical sites.
pub const MAIN_SEARCH_ENGINES: [&str; 2] = ["Googlebot", "bingbot"];
pub const MAX_LISTED_AGENT_NAMES: usize = 5;

/// Equivalence class of agents that follow the same groups in each of `N` files. All members get
/// the same verdicts, so only one has to be evaluated.
pub struct AgentClass<const N: usize> {
    pub names: Vec<String>,
    /// The agent for `names[0]` in each file.
    pub agents: [Agent; N],
}

impl<const N: usize> AgentClass<N> {
    /// Returns true if `names` contains `*`, which represents the crawlers that no file names.
    pub(crate) fn has_wildcard_agent(&self) -> bool {
        self.names.iter().any(|name| name == "*")
    }
}

/// Hash key that identifies the groups that one product token follows in one file.
#[derive(PartialEq, Eq, Hash)]
struct SelectionKey {
    reading: Reading,
    group_start_lines: Vec<u32>,
}

/// Returns the name of every agent that can get distinct verdicts: the agents named in `files`,
/// `*`, the known crawlers, and each combined agent that has a token named in `files`.
pub(crate) fn collect_agent_names(files: &[&Robots], budget: &Budget) -> BudgetResult<Vec<String>> {
    // The key is the lowercase name, and the value is the display name.
    let mut names = IndexMap::new();
    for robots in files {
        for reading in [Reading::Rfc9309, Reading::Google] {
            for line in robots.lines(reading).filter(ParsedLine::is_agent) {
                budget.charge(100)?;
                // A comma-separated value such as `GPTBot, CCBot` is not a crawler name.
                let is_valid_name = |name: &&Cow<'_, str>| !name.is_empty() && !name.contains(',');
                for name in parse_selected_names(robots, &line).iter().filter(is_valid_name) {
                    add_name(&mut names, name);
                }
            }
        }
    }
    let is_named = |token: &str| names.contains_key(&token.to_ascii_lowercase());
    let combined_agents: Vec<_> =
        COMBINED_AGENTS.iter().filter(|agent| agent.tokens().any(is_named)).collect();

    add_name(&mut names, "*");
    for crawler in crawlers::all() {
        add_name(&mut names, crawler.token);
    }
    for agent in combined_agents {
        add_name(&mut names, agent.name);
    }
    Ok(names.into_values().collect())
}

/// Inserts `name` into `names` if it is absent. A known crawler gets the crawler table's spelling.
fn add_name(names: &mut IndexMap<String, String>, name: &str) {
    names
        .entry(name.to_ascii_lowercase())
        .or_insert_with(|| crawlers::find(name).map_or(name, |crawler| crawler.token).to_owned());
}

/// Set of valid crawler names. Excludes names that result only from an error, such as a misspelling
/// that an edit corrects, or `MJ12bot` truncated to `MJ`.
pub struct ValidAgentNames(HashSet<String>);

impl ValidAgentNames {
    /// Collects the `User-agent` names of `edited_robots`, the file after the edit.
    pub fn from_robots(edited_robots: &Robots) -> Self {
        let readings = [Reading::Rfc9309, Reading::Google].into_iter();
        let lines =
            readings.flat_map(|reading| edited_robots.lines(reading).filter(ParsedLine::is_agent));
        Self(
            lines.map(|line| parse_agent_name(edited_robots, &line).to_ascii_lowercase()).collect(),
        )
    }

    /// Returns true if `name` is `*`, is in the file, or is a known crawler or combined agent.
    pub fn contains(&self, name: &str) -> bool {
        name == "*"
            || self.0.contains(&name.to_ascii_lowercase())
            || crawlers::find(name).is_some()
            || crawlers::find_combined(name).is_some()
    }
}

/// Calls [`Robots::agent`] for `name` and charges the cost to `budget`.
pub(crate) fn resolve_agent(
    robots: &Robots,
    name: &str,
    reading: Reading,
    budget: &Budget,
) -> BudgetResult<Agent> {
    let agent = robots.agent(name, reading);
    let group_count: usize =
        agent.selections().iter().map(|selection| selection.iter_group_line_ranges().len()).sum();
    budget.charge(1000 + name.len() + group_count * 40)?;
    Ok(agent)
}

/// Partitions `names` into classes of agents that follow the same groups in each of `files`.
pub(crate) fn partition_agents<const N: usize>(
    files: [&Robots; N],
    names: &[String],
    reading: Reading,
    budget: &Budget,
) -> BudgetResult<Vec<AgentClass<N>>> {
    let mut classes: IndexMap<Vec<SelectionKey>, AgentClass<N>> = IndexMap::new();
    for name in names {
        let mut agents = Vec::with_capacity(N);
        for robots in files {
            agents.push(resolve_agent(robots, name, reading, budget)?);
        }
        let selection_keys =
            agents.iter().flat_map(Agent::selections).map(|selection| SelectionKey {
                reading: selection.reading(),
                group_start_lines: selection
                    .iter_group_line_ranges()
                    .map(|lines| lines.start)
                    .collect(),
            });
        let class = classes.entry(selection_keys.collect()).or_insert_with(|| AgentClass {
            names: Vec::new(),
            agents: agents.try_into().expect("`agents` has one element for each of the N files"),
        });
        class.names.push(name.clone());
    }
    Ok(classes.into_values().collect())
}

/// Returns the agent classes whose rules differ between `old_robots` and `new_robots`, or `None` if
/// the work budget is exhausted.
pub fn find_changed_agent_classes(
    old_robots: &Robots,
    new_robots: &Robots,
    reading: Reading,
) -> Option<Vec<AgentClass<2>>> {
    let budget = Budget::new();
    let names = collect_agent_names(&[old_robots, new_robots], &budget).ok()?;
    let mut classes = partition_agents([old_robots, new_robots], &names, reading, &budget).ok()?;
    classes.retain(|class| !proof::has_same_verdicts(&class.agents[0], &class.agents[1]));
    Some(classes)
}

/// Returns the tokens of the search crawlers in the `main` tier of the crawler table.
pub fn iter_search_engines() -> impl Iterator<Item = &'static str> {
    crawlers::all()
        .iter()
        .filter(|crawler| crawler.purpose == Purpose::Search && crawler.is_main)
        .map(|crawler| crawler.token)
}

pub fn is_search_engine(name: &str) -> bool {
    iter_search_engines().any(|engine| engine.eq_ignore_ascii_case(name))
}

/// Formats `names` as an English list. The list is truncated to [`MAX_LISTED_AGENT_NAMES`], so the
/// main search engines are sorted first and crawlers of the `tail` tier last.
pub fn format_agent_names(names: &[String]) -> String {
    // A hyphen marks a specialised crawler: `Googlebot` is a main engine, `Googlebot-Image` is not.
    let main_engines: Vec<&str> =
        iter_search_engines().filter(|token| !token.contains('-')).collect();
    let has_name = |expected_name: &str| names.iter().any(|name| name == expected_name);
    let iter_explicit_names = || names.iter().map(String::as_str).filter(|name| *name != "*");

    let engine_names = main_engines.iter().copied().filter(|engine| has_name(engine));
    let mut other_names: Vec<&str> =
        iter_explicit_names().filter(|name| !main_engines.contains(name)).collect();
    other_names
        .sort_by_cached_key(|name| crawlers::find(name).is_some_and(|crawler| !crawler.is_main));
    let mut list_items: Vec<_> = engine_names
        .chain(other_names)
        .take(MAX_LISTED_AGENT_NAMES)
        .map(truncate_with_ellipsis)
        .collect();
    let omitted_count = iter_explicit_names().count().saturating_sub(MAX_LISTED_AGENT_NAMES);
    if omitted_count > 0 {
        list_items.push(format!("{} more", format_thousands(omitted_count)).into());
    }
    if has_name("*") {
        list_items.push("any crawler that is not named".into());
    }
    join_with_and(&list_items)
}
