//! Checks that the token extracted from any `User-Agent` header is a substring of it.
#![no_main]

use robots_tester_api::check::CheckRequest;
use robots_tester_core::{Reading, parse_robots};

libfuzzer_sys::fuzz_target!(|header: &str| {
    let robots = parse_robots("User-agent: MJ12bot\nUser-agent: é\nDisallow: /").unwrap();
    let agent = robots.agent(header, Reading::Auto);
    let token = agent.token();
    assert!(
        !token.is_empty() && (header.contains(token) || ["*", "PoliteCrawler"].contains(&token))
    );
    if let Ok(checker) = (CheckRequest { user_agent: header, reading: Reading::Auto }).run(&robots)
    {
        checker.check_target("/");
    }
});
