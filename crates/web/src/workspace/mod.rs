//! The user's inputs: the robots.txt, baseline, reading, targets, agents and expectations.
//! Also the evaluation that is derived from them.

mod evaluation;
mod imported_list;
mod list_file;
mod rows;
mod source;

use std::rc::Rc;

use robots_tester_api::agent::{AgentError, validate_agent};
use robots_tester_batch::expectations::ExpectationSet;
use robots_tester_batch::grid::get_agent_title;
use robots_tester_core::{Reading, Robots};
use serde::{Deserialize, Serialize};

pub(crate) use self::evaluation::Evaluation;
pub(crate) use self::imported_list::ImportedList;
pub(crate) use self::list_file::ListFile;
pub(crate) use self::rows::{ImportOrigin, ImportedLists, TargetRows};
pub(crate) use self::source::RobotsSource;

/// A counter that increases whenever the robots.txt, the baseline or the reading changes. It
/// identifies the inputs that a worker reply was computed from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Revision(u32);

/// All user inputs of the open draft.
#[derive(Default)]
pub(crate) struct Workspace {
    // These fields are private so that every change goes through a setter that bumps `revision`.
    source: RobotsSource,
    baseline: Option<RobotsSource>,
    reading: Reading,
    revision: Revision,

    pub(crate) rows: TargetRows,
    /// The expected verdicts. An expectation whose URL is not in `rows` is stored but not counted.
    pub(crate) expectations: Rc<ExpectationSet>,
    /// The agent name of each saved grid column.
    pub(crate) agents: Vec<String>,
    /// The text of the "Your own user agent" input. It is the last grid column until the user
    /// saves it to `agents`.
    pub(crate) custom_agent: String,
}

impl Workspace {
    pub(crate) fn source(&self) -> &RobotsSource {
        &self.source
    }

    pub(crate) fn robots(&self) -> &Robots {
        &self.source.robots
    }

    /// Returns the robots.txt that `source` is compared with, or `None` if no baseline is set.
    pub(crate) fn baseline(&self) -> Option<&RobotsSource> {
        self.baseline.as_ref()
    }

    pub(crate) fn reading(&self) -> Reading {
        self.reading
    }

    pub(crate) fn revision(&self) -> Revision {
        self.revision
    }

    /// Returns true if the editor text exceeds the parser's size limit.
    pub(crate) fn is_too_large(&self) -> bool {
        self.source.size_error.is_some()
    }

    pub(crate) fn validate_custom_agent(&self) -> Result<(), AgentError> {
        validate_agent(&self.custom_agent, &[self.robots()])
    }

    /// Returns the agent name of each grid column: `agents`, followed by `custom_agent` unless it
    /// is invalid or already has a column.
    pub(crate) fn get_column_agents(&self) -> Vec<String> {
        let mut column_agents = self.agents.clone();
        if self.validate_custom_agent().is_ok()
            && self.find_column_index(&self.custom_agent).is_none()
        {
            column_agents.push(self.custom_agent.clone());
        }
        column_agents
    }

    /// Returns the index in `agents` of the crawler that `name` identifies, or `None`. Compares
    /// column titles case-insensitively, so `googlebot` and `Googlebot/2.1` match `Googlebot`.
    pub(crate) fn find_column_index(&self, name: &str) -> Option<usize> {
        let normalize_title =
            |name: &str| get_agent_title(&self.robots().agent(name, self.reading)).to_lowercase();
        let requested_title = normalize_title(name);
        self.agents.iter().position(|agent_name| normalize_title(agent_name) == requested_title)
    }

    /// Reparses the robots.txt from the editor's `text` and increments the revision.
    pub(crate) fn edit_source(&mut self, text: &str) {
        let was_too_large = self.is_too_large();
        self.source.set_text(text);
        // While `text` stays over the size limit, the parsed file and its revision do not change.
        if !was_too_large || !self.is_too_large() {
            self.revision.0 += 1;
        }
    }

    pub(crate) fn set_source(&mut self, source: RobotsSource) {
        self.source = source;
        self.revision.0 += 1;
    }

    pub(crate) fn set_baseline(&mut self, baseline: Option<RobotsSource>) {
        self.baseline = baseline;
        self.revision.0 += 1;
    }

    pub(crate) fn set_reading(&mut self, reading: Reading) {
        self.reading = reading;
        self.revision.0 += 1;
    }
}
