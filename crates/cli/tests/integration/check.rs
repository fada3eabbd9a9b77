//! The `check` subcommand.

use serde_json::Value;

use crate::support::*;

/// Checks `file_names` from `tests/lists` against the typical robots.txt, with CSV output.
fn check_lists(file_names: &[&str], options: &[&str]) -> CommandOutput {
    let paths: Vec<_> = file_names.iter().map(|name| format!("tests/lists/{name}")).collect();
    let mut args = vec!["check", TYPICAL_ROBOTS, "-f", "csv"];
    args.extend(paths.iter().flat_map(|path| ["--targets", path]));
    args.extend(options);
    run_cli(&args)
}

#[test]
fn exit_status_is_maximum_over_rows() {
    for format in ["table", "json", "jsonl", "csv", "markdown"] {
        let args = ["check", TYPICAL_ROBOTS, "--format", format];
        for (targets, expected_status) in
            [(&["/"][..], 0), (&["/", "/search"], 1), (&["ftp://x", "/search"], 2)]
        {
            run_cli(&[&args, targets].concat()).assert_status(expected_status);
        }
    }
}

#[test]
fn invalid_target_fails_only_its_own_rows() {
    let output =
        run_cli(&["check", TYPICAL_ROBOTS, "ftp://x", "/", "-a", "a", "-a", "b", "-f", "jsonl"]);
    let rows: Vec<Value> =
        output.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(rows.len(), 4);
    for error_row in &rows[..2] {
        assert_eq!(Vec::from_iter(error_row.as_object().unwrap().keys()), ["target", "error"]);
    }
    assert_eq!([&rows[2]["userAgent"], &rows[3]["userAgent"]], ["a", "b"]);
}

#[test]
fn missing_file_error_names_path_and_cause() {
    run_cli(&["check", "missing.txt", "/"]).assert_error("missing.txt: No such file");
}

#[test]
fn rejects_two_inputs_from_stdin() {
    run_cli(&["check", "-", "--targets", "-"])
        .assert_error("only one file can come from standard input");
}

#[test]
fn rejects_empty_list() {
    let list = write_file("urls.txt", "\n");
    let output = run_cli(&["check", TYPICAL_ROBOTS, "--targets", &list, "-f", "csv"]);
    assert_eq!(output.assert_status(2).stdout, "");
}

#[test]
fn concatenates_multiple_lists() {
    let output = check_lists(&["sitemap-index.xml", "sitemap.xml.gz", "network.har"], &[]);
    assert_eq!(output.assert_status(1).stdout.lines().count(), 11);
}

#[test]
fn lone_sitemap_index_is_error_that_lists_its_sitemaps() {
    let output = check_lists(&["sitemap-index.xml"], &[]).assert_status(2);
    assert_eq!(output.stdout, "");
    assert_match(&output.stderr, "(?m)^  https:");
}

#[test]
fn part_option_selects_worksheet() {
    let output = check_lists(&["workbook.xlsx"], &["--part", "old pages"]);
    assert_contains(&output.stdout, "/search/old,*,refused");
}

#[test]
fn rejects_part_option_for_plain_list() {
    assert_eq!(check_lists(&["plain.txt"], &["--part", "Pages"]).assert_status(2).stdout, "");
}

#[test]
fn rejects_missing_or_non_numeric_weight_column() {
    for (file_name, column) in
        [("plain.txt", "Clicks"), ("workbook.xlsx", "Visits"), ("crawl-export.csv", "Address")]
    {
        assert_eq!(check_lists(&[file_name], &["--weight", column]).assert_status(2).stdout, "");
    }
}

#[test]
fn piped_output_has_no_colour() {
    assert_no_match(&run_cli(&["check", TYPICAL_ROBOTS, "/search"]).stdout, "\x1b");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "requires `script` from util-linux")]
fn terminal_output_has_colour_unless_no_color_is_set() {
    let run_in_terminal = |variables: &[(&str, &str)]| {
        let mut command = build_command("script");
        command.env("TERM", "xterm").envs(variables.iter().copied());
        let script = format!("robots-tester check {TYPICAL_ROBOTS} /search");
        CommandOutput::capture(command.args(["-qc", &script, "/dev/null"])).stdout
    };
    assert_contains(&run_in_terminal(&[]), "\x1b[");
    assert_match(&run_in_terminal(&[("NO_COLOR", "1")]), "^Refused: ");
}

#[test]
fn broken_pipe_stops_infinite_input_without_error_message() {
    let script =
        format!("yes /a | robots-tester check {TYPICAL_ROBOTS} --targets - -f csv | head -1");
    let output = run_shell(REPOSITORY_ROOT, &script);
    assert_match(&output.stdout, "^target,agent,verdict,reading");
    assert_eq!(output.stderr, "");
}

#[test]
fn broken_pipe_before_last_row_exits_with_status_2() {
    let robots = write_robots("User-agent: *\nDisallow: /refused");
    let list = write_file("urls.txt", "/a\n".repeat(200_000) + "/refused\n");
    let script = r#"set -o pipefail; robots-tester check "$0" --targets "$1" -f csv | head -1"#;
    CommandOutput::capture(build_command("bash").args(["-c", script, &robots, &list]))
        .assert_status(2);
}

#[test]
fn rejects_purpose_as_agent_and_points_to_ai() {
    let robots = write_robots("User-agent: GPTBot\nDisallow: /");
    run_cli(&["check", &robots, "/", "-a", "training"])
        .assert_error("not a user agent; `robots-tester ai` shows");
}
