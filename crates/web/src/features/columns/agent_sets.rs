//! Preset sets of crawlers for the grid's columns.

use indexmap::IndexMap;
use robots_tester_core::crawlers::{self, COMBINED_AGENTS, Crawler, Purpose, Role};
use robots_tester_core::inspect::{InspectRobots, ParsedLine, extract_full_name, to_text};
use robots_tester_core::{Reading, Robots};
use serde::{Deserialize, Serialize};
use strum::EnumIter;

pub(crate) const DEFAULT_AGENTS: [&str; 6] =
    ["MCP server", "PoliteCrawler", "Claude-User", "GPTBot", "ClaudeBot", "Googlebot"];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, EnumIter)]
pub(crate) enum AgentSet {
    Default,
    SearchEngines,
    Training,
    AiAnswers,
    LinkPreviews,
    NamedInFile,
}

impl AgentSet {
    pub(crate) fn get_label(self) -> &'static str {
        match self {
            Self::Default => "The usual six",
            Self::SearchEngines => "Search engines",
            Self::Training => "AI training",
            Self::AiAnswers => "AI search and assistants",
            Self::LinkPreviews => "Link previews",
            Self::NamedInFile => "Named in this file",
        }
    }

    pub(crate) fn list_agent_names(self, robots: &Robots) -> Vec<String> {
        let select_crawlers = |predicate: fn(&&Crawler) -> bool| {
            crawlers::all()
                .iter()
                .filter(|crawler| crawler.is_main)
                .filter(predicate)
                .map(|crawler| crawler.token.into())
                .collect()
        };
        match self {
            Self::Default => DEFAULT_AGENTS.map(String::from).into(),
            Self::SearchEngines => select_crawlers(|crawler| crawler.purpose == Purpose::Search),
            Self::Training => select_crawlers(|crawler| crawler.purpose == Purpose::Training),
            Self::AiAnswers => select_crawlers(|crawler| {
                matches!(crawler.purpose, Purpose::AiSearch | Purpose::Assistant)
            }),
            Self::LinkPreviews => select_crawlers(|crawler| crawler.role == Role::LinkPreviews),
            Self::NamedInFile => collect_declared_agents(robots),
        }
    }
}

/// Returns the `User-agent` names in `robots`, deduplicated case-insensitively. A known crawler's
/// name uses the spelling in the crawler table.
fn collect_declared_agents(robots: &Robots) -> Vec<String> {
    let mut names = IndexMap::new();
    for line in robots.lines(Reading::Google).filter(ParsedLine::is_agent) {
        let name = to_text(extract_full_name(&robots.bytes()[line.value]));
        let canonical_name = crawlers::find(&name).map_or(&*name, |crawler| crawler.token);
        names.entry(name.to_ascii_lowercase()).or_insert_with(|| canonical_name.to_owned());
    }
    names.into_values().filter(|name| !name.is_empty()).collect()
}

/// Returns true if `name` is in the crawler table, or is a combined agent or one of its tokens.
pub(super) fn is_builtin_agent(name: &str) -> bool {
    crawlers::all().iter().any(|crawler| crawler.token == name)
        || COMBINED_AGENTS.iter().any(|combined_agent| {
            combined_agent.name == name || combined_agent.tokens().any(|token| token == name)
        })
}
