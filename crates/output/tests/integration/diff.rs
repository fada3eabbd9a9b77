use robots_tester_api::diff::{DiffRequest, DiffResult};
use robots_tester_core::parse_robots;
use robots_tester_output::formats::markdown;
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
fn formats_result_as_json_and_markdown() {
    let mut out = serde_json::to_vec_pretty(&run_diff(NEW_ROBOTS, &["x"], Some(&["/b"]))).unwrap();
    out.push(b'\n');
    markdown::write_diff(&run_diff(NEW_ROBOTS, &[], Some(&["/a", "/c"])), &mut out).unwrap();
    insta::assert_snapshot!(String::from_utf8(out).unwrap());
}
