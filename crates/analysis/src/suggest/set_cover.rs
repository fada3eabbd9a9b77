//! Greedy set cover that selects a small set of rules giving each URL its expected verdict.
//!
//! Each URL whose verdict must change generates candidate rules. All candidates are written into
//! one robots.txt, so that the ordinary matcher can compute which URLs each one matches. The greedy
//! loop then repeatedly selects the candidate that fixes the most URLs per unit of cost and breaks
//! none. Finally, a few broad candidates that do break URLs are tried, in case they need far fewer
//! rules even with exceptions for those URLs.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use indexmap::IndexMap;
use robots_tester_core::inspect::InspectAgent;
use robots_tester_core::{Reading, Robots, Rule, RuleKind, Target, parse_robots, proof};

use super::insert::NewRule;
use super::patterns::{self, CandidatePattern, PatternKind};

/// Minimum number of rules that a plan with exceptions must save, as exceptions are harder to read.
const MIN_RULES_SAVED: usize = 2;
/// Minimum number of URLs that a broad rule must fix for each exact-path exception that it needs.
/// Such exceptions overfit the list: similar unlisted URLs would still change verdict.
const MIN_URLS_PER_EXACT_EXCEPTION: usize = 10;
const MAX_TRIALS: usize = 24;
/// Upper bound on the trial count multiplied by the URL count. At least 3 trials are allowed.
const MAX_TRIAL_EVALUATIONS: usize = 50_000;
/// Size at which a candidate file is split, which is well below the parser's file size limit.
const MAX_CANDIDATE_FILE_BYTES: usize = 8 << 20;

/// A target and the verdict that the suggested rules must give it.
#[derive(Clone)]
pub(super) struct Constraint<'a> {
    pub(super) target: &'a Target<'a>,
    /// The expected verdict of `target`.
    pub(super) should_allow: bool,
    /// The rule that currently decides `target`, or `None` if no rule matches.
    pub(super) winning_rule: Option<Rule<'a>>,
}

impl Constraint<'_> {
    pub(super) fn is_satisfied(&self) -> bool {
        self.winning_rule.as_ref().is_none_or(Rule::allows) == self.should_allow
    }

    /// Returns true if `rule` would become `winning_rule`: it has higher precedence, or it has the
    /// same pattern and therefore replaces that rule.
    fn is_overridden_by(&self, rule: &Rule<'_>) -> bool {
        let get_precedence = |rule: &Rule<'_>| (rule.octet_length, rule.allows());
        self.winning_rule.as_ref().is_none_or(|winning_rule| {
            get_precedence(rule) > get_precedence(winning_rule)
                || rule.pattern == winning_rule.pattern
        })
    }
}

#[derive(Clone)]
struct RuleCandidate {
    pattern: CandidatePattern,
    is_allow: bool,
    /// The parsed rule, or `None` if it matches no target. The `&` variant of a parameter pattern
    /// has the same length, and therefore the same precedence.
    rule: Option<Rule<'static>>,
    /// Indexes of the constraints whose target `pattern` matches.
    matched_indexes: Vec<usize>,
}

impl RuleCandidate {
    /// Returns how many of `constraints` this candidate would fix, and how many it would break.
    fn count_effects(&self, constraints: &[Constraint<'_>]) -> (usize, usize) {
        let won_constraints = self
            .iter_won_indexes(constraints)
            .map(|constraint_index| &constraints[constraint_index]);
        won_constraints.fold((0, 0), |(fixed_count, broken_count), constraint| {
            match constraint.should_allow == self.is_allow {
                true => (fixed_count + usize::from(!constraint.is_satisfied()), broken_count),
                false => (fixed_count, broken_count + 1),
            }
        })
    }

    /// Returns the indexes of the `constraints` for which this candidate would be the winning rule.
    fn iter_won_indexes(&self, constraints: &[Constraint<'_>]) -> impl Iterator<Item = usize> {
        let is_winner = |&constraint_index: &usize| {
            self.rule
                .as_ref()
                .is_some_and(|rule| constraints[constraint_index].is_overridden_by(rule))
        };
        self.matched_indexes.iter().copied().filter(is_winner)
    }

    fn apply(&self, constraints: &mut [Constraint<'_>]) {
        for constraint_index in Vec::from_iter(self.iter_won_indexes(constraints)) {
            constraints[constraint_index].winning_rule = self.rule.clone();
        }
    }
}

/// Returns rules that satisfy `constraints`, sorted by pattern. A constraint that no candidate can
/// satisfy is left unsatisfied, so the caller must check the result.
pub(super) fn select_rules(constraints: &[Constraint<'_>], reading: Reading) -> Vec<NewRule> {
    let candidates = generate_candidates(constraints, reading);
    let mut plan = run_greedy_cover(&candidates, constraints.to_vec());
    let mut forced_candidates: Vec<&RuleCandidate> = Vec::new();
    let trial_count = (MAX_TRIAL_EVALUATIONS / constraints.len().max(1)).clamp(3, MAX_TRIALS);
    for candidate in
        rank_broad_candidates(&candidates, &plan, constraints).into_iter().take(trial_count)
    {
        let mut trial_constraints = constraints.to_vec();
        let mut trial_plan: Vec<RuleCandidate> =
            forced_candidates.iter().copied().chain([candidate]).cloned().collect();
        trial_plan.iter().for_each(|trial_candidate| trial_candidate.apply(&mut trial_constraints));
        trial_plan.extend(run_greedy_cover(
            &self::generate_candidates(&trial_constraints, reading),
            trial_constraints,
        ));
        let is_exact_exception = |trial_candidate: &&RuleCandidate| {
            trial_candidate.is_allow != candidate.is_allow
                && trial_candidate.pattern.kind == PatternKind::ExactPath
        };
        let (fixed_count, _) = candidate.count_effects(constraints);
        if trial_plan.iter().filter(is_exact_exception).count() * MIN_URLS_PER_EXACT_EXCEPTION
            > fixed_count
        {
            continue;
        }
        if count_rules(&trial_plan) + MIN_RULES_SAVED <= count_rules(&plan)
            && satisfies_all_constraints(&trial_plan, constraints)
        {
            forced_candidates.push(candidate);
            plan = trial_plan;
        }
    }
    remove_redundant_candidates(&mut plan, constraints);
    // Sort by pattern, so that each exception is adjacent to the rule that it overrides.
    plan.sort_by(|a, b| a.pattern.text.cmp(&b.pattern.text));
    let build_rules = |candidate: &RuleCandidate| {
        let kind = if candidate.is_allow { RuleKind::Allow } else { RuleKind::Disallow };
        candidate
            .pattern
            .to_rule_patterns()
            .into_iter()
            .map(move |pattern| NewRule { kind, pattern })
    };
    plan.iter().flat_map(build_rules).collect()
}

fn count_rules(plan: &[RuleCandidate]) -> usize {
    plan.iter().map(|candidate| candidate.pattern.to_rule_patterns().len()).sum()
}

fn satisfies_all_constraints(plan: &[RuleCandidate], constraints: &[Constraint<'_>]) -> bool {
    let mut constraints = constraints.to_vec();
    plan.iter().for_each(|candidate| candidate.apply(&mut constraints));
    constraints.iter().all(Constraint::is_satisfied)
}

fn generate_candidates(constraints: &[Constraint<'_>], reading: Reading) -> Vec<RuleCandidate> {
    let mut url_counts: IndexMap<(CandidatePattern, bool), usize> = IndexMap::new();
    for constraint in constraints.iter().filter(|constraint| !constraint.is_satisfied()) {
        // Google's comparison form decodes no escapes, so its patterns match in both readings.
        for pattern in patterns::generate_patterns(constraint.target.path(Reading::Google)) {
            *url_counts.entry((pattern, constraint.should_allow)).or_default() += 1;
        }
    }
    let unsatisfied_count =
        constraints.iter().filter(|constraint| !constraint.is_satisfied()).count();
    url_counts.retain(|(pattern, _), url_count| {
        *url_count >= pattern.get_min_url_count(unsatisfied_count)
    });
    let create_candidate = |(pattern, is_allow)| RuleCandidate {
        pattern,
        is_allow,
        rule: None,
        matched_indexes: Vec::new(),
    };
    let mut candidates: Vec<RuleCandidate> = url_counts.into_keys().map(create_candidate).collect();

    let mut rest = &mut candidates[..];
    while !rest.is_empty() {
        let (robots, candidate_indexes) = build_candidate_file(rest);
        let agent = robots.agent("*", reading);
        for (constraint_index, constraint) in constraints.iter().enumerate() {
            for rule in agent.main_selection().find_matching_rules(constraint.target) {
                let candidate = &mut rest[candidate_indexes[rule.line as usize - 2]];
                if candidate.matched_indexes.last() != Some(&constraint_index) {
                    candidate.matched_indexes.push(constraint_index);
                }
                candidate.rule.get_or_insert_with(|| rule.into_owned());
            }
        }
        rest = &mut rest[candidate_indexes[candidate_indexes.len() - 1] + 1..];
    }
    candidates
}

/// Builds a robots.txt from the leading `candidates` that fit in [`MAX_CANDIDATE_FILE_BYTES`].
/// Also returns the candidate index of each rule line, starting at line 2.
fn build_candidate_file(candidates: &[RuleCandidate]) -> (Robots, Vec<usize>) {
    let mut text = String::from("User-agent: *\n");
    let mut candidate_indexes = Vec::new();
    for (candidate_index, candidate) in candidates.iter().enumerate() {
        for pattern in candidate.pattern.to_rule_patterns() {
            text.extend([if candidate.is_allow { "Allow:" } else { "Disallow:" }, &pattern, "\n"]);
            candidate_indexes.push(candidate_index);
        }
        if text.len() > MAX_CANDIDATE_FILE_BYTES {
            break;
        }
    }
    (
        proof::remove_size_limit(
            &parse_robots(text).expect("MAX_CANDIDATE_FILE_BYTES is below limits::ROBOTS"),
        ),
        candidate_indexes,
    )
}

fn run_greedy_cover(
    candidates: &[RuleCandidate],
    mut constraints: Vec<Constraint<'_>>,
) -> Vec<RuleCandidate> {
    let compute_rank = |candidate_index: usize, constraints: &[Constraint<'_>]| {
        let RuleCandidate { pattern, .. } = &candidates[candidate_index];
        let (fixed_count, broken_count) = candidates[candidate_index].count_effects(constraints);
        let score = fixed_count * 6 / pattern.get_cost();
        (fixed_count > 0 && broken_count == 0).then_some((
            score,
            Reverse(pattern.kind),
            pattern.text.len(),
            Reverse(candidate_index),
        ))
    };
    let mut heap: BinaryHeap<_> = (0..candidates.len())
        .filter_map(|candidate_index| compute_rank(candidate_index, &constraints))
        .collect();
    let mut plan = Vec::new();
    // Lazy greedy selection: scores only decrease, so a popped rank that is unchanged is the best.
    while let Some(stored_rank @ (.., Reverse(candidate_index))) = heap.pop() {
        match compute_rank(candidate_index, &constraints) {
            Some(current_rank) if current_rank == stored_rank => {
                candidates[candidate_index].apply(&mut constraints);
                plan.push(candidates[candidate_index].clone());
            }
            current_rank => heap.extend(current_rank),
        }
    }
    plan
}

/// Returns the `candidates` that break a constraint but could replace several rules of `plan`,
/// sorted by the number of rules replaced, highest first.
fn rank_broad_candidates<'a>(
    candidates: &'a [RuleCandidate],
    plan: &[RuleCandidate],
    constraints: &[Constraint<'_>],
) -> Vec<&'a RuleCandidate> {
    let mut fixing_steps = vec![None; constraints.len()];
    for (step_index, candidate) in plan.iter().enumerate().rev() {
        candidate
            .iter_won_indexes(constraints)
            .filter(|&constraint_index| !constraints[constraint_index].is_satisfied())
            .for_each(|constraint_index| fixing_steps[constraint_index] = Some(step_index));
    }
    let mut ranked_candidates = Vec::new();
    for candidate in candidates {
        let (_, broken_count) = candidate.count_effects(constraints);
        if broken_count == 0 {
            continue;
        }
        let satisfied_indexes =
            candidate.iter_won_indexes(constraints).filter(|&constraint_index| {
                constraints[constraint_index].should_allow == candidate.is_allow
            });
        let replaced_count = satisfied_indexes
            .filter_map(|constraint_index| fixing_steps[constraint_index])
            .collect::<HashSet<_>>()
            .len();
        if replaced_count >= 2 + MIN_RULES_SAVED {
            ranked_candidates
                .push(((Reverse(replaced_count), broken_count, candidate.pattern.kind), candidate));
        }
    }
    ranked_candidates.sort_by_key(|(rank, _)| *rank);
    ranked_candidates.into_iter().map(|(_, candidate)| candidate).collect()
}

/// Removes each candidate from `plan` that the remaining candidates make redundant.
fn remove_redundant_candidates(plan: &mut Vec<RuleCandidate>, constraints: &[Constraint<'_>]) {
    let mut steps_by_constraint: Vec<Vec<usize>> = vec![Vec::new(); constraints.len()];
    for (step_index, candidate) in plan.iter().enumerate() {
        candidate
            .matched_indexes
            .iter()
            .for_each(|&constraint_index| steps_by_constraint[constraint_index].push(step_index));
    }
    let mut is_required = vec![true; plan.len()];
    for step_index in 0..plan.len() {
        is_required[step_index] = false;
        let is_still_satisfied = |&constraint_index: &usize| {
            let mut constraint = constraints[constraint_index].clone();
            let other_steps = steps_by_constraint[constraint_index]
                .iter()
                .filter(|&&other_index| is_required[other_index]);
            for rule in other_steps.filter_map(|&other_index| plan[other_index].rule.as_ref()) {
                if constraint.is_overridden_by(rule) {
                    constraint.winning_rule = Some(rule.clone());
                }
            }
            constraint.is_satisfied()
        };
        is_required[step_index] = !plan[step_index].matched_indexes.iter().all(is_still_satisfied);
    }
    let mut is_required = is_required.into_iter();
    plan.retain(|_| is_required.next() == Some(true));
}
