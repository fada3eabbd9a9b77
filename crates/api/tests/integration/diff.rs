use robots_tester_api::diff::{DiffRequest, DiffResult};
use robots_tester_api::status::ExitStatus;
use robots_tester_core::parse_robots;
use robots_tester_url_lists::Entry;

const OLD_ROBOTS: &str = "User-agent: *\nDisallow: /a\nUser-agent: GPTBot\nDisallow: /b";
const NEW_ROBOTS: &str =
    "User-agent: *\nDisallow: /b\nCrawl-delay: 2\nUser-agent: GPTBot\nDisallow: /";

fn run_diff<'a>(new_text: &str, agents: &[&str], targets: Option<&[&'a str]>) -> DiffResult<'a> {
    let [old, new] = [OLD_ROBOTS, new_text].map(|file| parse_robots(file).unwrap());
    let agents: Vec<String> = agents.iter().map(|agent| agent.to_string()).collect();
    let targets = targets.map(|targets| targets.iter().copied().map(Entry::parse_lenient));
    DiffRequest { agents: &agents, ..DiffRequest::default() }.run(&old, &new, targets).unwrap()
}

#[test]
fn groups_changes_by_rule_pair_and_deduplicates_agent_lists() {
    let result =
        run_diff(NEW_ROBOTS, &["x", "GPTBot", "y"], Some(&["/a", "/b", "/robots.txt", "ftp://x"]));
    let changes = result.targets.unwrap();
    assert_eq!((changes.total, changes.flipped, &changes.unreadable[..]), (4, 2, &["ftp://x"][..]));
    assert_eq!(changes.agent_lists, [&["x", "y"][..], &["GPTBot"]]);
    let actual =
        changes.flips.iter().map(|change| (change.target, change.agent_list, change.after.allowed));
    assert_eq!(Vec::from_iter(actual), [("/a", 0, true), ("/a", 1, false), ("/b", 0, false)]);
}

#[test]
fn exit_status_passes_only_for_proven_equivalence() {
    let equivalent_text = format!("{OLD_ROBOTS}\nDisallow: /b/more\nCrawl-delay: 1");
    assert_eq!(run_diff(&equivalent_text, &[], Some(&["/a"])).get_exit_status(), ExitStatus::Pass);
    assert_eq!(
        run_diff(&equivalent_text, &[], Some(&["ftp://x"])).get_exit_status(),
        ExitStatus::Inconclusive
    );
    assert_eq!(run_diff(NEW_ROBOTS, &[], None).get_exit_status(), ExitStatus::Fail);
    // Every changed path exceeds the maximum target length, so no example can be produced.
    let long_pattern_text = format!("{OLD_ROBOTS}\nDisallow: /{}", "x".repeat(40_000));
    assert_eq!(run_diff(&long_pattern_text, &[], None).get_exit_status(), ExitStatus::Inconclusive);
}

#[test]
fn counts_all_changes_and_truncates_list() {
    let groups: String =
        (b'a'..=b't').map(|name| format!("User-agent: {}\nDisallow: /\n", name as char)).collect();
    let (old, new) = (parse_robots("").unwrap(), parse_robots(groups).unwrap());
    let targets = std::iter::repeat_n("/a", 20_000).map(Entry::parse_lenient);
    let changes = DiffRequest::default().run(&old, &new, Some(targets)).unwrap().targets.unwrap();
    assert_eq!((changes.flipped, changes.listed, changes.flips.len()), (20_000, 5000, 100_000));
}
