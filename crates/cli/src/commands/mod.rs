//! The subcommands, one module each. Doc comments on clap's types are the `--help` text.

mod ai;
mod check;
mod diff;
mod lint;
mod logs;
mod parse;
mod policy;
mod report;
mod serve;
mod suggest;
mod test;

use anyhow::Result;
use clap::{CommandFactory, Parser};
use robots_tester_api::status::ExitStatus;

use crate::io::output::Output;

/// Test a robots.txt: which crawler may fetch which path, and which line decides.
#[derive(Parser)]
#[command(
    name = "robots-tester",
    version,
    after_help = "\
Examples:
  robots-tester check robots.txt /account/orders --agent GPTBot
  robots-tester check https://example.com --sitemaps
  robots-tester lint robots.txt
  robots-tester diff old.txt new.txt
  robots-tester test robots.txt expected.csv

A file argument may be - for standard input, or an http or https address. Only those
addresses are fetched, with their redirects and, for --sitemaps, their sitemaps.

Exit status:
  0  all permitted, clean, equivalent or as expected
  1  something refused, an error finding, a difference or a failed expectation
  2  could not answer"
)]
pub(crate) enum Command {
    /// Say whether agents may fetch targets
    #[command(after_help = "\
Examples:
  robots-tester check robots.txt /search?q=bread --agent Googlebot
  robots-tester check robots.txt / /account/ -a GPTBot -a 'MCP server'
  robots-tester check robots.txt --targets sitemap.xml.gz --format csv > expected.csv
  robots-tester check robots.txt --targets search-console.zip --weight Clicks -a Googlebot")]
    Check(check::CheckArgs),
    /// Print a file's groups, records and invalid lines as JSON
    #[command(after_help = "Example:\n  robots-tester parse robots.txt --reading google")]
    Parse(parse::ParseArgs),
    /// Find mistakes, each with an example that shows it
    #[command(after_help = "\
Examples:
  robots-tester lint robots.txt
  robots-tester lint robots.txt --fail-on warning --ignore noindex-ignored
  robots-tester lint robots.txt --fix --tidy
  robots-tester lint robots.txt --format sarif > robots.sarif")]
    Lint(lint::LintArgs),
    /// Prove that an edit changes no verdict, or list what it changes
    #[command(after_help = "\
Examples:
  git show main:robots.txt | robots-tester diff - robots.txt --format markdown
  robots-tester diff old.txt new.txt --agent Googlebot --targets sitemap.xml")]
    Diff(diff::DiffArgs),
    /// List each expectation that no longer holds
    #[command(after_help = "\
Example:
  robots-tester check robots.txt --targets urls.txt -a Googlebot --format csv > expected.csv
  robots-tester test robots.txt expected.csv")]
    Test(test::TestArgs),
    /// Say which AI and search crawlers the file lets in
    #[command(after_help = "\
Examples:
  robots-tester ai robots.txt
  robots-tester ai sites/ --format csv")]
    Ai(ai::AiArgs),
    /// Refuse or permit crawlers by purpose or by name, and change no others
    #[command(after_help = "\
Examples:
  robots-tester policy robots.txt --refuse training --permit Google-Extended
  robots-tester policy sites/ --refuse training --write")]
    Policy(policy::PolicyArgs),
    /// Write a few rules that give listed URLs the verdicts you want
    #[command(after_help = "\
Example:
  robots-tester suggest robots.txt --refuse filters.txt --targets sitemap.xml")]
    Suggest(suggest::SuggestArgs),
    /// Count the requests in access logs that the file refuses to each crawler
    #[command(after_help = "\
Examples:
  robots-tester logs robots.txt access.log access.log.*.gz
  robots-tester logs robots.txt access.log --since 2027-01-02 --ranges GPTBot=gptbot.json")]
    Logs(logs::LogsArgs),
    /// Print a report to hand over, as one HTML file
    #[command(after_help = "\
Example:
  robots-tester report robots.txt --baseline old.txt --targets pages.csv --weight Clicks > report.html")]
    Report(report::ReportArgs),
    /// Answer check and parse over HTTP
    #[command(after_help = "Example:\n  robots-tester serve --port 8309")]
    Serve(serve::ServeArgs),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(robots-tester completions bash)")]
    Completions { shell: clap_complete::Shell },
}

pub(crate) fn run_command(command: Command, out: &mut Output) -> Result<ExitStatus> {
    match command {
        Command::Check(arguments) => check::run_check(&arguments, out),
        Command::Parse(arguments) => parse::run_parse(&arguments, out),
        Command::Lint(arguments) => lint::run_lint(&arguments, out),
        Command::Diff(arguments) => diff::run_diff(&arguments, out),
        Command::Test(arguments) => test::run_test(&arguments, out),
        Command::Ai(arguments) => ai::run_ai(&arguments, out),
        Command::Policy(arguments) => policy::run_policy(&arguments, out),
        Command::Suggest(arguments) => suggest::run_suggest(&arguments, out),
        Command::Logs(arguments) => logs::run_logs(&arguments, out),
        Command::Report(arguments) => report::run_report(&arguments, out),
        Command::Serve(arguments) => serve::run_serve(&arguments, out),
        Command::Completions { shell } => {
            clap_complete::generate(shell, &mut Command::command(), "robots-tester", out);
            Ok(ExitStatus::Pass)
        }
    }
}
