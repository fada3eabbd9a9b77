//! The built-in example robots.txt files and their sample paths.

#[cfg(test)]
mod tests;
mod view;

use robots_tester_core::inspect::InspectRobots;
use robots_tester_core::{Reading, parse_robots};
use serde::{Deserialize, Serialize};

use crate::app::{Action, Layout, Page, Region, Registry};
use crate::features::columns::DEFAULT_AGENTS;
use crate::features::drafts;
use crate::storage::Snapshot;
use crate::workspace::Workspace;

/// The index in [`EXAMPLES`] of the example that the guide links to.
const GUIDE_EXAMPLE_INDEX: usize = 2;

pub(super) fn register(registry: &mut impl Registry) {
    registry.add_layout(Layout { id: "guide-example-link", render: view::render_guide_link });
    registry.add_regions(&[Region::new("examples", |page| view::render_examples(&page.workspace))]);
    registry.add_actions::<ExampleAction>();
}

#[derive(Serialize, Deserialize)]
pub(crate) enum ExampleAction {
    /// Opens the example at this index in [`EXAMPLES`].
    Open(usize),
}

impl Action for ExampleAction {
    const NAMESPACE: &str = "examples";

    fn apply(self, page: &mut Page) {
        match self {
            Self::Open(index) => drafts::open_example(page, index),
        }
    }
}

pub(crate) struct Example {
    pub(crate) title: &'static str,
    pub(crate) robots: &'static str,
    paths: &'static str,
}

macro_rules! example {
    ($title:literal, $name:literal) => {
        Example {
            title: $title,
            robots: include_str!(concat!("../../../../../examples/", $name, ".txt")),
            paths: include_str!(concat!("../../../../../examples/", $name, ".paths")),
        }
    };
}

pub(crate) static EXAMPLES: [Example; 5] = [
    example!("A typical site", "typical"),
    example!("Blocks AI crawlers", "blocks-ai"),
    example!("Refuses training, permits assistants", "refuses-training"),
    example!("Wildcards and $", "wildcards"),
    example!("Crawl delay and content signals", "signals"),
];

impl Example {
    pub(crate) fn paths(&self) -> &'static str {
        self.paths.trim_end()
    }
}

pub(crate) fn is_example_file(workspace: &Workspace) -> bool {
    EXAMPLES.iter().any(|example| example.robots.as_bytes() == workspace.robots().bytes())
}

pub(crate) fn has_example_paths(workspace: &Workspace) -> bool {
    EXAMPLES.iter().any(|example| example.paths() == workspace.rows.text())
}

/// Returns true if `pasted_text` has a `User-agent` line. Such a paste replaces an example instead
/// of being inserted into it.
pub(crate) fn is_complete_robots_file(pasted_text: &str) -> bool {
    parse_robots(pasted_text)
        .is_ok_and(|robots| robots.lines(Reading::Google).any(|line| line.is_agent()))
}

/// Builds the snapshot shown on a first visit: the first example with the default agents.
pub(crate) fn build_default_snapshot() -> Snapshot {
    Snapshot {
        robots: EXAMPLES[0].robots.into(),
        paths: EXAMPLES[0].paths().into(),
        agents: DEFAULT_AGENTS.map(String::from).into(),
        ..Snapshot::default()
    }
}
