//! Test helpers that build and lint robots.txt files.

use std::fs;
use std::path::PathBuf;
use std::sync::{LazyLock, OnceLock};

use robots_tester_analysis::compare::{RecordField, compare_robots};
use robots_tester_analysis::edit;
use robots_tester_analysis::lint::{self, Finding, LintCode, LintOptions, LintReport};
use robots_tester_core::{Reading, Robots, parse_robots};

/// Parses `shorthand`, in which `|` is a line break and `UA` is `User-agent`.
pub(crate) fn parse_shorthand(shorthand: &str) -> Robots {
    parse_robots(shorthand.replace("UA", "User-agent").replace('|', "\n")).unwrap()
}

/// Formats `robots` in the notation that [`parse_shorthand`] accepts.
pub(crate) fn format_shorthand(robots: &Robots) -> String {
    String::from_utf8_lossy(robots.bytes()).replace("User-agent", "UA").replace('\n', "|")
}

pub(crate) fn load_fixture(file_name: &str) -> Robots {
    parse_robots(
        fs::read(format!("{}/tests/fixtures/{file_name}", env!("CARGO_MANIFEST_DIR"))).unwrap(),
    )
    .unwrap()
}

pub(crate) fn get_corpus_directory() -> PathBuf {
    std::env::var_os("ROBOTS_CORPUS").expect("ROBOTS_CORPUS is not set").into()
}

pub(crate) fn load_corpus_file(host: &str) -> Robots {
    parse_robots(fs::read(get_corpus_directory().join(format!("robots/{host}.txt"))).unwrap())
        .unwrap()
}

pub(crate) struct CorpusFile {
    pub(crate) file_name: String,
    pub(crate) robots: Robots,
    lint_report: OnceLock<LintReport>,
}

impl CorpusFile {
    /// Returns the report for the default options, which is computed once for all tests.
    pub(crate) fn get_lint_report(&self) -> &LintReport {
        self.lint_report.get_or_init(|| lint::lint_robots(&self.robots, &LintOptions::default()))
    }
}

/// Returns every robots.txt in the corpus.
pub(crate) fn get_corpus_files() -> &'static [CorpusFile] {
    static FILES: LazyLock<Vec<CorpusFile>> = LazyLock::new(|| {
        let entries = fs::read_dir(get_corpus_directory().join("robots")).unwrap();
        let load_file = |entry: fs::DirEntry| CorpusFile {
            file_name: entry.file_name().display().to_string(),
            robots: parse_robots(fs::read(entry.path()).unwrap()).unwrap(),
            lint_report: OnceLock::new(),
        };
        entries.map(Result::unwrap).map(load_file).collect()
    });
    assert!(FILES.len() > 100, "the corpus has only {} files", FILES.len());
    &FILES
}

pub(crate) fn collect_findings(robots: &Robots) -> Vec<Finding> {
    lint::lint_robots(robots, &LintOptions::default()).findings
}

/// Formats each finding of `robots` as line, severity and code: `2 warning suspect-pattern`.
pub(crate) fn format_findings(robots: &Robots) -> Vec<String> {
    let format_finding = |finding: &Finding| {
        format!("{} {} {}", finding.line, finding.severity.as_str(), finding.code)
    };
    collect_findings(robots).iter().map(format_finding).collect()
}

#[track_caller]
pub(crate) fn get_first_finding(robots: &Robots, code: LintCode) -> Finding {
    collect_findings(robots)
        .into_iter()
        .find(|finding| finding.code == code)
        .unwrap_or_else(|| panic!("no {code} in {:?}", format_findings(robots)))
}

pub(crate) fn apply_fix(robots: &Robots, finding: &Finding) -> Robots {
    parse_robots(edit::apply_edits(robots.bytes(), finding.get_edits())).unwrap()
}

/// Returns true if both files give the same verdicts, crawl delays and signals in every reading.
pub(crate) fn are_equivalent(old_robots: &Robots, new_robots: &Robots) -> bool {
    Reading::ALL.into_iter().all(|reading| {
        let comparison = compare_robots(old_robots, new_robots, &[], reading);
        comparison.equivalent
            && comparison.other_changes.iter().all(|change| change.field == RecordField::Sitemap)
    })
}

/// Returns `text` after applying the fix of its first finding of `code`, or `None` if that finding
/// has no fix.
pub(crate) fn apply_first_fix(text: &str, code: LintCode) -> Option<String> {
    let robots = parse_shorthand(text);
    let finding = get_first_finding(&robots, code);
    finding.fix.is_some().then(|| format_shorthand(&apply_fix(&robots, &finding)))
}
