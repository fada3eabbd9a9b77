use robots_tester_core::inspect::{LineKind, ParsedLine};
use url::{Host, Url};

use crate::ip_address::is_public_address;
use crate::lint::LintCode;
use crate::lint::context::LintContext;
use crate::lint::definition::{LinePart, Lint, LintCheck, Violation};
use crate::lint::finding::Severity;

pub(super) const LINT: Lint = Lint {
    code: LintCode::SitemapUnreachable,
    title: "No crawler can reach this sitemap",
    severity: Severity::Warning,
    explanation: "\
        The sitemap is on `localhost`, a private address or a name that only a private network \
        knows, or its address is a template that was never filled in or was put together wrongly. \
        The file was probably built \
        with a developer's settings.",
    highlighted_part: LinePart::Value,
    is_root_cause: false,
    check: LintCheck::Line(check_line),
};

const PRIVATE_DOMAIN_SUFFIXES: [&str; 6] =
    [".localhost", ".local", ".internal", ".lan", ".test", ".localdomain"];
/// Host name labels that templates and copied samples use as placeholders for the site's name.
const PLACEHOLDER_LABELS: [&str; 7] =
    ["yourdomain", "yoursite", "yourwebsite", "mydomain", "siteurl", "baseurl", "undefined"];

fn check_line(context: &LintContext<'_>, line: &ParsedLine) -> Option<Violation> {
    if line.kind != LineKind::Sitemap {
        return None;
    }
    let url = context.get_value(line);
    // A URL in angle brackets is reported by `sitemap-not-absolute` instead.
    if url.starts_with("<http") {
        return None;
    }
    let host = extract_raw_host(&url);
    let cause = if matches!(host, "http:" | "https:") {
        "starts with its scheme twice"
    } else if host.ends_with(".xml") && url.contains("//") {
        "has no / between the host and the file"
    } else if is_template(&url) {
        "is a template that was never filled in"
    } else if has_private_host(&url) {
        "is on a private network or a developer's own machine"
    } else {
        return None;
    };
    Some(Violation::new(
        line.number,
        format!("The address {cause}, so crawlers cannot fetch this sitemap."),
    ))
}

/// Returns the host of `url` by splitting the text, since a URL parser rejects most of the inputs.
fn extract_raw_host(url: &str) -> &str {
    let rest = url.split_once("//").map_or(url, |(_, rest)| rest);
    rest.split('/').next().unwrap_or_default()
}

fn is_template(url: &str) -> bool {
    let host = extract_raw_host(url);
    let has_brackets = host.contains('[') && !host.contains(':');
    let is_placeholder = |label: &str| {
        PLACEHOLDER_LABELS.contains(&label.to_ascii_lowercase().replace(['-', '_'], "").as_str())
    };
    url.contains(['{', '<'])
        || host.contains(['$', '%'])
        || has_brackets
        || host.split('.').any(is_placeholder)
}

fn has_private_host(url: &str) -> bool {
    // Add a scheme to `localhost:3000/sitemap.xml`, or `localhost` would parse as the scheme.
    let absolute_url =
        if url.starts_with("localhost") { format!("http://{url}") } else { url.to_owned() };
    match Url::parse(&absolute_url).as_ref().map(Url::host) {
        Ok(Some(Host::Domain(domain))) => {
            !domain.contains('.')
                || PRIVATE_DOMAIN_SUFFIXES.iter().any(|suffix| domain.ends_with(suffix))
        }
        Ok(Some(Host::Ipv4(address))) => !is_public_address(address.into()),
        Ok(Some(Host::Ipv6(address))) => !is_public_address(address.into()),
        Ok(None) | Err(_) => false,
    }
}
