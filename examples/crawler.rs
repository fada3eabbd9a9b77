//! A crawler that checks robots.txt before each request.
//!
//! Run it with `cargo run -p robots-tester-core --example crawler`. `fetch_url` is a stub, so the
//! example needs no network. Replace it with your HTTP client.

use std::error::Error;
use std::thread;
use std::time::Duration;

use robots_tester_core::fetch::{Action, Policy, Response};
use robots_tester_core::{Reading, Robots, Target, parse_robots};

const USER_AGENT: &str = "ExampleBot/1.0 (+https://example.com/bot)";

fn fetch_url(url: &str) -> (Response, &'static str) {
    let body = if url.ends_with("/robots.txt") { include_str!("typical.txt") } else { "<html>" };
    (Response::Status(200), body)
}

fn main() -> Result<(), Box<dyn Error>> {
    let (response, body) = fetch_url("https://example.com/robots.txt");
    let outcome = Policy::PoliteCrawler.outcome(response, Duration::ZERO, None);
    let robots = match outcome.action {
        Action::ObeyFile => parse_robots(body)?,
        Action::FetchAll => Robots::default(),
        _ => return Err(outcome.detail.into()),
    };

    let agent = robots.agent(USER_AGENT, Reading::Auto);
    let delay_seconds = agent.crawl_delay().map_or(0.0, |delay| delay.seconds);
    for url in ["https://example.com/", "https://example.com/account/orders"] {
        match agent.verdict(&Target::parse(url)?).rule {
            Some(rule) if !rule.allows() => println!("skip  {url} (line {}, {rule})", rule.line),
            _ => {
                println!("fetch {url} ({} bytes)", fetch_url(url).1.len());
                thread::sleep(Duration::from_secs_f64(delay_seconds));
            }
        }
    }
    Ok(())
}
