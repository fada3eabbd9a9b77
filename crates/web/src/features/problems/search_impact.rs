//! The section that lists the rules that block listed URLs for search engines.

use maud::{Html, html};
use robots_tester_batch::search_impact::{RuleImpact, UrlSample};
use robots_tester_batch::weighting::Weighting;
use robots_tester_text::{format_count, join_with_and, truncate_with_ellipsis};

use crate::components::{
    ListLimits, PaginatedList, render_example_path, render_line_link, render_untested_count,
};
use crate::workspace::{Evaluation, Workspace};

const RULE_IMPACT_LIST: PaginatedList = PaginatedList { name: "search-impact", initial_limit: 10 };

/// Renders the section, or returns `None` if no rule blocks a listed URL.
pub(super) fn render(
    workspace: &Workspace,
    evaluation: &Evaluation,
    list_limits: &ListLimits,
) -> Option<Html> {
    let rules = evaluation.search_impact.as_ref()?.get_sorted_impacts();
    if rules.is_empty() {
        return None;
    }
    let weight = workspace.rows.compute_weight(&evaluation.totals);
    Some(html! {
        h2 { "Rules that refuse your URLs to a search engine" }
        p.muted {
            "The costliest first. Check that each is meant. "
            (render_untested_count(&evaluation.totals))
        }
        ul.entries id="damage" {
            @for rule in rules.iter().take(list_limits.get_limit(RULE_IMPACT_LIST)) {
                (render_rule_impact(rule, weight))
            }
        }
        (list_limits.render_more_button(RULE_IMPACT_LIST, rules.len()))
    })
}

fn render_rule_impact(rule_impact: &RuleImpact, weight: Option<Weighting<'_>>) -> Html {
    let search_engines: Vec<&str> = rule_impact.engine_names.iter().copied().collect();
    let render_examples = |sample: &UrlSample| {
        html! {
            @for (target, _) in &sample.examples {
                " " (render_example_path(search_engines[0], target))
            }
        }
    };
    let RuleImpact { rule, refused_urls, mid_word_matches: mid_word_urls, .. } = rule_impact;
    html! {
        li {
            p {
                code { (truncate_with_ellipsis(&rule.to_string())) }
                " on " (render_line_link(rule.line)) " refuses "
                strong {
                    (format_count(refused_urls.total.target_count, "URL"))
                    @if let Some(weight) = weight {
                        " with " (weight.format_share(refused_urls.total))
                    }
                }
                " to " (join_with_and(&search_engines)) "."
            }
            @if mid_word_urls.total.target_count < refused_urls.total.target_count {
                p.examples { "Such as" (render_examples(refused_urls)) }
            }
            @if mid_word_urls.total.target_count > 0 {
                p.examples {
                    span.badge {
                        "It catches " (format_count(mid_word_urls.total.target_count, "URL"))
                        " in mid-word"
                    }
                    (render_examples(mid_word_urls))
                }
            }
        }
    }
}
