//! Tests of rule suggestion. In the fixtures, `|` is a line break and `UA:` is `User-agent:`.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use robots_tester_analysis::edit::sequence::RewriteError;
use robots_tester_analysis::suggest::{
    AgentScope, ExpectedVerdict, Suggestion, list_quick_fixes, suggest_rules,
};
use robots_tester_core::inspect::{InspectRobots, to_text};
use robots_tester_core::{Reading, Robots, Target, parse_robots};

use crate::common::{format_shorthand, get_corpus_directory, parse_shorthand};
use crate::strategies::create_runner;

fn parse_targets<'a>(paths: impl IntoIterator<Item = &'a str>) -> Vec<Target<'a>> {
    paths.into_iter().map(|path| Target::parse(path).unwrap()).collect()
}

/// Suggests rules for `agents`. `verdict_spec` is a space-separated list of paths, each prefixed
/// with `-` to refuse it, `+` to permit it, or `=` to preserve its verdict.
fn run_suggest(
    robots: &Robots,
    agents: &[&str],
    verdict_spec: &str,
) -> Result<Suggestion, RewriteError> {
    let collect_targets = |prefix| {
        parse_targets(
            verdict_spec
                .split_whitespace()
                .filter_map(|spec_entry| spec_entry.strip_prefix(prefix)),
        )
    };
    let mut expected_verdicts = Vec::new();
    for (prefix, should_allow) in [('-', false), ('+', true)] {
        for agent in agents {
            expected_verdicts.extend(
                collect_targets(prefix).into_iter().map(|target| ExpectedVerdict {
                    agent,
                    target,
                    should_allow,
                }),
            );
        }
    }
    suggest_rules(robots, &expected_verdicts, &collect_targets('='), Reading::Auto)
}

fn format_rules(suggestion: &Suggestion) -> Vec<String> {
    suggestion.rules.iter().flat_map(|(_, rules)| rules).map(ToString::to_string).collect()
}

#[test]
fn suggested_patterns_end_at_word_boundaries() {
    for (verdict_spec, expected_rules) in [
        ("-/a/b", "Disallow: /a/b$"),
        ("-/a -/b", "Disallow: /a$|Disallow: /b$"),
        ("-/shop/old/1 -/shop/old/2", "Disallow: /shop/old/"),
        ("-/a/x.pdf -/b/y.pdf =/a/z", "Disallow: /*.pdf$"),
        ("-/a?sort=1 -/b?x=1&sort=2 -/c?sort=3 =/a?x=1", "Disallow: /*?sort=|Disallow: /*&sort="),
        ("-/search?q=a -/search?q=b =/search", "Disallow: /search?q="),
        ("-/p/1 -/p/2 -/p/3 -/p/4 -/p/5 =/p/open/1 =/p/open/2", "Disallow: /p/|Allow: /p/open/"),
        ("-/w/Special:A -/w/Special:B -/w/Special:C =/w/Cat", "Disallow: /w/Special:"),
        (
            "-/d/1/a -/d/2/a -/d/3/a -/d/4/a =/d/new/a",
            "Disallow: /d/1/a$|Disallow: /d/2/a$|Disallow: /d/3/a$|Disallow: /d/4/a$",
        ),
        ("-/a;sid=1 -/b;sid=2 -/c;sid=3 =/a", "Disallow: /*;sid="),
        ("-/a-print.html -/b-print.html -/c-print.html =/a.html", "Disallow: /*-print.html$"),
        ("-/t/a/post-1 -/t/b/post-2 -/t/c/post-3 =/t/b/page-2", "Disallow: /t/*/post-"),
        ("-/t/a/1/2 -/t/b/3/4 -/t/c/5/6 =/t/a/1", "Disallow: /t/*/*/"),
        ("-/a?cat=1 -/b?cat=1 -/c?cat=1 =/a?cat=2", "Disallow: /*?cat=1$|Disallow: /*&cat=1$"),
        ("-/a?f_x=1 -/b?f_y=1 -/c?f_z=1 =/a?page=2", "Disallow: /*?f_|Disallow: /*&f_"),
        ("-/p/1 -/p/2 =/p/open/1", "Disallow: /p/1$|Disallow: /p/2$"),
    ] {
        assert_eq!(
            format_rules(&run_suggest(&parse_shorthand(""), &["*"], verdict_spec).unwrap())
                .join("|"),
            expected_rules,
            "{verdict_spec}"
        );
    }
}

#[test]
fn inserts_rules_into_correct_groups() {
    for (input_text, agents, verdict_spec, expected_text) in [
        ("", &["*"][..], "-/a", "UA: *|Disallow: /a$|"),
        (
            "UA: *|Disallow: /x # why||UA: b|Disallow: /",
            &["*"],
            "-/a",
            "UA: *|Disallow: /x # why|Disallow: /a$||UA: b|Disallow: /",
        ),
        (
            "UA: *|Crawl-delay: 2|Disallow: /x",
            &["gptbot", "CCBot"],
            "-/a",
            "UA: GPTBot|UA: CCBot|Crawl-delay: 2|Disallow: /x|Disallow: /a$||UA: *|Crawl-delay: 2|Disallow: /x",
        ),
        (
            "UA: a|UA: b|Disallow: /x|",
            &["b"],
            "+/x/1",
            "UA: b|Disallow: /x|Allow: /x/1$||UA: a|Disallow: /x|",
        ),
        (
            "UA: *|Disallow: /x",
            &["Googlebot", "MCP server"],
            "-/a",
            "UA: *|Disallow: /x|Disallow: /a$",
        ),
        ("UA: *|Allow: /a$", &["*"], "-/a", "UA: *|Disallow: /a$"),
        (
            "UA: *|Allow: /products/",
            &["*"],
            "-/products/a?c=1 -/products/b?c=2 -/products/d?c=3 =/products/a?d=1",
            "UA: *|Allow: /products/|Disallow: /products/*?c=|Disallow: /products/*&c=",
        ),
    ] {
        assert_eq!(
            format_shorthand(
                &run_suggest(&parse_shorthand(input_text), agents, verdict_spec)
                    .unwrap()
                    .sequence
                    .robots
            ),
            expected_text
        );
    }
}

#[test]
fn unsatisfiable_request_returns_descriptive_error() {
    for (text, verdict_spec, expected_message) in [
        (
            "",
            "-/caf%C3%A9 +https://example.com/café",
            "/caf%C3%A9 is expected to be both refused and permitted for *",
        ),
        ("", "-/robots.txt", "always permitted"),
        ("UA: *|Allow: /*a*b*", "-/ab", "change the rule on line 2"),
        ("<html>", "-/a", "HTML page"),
    ] {
        let message =
            run_suggest(&parse_shorthand(text), &["*"], verdict_spec).err().unwrap().to_string();
        assert!(message.contains(expected_message), "{message}");
    }
}

#[test]
fn six_suggested_rules_generalize_to_unseen_urls() {
    let category = select(&["shoes", "hats", "bags", "coats"]);
    let spec_entry =
        (0..12, category, 0..99_999).prop_map(
            |(template_index, category, id)| match template_index {
                0 => format!("-/shop/{category}?colour=c{id}"),
                1 => format!("-/sale/{category}/?page=2&colour=c{id}"),
                2 => format!("-/account/{id}/orders"),
                3 => format!("-/{category}/manual-{id}.pdf"),
                4 => format!("-/checkout/{id}"),
                5 => format!("+/account/help/{id}"),
                6 => format!("+/shop/{category}?page={id}"),
                7 => format!("+/sale/{category}/?page={id}"),
                8 => format!("+/{category}/guide-{id}.html"),
                9 => format!("+/accounting-{id}"),
                _ => format!("+/shop/{category}/item-{id}"),
            },
        );
    // The samples are not shrunk, because rules cannot generalise from a small sample.
    let mut runner = create_runner(1);
    let mut sample_entries =
        || Vec::from_iter((0..10_000).map(|_| spec_entry.new_tree(&mut runner).unwrap().current()));
    let suggestion =
        run_suggest(&parse_shorthand("UA: *|Disallow:"), &["*"], &sample_entries().join(" "))
            .unwrap();
    assert!(format_rules(&suggestion).len() <= 6, "{:?}", format_rules(&suggestion));
    let agent = suggestion.sequence.robots.agent("*", Reading::Auto);
    for spec_entry in sample_entries() {
        assert_eq!(
            agent.allows(&Target::parse(&spec_entry[1..]).unwrap()),
            spec_entry.starts_with('+'),
            "{spec_entry}"
        );
    }
}

#[test]
fn urls_without_common_pattern_get_one_rule_each() {
    let spec_entries =
        Vec::from_iter((0..4000).map(|index| format!("{}/p/{index}", ["-", "+"][index % 2])));
    assert_eq!(
        format_rules(&run_suggest(&parse_shorthand(""), &["*"], &spec_entries.join(" ")).unwrap())
            .len(),
        2000
    );
}

#[test]
fn quick_fixes_report_change_count_for_each_scope() {
    let robots =
        parse_shorthand("UA: *|Disallow: /x|UA: Googlebot|Allow: /docs/|UA: BadBot|Disallow: /");
    let listed_targets =
        parse_targets(["/docs/a.pdf?v=1", "/docs/b", "/c.pdf?", "/d?x=1&v=2", "/e"]);
    let list_fixes = |agent_scope: AgentScope| {
        list_quick_fixes(
            &robots,
            &agent_scope,
            &listed_targets[0],
            false,
            &listed_targets,
            Reading::Auto,
        )
        .unwrap()
    };
    let gptbot_fixes = list_fixes(AgentScope::Agent("GPTBot".into()));
    let change_counts = Vec::from_iter(
        gptbot_fixes
            .iter()
            .map(|(quick_fix, change_counts)| (quick_fix.label.as_str(), *change_counts)),
    );
    assert_eq!(
        change_counts,
        [("Just this URL", 1), ("Its folder", 2), ("Its parameter v", 2), ("Its file type", 2)]
    );

    let apply_quick_fix = |(quick_fix, _): &(robots_tester_analysis::suggest::QuickFix, _)| {
        format_shorthand(&quick_fix.build_verified_edits(&robots, Reading::Auto).unwrap().robots)
    };
    assert!(
        apply_quick_fix(&gptbot_fixes[1])
            .starts_with("UA: GPTBot|Disallow: /x|Disallow: /docs/||UA: *|Disallow: /x|UA")
    );
    assert_eq!(
        apply_quick_fix(&list_fixes(AgentScope::All)[1]),
        "UA: *|Disallow: /x|Disallow: /docs/|UA: Googlebot|Disallow: /docs/|UA: BadBot|Disallow: /"
    );
}

#[test]
#[ignore = "needs ROBOTS_CORPUS"]
fn restores_removed_corpus_rules_without_increasing_rule_count() {
    let (mut site_count, mut longer_suggestions) = (0, Vec::new());
    for url_list_entry in
        std::fs::read_dir(get_corpus_directory().join("urls")).unwrap().map(|entry| entry.unwrap())
    {
        let Ok(bytes) =
            std::fs::read(get_corpus_directory().join("robots").join(url_list_entry.file_name()))
        else {
            continue;
        };
        let (robots, text) =
            (parse_robots(&bytes).unwrap(), std::fs::read(url_list_entry.path()).unwrap());
        let (agent, text) = (robots.agent("*", Reading::Auto), to_text(&text));
        let urls = Vec::from_iter(text.lines().filter_map(|line| Target::parse(line).ok()));
        let expected_verdicts = Vec::from_iter(urls.iter().map(|url| ExpectedVerdict {
            agent: "*",
            target: url.clone(),
            should_allow: agent.allows(url),
        }));
        let removed_lines: BTreeSet<u32> = urls
            .iter()
            .filter(|url| !agent.allows(url))
            .filter_map(|url| agent.verdict(url).line())
            .collect();

        // Replace each removed rule with an empty `Disallow:`, so that no groups merge.
        let lines = robots.lines(Reading::Rfc9309);
        let lines = lines.map(|line| {
            if removed_lines.contains(&line.number) { b"Disallow:" } else { &bytes[line.span] }
        });
        let stripped_robots = parse_robots(Vec::from_iter(lines).join(&b'\n')).unwrap();
        let suggestion = suggest_rules(&stripped_robots, &expected_verdicts, &[], Reading::Auto);
        if removed_lines.is_empty()
            || suggestion.as_ref().is_ok_and(|suggestion| suggestion.rules.is_empty())
        {
            continue;
        }
        let suggestion = suggestion.unwrap_or_else(|error| panic!("{url_list_entry:?}: {error}"));
        let restored_agent = suggestion.sequence.robots.agent("*", Reading::Auto);
        assert!(
            expected_verdicts.iter().all(|expectation| restored_agent.allows(&expectation.target)
                == expectation.should_allow)
        );
        site_count += 1;
        if format_rules(&suggestion).len() > removed_lines.len() {
            let original_lines =
                robots.lines(Reading::Rfc9309).filter(|line| removed_lines.contains(&line.number));
            longer_suggestions.push(format!(
                "{:?} became {:?}",
                Vec::from_iter(original_lines.map(|line| robots.get_text(&line.value))),
                format_rules(&suggestion)
            ));
        }
    }
    assert!(site_count > 0, "no URL list in the corpus has a refused URL");
    assert!(
        longer_suggestions.len() * 10 <= site_count,
        "{site_count} sites: {longer_suggestions:#?}"
    );
}

#[test]
fn error_retains_whole_path_and_truncates_only_its_message() {
    let long_path = format!("/{}", "a".repeat(400));
    let error = run_suggest(&parse_shorthand(""), &["*"], &format!("-{long_path} +{long_path}"))
        .err()
        .unwrap();
    assert!(matches!(&error, RewriteError::ConflictingVerdicts { path, .. } if *path == long_path));
    assert!(error.to_string().starts_with(&format!("{}… is expected", &long_path[..300])));
}
