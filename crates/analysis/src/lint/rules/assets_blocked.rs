use std::collections::HashSet;

use robots_tester_core::{Reading, Rule};
use robots_tester_text::truncate_with_ellipsis;

use crate::agents::MAIN_SEARCH_ENGINES;
use crate::budget::BudgetResult;
use crate::lint::LintCode;
use crate::lint::context::LintContext;
use crate::lint::definition::{LinePart, Lint, LintCheck, Violation};
use crate::lint::finding::Severity;
use crate::lint::patterns::{get_file_extension, is_asset_directory, matches_every_path};

pub(super) const LINT: Lint = Lint {
    code: LintCode::AssetsBlocked,
    title: "Styles or scripts are refused",
    severity: Severity::Warning,
    explanation: "\
        A rule refuses style sheets or scripts to Googlebot, bingbot, Applebot or the `*` group: \
        by their ending, by a top-level directory that usually holds them, by the `?ver=` that \
        WordPress adds to them, or by closing all but a list of pages. A search engine that \
        cannot fetch them cannot render the page as visitors see it. A rule for one particular \
        file or inner directory is taken as deliberate.",
    highlighted_part: LinePart::Record,
    is_root_cause: false,
    check: LintCheck::File(check_file),
};

const RENDERING_AGENTS: [&str; 4] = ["Googlebot", "bingbot", "Applebot", "*"];
const STYLE_DIRECTORIES: [&str; 14] = [
    "_astro",
    "_app/immutable",
    "css",
    "styles",
    "stylesheets",
    "assets",
    "static",
    "_next",
    "_next/static",
    "_nuxt",
    "wp-content",
    "wp-content/themes",
    "assets/css",
    "static/css",
];
const SCRIPT_DIRECTORIES: [&str; 8] = [
    "js",
    "javascript",
    "javascripts",
    "wp-includes",
    "wp-includes/js",
    "wp-content/plugins",
    "assets/js",
    "static/js",
];

const WORDPRESS_ASSET_PATTERNS: [&str; 2] =
    ["/wp-content/themes/site/style.css?ver=1$", "/wp-includes/js/app.js?ver=1$"];

fn check_file(context: &LintContext<'_>, violations: &mut Vec<Violation>) -> BudgetResult {
    let mut reported_lines = HashSet::new();
    let is_wordpress = context
        .get_records()
        .iter()
        .any(|line| line.is_rule() && context.get_value(line).starts_with("/wp-"));
    for agent_name in RENDERING_AGENTS {
        let crawler = context.resolve_agent(agent_name, Reading::Auto)?;
        let crawler = context.attach_budget(&crawler);
        let rules = crawler.collect_rules()?;
        for rule in rules.iter().filter(|rule| !rule.allows()) {
            let asset_patterns = if matches_every_path(&rule.pattern) {
                let is_main_engine = MAIN_SEARCH_ENGINES.contains(&agent_name);
                let is_allow_list = is_main_engine
                    && crawler.get_symbolic_verdict("/")?.allowed
                    && !rules.iter().any(is_asset_allow_rule);
                Vec::from_iter(is_allow_list.then(|| "/assets/site.css$".to_owned()))
            } else {
                let wordpress_patterns = WORDPRESS_ASSET_PATTERNS
                    .iter()
                    .filter(|_| is_wordpress && can_match_wordpress_assets(&rule.pattern));
                build_asset_pattern(&rule.pattern)
                    .into_iter()
                    .chain(wordpress_patterns.map(|asset_pattern| asset_pattern.to_string()))
                    .collect()
            };
            for asset_pattern in asset_patterns {
                if let Some(path) = crawler
                    .find_path(&asset_pattern, |verdict| verdict.line() == Some(rule.line))?
                    && reported_lines.insert(rule.line)
                {
                    violations.push(
                        Violation::new(rule.line, format_message(rule))
                            .with_example(agent_name, path, false),
                    );
                }
            }
        }
    }
    Ok(())
}

fn format_message(rule: &Rule<'_>) -> String {
    let effect_clause = if matches_every_path(&rule.pattern) {
        "refuses all that no Allow opens, and none opens style sheets or scripts"
    } else {
        "refuses paths where style sheets or scripts are usually kept"
    };
    format!(
        "{} {effect_clause}, so a search engine may not render your pages as visitors see them.",
        truncate_with_ellipsis(&rule.to_string())
    )
}

fn is_asset_allow_rule(rule: &Rule<'_>) -> bool {
    let mut words = rule.pattern.split(|character: char| {
        !character.is_ascii_alphanumeric() && character != '_' && character != '-'
    });
    rule.allows()
        && words.any(|word| STYLE_DIRECTORIES.contains(&word) || SCRIPT_DIRECTORIES.contains(&word))
}

fn can_match_wordpress_assets(pattern: &str) -> bool {
    pattern.starts_with("/wp") || pattern.contains(['?', '='])
}

/// Returns a pattern for a typical style sheet or script that `pattern` targets, or `None` if it
/// does not appear to target such assets.
fn build_asset_pattern(pattern: &str) -> Option<String> {
    let stem = pattern.trim_end_matches(['*', '$']);
    if matches!(get_file_extension(pattern), Some("css" | "js")) {
        // A rule for a nested non-asset directory, such as the tracking scripts in `/cdn/wpm/*.js`,
        // is treated as deliberate.
        let (path_prefix, _) = stem.rsplit_once("*.")?;
        let is_specific_directory =
            path_prefix.trim_matches(['/', '*']).contains('/') && !is_asset_directory(path_prefix);
        return (!is_specific_directory).then(|| format!("{stem}$"));
    }
    let path_prefix = stem.trim_start_matches('*').trim_matches('/');
    let file_name = if STYLE_DIRECTORIES.contains(&path_prefix) {
        "site.css"
    } else if SCRIPT_DIRECTORIES.contains(&path_prefix) {
        "app.js"
    } else {
        return None;
    };
    Some(format!("{}/{file_name}$", stem.trim_end_matches('/')))
}
