//! The `report` subcommand.

use scraper::{Html, Selector};

use crate::support::*;

#[test]
fn highlights_every_line_of_merged_finding() {
    let unmatchable_rules: String = (0..30).map(|n| format!("Disallow: page-{n}/\n")).collect();
    let robots = write_robots(format!("User-agent: *\n{unmatchable_rules}"));
    let report = Html::parse_document(&run_cli(&["report", &robots]).stdout);
    let highlighted_lines: Vec<u32> = report
        .select(&Selector::parse(".marked").unwrap())
        .map(|element| element.attr("value").unwrap().parse().unwrap())
        .collect();
    assert_eq!(highlighted_lines, Vec::from_iter(2..=31));
}

#[test]
#[ignore = "slow: evaluates 1,000,000 URLs"]
fn slow_report_is_under_1_mb_for_million_urls_and_long_lines() {
    let repeat_quote = |count| "\"".repeat(count);
    let rules: String = (0..3000)
        .map(|n| format!("\nDisallow: /{n}/{}", repeat_quote(if n < 30 { 400 } else { 90 })))
        .collect();
    let urls: String = (0..1_000_000)
        .map(|n| match n {
            ..90 => format!("/{}/{}{n}\n", n % 30, repeat_quote(400)),
            _ => format!("/page/{n}\n"),
        })
        .collect();
    let (robots, baseline) = (write_robots(format!("User-agent: *{rules}")), write_robots(""));
    let list = write_file("urls.txt", urls);
    let report = run_cli(&["report", &robots, "--baseline", &baseline, "--targets", &list]).stdout;
    assert_contains(&report, "of 1,000,000 URLs");
    assert!(report.len() < 1_000_000, "the report has {} bytes", report.len());
}
