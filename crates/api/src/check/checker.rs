//! Checks targets for one agent, and caches the checkers of a file.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use robots_tester_batch::grid::{Grid, GridColumn};
use robots_tester_core::inspect::{self, InspectAgent};
use robots_tester_core::signals::Signals;
use robots_tester_core::{Agent, Reading, Robots, Target};
use robots_tester_url_lists::Entry;

use super::{CheckOutcome, CheckRequest, CheckResult, TargetFailure};
use crate::agent::resolve_agent;
use crate::origin::Origin;
use crate::{ApiError, warnings};

const MAX_CACHED_CHECKERS: usize = 16;

/// Checks targets for one agent. The warnings included in each result are computed lazily.
pub struct Checker {
    user_agent: String,
    agent: Agent,
    agent_warnings: OnceCell<Vec<String>>,
    file_context: Rc<FileContext>,
}

/// The state that the checkers of one file share. The file-level warnings of each reading are
/// computed lazily, because that scans every line.
#[derive(Default)]
struct FileContext {
    /// The origin that the file came from, if known. A URL on another origin gets no verdict.
    origin: Option<Origin>,
    rfc_warnings: OnceCell<Vec<String>>,
    google_warnings: OnceCell<Vec<String>>,
}

/// FIFO cache of the [`Checker`]s for one file, for callers that query agents in arbitrary order.
pub struct CheckerCache {
    robots: Robots,
    file_context: Rc<FileContext>,
    /// Cached checkers keyed by user agent and reading, in insertion order.
    checkers: IndexMap<(String, Reading), Rc<Checker>>,
}

impl CheckerCache {
    pub fn new(robots: &Robots, origin: Option<Origin>) -> Self {
        Self {
            robots: robots.clone(),
            file_context: Rc::new(FileContext { origin, ..FileContext::default() }),
            checkers: IndexMap::new(),
        }
    }

    /// Returns the checker for `request`. On a cache miss, creates it and evicts the oldest entry
    /// if the cache is full.
    ///
    /// # Errors
    ///
    /// Returns an error if `request.user_agent` is not a single crawler.
    pub fn get_or_insert(&mut self, request: CheckRequest<'_>) -> Result<Rc<Checker>, ApiError> {
        let CheckRequest { user_agent, reading } = request;
        let key = (user_agent.to_owned(), reading);
        if let Some(checker) = self.checkers.get(&key) {
            return Ok(checker.clone());
        }
        let agent = resolve_agent(&self.robots, user_agent, reading)?;
        if self.checkers.len() >= MAX_CACHED_CHECKERS {
            self.checkers.shift_remove_index(0);
        }
        let checker = Rc::new(Checker::with_context(user_agent, agent, &self.file_context));
        self.checkers.insert(key, checker.clone());
        Ok(checker)
    }
}

impl Checker {
    pub(super) fn new(user_agent: &str, agent: Agent) -> Self {
        Self::with_context(user_agent, agent, &Rc::default())
    }

    fn with_context(user_agent: &str, agent: Agent, file_context: &Rc<FileContext>) -> Self {
        Self {
            user_agent: user_agent.to_owned(),
            agent,
            agent_warnings: OnceCell::new(),
            file_context: file_context.clone(),
        }
    }

    #[inline]
    pub fn agent(&self) -> &Agent {
        &self.agent
    }

    /// Returns the warnings about the agent, followed by the warnings about the file.
    pub fn iter_warnings(&self) -> impl Iterator<Item = &str> {
        let reading = self.agent.reading();
        let agent_warnings =
            self.agent_warnings.get_or_init(|| warnings::collect_agent_warnings(&self.agent));
        let warnings_cell = if reading == Reading::Google {
            &self.file_context.google_warnings
        } else {
            &self.file_context.rfc_warnings
        };
        let file_warnings = warnings_cell
            .get_or_init(|| warnings::collect_file_warnings(self.agent.robots(), reading));
        agent_warnings.iter().chain(file_warnings).map(String::as_str)
    }

    /// Returns only the verdict for `target_text`, which is faster than [`Self::check_target`].
    ///
    /// # Errors
    ///
    /// Returns an error if `target_text` is not a valid target, or is on another origin.
    #[inline]
    pub fn is_allowed(&self, target_text: &str) -> Result<bool, ApiError> {
        Ok(self.agent.allows(&self.parse_target(target_text)?))
    }

    /// Returns the usage signals that apply to `target_text`.
    ///
    /// # Errors
    ///
    /// Returns an error if `target_text` is not a valid target, or is on another origin.
    pub fn get_signals(&self, target_text: &str) -> Result<Signals, ApiError> {
        Ok(self.agent.signals(&self.parse_target(target_text)?))
    }

    #[inline]
    fn parse_target<'a>(&self, text: &'a str) -> Result<Target<'a>, ApiError> {
        let target = Target::parse(text)?;
        if let Some(origin) = &self.file_context.origin {
            origin.validate_target(text, &target)?;
        }
        Ok(target)
    }

    /// Returns the verdict for `target_text` with its evidence, or the reason that it has none.
    pub fn check_target<'a>(&'a self, target_text: &'a str) -> CheckOutcome<'a> {
        match self.parse_target(target_text) {
            Ok(target) => self.check_entry(&Entry { text: target_text, target: Ok(target) }),
            Err(error) => CheckOutcome::Failed(TargetFailure {
                target: target_text,
                error: error.to_string(),
            }),
        }
    }

    /// Like [`Self::check_target`] for an `entry` that is already parsed. Its origin is not checked.
    pub fn check_entry<'a>(&'a self, entry: &Entry<'a>) -> CheckOutcome<'a> {
        let target_text = entry.text;
        let target = match &entry.target {
            Ok(target) => target,
            Err(error) => {
                return CheckOutcome::Failed(TargetFailure {
                    target: target_text,
                    error: error.to_string(),
                });
            }
        };
        let decision = self.agent.decide(target);
        let target_note =
            inspect::get_target_note(target).map(|target_note| target_note.to_string().into());
        let rfc_warning =
            warnings::get_rfc_deviation_warning(&self.agent, target, &decision).map(Cow::from);
        CheckOutcome::Checked(CheckResult {
            user_agent: &self.user_agent,
            target: target_text,
            matched_rule: decision.matched_rule().cloned(),
            product_token: decision.product_token,
            reading: decision.reading,
            path: decision.path,
            allowed: decision.allowed,
            matched_group: decision.matched_group,
            competing_rules: decision.competing_rules,
            readings_differ: decision.readings_differ,
            warnings: target_note
                .into_iter()
                .chain(rfc_warning)
                .chain(self.iter_warnings().map(Cow::from))
                .collect(),
        })
    }
}

/// Builds one [`Checker`] per column of `grid`. The checkers share the file-level warnings.
pub fn build_checkers(grid: &Grid) -> Vec<Checker> {
    let file_context = Rc::default();
    let build_checker = |column: &GridColumn| {
        Checker::with_context(&column.name, column.agent.clone(), &file_context)
    };
    grid.columns().iter().map(build_checker).collect()
}

/// Returns the warnings of all columns of `grid`, without repeating those that columns share.
pub fn collect_grid_warnings(grid: &Grid) -> Vec<String> {
    let checkers = build_checkers(grid);
    let shared_warnings: IndexSet<&str> =
        checkers.iter().flat_map(Checker::iter_warnings).collect();
    let group_warnings = grid
        .columns()
        .iter()
        .filter_map(|column| warnings::get_group_selection_warning(&column.agent));
    group_warnings.chain(shared_warnings.into_iter().map(String::from)).collect()
}
