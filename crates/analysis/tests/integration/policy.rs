//! Tests of policy edits. In the fixtures, `|` is a line break and `UA:` is `User-agent:`.

use robots_tester_analysis::compare::compare_robots;
use robots_tester_analysis::edit::sequence::RewriteError;
use robots_tester_analysis::policy::{Policy, PolicyAction, PolicySpecError, apply_policy};
use robots_tester_core::inspect::{GroupMatchKind, InspectAgent, extract_product_token};
use robots_tester_core::{Reading, Robots, Target, crawlers};

use crate::common::{CorpusFile, format_shorthand, get_corpus_files, parse_shorthand};

/// Parses a `policy_spec` such as `-training +GPTBot`, in which `-` refuses and `+` permits.
fn parse_policy(policy_spec: &str) -> Policy {
    let collect_names = |prefix| {
        Vec::from_iter(
            policy_spec.split(' ').filter_map(|entry| entry.strip_prefix(prefix)).map(String::from),
        )
    };
    Policy::new(&collect_names('-'), &collect_names('+')).unwrap()
}

/// Applies `policy` to `old_robots`. Asserts that refused crawlers are blocked, that no unrelated
/// agent's verdicts change, and that a second application changes nothing.
fn apply_and_check_policy(old_robots: &Robots, policy: &Policy) -> Result<Robots, RewriteError> {
    let new_robots = apply_policy(old_robots, policy)?.robots;
    let actions = policy.resolve_actions();
    let normalize_token = |name: &str| extract_product_token(name.as_bytes()).to_ascii_lowercase();
    let has_action = |name: &str| {
        actions.iter().any(|(policy_name, _)| normalize_token(policy_name) == normalize_token(name))
    };
    for reading in Reading::ALL {
        let comparison = compare_robots(old_robots, &new_robots, &[], reading);
        assert!(comparison.complete);
        for name in comparison.changes.iter().flat_map(|change| &change.agents) {
            let agent = if crawlers::find(name).is_some_and(|crawler| has_action(crawler.operator))
            {
                &new_robots
            } else {
                old_robots
            }
            .agent(name, reading);
            let is_indirectly_affected = agent.combined_agent().is_some()
                || agent.main_selection().match_kind() == GroupMatchKind::Fallback;
            assert!(has_action(name) || is_indirectly_affected, "{name} changes in {reading}");
        }
    }
    for path in ["/", "/a/b.html?c"].map(|path| Target::parse(path).unwrap()) {
        let refused_entries = actions.iter().filter(|(_, action)| *action == PolicyAction::Refuse);
        assert!(
            refused_entries
                .into_iter()
                .all(|(name, _)| !new_robots.agent(name, Reading::Auto).allows(&path))
        );
    }
    assert!(apply_policy(&new_robots, policy)?.steps.is_empty());
    Ok(new_robots)
}

#[test]
fn policy_produces_expected_edit_for_each_group_layout() {
    for (input_text, policy_spec, expected_text) in [
        ("", "-GPTBot", "UA: GPTBot|Disallow: /|"),
        (
            "# ours|UA: *|Disallow: /a|",
            "-GPTBot -MyBot",
            "UA: GPTBot|UA: MyBot|Disallow: /||# ours|UA: *|Disallow: /a|",
        ),
        (
            "UA: gptbot|Allow: /a # why|Disallow: /b|Crawl-delay: 2|",
            "-GPTBot",
            "UA: gptbot|Disallow: / # why|Crawl-delay: 2|",
        ),
        (
            "UA: *|Crawl-delay: 9|Disallow: /|",
            "+GPTBot",
            "UA: GPTBot|Crawl-delay: 9|Allow: /||UA: *|Crawl-delay: 9|Disallow: /|",
        ),
        ("UA: *|Disallow: /a", "-Yandex", "UA: Yandex|Disallow: /||UA: *|Disallow: /a"),
        // GPTBot's `Crawl-delay` moves with it, and is not reassigned to the preceding run.
        (
            "UA: a|Crawl-delay: 1|UA: GPTBot|Crawl-delay: 9|UA: b|Allow: /|",
            "-GPTBot",
            "UA: GPTBot|Crawl-delay: 9|Disallow: /||UA: a|Crawl-delay: 1|UA: b|Allow: /|",
        ),
        ("UA: GPTBot|Disallow: /||UA: *|Disallow: /a|", "+GPTBot", "UA: *|Disallow: /a|"),
        ("UA: *|Disallow: /|", "+GPTBot", "UA: GPTBot|Allow: /||UA: *|Disallow: /|"),
        (
            "UA: Googlebot|Disallow: /|UA: *|Disallow: /a|",
            "+Applebot",
            "UA: Googlebot|Disallow: /|UA: *|UA: Applebot|Disallow: /a|",
        ),
        // The `Allow` applies to Googlebot in Google's reading, and to GPTBot under RFC 9309.
        (
            "UA: GPTBot|Disallow: /private/||User agent: Googlebot|Allow: /",
            "-GPTBot",
            "UA: GPTBot|Disallow: /*||UA: GPTBot|Disallow: /||UA: GPTBot|Disallow: /private/||User agent: Googlebot|Allow: /",
        ),
    ] {
        assert_eq!(
            format_shorthand(
                &apply_and_check_policy(&parse_shorthand(input_text), &parse_policy(policy_spec))
                    .unwrap()
            ),
            expected_text
        );
    }
}

#[test]
fn fallback_crawler_keeps_following_wildcard_group() {
    let edited_robots =
        apply_and_check_policy(&parse_shorthand("UA: *|Disallow: /a"), &parse_policy("-Googlebot"))
            .unwrap();
    assert!(edited_robots.agent("Applebot", Reading::Auto).allows(&Target::parse("/").unwrap()));
}

#[test]
fn policy_updates_signals_and_preserves_spelling() {
    let original_robots = parse_shorthand(
        "UA: *|Content-Signal: search=yes, AI-Train = Yes, ai-input=yes # ours|Content-Usage: /a train-ai=y;x=1|Allow: /",
    );
    let refused_robots =
        apply_and_check_policy(&original_robots, &parse_policy("-training -assistant")).unwrap();
    assert!(format_shorthand(&refused_robots).contains(
        "search=yes, AI-Train =no, ai-input=yes # ours|Content-Usage: /a train-ai=n;x=1|"
    ));
    assert!(
        format_shorthand(
            &apply_and_check_policy(&refused_robots, &parse_policy("-ai-search")).unwrap()
        )
        .contains("ai-input=no")
    );
    assert!(
        format_shorthand(
            &apply_and_check_policy(&refused_robots, &parse_policy("+training")).unwrap()
        )
        .contains("AI-Train =yes, ai-input=yes # ours|Content-Usage: /a train-ai=n")
    );
}

#[test]
fn rejects_unsafe_edits_and_invalid_names() {
    let oversized_rules: String =
        (0..30_000).map(|index| format!("Disallow: /directory/{index}/|")).collect();
    for (text, expected_message) in [
        ("<!doctype html>", "HTML page"),
        ("U\0s\0e\0r\0", "UTF-16"),
        (&format!("UA: *|{oversized_rules}"), "Google reads only the first 500 KiB"),
    ] {
        let message = apply_policy(&parse_shorthand(text), &parse_policy("-training"))
            .err()
            .unwrap()
            .to_string();
        assert!(message.contains(expected_message), "{message}");
    }
    for (name, expected_name) in
        [("trainig", "training"), ("assistents", "assistant"), ("GTPBot", "GPTBot")]
    {
        assert_eq!(
            Policy::new(&[name.into()], &[]),
            Err(PolicySpecError::Misspelt(name.into(), expected_name))
        );
    }
    for name in ["*", "other", "a b", "a\nAllow: /", ""] {
        assert_eq!(
            Policy::new(&[name.into()], &[]),
            Err(PolicySpecError::InvalidName(name.into()))
        );
    }
    assert_eq!(
        Policy::new(&["gptbot".into()], &["GPTBot".into()]),
        Err(PolicySpecError::ConflictingActions("GPTBot".into()))
    );
}

#[test]
fn token_action_overrides_purpose_action() {
    let policy = parse_policy("-training +ccbot");
    let training_count =
        crawlers::all().iter().filter(|crawler| crawler.purpose.name() == "training").count();
    assert_eq!(policy.resolve_actions().len(), training_count);
    assert!(policy.resolve_actions().contains(&("CCBot", PolicyAction::Permit)));
}

#[test]
#[ignore = "needs ROBOTS_CORPUS"]
fn corpus_policy_edits_are_scoped_and_idempotent() {
    let (mut success_count, mut failures) = (0, Vec::new());
    for CorpusFile { file_name, robots, .. } in get_corpus_files() {
        for policy_spec in [
            "-training",
            "+training +ai-search",
            "-ai-search -assistant +Claude-User",
            "-search +bingbot",
            "+search -Googlebot",
        ] {
            match apply_and_check_policy(robots, &parse_policy(policy_spec)) {
                Ok(_) => success_count += 1,
                Err(RewriteError::NotRobotsTxt(_)) => {}
                Err(error) => failures.push(format!("{file_name} {policy_spec}: {error}")),
            }
        }
    }
    assert!(failures.len() * 200 < success_count, "{failures:#?}");
}
