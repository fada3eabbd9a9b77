//! Prints the npm package's TypeScript declarations, generated from the Rust result types.

use robots_tester_analysis::edit::Edit;
use robots_tester_analysis::{access, compare, lint};
use robots_tester_api::access::AccessResult;
use robots_tester_api::lint::{GroupedFinding, LintResult};
use robots_tester_api::{check, diff, parse};
use robots_tester_core::crawlers::{Crawler, Purpose};
use robots_tester_core::{Reading, Rule, RuleKind, fetch, signals};
use ts_rs::{Config, TS};

macro_rules! declare {
    ($($type_name:ty),* $(,)?) => {
        vec![$((
            <$type_name>::ident(&Config::new()),
            format!(
                "{}export {}",
                <$type_name>::docs().unwrap_or_default(),
                <$type_name>::decl(&Config::new())
            ),
        )),*]
    };
}

/// Returns the TypeScript name and declaration of each exported type.
fn list_declarations() -> Vec<(String, String)> {
    declare![
        Reading,
        RuleKind,
        Rule,
        check::CheckOutcome,
        check::CheckResult,
        check::TargetFailure,
        parse::ParseResult,
        parse::ParsedGroup,
        parse::ParsedRule,
        parse::OtherRecord,
        parse::InvalidLine,
        signals::CrawlDelay,
        signals::Preference,
        signals::Signals,
        LintResult,
        GroupedFinding,
        lint::Severity,
        lint::Example,
        lint::Fix,
        Edit,
        diff::DiffResult,
        diff::TargetChanges,
        diff::TargetChange,
        compare::VerdictChange,
        compare::OwnedVerdict,
        compare::RecordChange,
        AccessResult,
        access::CrawlerAccess,
        access::AccessLevel,
        Crawler,
        Purpose,
        fetch::Policy,
        fetch::Action,
        fetch::Outcome,
    ]
}

fn main() {
    for (_, declaration) in list_declarations() {
        println!("{declaration}");
    }
}

/// Programs import these names from the npm package, so a Rust rename must not change them.
#[test]
fn exported_type_names_are_stable() {
    let names = Vec::from_iter(list_declarations().into_iter().map(|(name, _)| name));
    assert_eq!(
        names.join(" "),
        "Reading RuleKind Rule Answer CheckAnswer TargetFailure ParseAnswer Group WrittenRule \
         OtherRecord InvalidLine CrawlDelay Preference Signals LintAnswer Finding Severity Example \
         Fix Edit DiffAnswer Flips Flip Change Ruling RecordChange Access CrawlerAccess Level \
         Crawler Purpose FetchPolicy FetchAction FetchOutcome"
    );
}
