use robots_tester_api::check::explain::explain_verdict;
use robots_tester_core::{Reading, Target, parse_robots};

fn format_explanation(file: &str, agent: &str, path: &str) -> String {
    let agent = parse_robots(file).unwrap().agent(agent, Reading::Auto);
    let explanation = explain_verdict(&agent, &Target::parse(path).unwrap());
    let reasons = explanation
        .token_explanations
        .iter()
        .flat_map(|token| [&token.group_reason, &token.rule_reason]);
    let sentences = [&explanation.summary].into_iter().chain(reasons).chain(&explanation.notes);
    sentences.map(|sentence| format!("{sentence}\n")).collect()
}

#[test]
fn explains_each_verdict_scenario() {
    let mut snapshot = String::new();
    let oversized_file = format!("User-agent: *\n#{}\nDisallow: /", "x".repeat(512_000));
    for (file, agent, path, expected) in [
        ("", "a", "/", "No group names a, and there is no * group. Nothing is restricted."),
        (
            "User-agent: *\nDisallow: /x",
            "a",
            "/",
            "so the * group on line 1 applies. No rule matches",
        ),
        (
            "User-agent: *\nDisallow: /x\nAllow: /x",
            "a",
            "/x",
            "ties with line 2 for the longest pattern (2 octets). On a tie, Allow wins.",
        ),
        ("User-agent: *\nDisallow: /", "a", "/robots.txt", "/robots.txt is always permitted"),
        ("User-agent: Googlebot\nDisallow: /", "Applebot", "/", "falls back to Googlebot"),
        ("User-agent: *\nDisallow: /", "AdsBot-Google", "/", "does not follow the * group"),
        (
            "User-agent: *\nDisallow: /\nUser-agent: a",
            "a",
            "/",
            "Disallow: / on line 2 matches this path but does not apply",
        ),
        ("", "ChatGPT-User", "/", "OpenAI says that ChatGPT-User may not obey"),
        ("User-agent: Claude-User\nDisallow: /", "MCP server", "/", "Claude-User refused."),
        (
            "User-agent: *\nDisallow /x",
            "a",
            "/x",
            "Google refuses this path (line 2). Google reads line 2 although it has no colon.",
        ),
        (
            "useragent: *\nDisallow: /x",
            "a",
            "/x",
            "line 1 although its field is misspelt. That changes the groups.",
        ),
        ("User-agent: *\nDisalow: /y\nDisallow: /%7Ex", "a", "/~x", "RFC 9309 decodes escapes"),
        ("User-agent: *\nDisallow: /\nAllow: /d/index.html", "a", "/d/", "index page"),
        (
            "User-agent: MJ12bot\nDisallow: /",
            "MJ12bot",
            "/",
            "matches no group to a name with digits",
        ),
        (
            "User-agent: *\nDisallow: /",
            "MCP server",
            "/",
            "Claude-User, and in this combined check",
        ),
        ("User-agent: a/1\nAllow: /\nUser-agent: A\nAllow: /", "a", "/", "the earlier line wins"),
        ("User-agent: *\nDisallow: /a\0b", "a", "/a", "only up to its NUL byte"),
        ("", "Mozilla/5.0 (compatible; MyBot/1.0)", "/a/../b", "was taken from the header"),
        ("", "__usage_ai-training", "/", "states a training preference"),
        (&oversized_file, "a", "/", "stops reading after 512,000 bytes"),
    ] {
        let explanation = format_explanation(file, agent, path);
        assert!(explanation.replace('\n', " ").contains(expected), "{explanation}");
        snapshot += &format!(
            "{agent} at {path} in {:?}\n{explanation}\n",
            file.replace(&"x".repeat(512_000), "…")
        );
    }
    insta::assert_snapshot!(snapshot);
}

#[test]
fn reports_only_lines_causing_reading_difference() {
    let malformed_file =
        "User-agent: *\nDisallow: /admin/\nDisalow: /tmp/\n\nUser-agent GPTBot\nDisallow: /";
    let explanation = format_explanation(malformed_file, "Googlebot", "/blog");
    assert!(
        explanation.contains("Google reads line 5 although it has no colon")
            && !explanation.contains("line 3"),
        "{explanation}"
    );
    assert!(
        !format_explanation(&malformed_file.replace("agent G", "agent: G"), "Googlebot", "/blog")
            .contains("differ")
    );

    let two_cause_explanation =
        format_explanation("Useragent: *\nDisalow: /other\nDisallow /a", "Googlebot", "/a");
    assert!(
        two_cause_explanation.contains("reads line 1")
            && two_cause_explanation.contains("reads line 3")
            && !two_cause_explanation.contains("reads line 2"),
        "{two_cause_explanation}"
    );
}
