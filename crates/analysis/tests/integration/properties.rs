//! Property tests that check the exact analyses against brute force over all short paths.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::rc::Rc;

use proptest::prelude::*;
use proptest::sample::select;
use robots_tester_analysis::access::{AccessLevel, analyze_access};
use robots_tester_analysis::compare::compare_robots;
use robots_tester_analysis::lint::{LintCode, Severity};
use robots_tester_analysis::{edit, lint, policy};
use robots_tester_core::crawlers::Purpose;
use robots_tester_core::inspect::{GroupSelection, InspectAgent};
use robots_tester_core::{Agent, Reading, Robots, Target, parse_robots};

use crate::strategies::{check_property, concat_fragments, generate_file, generate_file_pair};

const AGENTS: [&str; 6] = ["*", "GPTBot", "Googlebot", "Claude-User", "GoogleOther", "MCP server"];

/// A generator of random files, with patterns built from `pattern_fragments`, and the `paths` to
/// test them on. The paths also use `z`, which occurs in no pattern.
struct InputGenerator {
    pattern_fragments: &'static [&'static str],
    paths: Vec<String>,
}

impl InputGenerator {
    fn new(
        pattern_fragments: &'static [&'static str],
        path_fragments: &[&str],
        max_fragment_count: usize,
    ) -> Self {
        let (mut paths, mut start_index) = (vec!["/".to_owned()], 0);
        for _ in 0..max_fragment_count {
            let longer_paths: Vec<String> = (paths[start_index..].iter())
                .flat_map(|path| {
                    path_fragments.iter().map(move |fragment| format!("{path}{fragment}"))
                })
                .collect();
            start_index = paths.len();
            paths.extend(longer_paths);
        }
        Self { pattern_fragments, paths }
    }

    fn build_generators() -> [Self; 2] {
        [
            Self::new(&["a", "b", "/", "*"], &["a", "b", "/", "z"], 6),
            Self::new(
                &["%2A", "$", "%24", "%61", "*", "/index.html"],
                &["%2A", "*", "$", "%24", "%61", "a", "/", "/index.html", "z"],
                4,
            ),
        ]
    }

    fn generate_line(&self) -> BoxedStrategy<String> {
        let agent_line = select(&AGENTS[..4]).prop_map(|name| format!("User-agent: {name}"));
        let field =
            select(&["Allow", "Allow", "Allow", "Disallow", "Disallow", "Disallow", "Disalow"]);
        let body = concat_fragments(self.pattern_fragments, 2);
        let rule_line = (field, select(&["/", "/", "*"]), body, select(&["", "", "$"]))
            .prop_map(|(field, prefix, body, anchor)| format!("{field}: {prefix}{body}{anchor}"));
        prop_oneof![4 => rule_line, 1 => agent_line].boxed()
    }

    fn parse_targets(&self) -> Vec<Target<'_>> {
        self.paths.iter().map(|path| Target::parse(path).unwrap()).collect()
    }
}

/// The inputs that determine an agent's verdicts: the file, the effective reading, and the line
/// ranges of the groups that each token selects.
type SelectionKey = (Vec<u8>, Reading, Vec<Vec<Range<u32>>>);

/// Whether a target is permitted, and the number of the deciding line.
type VerdictSummary = (bool, Option<u32>);

/// An oracle that evaluates every one of `targets`, once for each distinct [`SelectionKey`].
struct BruteForceOracle<'a> {
    targets: &'a [Target<'a>],
    verdict_cache: RefCell<HashMap<SelectionKey, Rc<[VerdictSummary]>>>,
}

impl<'a> BruteForceOracle<'a> {
    fn new(targets: &'a [Target<'a>]) -> Self {
        Self { targets, verdict_cache: RefCell::default() }
    }

    fn get_verdicts(&self, agent: &Agent) -> Rc<[VerdictSummary]> {
        let collect_ranges =
            |selection: &GroupSelection| selection.iter_group_line_ranges().collect();
        let group_ranges = agent.selections().iter().map(collect_ranges).collect();
        let key = (agent.robots().bytes().to_vec(), agent.reading(), group_ranges);
        let evaluate_targets = || {
            let verdicts = self.targets.iter().map(|target| agent.verdict(target));
            verdicts.map(|verdict| (verdict.allowed, verdict.line())).collect()
        };
        self.verdict_cache.borrow_mut().entry(key).or_insert_with(evaluate_targets).clone()
    }

    /// For each of `AGENTS` and `targets` whose verdict differs between `old_robots` and
    /// `new_robots`, returns the agent name and the deciding line number in each file.
    fn find_changes(
        &self,
        old_robots: &Robots,
        new_robots: &Robots,
        reading: Reading,
    ) -> BTreeSet<(&'static str, [Option<u32>; 2])> {
        let mut changes = BTreeSet::new();
        for agent_name in AGENTS {
            let [old_verdicts, new_verdicts] = [old_robots, new_robots]
                .map(|robots| self.get_verdicts(&robots.agent(agent_name, reading)));
            for (&(was_allowed, old_line), &(is_allowed, new_line)) in
                old_verdicts.iter().zip(&*new_verdicts)
            {
                if was_allowed != is_allowed {
                    changes.insert((agent_name, [old_line, new_line]));
                }
            }
        }
        changes
    }

    /// Returns true if both files give the same verdicts in every reading.
    fn has_same_verdicts(&self, old_robots: &Robots, new_robots: &Robots) -> bool {
        Reading::ALL
            .into_iter()
            .all(|reading| self.find_changes(old_robots, new_robots, reading).is_empty())
    }
}

fn parse_lines(lines: &[String]) -> Robots {
    parse_robots(lines.join("\n")).unwrap()
}

#[test]
fn compare_matches_brute_force_and_examples_reproduce() {
    let outcome_counts = [Cell::new(0), Cell::new(0)];
    for generator in InputGenerator::build_generators() {
        let targets = generator.parse_targets();
        let cases = (generate_file_pair(generator.generate_line(), 1, 2), select(&Reading::ALL));
        check_property(450, cases, |([old_lines, new_lines], reading)| {
            let (old_robots, new_robots, case_label) = (
                parse_lines(&old_lines),
                parse_lines(&new_lines),
                format!("{old_lines:?} {new_lines:?} {reading}"),
            );
            let comparison =
                compare_robots(&old_robots, &new_robots, &AGENTS.map(String::from), reading);
            assert!(comparison.complete, "{case_label}");
            let mut reported_changes = BTreeSet::new();
            for change in &comparison.changes {
                for agent in &change.agents {
                    let target = Target::parse(&change.example).unwrap();
                    let deciding_lines =
                        [(&old_robots, &change.before), (&new_robots, &change.after)].map(
                            |(robots, verdict)| {
                                let decision = robots.agent(agent, reading).decide(&target);
                                assert_eq!(
                                    (decision.allowed, decision.matched_rule()),
                                    (verdict.allowed, verdict.matched_rule.as_ref()),
                                    "{case_label}"
                                );
                                decision.matched_rule().map(|rule| rule.line)
                            },
                        );
                    assert_ne!(change.before.allowed, change.after.allowed);
                    reported_changes.insert((agent.as_str(), deciding_lines));
                }
            }
            // For the combined agent, `compare` reports a change but not every pair of rules.
            let is_reported = |change: &(&str, _)| {
                reported_changes.contains(change)
                    || change.0 == "MCP server"
                        && reported_changes
                            .iter()
                            .any(|reported_change| reported_change.0 == change.0)
            };
            let missed_changes: Vec<_> = BruteForceOracle::new(&targets)
                .find_changes(&old_robots, &new_robots, reading)
                .into_iter()
                .filter(|change| !is_reported(change))
                .collect();
            assert_eq!(missed_changes, [], "{case_label}");
            assert_eq!(
                compare_robots(&old_robots, &new_robots, &[], reading).equivalent,
                reported_changes.is_empty(),
                "{case_label}"
            );
            outcome_counts[usize::from(comparison.equivalent)].update(|count| count + 1);
        });
    }
    assert!(outcome_counts.iter().all(|count| count.get() > 150), "{outcome_counts:?}");
}

#[test]
fn redundant_rule_detection_matches_brute_force() {
    let outcome_counts = [Cell::new(0), Cell::new(0)];
    for generator in InputGenerator::build_generators() {
        let targets = generator.parse_targets();
        check_property(320, generate_file(generator.generate_line()), |lines| {
            let oracle = BruteForceOracle::new(&targets);
            let robots = parse_lines(&lines);
            let findings = lint::lint_robots(&robots, &Default::default()).findings;
            let get_findings_on_line = |line_number: u32| {
                findings.iter().filter(move |finding| finding.line == line_number)
            };
            for (index, line) in lines.iter().enumerate().filter(|(_, line)| line.contains("llow"))
            {
                let reduced_robots = parse_lines(&[&lines[..index], &lines[index + 1..]].concat());
                let line_number = index as u32 + 1;
                let is_reported = get_findings_on_line(line_number)
                    .any(|finding| finding.code == LintCode::RuleHasNoEffect);
                let is_equivalent = Reading::ALL.iter().all(|&reading| {
                    compare_robots(&robots, &reduced_robots, &[], reading).equivalent
                });
                if is_reported {
                    assert!(
                        is_equivalent && oracle.has_same_verdicts(&robots, &reduced_robots),
                        "{lines:?} {line_number}"
                    );
                } else if is_equivalent
                    && line.starts_with("Disallow")
                    && !lines.concat().contains('%')
                {
                    // A redundant rule may have no finding of its own: consecutive rules share one
                    // note, one of two equivalent rules is retained, and percent-encoding variants
                    // are never reported.
                    let has_note_or_cause = findings.iter().any(|finding| {
                        finding.code == LintCode::RuleHasNoEffect || finding.line == line_number
                    });
                    let is_rule =
                        |line: &String| line.contains("llow:") && !line.starts_with("Disalow");
                    let is_only_rule =
                        !is_rule(&lines[index - 1]) && !lines.get(index + 1).is_some_and(is_rule);
                    let is_covered_by_finding =
                        findings.iter().any(|finding| finding.severity != Severity::Note);
                    let is_site_wide_disallow = |line: &String| {
                        let pattern = line.strip_prefix("Disallow: ").unwrap_or("none");
                        matches!(pattern.trim_end_matches("*$").trim_matches('*'), "" | "/")
                    };
                    let is_site_blocked = lines.iter().any(is_site_wide_disallow);
                    assert!(
                        has_note_or_cause
                            || is_only_rule
                            || is_covered_by_finding
                            || is_site_blocked,
                        "{lines:?} {line_number}"
                    );
                }
                outcome_counts[usize::from(is_reported)].update(|count| count + 1);
            }
            for example in findings.iter().flat_map(|finding| &finding.example) {
                assert_eq!(
                    robots_tester_core::decide(&robots, &example.agent, &example.path)
                        .unwrap()
                        .allowed,
                    example.allowed,
                    "{lines:?} {example:?}"
                );
            }
            let tidied_robots = lint::apply_tidy_fixes(&robots, &Default::default()).robots;
            assert!(oracle.has_same_verdicts(&robots, &tidied_robots), "{lines:?}");
            assert_eq!(
                lint::apply_tidy_fixes(&tidied_robots, &Default::default()).fix_count,
                0,
                "{lines:?}"
            );
            for finding in
                findings.iter().filter(|finding| finding.code == LintCode::RuleHasNoEffect)
            {
                let reduced_robots =
                    parse_robots(edit::apply_edits(robots.bytes(), finding.get_edits())).unwrap();
                assert!(
                    oracle.has_same_verdicts(&robots, &reduced_robots),
                    "{lines:?} {finding:?}"
                );
            }
        });
    }
    assert!(outcome_counts.iter().all(|count| count.get() > 100), "{outcome_counts:?}");
}

#[test]
fn access_is_exact_and_training_policy_stays_in_scope() {
    let [generator, _] = InputGenerator::build_generators();
    let line = generator.generate_line().prop_map(|line| line.replace("Disalow", "Crawl-delay"));
    check_property(200, generate_file(line.boxed()), |lines| {
        let robots = parse_lines(&lines);
        let original_access = analyze_access(&robots, Reading::Auto);
        for crawler_access in original_access
            .crawlers
            .iter()
            .filter(|crawler_access| AGENTS.contains(&crawler_access.crawler.token))
        {
            let has_path_with_verdict = |is_allowed| {
                generator.paths.iter().any(|path| {
                    crawler_access.agent.allows(&Target::parse(path).unwrap()) == is_allowed
                })
            };
            let expected = if !has_path_with_verdict(false) {
                AccessLevel::Open
            } else if has_path_with_verdict(true) {
                AccessLevel::PartlyRefused
            } else {
                AccessLevel::Refused
            };
            assert_eq!(crawler_access.summary.level, expected, "{lines:?}");
        }
        let training_policy = policy::Policy::new(&["training".into()], &[]).unwrap();
        let edited_robots = policy::apply_policy(&robots, &training_policy)
            .unwrap_or_else(|error| panic!("{error} {lines:?}"))
            .robots;
        let edited_access = analyze_access(&edited_robots, Reading::Auto);
        let training_crawlers: Vec<_> = edited_access
            .crawlers
            .iter()
            .filter(|crawler_access| crawler_access.crawler.purpose == Purpose::Training)
            .collect();
        assert!(
            training_crawlers
                .iter()
                .all(|crawler_access| crawler_access.summary.level == AccessLevel::Refused),
            "{lines:?}"
        );
        assert!(policy::apply_policy(&edited_robots, &training_policy).unwrap().steps.is_empty());
        for agent_name in compare_robots(&robots, &edited_robots, &[], Reading::Auto)
            .changes
            .iter()
            .flat_map(|change| &change.agents)
        {
            assert!(
                agent_name.eq_ignore_ascii_case("AI")
                    || training_crawlers
                        .iter()
                        .any(|crawler_access| crawler_access.crawler.token == agent_name),
                "{agent_name} {lines:?}"
            );
        }
    });
}
