//! Property tests. The naive matcher here is the oracle for the indexed one.

use std::cell::Cell;
use std::cmp::Reverse;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use robots_tester_core::inspect::{self, ExtensionKind, InspectAgent, InspectRobots, LineKind};
use robots_tester_core::{Reading, Target, parse_robots, proof};

/// Returns a runner for `case_count` cases that has a fixed seed and writes no files.
fn create_runner(case_count: u32) -> TestRunner {
    TestRunner::new(Config {
        cases: case_count,
        rng_seed: RngSeed::Fixed(9309),
        failure_persistence: None,
        max_shrink_iters: 10_000,
        ..Config::default()
    })
}

/// Calls `assert_case` with `case_count` values of `strategy`. If it panics, shrinks the value and
/// panics with the minimal failing case.
#[track_caller]
fn check_property<S: Strategy>(case_count: u32, strategy: S, assert_case: impl Fn(S::Value)) {
    let result = create_runner(case_count).run(&strategy, |case| {
        assert_case(case);
        Ok(())
    });
    if let Err(error) = result {
        panic!("{error}");
    }
}

/// Generates concatenations of up to `max_count` of `fragments`.
fn concat_fragments(fragments: &'static [&'static str], max_count: usize) -> BoxedStrategy<String> {
    vec(select(fragments), 0..=max_count).prop_map(|fragments| fragments.concat()).boxed()
}

fn is_naive_match(pattern: &str, path: &str, has_symbol_escapes: bool) -> bool {
    let match_escape = |escape, symbol| {
        let remainders = pattern.strip_prefix(escape).zip(path.strip_prefix(symbol));
        has_symbol_escapes
            && remainders.is_some_and(|(pattern, path)| is_naive_match(pattern, path, true))
    };
    match pattern.as_bytes() {
        [] => true,
        [b'$'] => path.is_empty(),
        [b'*', ..] => (0..=path.len())
            .any(|offset| is_naive_match(&pattern[1..], &path[offset..], has_symbol_escapes)),
        [first_octet, ..] => {
            match_escape("%2A", "*")
                || match_escape("%24", "$")
                || path.as_bytes().first() == Some(first_octet)
                    && is_naive_match(&pattern[1..], &path[1..], has_symbol_escapes)
        }
    }
}

#[derive(Clone, Debug)]
struct GeneratedRule {
    pattern: String,
    is_allow: bool,
}

#[derive(Clone, Debug)]
struct GeneratedGroup {
    /// True if the group names the tested agent, `a`. The first group always names it.
    is_selected: bool,
    has_second_agent: bool,
    rules: Vec<GeneratedRule>,
}

fn generate_groups(max_rule_count: usize) -> BoxedStrategy<Vec<GeneratedGroup>> {
    let prefix = select(&["/", "/", "/*", "*", "/a"]);
    let suffix = concat_fragments(&["a", "b", "ab", "/", "*", "$", "%2A", "%24", "bab"], 4);
    let rule = (prefix, suffix, any::<bool>()).prop_map(|(prefix, suffix, is_allow)| {
        GeneratedRule { pattern: format!("{prefix}{suffix}"), is_allow }
    });
    let group = (any::<bool>(), any::<bool>(), vec(rule, 1..=max_rule_count)).prop_map(
        |(is_selected, has_second_agent, rules)| GeneratedGroup {
            is_selected,
            has_second_agent,
            rules,
        },
    );
    vec(group, 1..4).boxed()
}

/// Returns the text of `groups`, and the rules of agent `a` with their line numbers, in descending
/// order of precedence.
fn render_groups(groups: &[GeneratedGroup]) -> (String, Vec<(&GeneratedRule, u32)>) {
    let (mut file, mut selected_rules, mut line_number) = (String::new(), Vec::new(), 0);
    for (group_index, group) in groups.iter().enumerate() {
        let is_selected = group_index == 0 || group.is_selected;
        file += if is_selected { "User-agent: a\n" } else { "User-agent: b\n" };
        file += if group.has_second_agent { "User-agent: c\n" } else { "\n" };
        line_number += 2;
        for rule in &group.rules {
            let field = if rule.is_allow { "Allow" } else { "Disallow" };
            file += &format!("{field}: {}\n", rule.pattern);
            line_number += 1;
            selected_rules.extend(is_selected.then_some((rule, line_number)));
        }
    }
    selected_rules.sort_by_key(|(rule, _)| (Reverse(rule.pattern.len()), !rule.is_allow));
    (file, selected_rules)
}

#[test]
fn rule_index_agrees_with_naive_matcher() {
    // Only a large group has tree nodes with enough rules for a trigram filter.
    let groups = prop_oneof![generate_groups(5), generate_groups(59)];
    let path = concat_fragments(&["a", "b", "ab", "/", "a", "b", "*", "$", "%2A", "%24"], 7);
    let queries = vec((path, any::<Index>()), 1..=40);
    let multi_match_count = Cell::new(0);
    check_property(1500, (groups, queries), |(groups, queries)| {
        let (file, rules) = render_groups(&groups);
        let robots = parse_robots(&file).unwrap();
        for reading in [Reading::Rfc9309, Reading::Google] {
            let agent = robots.agent("a", reading);
            for (path, prefix_end) in &queries {
                let path = format!("/{path}");
                let expected_lines: Vec<u32> = rules
                    .iter()
                    .filter(|(rule, _)| {
                        is_naive_match(&rule.pattern, &path, reading != Reading::Google)
                    })
                    .map(|(_, line_number)| *line_number)
                    .collect();
                let target = Target::parse(&path).unwrap();
                let matching_rules = agent.main_selection().find_matching_rules(&target);
                let actual_lines = Vec::from_iter(matching_rules.iter().map(|rule| rule.line));
                assert_eq!(actual_lines, expected_lines, "{reading} {path}\n{file}");
                assert_eq!(agent.verdict(&target).line(), expected_lines.first().copied());

                let prefix = &path[..prefix_end.index(path.len() + 1)];
                let candidates = proof::find_candidate_rules(agent.main_selection(), prefix);
                let candidate_lines = Vec::from_iter(candidates.map(|rule| rule.line));
                assert!(
                    expected_lines.iter().all(|line_number| candidate_lines.contains(line_number)),
                    "prefix {prefix} of {path}\n{file}"
                );
                multi_match_count.update(|count| count + usize::from(expected_lines.len() > 1));
            }
        }
    });
    assert!(multi_match_count.get() > 10_000, "{multi_match_count:?}");
}

#[test]
fn parser_reports_every_line_of_arbitrary_bytes() {
    const FRAGMENTS: &[&[u8]] = &[
        b"a",
        b"\nContent-Signal: search=yes",
        b"\nContent-Signal: search=no",
        b"user-agent",
        b"Disallow",
        b"allow",
        b"Sitemap",
        b"Content-Signal",
        b":",
        b": ",
        b"\n",
        b"\r",
        b"\r\n",
        b"#",
        b"*",
        b"/",
        b"\xEF\xBB",
        b"%",
    ];
    let fragment = prop_oneof![
        9 => select(FRAGMENTS).prop_map(<[u8]>::to_vec),
        2 => any::<u8>().prop_map(|byte| vec![byte]),
    ];
    let files = vec(fragment, 0..30).prop_map(|fragments| fragments.concat());
    let signal_count = Cell::new(0);
    check_property(20_000, files, |file| {
        let robots = parse_robots(&file).unwrap();
        for reading in [Reading::Rfc9309, Reading::Google] {
            let mut next_offset = inspect::get_bom_length(&file);
            for (line, line_number) in robots.lines(reading).zip(1..) {
                assert_eq!((line.number, line.span.start), (line_number, next_offset));
                let text = &file[line.span.clone()];
                assert!(!text.contains(&b'\n') && !text.contains(&b'\r'));
                if reading == Reading::Rfc9309 && !line.has_content() {
                    let indentation = &file[line.span.start..line.comment.start];
                    assert!(indentation.iter().all(|byte| b" \t\x0B\x0C".contains(byte)));
                }
                next_offset =
                    line.span.end + if file[line.span.end..].starts_with(b"\r\n") { 2 } else { 1 };
            }
            assert!(next_offset >= file.len());
            let (agent, target) = (robots.agent("a", reading), Target::parse("/a").unwrap());
            assert_eq!(agent.decide(&target).allowed, agent.allows(&target));
            for (_, preference) in agent.signals(&target).content_signal.iter() {
                let line = robots.lines(reading).nth(preference.line as usize - 1).unwrap();
                assert_eq!(line.kind, LineKind::Extension(ExtensionKind::ContentSignal));
                let expected_entry = if preference.allowed { "search=yes" } else { "search=no" };
                assert!(robots.get_text(&line.value).contains(expected_entry));
                signal_count.update(|count| count + 1);
            }
        }
    });
    assert!(signal_count.get() > 100, "{signal_count:?}");
}

#[test]
fn signals_agree_with_naive_implementation() {
    let path_pattern = select(&["", "/", "/a", "/a$", "/*b", "/ab"]);
    let group = (select(&["a", "b", "*"]), path_pattern, any::<bool>());
    let signal_count = Cell::new(0);
    check_property(3000, vec(group, 1..6), |groups| {
        let mut file = String::new();
        for (agent_name, path_pattern, is_allowed) in &groups {
            let value = if *is_allowed { "yes" } else { "no" };
            file += &format!(
                "User-agent: {agent_name}\nContent-Signal: {path_pattern} search={value}\nAllow:\n"
            );
        }
        let agent = parse_robots(&file).unwrap().agent("a", Reading::Auto);
        for path in ["/", "/a", "/ab", "/b"] {
            let find_winning_signal = |expected_name| {
                (groups.iter().zip((2..).step_by(3)))
                    .filter(|((agent_name, path_pattern, _), _)| {
                        *agent_name == expected_name && is_naive_match(path_pattern, path, true)
                    })
                    .min_by_key(|((_, path_pattern, is_allowed), _)| {
                        (Reverse(path_pattern.len()), *is_allowed)
                    })
                    .map(|((_, _, is_allowed), line_number)| (*is_allowed, line_number))
            };
            let expected = find_winning_signal("a").or(find_winning_signal("*"));
            let actual = agent.signals(&Target::parse(path).unwrap()).content_signal.get("search");
            assert_eq!(
                actual.map(|preference| (preference.allowed, preference.line)),
                expected,
                "{path}\n{file}"
            );
            signal_count.update(|count| count + usize::from(actual.is_some()));
        }
    });
    assert!(signal_count.get() > 3000, "{signal_count:?}");
}

#[test]
fn target_parser_agrees_with_whatwg_url_parser() {
    let scheme = select(&["http", "https", "HTTPS"]);
    let host = concat_fragments(
        &["a", "example", ".", "com", "-", "1", "0x", "B", "ü", "xn--", "xn--bcher-kva", "／"],
        3,
    );
    let host_suffix = select(&["", "", "", ":80", ":x", "@h"]);
    let url_syntax = select(&["/", "a", ".", "..", "%2e", "%2E", "%7e", "?", "#", "é", "%"]);
    let path_fragment = prop_oneof![
        11 => url_syntax.prop_map(String::from),
        1 => (0..128_u8).prop_map(|octet| char::from(octet).to_string()),
    ];
    let urls = (scheme, host, host_suffix, vec(path_fragment, 0..=6)).prop_map(
        |(scheme, host, host_suffix, path)| {
            format!("{scheme}://{host}{host_suffix}/{}", path.concat())
        },
    );
    check_property(100_000, urls, |url| {
        let actual = Target::parse(&url).ok().map(|target| target.path(Reading::Google).to_owned());
        let expected = url::Url::parse(url.trim()).ok().map(|url| {
            let path = &url[url::Position::BeforePath..url::Position::AfterQuery];
            Target::parse(path).unwrap().path(Reading::Google).to_owned()
        });
        assert_eq!(actual, expected);
    });
}

#[test]
fn long_escaped_literals_agree_with_naive_matcher() {
    let patterns = (
        concat_fragments(&["2A", "a"], 1),
        concat_fragments(&["%24", "$", "a", "%2A", "%2"], 3),
        concat_fragments(&["$", "*a"], 1),
    )
        .prop_map(|(prefix, infix, suffix)| {
            format!("/*{prefix}{}{infix}{suffix}", "%2A".repeat(22))
        });
    let paths =
        (vec(select(&["*", "%2A"]), 21..26), concat_fragments(&["%24", "$", "a", "*", "%2A"], 4))
            .prop_map(|(asterisks, suffix)| format!("/{}{suffix}", asterisks.concat()));
    let match_count = Cell::new(0);
    check_property(2000, (patterns, paths), |(pattern, path)| {
        let robots = parse_robots(format!("User-agent: *\nDisallow: {pattern}")).unwrap();
        let is_match =
            !robots.agent("a", Reading::Rfc9309).allows(&proof::build_unchecked_target(&path));
        // Concatenated fragments can form a percent escape that the parser decodes.
        let normalized_pattern = Target::parse(&pattern).unwrap().path(Reading::Rfc9309).to_owned();
        assert_eq!(is_match, is_naive_match(&normalized_pattern, &path, true));
        match_count.update(|count| count + usize::from(is_match));
    });
    assert!(match_count.get() > 100, "{match_count:?}");
}
