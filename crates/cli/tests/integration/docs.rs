//! Runs the shell examples and CI configurations in `docs/`.

use std::fs;
use std::path::Path;

use regex::Regex;

use crate::support::*;

// The origins that the examples use in place of the mock site and the API server.
const DOCUMENTED_SITE_ORIGIN: &str = "https://www.example.com";
const DOCUMENTED_API_ORIGIN: &str = "http://127.0.0.1:8309";

/// Returns capture group 1 of every match of `pattern` in the document. Panics if there is none.
fn extract_snippets(document_path: &str, pattern: &str) -> Vec<String> {
    let snippets: Vec<_> = Regex::new(pattern)
        .unwrap()
        .captures_iter(&read_repository_file(document_path))
        .map(|captures| captures[1].to_owned())
        .collect();
    assert!(!snippets.is_empty(), "{document_path} has no match for /{pattern}/");
    snippets
}

/// Runs each `$` line of the document's `console` blocks, in order and in one directory, and
/// asserts that it prints the lines that follow it.
fn assert_console_examples(document_path: &str) {
    let robots = write_robots(read_repository_file(TYPICAL_ROBOTS));
    for fixture_directory in ["tests/lists", "tests/logs"] {
        for entry in fs::read_dir(Path::new(REPOSITORY_ROOT).join(fixture_directory)).unwrap() {
            let entry = entry.unwrap();
            fs::copy(entry.path(), robots.directory().join(entry.file_name())).unwrap();
        }
    }
    let (server, site) = (ApiServer::start(), start_mock_site());
    let prompt = Regex::new(r"(?m)^\$ ").unwrap();
    for block in extract_snippets(document_path, r"(?ms)^```console\n(.*?)^```") {
        for example in prompt.split(&block).skip(1) {
            let (command, expected_output) = example.split_once('\n').unwrap();
            let local_command = command
                .replace(DOCUMENTED_API_ORIGIN, &format!("http://{}", server.address))
                .replace(DOCUMENTED_SITE_ORIGIN, &site.base_url());
            let output = run_shell(robots.directory(), &format!("exec 2>&1; {local_command}"));
            let actual_output = output.stdout.replace(&site.base_url(), DOCUMENTED_SITE_ORIGIN);
            assert_eq!(actual_output.trim_end(), expected_output.trim_end(), "$ {command}");
        }
    }
}

#[test]
fn command_line_examples_match_output() {
    assert_console_examples("docs/command-line.md");
}

#[test]
fn libraries_examples_match_output() {
    assert_console_examples("docs/libraries.md");
}

#[test]
fn lists_examples_match_output() {
    assert_console_examples("docs/lists.md");
}

#[test]
fn logs_examples_match_output() {
    assert_console_examples("docs/logs.md");
}

#[test]
fn whole_sites_examples_match_output() {
    assert_console_examples("docs/whole-sites.md");
}

#[test]
fn writing_rules_examples_match_output() {
    assert_console_examples("docs/writing-rules.md");
}

#[test]
fn github_actions_job_summarises_new_file() {
    let step = &extract_snippets("docs/command-line.md", r"run: \|\n((?: {10}.*\n)+)")[0];
    let robots = write_robots("User-agent: *\nDisallow: /a");
    let summary_path = robots.directory().join("summary.md");
    let script = format!(
        "git init -q
         git -c user.name=a -c user.email=a@example.com commit -q --allow-empty -m a
         git update-ref refs/remotes/origin/main HEAD
         {step}"
    );
    // An inherited `GIT_DIR`, as in a Git hook, would make the script commit to this repository.
    build_command("bash")
        .env_clear()
        .env("PATH", build_search_path())
        .env("GITHUB_BASE_REF", "main")
        .env("GITHUB_STEP_SUMMARY", &summary_path)
        .env("RUNNER_TEMP", robots.directory())
        .current_dir(robots.directory())
        .args(["-ec", &script])
        .assert()
        .success();
    assert_contains(&fs::read_to_string(summary_path).unwrap(), "1 newly refused");
}

#[test]
fn pre_commit_hook_and_scheduled_job_fail_only_for_blocked_site() {
    let site = start_mock_site();
    let hook_entry = &extract_snippets("docs/whole-sites.md", "entry: (.*)")[0];
    let job = &extract_snippets("docs/whole-sites.md", "run: (robots-tester diff .*)")[0];
    let commands =
        [format!("{hook_entry} robots.txt"), job.replace(DOCUMENTED_SITE_ORIGIN, &site.base_url())];
    for (contents, expected_status) in
        [(read_repository_file(TYPICAL_ROBOTS).as_str(), 0), ("User-agent: *\nDisallow: /", 1)]
    {
        let robots = write_robots(contents);
        for command in &commands {
            run_shell(robots.directory(), command).assert_status(expected_status);
        }
    }
}
