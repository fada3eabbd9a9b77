use indexmap::IndexMap;
use robots_tester_core::Reading;

use crate::agents::{MAIN_SEARCH_ENGINES, format_agent_names, iter_search_engines};
use crate::budget::BudgetResult;
use crate::lint::LintCode;
use crate::lint::context::LintContext;
use crate::lint::definition::{LinePart, Lint, LintCheck, Violation};
use crate::lint::finding::Severity;
use crate::lint::patterns::is_truncated_by_comment;
use crate::symbolic::symbolic_path;

pub(super) const LINT: Lint = Lint {
    code: LintCode::SiteBlocked,
    title: "The site is closed to a search engine",
    severity: Severity::Error,
    explanation: "\
        The home page is refused to Googlebot or bingbot. On a live site this ends search traffic; \
        on a staging site, silence it. It is a warning if the site is closed only to another \
        search engine or to the `*` group. Refusing a training crawler, or Google's image, video \
        or news search alone, is a choice and is not reported.",
    highlighted_part: LinePart::Record,
    is_root_cause: false,
    check: LintCheck::File(check_file),
};

fn check_file(context: &LintContext<'_>, violations: &mut Vec<Violation>) -> BudgetResult {
    // The key is the line number of the refusing rule, and whether that rule matches every path.
    let mut names_by_rule: IndexMap<(u32, bool), Vec<String>> = IndexMap::new();
    for agent_name in iter_search_engines().chain(["*"]) {
        let crawler = context.resolve_agent(agent_name, Reading::Auto)?;
        let crawler = context.attach_budget(&crawler);
        let home_page_verdict = crawler.get_symbolic_verdict("/")?;
        let site_wide_verdict = crawler.get_symbolic_verdict(symbolic_path::ALL_PATHS)?;
        let deciding_verdict =
            if site_wide_verdict.allowed { &home_page_verdict } else { &site_wide_verdict };
        if !home_page_verdict.allowed
            && (!site_wide_verdict.allowed || MAIN_SEARCH_ENGINES.contains(&agent_name))
            && let Some(line_number) = deciding_verdict.line()
        {
            names_by_rule
                .entry((line_number, !site_wide_verdict.allowed))
                .or_default()
                .push(agent_name.into());
        }
    }
    for ((line_number, is_site_wide), agent_names) in names_by_rule {
        // Blocking only Googlebot-Image or Googlebot-News is the documented opt-out for each.
        if agent_names.iter().all(|agent_name| agent_name.starts_with("Googlebot-")) {
            continue;
        }
        let refused_paths_text = if is_site_wide {
            "the home page, and all that no Allow opens,"
        } else {
            "the home page"
        };
        let mut message = format!(
            "This rule refuses {refused_paths_text} to {}.",
            format_agent_names(&agent_names)
        );
        if context.get_rfc_outline().find_record(line_number).is_some_and(is_truncated_by_comment) {
            message += " The # begins a comment, so what follows it is no part of the pattern.";
        }
        let main_engine = agent_names
            .iter()
            .find(|agent_name| MAIN_SEARCH_ENGINES.contains(&agent_name.as_str()));
        let violation = Violation::new(line_number, message).with_example(
            main_engine.unwrap_or(&agent_names[0]),
            "/".into(),
            false,
        );
        violations.push(if main_engine.is_some() {
            violation
        } else {
            violation.with_severity(Severity::Warning)
        });
    }
    Ok(())
}
