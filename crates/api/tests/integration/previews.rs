use robots_tester_api::edit::{ChangedLine, EditPreview, EditRequest};
use robots_tester_core::{Reading, parse_robots};

fn preview_fix(file: &str, code: &str, line: u32, reading: Reading) -> EditPreview {
    let request = EditRequest::Fix { code: code.parse().unwrap(), line };
    request.build_preview(&parse_robots(file).unwrap(), reading, 500).unwrap().0
}

#[test]
fn preview_summarizes_worst_effect() {
    for (file, code, line, expected_sentence, is_warning) in [
        (
            "User-agent: a/1\nDisallow: /",
            "agent-cut-short",
            1,
            "changes nothing for any crawler.",
            false,
        ),
        (
            "User-agent: *\nCrawl-dealy: 1",
            "misspelt-field",
            2,
            "changes no verdict, but it does change a delay",
            false,
        ),
        (
            "User-agent: GPTBot, CCBot\nDisallow: /",
            "agent-list-on-one-line",
            1,
            "refuses paths such as / to CCBot.",
            false,
        ),
        (
            "User-agent: bingbot\nDisallow: a/",
            "pattern-never-matches",
            2,
            "refuses paths such as /a/ to bingbot.",
            true,
        ),
        (
            "User-agent: a\nHost: b\nUser-agent: c\nDisallow: /",
            "group-joins-next",
            1,
            "opens paths such as / to a.",
            true,
        ),
        (
            "User-agent: Googelbot\nDisallow: /",
            "misspelt-agent",
            1,
            "closes the site to Googlebot.",
            true,
        ),
    ] {
        let summary = preview_fix(file, code, line, Reading::Auto).summary;
        assert!(
            summary.sentence.to_string().starts_with(&format!("This edit {expected_sentence}")),
            "{}",
            summary.sentence
        );
        assert_eq!(summary.is_warning, is_warning, "{file}");
    }
}

#[test]
fn preview_omits_invalid_agent_names() {
    for (name, code) in
        [("GPTBot, CCBot", "agent-list-on-one-line"), ("Googelbot", "misspelt-agent")]
    {
        let changes =
            preview_fix(&format!("User-agent: {name}\nDisallow: /"), code, 1, Reading::Auto)
                .changes
                .verdict_changes;
        assert!(
            !changes.is_empty() && changes.iter().all(|change| !change.after.allowed),
            "{changes:?}"
        );
    }
}

#[test]
fn preview_reports_changes_in_other_reading() {
    let preview = preview_fix("User-agent: *\nDisalow: /a", "misspelt-field", 2, Reading::Google);
    assert!(
        preview.summary.is_warning
            && preview.notes[0].ends_with("In the google reading there are none.")
    );
}

#[test]
fn preview_lists_each_removed_duplicate_line() {
    let lines = preview_fix(
        &format!("User-agent: *\n{}", "Disallow: /a/\n".repeat(3)),
        "rule-has-no-effect",
        3,
        Reading::Auto,
    )
    .changed_lines;
    assert_eq!(lines, [(); 2].map(|()| ChangedLine::Removed("Disallow: /a/".into())));
}
