//! A sequence of edit steps, in which each step applies to the output of the previous one.

use robots_tester_core::inspect::NonRobotsContent;
use robots_tester_core::limits::OverLimit;
use robots_tester_core::{Robots, proof};
use robots_tester_text::truncate_with_ellipsis;
use thiserror::Error;

use crate::edit::verify::VerifyError;
use crate::edit::{self, Edit, TextEditor};

/// One batch of edits, and the file to which their byte offsets refer.
pub struct EditStep {
    pub old_robots: Robots,
    pub edits: Vec<Edit>,
}

pub struct EditSequence {
    /// The file after the last step.
    pub robots: Robots,
    /// The steps in order of application. Empty if no change was needed.
    pub steps: Vec<EditStep>,
}

/// Reason why a policy, a suggestion or a quick fix cannot be applied to a file. Each message is a
/// clause to embed in a sentence.
#[derive(Debug, PartialEq, Eq, Error)]
pub enum RewriteError {
    /// The file has content such as HTML or UTF-16, which adding rules cannot make valid.
    #[error(
        "rules cannot be added, because the input is not a robots.txt file. {}",
        .0.describe().trim_end_matches('.')
    )]
    NotRobotsTxt(NonRobotsContent),
    #[error(transparent)]
    Verification(#[from] VerifyError),
    #[error(transparent)]
    TooLarge(#[from] OverLimit),
    #[error(
        "the rules for {0} cannot be separated from other crawlers' rules in every reading; fix the lines that lint reports first"
    )]
    InseparableGroups(String),
    #[error(
        "{} is expected to be both refused and permitted for {agent}",
        truncate_with_ellipsis(path)
    )]
    ConflictingVerdicts { path: String, agent: String },
    #[error("/robots.txt is always permitted, so no rule can refuse it")]
    RobotsTxtRefused,
    #[error(
        "no candidate rule gives {} the expected verdict for {agent}{}",
        truncate_with_ellipsis(path),
        .line.map(|line| format!("; change the rule on line {line} first")).unwrap_or_default()
    )]
    Unsatisfiable { path: String, agent: String, line: Option<u32> },
}

impl EditSequence {
    /// Returns true if at least one step has edited the file.
    pub fn has_changes(&self) -> bool {
        !self.steps.is_empty()
    }

    pub(crate) fn new(robots: &Robots) -> Result<Self, RewriteError> {
        match NonRobotsContent::detect(robots.bytes()) {
            Some(kind) => Err(RewriteError::NotRobotsTxt(kind)),
            None => Ok(Self { robots: robots.clone(), steps: Vec::new() }),
        }
    }

    pub(crate) fn create_editor(&self) -> TextEditor<'_> {
        TextEditor::new(self.robots.bytes())
    }

    /// Applies `edits` to `robots` and records them as one step. Does nothing if `edits` is empty.
    pub(crate) fn apply_step(&mut self, edits: Vec<Edit>) -> Result<(), OverLimit> {
        if edits.is_empty() {
            return Ok(());
        }
        let edited_robots = proof::parse_with_same_limit(
            &self.robots,
            &edit::apply_edits(self.robots.bytes(), &edits),
        )?;
        self.push_step(edits, edited_robots);
        Ok(())
    }

    /// Records `edits` as one step without applying them. `edited_robots` must be their result, as
    /// returned by the verifier.
    pub(crate) fn push_step(&mut self, edits: Vec<Edit>, edited_robots: Robots) {
        let old_robots = std::mem::replace(&mut self.robots, edited_robots);
        self.steps.push(EditStep { old_robots, edits });
    }
}
