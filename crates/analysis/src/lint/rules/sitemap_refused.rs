use indexmap::IndexMap;
use robots_tester_core::inspect::{LineKind, ParsedLine};
use robots_tester_core::{Reading, Target};
use robots_tester_text::{join_with_and, truncate_with_ellipsis};

use crate::agents::MAIN_SEARCH_ENGINES;
use crate::budget::BudgetResult;
use crate::edit::verify::EditScope;
use crate::lint::LintCode;
use crate::lint::context::LintContext;
use crate::lint::definition::{LinePart, Lint, LintCheck, Violation};
use crate::lint::finding::Severity;

pub(super) const LINT: Lint = Lint {
    code: LintCode::SitemapRefused,
    title: "The file refuses its own sitemap",
    severity: Severity::Warning,
    explanation: "\
        Googlebot or bingbot may not fetch a sitemap that the file lists, and so does not read it. \
        It is not reported for an engine that is refused the home page too, or for a sitemap that \
        is plainly on another host: a CDN, or not the host of the `Host` line or of most sitemaps. \
        The fix adds an `Allow` for it.",
    highlighted_part: LinePart::Value,
    is_root_cause: false,
    check: LintCheck::File(check_file),
};

/// Substrings of the host names of CDNs and storage services.
const STORAGE_HOST_KEYWORDS: [&str; 10] = [
    "cdn",
    "static",
    "assets",
    "sitemap",
    "storage",
    "amazonaws",
    "cloudfront",
    "blob.core",
    "akamai",
    "fastly",
];

fn check_file(context: &LintContext<'_>, violations: &mut Vec<Violation>) -> BudgetResult {
    let lines = context.get_records().iter().filter(|line| line.kind == LineKind::Sitemap);
    let sitemap_urls: Vec<_> = lines.map(|line| (line, context.get_value(line))).collect();
    context.budget.charge(sitemap_urls.len() * 200)?;
    let sitemaps: Vec<(&ParsedLine, Target<'_>)> = sitemap_urls
        .iter()
        .filter_map(|(line, url)| Some((*line, Target::parse(url).ok()?)))
        .collect();
    let Some(site_host) = infer_site_host(context, &sitemaps) else { return Ok(()) };

    let mut engines = Vec::new();
    for engine_name in MAIN_SEARCH_ENGINES {
        let agent = context.resolve_agent(engine_name, Reading::Auto)?;
        if context.attach_budget(&agent).get_symbolic_verdict("/")?.allowed {
            engines.push((engine_name, agent));
        }
    }
    for (line, sitemap) in sitemaps
        .iter()
        .filter(|(_, sitemap)| get_normalized_host(sitemap).as_ref() == Some(&site_host))
    {
        let mut refusing_rules = Vec::new();
        for (engine_name, agent) in &engines {
            if let Some(rule) = context
                .attach_budget(agent)
                .get_verdict(sitemap)?
                .rule
                .filter(|rule| !rule.allows())
            {
                refusing_rules.push((*engine_name, rule));
            }
        }
        let Some((first_engine_name, rule)) = refusing_rules.first() else { continue };
        let engine_names: Vec<&str> =
            refusing_rules.iter().map(|(engine_name, _)| *engine_name).collect();
        let message = format!(
            "{} on line {} refuses this sitemap to {}, which will not read it.",
            truncate_with_ellipsis(&rule.to_string()),
            rule.line,
            join_with_and(&engine_names)
        );
        let path = sitemap.path(Reading::Google);
        let rule_lines = refusing_rules
            .iter()
            .filter_map(|(_, rule)| context.get_rfc_outline().find_record(rule.line));
        let edits = rule_lines
            .map(|rule_line| context.editor.insert_after(rule_line, &format!("\nAllow: {path}$")));
        let violation = Violation::new(line.number, message).with_example(
            first_engine_name,
            path.into(),
            false,
        );
        violations.push(violation.with_fix(
            format!("Add Allow: {}$", truncate_with_ellipsis(path)),
            EditScope::Permits,
            edits,
        ));
    }
    Ok(())
}

/// Returns the host of `url` in lower case and without a leading `www.`.
fn get_normalized_host(url: &Target<'_>) -> Option<String> {
    Some(url.host()?.to_ascii_lowercase().trim_start_matches("www.").to_owned())
}

/// Returns the probable host of the site: the value of the `Host` record if there is one, otherwise
/// the most frequent host in `sitemaps` that is not a storage host.
fn infer_site_host(
    context: &LintContext<'_>,
    sitemaps: &[(&ParsedLine, Target<'_>)],
) -> Option<String> {
    if let Some(line) = context
        .get_records()
        .iter()
        .find(|line| context.get_field(line).eq_ignore_ascii_case("host"))
    {
        let host = context.get_value(line);
        let url = format!("https://{}", host.split("://").last().unwrap_or_default());
        return get_normalized_host(&Target::parse(&url).ok()?);
    }
    let mut host_counts: IndexMap<String, usize> = IndexMap::new();
    for host in sitemaps.iter().filter_map(|(_, sitemap)| get_normalized_host(sitemap)) {
        // Require a subdomain, since a site's own name may contain a keyword: `staticgen.example`.
        let is_storage_host = host.matches('.').count() > 1
            && STORAGE_HOST_KEYWORDS.iter().any(|keyword| host.contains(keyword));
        if !is_storage_host {
            *host_counts.entry(host).or_default() += 1;
        }
    }
    // `max_by_key` returns the last maximum, so reverse the order to prefer the first host.
    host_counts.into_iter().rev().max_by_key(|(_, count)| *count).map(|(host, _)| host)
}
