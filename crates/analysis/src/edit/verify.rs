//! Verification of every edit that the product proposes.
//!
//! An edit declares an [`EditScope`], and the exact comparison checks the edited file against that
//! scope in every reading. Multiple edits are verified together, because edits that are safe
//! separately can be unsafe combined: either of two equivalent rules can be removed, but not both.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use robots_tester_core::crawlers::{self, TRAINING_TOKEN};
use robots_tester_core::inspect::{InspectAgent, InspectRobots, extract_product_token};
use robots_tester_core::limits::{GOOGLE_FILE_BYTES, OverLimit};
use robots_tester_core::{Reading, Robots, proof};
use robots_tester_text::{join_with_and, truncate_with_ellipsis};
use thiserror::Error;

use crate::agents::{MAIN_SEARCH_ENGINES, format_agent_names, resolve_agent};
use crate::budget::{Budget, BudgetResult, OutOfBudgetError};
use crate::compare::{RecordChange, RecordField, SignalName, VerdictChange, compare_with_budget};
use crate::edit::{self, Edit, EditRanges};
use crate::groups::{GroupModel, parse_selected_names};
use crate::lint::LintCode;

/// The changes that an edit may cause. Every scope allows adding a sitemap URL, because that only
/// makes the sitemap visible to more crawlers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum EditScope {
    /// No verdict, crawl delay or signal may change.
    #[default]
    ChangesNothing,
    /// Paths that an edited rule matches may change from permitted to refused.
    Refuses,
    /// Paths that an edited rule matches may change from refused to permitted.
    Permits,
    /// Paths that an edited rule matches may change in either direction.
    RewritesRules,
    /// Any change is allowed for the crawlers of the edited groups, because repairing an ignored
    /// line can activate a whole group, or separate it from the next group.
    RepairsGroups,
    /// Paths may change from permitted to refused, for the listed crawlers only.
    RefusesCrawlers(Vec<String>),
    /// Any change is allowed for the crawlers in `names`. The signals in `signals`, such as
    /// `Content-Signal ai-train`, may change for all crawlers.
    SetsCrawlers { names: Vec<String>, signals: Vec<SignalName> },
    /// Paths that an edited rule matches may change, for the listed crawlers only.
    RewritesRulesFor(Vec<String>),
}

impl EditScope {
    /// Merges `scopes` into one scope for a batch of edits. Falls back to `RepairsGroups` if no
    /// narrower variant covers them all.
    pub(crate) fn from_union<'a>(scopes: impl Iterator<Item = &'a Self>) -> Self {
        scopes.fold(Self::ChangesNothing, |merged_scope, next_scope| {
            match (merged_scope, next_scope) {
                (merged_scope, _)
                    if merged_scope == *next_scope || *next_scope == Self::ChangesNothing =>
                {
                    merged_scope
                }
                (Self::ChangesNothing, _) => next_scope.clone(),
                (Self::RefusesCrawlers(names), Self::RefusesCrawlers(next_names)) => {
                    Self::RefusesCrawlers([&names[..], next_names].concat())
                }
                (
                    Self::Refuses | Self::Permits | Self::RewritesRules,
                    Self::Refuses | Self::Permits | Self::RewritesRules,
                ) => Self::RewritesRules,
                _ => Self::RepairsGroups,
            }
        })
    }
}

/// Result of edits that were verified to stay within their scope.
pub struct VerifiedEdit {
    pub robots: Robots,
    /// The [`MAIN_SEARCH_ENGINES`] to which the edits newly refuse `/`. The caller must warn the
    /// user before applying the edits.
    pub blocked_engines: Vec<&'static str>,
}

/// Reason for rejecting an edit. Each message is a clause to embed in a sentence.
#[derive(Debug, Error, PartialEq, Eq)]
pub enum VerifyError {
    #[error(
        "the edit would also {} {} for {}",
        if *is_permitted { "allow" } else { "block" },
        truncate_with_ellipsis(path),
        format_agent_names(agents)
    )]
    ChangesVerdict { agents: Vec<String>, path: String, is_permitted: bool },
    #[error("the edit would also change a {0} record")]
    ChangesRecord(RecordField),
    #[error("the edit would block the home page for {}", join_with_and(.0))]
    ClosesSite(Vec<&'static str>),
    #[error("the edit would introduce a new {0} finding")]
    AddsFinding(LintCode),
    #[error(
        "Google reads only the first 500 KiB, and the edit would change which lines are within that limit: {0}. Shorten the file first, for example with lint --fix --tidy"
    )]
    MovesGoogleTruncation(Box<VerifyError>),
    #[error("the edit would not resolve the {0} finding")]
    FindingRemains(LintCode),
    #[error("the work budget was exhausted before the edit could be verified")]
    Inconclusive,
    #[error(transparent)]
    TooLarge(#[from] OverLimit),
}

impl From<OutOfBudgetError> for VerifyError {
    fn from(_: OutOfBudgetError) -> Self {
        Self::Inconclusive
    }
}

/// Applies `edits` to `robots`, and verifies that their combined effect is within `scope`.
///
/// # Errors
///
/// Returns a [`VerifyError`] if a verdict or record changes outside `scope`, the work budget is
/// exhausted, or the edited file exceeds the size limit.
pub fn verify_edits(
    robots: &Robots,
    edits: &[Edit],
    scope: &EditScope,
) -> Result<VerifiedEdit, VerifyError> {
    verify_with_budget(robots, &Vec::from_iter(edits), scope, &Budget::new())
}

/// Runs [`verify_edits`] with the work charged to `budget`.
pub(crate) fn verify_with_budget(
    old_robots: &Robots,
    edits: &[&Edit],
    scope: &EditScope,
    budget: &Budget,
) -> Result<VerifiedEdit, VerifyError> {
    budget.charge(old_robots.bytes().len() * 4 + edits.len() * 50)?;
    let new_robots = proof::parse_with_same_limit(
        old_robots,
        &edit::apply_edits(old_robots.bytes(), edits.iter().copied()),
    )?;
    check_scope(
        [old_robots, &new_robots],
        &EditRanges::from_edits(edits.iter().copied()),
        scope,
        budget,
    )?;
    Ok(VerifiedEdit {
        blocked_engines: find_newly_blocked_engines(old_robots, &new_robots),
        robots: new_robots,
    })
}

/// Verifies that the changes from `old_robots` to `new_robots` are within `scope`. `scope` must be
/// defined by crawler names alone, because the edited lines are not known.
pub(crate) fn verify_rewrite(
    old_robots: &Robots,
    new_robots: &Robots,
    scope: &EditScope,
) -> Result<(), VerifyError> {
    check_scope([old_robots, new_robots], &EditRanges::from_edits([]), scope, &Budget::new())
}

/// Checks the differences between `files` against `scope`. Returns `MovesGoogleTruncation` if a
/// verdict changes outside `scope` only because Google truncates a file at 500 KiB.
fn check_scope(
    files: [&Robots; 2],
    edit_ranges: &EditRanges,
    scope: &EditScope,
    budget: &Budget,
) -> Result<(), VerifyError> {
    let is_truncated = |robots: &&Robots| {
        robots.bytes().len() > GOOGLE_FILE_BYTES && !proof::is_size_limit_removed(robots)
    };
    match check_every_reading(files, edit_ranges, scope, budget) {
        Err(error @ VerifyError::ChangesVerdict { .. }) if files.iter().any(is_truncated) => {
            let untruncated_files = files.map(proof::remove_size_limit);
            check_every_reading(untruncated_files.each_ref(), edit_ranges, scope, budget)?;
            Err(VerifyError::MovesGoogleTruncation(error.into()))
        }
        result => result,
    }
}

fn check_every_reading(
    [old_robots, new_robots]: [&Robots; 2],
    edit_ranges: &EditRanges,
    scope: &EditScope,
    budget: &Budget,
) -> Result<(), VerifyError> {
    let checker = ScopeChecker::new([old_robots, new_robots], edit_ranges, scope);
    for reading in Reading::ALL {
        let comparison = compare_with_budget(old_robots, new_robots, &[], reading, budget);
        for change in &comparison.changes {
            checker.check_verdict(change, reading, budget)?;
        }
        for change in &comparison.other_changes {
            checker.check_record(change, reading, budget)?;
        }
        if !comparison.complete {
            return Err(VerifyError::Inconclusive);
        }
    }
    Ok(())
}

/// Returns the [`MAIN_SEARCH_ENGINES`] that, in at least one reading, may fetch `/` under
/// `old_robots` but not under `new_robots`.
pub fn find_newly_blocked_engines(old_robots: &Robots, new_robots: &Robots) -> Vec<&'static str> {
    let home_page = proof::build_unchecked_target("/");
    let is_newly_blocked = |engine: &&str| {
        let can_fetch = |robots: &Robots, reading| robots.agent(engine, reading).allows(&home_page);
        Reading::ALL
            .into_iter()
            .any(|reading| can_fetch(old_robots, reading) && !can_fetch(new_robots, reading))
    };
    MAIN_SEARCH_ENGINES.into_iter().filter(is_newly_blocked).collect()
}

/// An [`EditScope`] resolved to the line numbers and group names of one specific edit.
struct ScopeChecker<'a> {
    files: [&'a Robots; 2],
    scope: &'a EditScope,
    /// Numbers of the edited lines, in the old file and in the new file.
    edited_lines: [HashSet<u32>; 2],
    /// Lowercase `User-agent` names. A crawler is in scope if it follows a group with one of them.
    group_names: HashSet<String>,
    /// Memoised results of `is_agent_in_scope`, by reading and agent name.
    in_scope_cache: RefCell<HashMap<Reading, HashMap<String, bool>>>,
}

impl<'a> ScopeChecker<'a> {
    fn new(files: [&'a Robots; 2], edit_ranges: &EditRanges, scope: &'a EditScope) -> Self {
        let mut checker = Self {
            files,
            scope,
            edited_lines: Default::default(),
            group_names: HashSet::new(),
            in_scope_cache: RefCell::default(),
        };
        if let EditScope::RefusesCrawlers(names)
        | EditScope::SetsCrawlers { names, .. }
        | EditScope::RewritesRulesFor(names) = scope
        {
            // A strict parser truncates `AI2Bot` to the product token `AI`, so include both forms.
            let tokens = names.iter().map(|name| get_product_token(name));
            let names_and_tokens = names.iter().map(String::as_str).chain(tokens);
            checker.group_names = names_and_tokens.map(str::to_ascii_lowercase).collect();
        }
        if *scope != EditScope::ChangesNothing {
            checker.edited_lines = [
                find_lines_in_ranges(files[0], &edit_ranges.old_ranges),
                find_lines_in_ranges(files[1], &edit_ranges.new_ranges),
            ];
        }
        if *scope == EditScope::RepairsGroups {
            for (robots, line_numbers) in files.iter().zip(&checker.edited_lines) {
                checker.group_names.extend(collect_group_names(robots, line_numbers));
            }
        }
        checker
    }

    fn check_verdict(
        &self,
        change: &VerdictChange,
        reading: Reading,
        budget: &Budget,
    ) -> Result<(), VerifyError> {
        let is_permitted = change.after.allowed;
        // Every path of `change` matches both its old and its new winning rule.
        let rules = [&change.before.matched_rule, &change.after.matched_rule];
        let is_by_edited_rule = rules.iter().zip(&self.edited_lines).any(|(rule, line_numbers)| {
            rule.as_ref().is_some_and(|rule| line_numbers.contains(&rule.line))
        });
        let out_of_scope_agents = match self.scope {
            EditScope::Refuses if is_by_edited_rule && !is_permitted => Vec::new(),
            EditScope::Permits if is_by_edited_rule && is_permitted => Vec::new(),
            EditScope::RewritesRules if is_by_edited_rule => Vec::new(),
            EditScope::RepairsGroups | EditScope::SetsCrawlers { .. } => {
                self.find_out_of_scope_agents(&change.agents, reading, budget)?
            }
            EditScope::RewritesRulesFor(_) if is_by_edited_rule => {
                self.find_out_of_scope_agents(&change.agents, reading, budget)?
            }
            EditScope::RefusesCrawlers(_) if !is_permitted => {
                self.find_out_of_scope_agents(&change.agents, reading, budget)?
            }
            _ => change.agents.clone(),
        };
        if out_of_scope_agents.is_empty() {
            return Ok(());
        }
        Err(VerifyError::ChangesVerdict {
            agents: out_of_scope_agents,
            path: change.example.clone(),
            is_permitted,
        })
    }

    fn check_record(
        &self,
        change: &RecordChange,
        reading: Reading,
        budget: &Budget,
    ) -> Result<(), VerifyError> {
        let is_in_scope = match change.field {
            RecordField::Sitemap => {
                let is_url_added = change.after.as_ref().is_some_and(|url| url.starts_with("http"));
                is_url_added || *self.scope == EditScope::RepairsGroups
            }
            RecordField::Signal(SignalName::TrainingGroup) => {
                self.group_names.contains(TRAINING_TOKEN)
            }
            RecordField::Signal(name)
                if let EditScope::SetsCrawlers { signals, .. } = self.scope
                    && signals.contains(&name) =>
            {
                true
            }
            // A `Content-Signal` in the `*` group also applies to named crawlers.
            RecordField::Signal(SignalName::ContentSignal(_)) if self.group_names.contains("*") => {
                true
            }
            _ => self.find_out_of_scope_agents(&change.agents, reading, budget)?.is_empty(),
        };
        if is_in_scope { Ok(()) } else { Err(VerifyError::ChangesRecord(change.field)) }
    }

    /// Returns the agents in `names` that follow no in-scope group in either file.
    fn find_out_of_scope_agents(
        &self,
        names: &[String],
        reading: Reading,
        budget: &Budget,
    ) -> BudgetResult<Vec<String>> {
        let mut in_scope_cache = self.in_scope_cache.borrow_mut();
        let reading_cache = in_scope_cache.entry(reading).or_default();
        let mut out_of_scope_names = Vec::new();
        for name in names {
            budget.charge(10)?;
            if !reading_cache.contains_key(name) {
                reading_cache.insert(name.clone(), self.is_agent_in_scope(name, reading, budget)?);
            }
            if !reading_cache[name] {
                out_of_scope_names.push(name.clone());
            }
        }
        Ok(out_of_scope_names)
    }

    fn is_agent_in_scope(
        &self,
        name: &str,
        reading: Reading,
        budget: &Budget,
    ) -> BudgetResult<bool> {
        let is_name_in_scope = |name: &str| self.group_names.contains(&name.to_ascii_lowercase());
        // An unknown name such as `GPTBot 1.0` is treated as an alias of its token, `GPTBot`.
        if is_name_in_scope(name)
            || crawlers::find(name).is_none() && is_name_in_scope(get_product_token(name))
        {
            return Ok(true);
        }
        for robots in self.files {
            let agent = resolve_agent(robots, name, reading, budget)?;
            if agent
                .selections()
                .iter()
                .filter_map(|selection| selection.get_matched_group())
                .any(is_name_in_scope)
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn get_product_token(name: &str) -> &str {
    &name[..extract_product_token(name.as_bytes()).len()]
}

/// Returns the numbers of the lines that overlap any of `ranges`, which must be sorted by offset.
fn find_lines_in_ranges(robots: &Robots, ranges: &[Range<usize>]) -> HashSet<u32> {
    let mut ranges = ranges.iter().peekable();
    let mut line_numbers = HashSet::new();
    for line in robots.lines(Reading::Rfc9309) {
        // A non-empty range that ends with a line break does not include the next line.
        let is_before_line = |range: &&Range<usize>| {
            range.end < line.span.start || range.end == line.span.start && !range.is_empty()
        };
        while ranges.next_if(is_before_line).is_some() {}
        let Some(range) = ranges.peek() else { break };
        if range.start <= line.span.end {
            line_numbers.insert(line.number);
        }
    }
    line_numbers
}

/// Returns the lowercase agent names of each group that contains one of `line_numbers`, in either
/// reading.
fn collect_group_names(robots: &Robots, line_numbers: &HashSet<u32>) -> HashSet<String> {
    let groups = GroupModel::with_agents_and_rules(robots);
    let mut names = HashSet::new();
    for reading in [Reading::Rfc9309, Reading::Google] {
        let mut visited_groups = HashSet::new();
        for group in
            line_numbers.iter().filter_map(|&line| groups.get_outline(reading).find_group(line))
        {
            if visited_groups.insert(group.get_line_range()) {
                let selected_names =
                    group.iter_agents().flat_map(|line| parse_selected_names(robots, line));
                names.extend(selected_names.map(|name| name.to_ascii_lowercase()));
            }
        }
    }
    names
}
