//! Tests that every operation validates agents in the same way.

use robots_tester_api::ApiError;
use robots_tester_api::agent::{AgentError, validate_agent};
use robots_tester_api::check::{CheckRequest, CheckerCache, GridRequest};
use robots_tester_api::diff::DiffRequest;
use robots_tester_api::suggest::SuggestRequest;
use robots_tester_core::crawlers::Purpose;
use robots_tester_core::{Reading, Robots, parse_robots};
use robots_tester_url_lists::Entry;

/// Returns the error, if any, of each operation that takes an agent.
fn collect_errors(robots: &Robots, user_agent: &str) -> [Option<ApiError>; 5] {
    let (agents, reading) = (&[user_agent.to_owned()], Reading::Auto);
    [
        CheckRequest { user_agent, reading }.run(robots).err(),
        CheckerCache::new(robots, None).get_or_insert(CheckRequest { user_agent, reading }).err(),
        GridRequest { agents, reading }.run(robots).err(),
        DiffRequest { agents, reading }
            .run(robots, robots, None::<std::iter::Empty<Entry<'_>>>)
            .err(),
        SuggestRequest { agents: agents.to_vec(), ..SuggestRequest::default() }.run(robots).err(),
    ]
}

#[test]
fn every_operation_rejects_invalid_agents() {
    let robots = parse_robots("User-agent: GPTBot\nDisallow: /").unwrap();
    let lists = [
        "Googlebot,bingbot",
        "Googlebot/2.1, MCP server",
        "a;b",
        "Googlebot bingbot",
        "Googlebot,",
        "Googlebot/2.1,bingbot/2.0",
        "GPTBot, Screaming Frog SEO Spider",
    ];
    let other_cases = [
        (" ", AgentError::Empty),
        ("User-agent:", AgentError::Empty),
        ("User-agent: a,b", AgentError::MultipleAgents("a,b".into())),
        ("AI search", AgentError::Purpose(Purpose::AiSearch)),
        ("/admin", AgentError::UrlOrPath("/admin".into())),
        ("HTTPS://example.com/", AgentError::UrlOrPath("HTTPS://example.com/".into())),
        ("training", AgentError::Purpose(Purpose::Training)),
        (" AI-Search ", AgentError::Purpose(Purpose::AiSearch)),
    ];
    let list_cases = lists.map(|list| (list, AgentError::MultipleAgents(list.into())));
    for (name, expected_error) in list_cases.into_iter().chain(other_cases) {
        for error in collect_errors(&robots, name) {
            assert!(
                matches!(&error, Some(ApiError::Agent(error)) if *error == expected_error),
                "{name}: {error:?}"
            );
        }
    }
}

#[test]
fn accepts_tokens_and_whole_headers() {
    for name in [
        "*",
        "other",
        "MCP server",
        "Offline Explorer",
        "Assistant/1.0",
        "User-agent: GPTBot",
        "facebookexternalhit/1.1;line-poker/1.0",
        "ZDM/4.0; Windows Mobile 8.0",
        "BW/1.1; rb.gy/oupwis",
        "Mozilla/5.0 (KHTML, like Gecko; compatible; GPTBot/1.2)",
        "MyBot/1.0; +https://example.com/",
    ] {
        assert_eq!(validate_agent(name, &[]), Ok(()), "{name}");
    }
}

#[test]
fn accepts_purpose_name_that_has_its_own_group() {
    let robots = parse_robots("User-agent: Search\nDisallow: /").unwrap();
    assert!(collect_errors(&robots, "search").iter().all(Option::is_none));
}

#[test]
fn grid_defaults_to_wildcard_agent() {
    let grid = GridRequest::default().run(&Robots::default()).unwrap();
    assert_eq!(Vec::from_iter(grid.columns().iter().map(|column| &column.name)), ["*"]);
}

#[test]
fn suggest_enforces_agent_limit() {
    let agents = (0..201).map(|index| format!("bot{index}")).collect();
    let result = SuggestRequest { agents, ..SuggestRequest::default() }.run(&Robots::default());
    assert!(matches!(result, Err(ApiError::TooLarge(_))));
}
