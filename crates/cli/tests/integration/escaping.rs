//! Every output format escapes markup, control characters, CI commands and spreadsheet formulas.

use regex::Regex;

use crate::support::*;

/// Contains HTML, Markdown syntax, terminal escapes, a bidirectional override, a GitHub Actions
/// command and a mention.
const SPECIAL_TEXT: &str = "<img>|`\x1b[2J\u{9b}\u{202e}::error::x%0A@team";

/// Inputs that contain `SPECIAL_TEXT` in every field and file name.
struct Fixture {
    robots: TempFile,
    targets: [String; 3],
}

impl Fixture {
    fn new() -> Self {
        let contents = format!(
            "User-agent: ={SPECIAL_TEXT}\nUser-agent: *\nDisallow: /{SPECIAL_TEXT} b\n\
             {SPECIAL_TEXT}\nSitemap: {SPECIAL_TEXT}\nCrawl-delay: {SPECIAL_TEXT}"
        );
        Fixture {
            robots: write_file(&format!("\n::error::{SPECIAL_TEXT},.txt"), contents),
            targets: [
                format!("/{SPECIAL_TEXT} b"),
                format!("={SPECIAL_TEXT}"),
                format!("+x{SPECIAL_TEXT}://"),
            ],
        }
    }

    fn run_check(&self, format: &str) -> CommandOutput {
        let agent = format!("={SPECIAL_TEXT}");
        let mut args = vec!["check", &self.robots];
        args.extend(self.targets.iter().map(String::as_str));
        args.extend(["-a", &agent, "-a", "@x", "-f", format]);
        run_cli(&args)
    }

    fn run_diff(&self, format: &str) -> CommandOutput {
        let list = write_file(&format!("{SPECIAL_TEXT}.txt"), self.targets.join("\n"));
        run_cli(&["diff", &write_robots(""), &self.robots, "--targets", &list, "-f", format])
    }

    fn run_lint(&self, format: &str) -> CommandOutput {
        run_cli(&["lint", &self.robots, "-f", format])
    }
}

#[test]
fn no_output_contains_terminal_escape_or_ci_command() {
    let fixture = Fixture::new();
    let failing_expectations =
        write_file("expected.csv", fixture.run_check("csv").stdout.replace(",error,", ",refused,"));
    let mut outputs = vec![
        run_cli(&["check", &fixture.robots, &fixture.targets[0]]),
        run_cli(&["parse", &fixture.robots]),
        run_cli(&["test", &fixture.robots, &failing_expectations]),
        run_cli(&["lint", &format!("{SPECIAL_TEXT}\n::error::")]),
        run_cli(&["lint", "::error::missing"]),
    ];
    outputs.extend(
        ["table", "csv", "markdown", "json", "jsonl"].map(|format| fixture.run_check(format)),
    );
    outputs.extend(["text", "markdown", "json"].map(|format| fixture.run_diff(format)));
    outputs.extend(["text", "json", "sarif"].map(|format| fixture.run_lint(format)));
    for text in outputs.iter().map(CommandOutput::join_streams) {
        assert_match(&text, "img|missing");
        assert_no_match(&text, "\x1b");
        assert_no_match(&text, r"(?mR)^\s*::");
    }
}

#[test]
fn github_annotation_is_one_line_with_escaped_file_name() {
    let fixture = Fixture::new();
    let stdout = fixture.run_lint("github").stdout;
    let annotations: Vec<_> = stdout.trim_end().split('\n').collect();
    let lint_result = fixture.run_lint("json").parse_json();
    assert_eq!(annotations.len(), lint_result["findings"].as_array().unwrap().len());
    for annotation in annotations {
        assert_match(
            annotation,
            "^::(error|warning|notice) file=[^:,]+,line=[0-9]+,title=[^:,]+::(%25|[^%])*$",
        );
    }
}

#[test]
fn markdown_has_constant_column_count_and_no_markup() {
    let fixture = Fixture::new();
    let escape_sequence = Regex::new(r"\\.").unwrap();
    for (output, column_count) in
        [(fixture.run_check("markdown"), 3), (fixture.run_diff("markdown"), 5)]
    {
        assert_no_match(&output.stdout, r"<img|[^\\]@team");
        assert_match(&output.stdout, r"(?m)^\|");
        for row in output.stdout.lines().filter(|line| line.starts_with('|')) {
            let separator_count = escape_sequence.replace_all(row, "").matches('|').count();
            assert_eq!(separator_count, column_count + 1, "{row}");
        }
    }
}

#[test]
fn csv_has_no_formulas_and_round_trips_as_expectations() {
    let fixture = Fixture::new();
    let csv = fixture.run_check("csv").stdout;
    assert_no_match(&csv, r#"(?mR)(^|,)"?[=+@-]"#);
    let output = run_cli(&["test", &fixture.robots, &write_file("expected.csv", csv)]);
    assert_eq!(output.stdout, "6 of 6 expectations held.\n");
}
