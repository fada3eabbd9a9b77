//! Tests of the verdict grid and of the totals computed from it.

use robots_tester_batch::grid::Grid;
use robots_tester_batch::rule_usage::RuleUsage;
use robots_tester_batch::totals::{FilterMode, RowFilter, VerdictTotals};
use robots_tester_batch::weighting::Weighting;
use robots_tester_core::{Reading, Target, parse_robots};
use robots_tester_url_lists::Entry;

const ROBOTS_TXT: &str = "User-agent: *\nDisallow: /shop/\nAllow: /shop/open\nDisallow: /never\nDisalow: /typo\n\
                    User-agent: GPTBot\nDisallow: /";
const TARGETS: [&str; 6] =
    ["/", "/shop/a", "https://a.example/SHOP/b", "/shop/open", "/typo", "ftp://x"];

fn build_grid(file: &str) -> Grid {
    let agents = ["a", "Googlebot", "GPTBot"].map(String::from);
    Grid::new(&parse_robots(file).unwrap(), &agents, Reading::Auto).unwrap()
}

fn compute_totals(targets: &[&str], baseline: Option<&Grid>, filter: &RowFilter) -> VerdictTotals {
    let mut totals = VerdictTotals::default();
    for batch in targets.chunks(4) {
        totals.add_rows(
            batch.iter().map(|target| (Entry::parse_strict(target), 0.0)),
            &build_grid(ROBOTS_TXT),
            baseline,
            filter,
        );
    }
    totals
}

#[test]
fn deduplicated_columns_match_per_agent_verdicts() {
    let agents = ["MCP server", "PoliteCrawler", "Claude-User", "Googlebot", "MJ12bot", "*"]
        .map(String::from);
    for file in [
        "User-agent: *\nDisallow: /~a\nAllow: /b",
        "User-agent: *\nDisallow: /%2A\nDisallow /b",
        "User-agent: *\nDisallow: /b\nUser-agent: Claude-User\nUser-agent: MJ12bot\nDisallow: /",
    ] {
        let grid = Grid::new(&parse_robots(file).unwrap(), &agents, Reading::Auto).unwrap();
        let mut cells = Vec::new();
        for path in ["/~a", "/%7Ea", "/b", "/*"] {
            let target = Target::parse(path).unwrap();
            grid.fill_row(&target, &mut cells);
            for (cell, column) in cells.iter().zip(grid.columns()) {
                assert_eq!(
                    cell.verdict,
                    column.agent.verdict(&target),
                    "{file} {path} {}",
                    column.name
                );
                assert_eq!(cell.readings_differ, column.agent.decide(&target).readings_differ);
            }
        }
    }
}

#[test]
fn totals_count_refusals_errors_and_rule_usage() {
    let totals = compute_totals(&TARGETS, None, &RowFilter::default());
    let refused_counts: Vec<usize> =
        totals.refused_by_column.iter().map(|total| total.target_count).collect();
    assert_eq!((totals.row_count, totals.error_count, &refused_counts[..]), (6, 1, &[1, 2, 5][..]));

    let robots = parse_robots(ROBOTS_TXT).unwrap();
    let usage = RuleUsage::new(&totals, &robots, Reading::Auto, 10);
    let used_rules: Vec<_> =
        usage.used_rules.iter().map(|rule| (rule.line.number, rule.total.target_count)).collect();
    assert_eq!(used_rules, [(7, 5), (2, 1), (3, 1), (5, 1)]);
    assert_eq!(Vec::from_iter(usage.unused_rules.iter().map(|rule| rule.line.number)), [4]);
    let truncated_usage = RuleUsage::new(&totals, &robots, Reading::Auto, 1);
    assert_eq!((truncated_usage.used_rules.len(), truncated_usage.used_count), (1, 4));
}

#[test]
fn filter_selects_matching_rows() {
    let baseline = build_grid(&ROBOTS_TXT.replace("Allow: /shop/open", ""));
    for (search_text, mode, rule_line, expected_rows) in [
        ("", FilterMode::All, None, &[0, 1, 2, 3, 4, 5][..]),
        (" Shop ", FilterMode::All, None, &[1, 2, 3]),
        ("", FilterMode::Refused, None, &[0, 1, 2, 3, 4]),
        ("", FilterMode::AgentsDisagree, None, &[0, 2, 3, 4]),
        ("", FilterMode::ReadingsDiffer, None, &[4]),
        ("", FilterMode::Errors, None, &[5]),
        ("", FilterMode::Changed, None, &[3]),
        ("", FilterMode::All, Some(2), &[1]),
        ("open", FilterMode::Refused, Some(2), &[]),
    ] {
        let filter =
            RowFilter { search_text: search_text.into(), mode, rule_line, refused_agent: None };
        let totals = compute_totals(&TARGETS, Some(&baseline), &filter);
        assert_eq!(totals.visible_rows, expected_rows, "{filter:?}");
    }
}

#[test]
fn unicode_and_punycode_hosts_are_deduplicated() {
    let collect_hosts =
        |targets: &[&str]| compute_totals(targets, None, &RowFilter::default()).hosts;
    let same_host_targets = ["https://bücher.example/", "/a", "https://XN--bcher-kva.example/"];
    assert_eq!(collect_hosts(&same_host_targets), ["bücher.example"]);
    assert_eq!(
        collect_hosts(&["a.example/", "b.example/", "c.example/"]),
        ["a.example", "b.example"]
    );
}

#[test]
fn weighting_reports_share_per_agent_and_rule() {
    let mut totals = VerdictTotals::default();
    let rows =
        [("/", 1.0), ("/shop/a", 100.0), ("/shop/b", 140.0), ("/typo", 758.0), ("ftp://x", 1.0)];
    totals.add_rows(
        rows.map(|(text, weight)| (Entry::parse_strict(text), weight)).into_iter(),
        &build_grid(ROBOTS_TXT),
        None,
        &RowFilter::default(),
    );
    let sentences = Weighting::new("Clicks", &totals).format_sentences(
        &parse_robots(ROBOTS_TXT).unwrap(),
        &build_grid(ROBOTS_TXT),
        &totals,
    );
    assert_eq!(
        sentences,
        [
            "a is refused 2 of 5 URLs, with 24% of your clicks",
            "Googlebot is refused 3 of 5 URLs, with >99% of your clicks",
            "GPTBot is refused 4 of 5 URLs, with >99% of your clicks",
            "line 7 refuses 4 URLs with >99% of your clicks (Disallow: /)",
            "line 2 refuses 2 URLs with 24% of your clicks (Disallow: /shop/)",
        ]
    );
}
