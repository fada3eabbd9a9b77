//! Editor autocompletion for field names and product tokens.

use robots_tester_core::crawlers;
use serde::Serialize;

const FIELD_DESCRIPTIONS: [(&str, &str); 7] = [
    ("User-agent", "starts a group"),
    ("Disallow", "refuses paths"),
    ("Allow", "permits paths"),
    ("Sitemap", "a full URL"),
    ("Crawl-delay", "seconds between requests"),
    ("Content-Signal", "what pages may be used for"),
    ("Content-Usage", "what pages may be used for"),
];

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Completions {
    /// The length of the prefix before the caret that an accepted completion replaces.
    prefix_length: usize,
    options: Vec<Completion>,
}

#[derive(Debug, Serialize)]
struct Completion {
    label: &'static str,
    detail: String,
    apply: String,
}

/// Returns the completions at the caret. `text_before` and `text_after` are the parts of the
/// current line on either side of it.
pub(crate) fn get_completions(text_before: &str, text_after: &str) -> Completions {
    let (word, mut options): (&str, Vec<Completion>) = match text_before.split_once(':') {
        // Offer nothing in mid-line, so that Enter inserts a line break.
        _ if !text_after.trim().is_empty() => return Completions::default(),
        None => (
            text_before.trim_start(),
            FIELD_DESCRIPTIONS.iter().map(build_field_completion).collect(),
        ),
        Some((field_name, value)) if field_name.trim().eq_ignore_ascii_case("user-agent") => {
            (value.trim_start(), crawlers::all().iter().map(build_token_completion).collect())
        }
        Some(_) => return Completions::default(),
    };
    let prefix = word.to_ascii_lowercase();
    options.retain(|option| option.label.to_ascii_lowercase().starts_with(&prefix));
    // Offer nothing after a complete token, or Enter would turn Googlebot into Googlebot-News.
    let is_fallback = |crawler: &crawlers::Crawler| {
        crawler.fallback.is_some_and(|token| token.eq_ignore_ascii_case(word))
    };
    if crawlers::find(word).is_some() || crawlers::all().iter().any(is_fallback) {
        options.clear();
    }
    Completions { prefix_length: word.len(), options }
}

fn build_field_completion(&(label, detail): &(&'static str, &str)) -> Completion {
    Completion { label, detail: detail.into(), apply: format!("{label}: ") }
}

fn build_token_completion(crawler: &crawlers::Crawler) -> Completion {
    let detail = format!("{}, {}", crawler.operator, crawler.role);
    Completion { label: crawler.token, detail, apply: crawler.token.into() }
}

#[cfg(test)]
mod tests {
    #[test]
    fn completes_fields_and_tokens_only_in_valid_positions() {
        let get_insertions = |text_before, text_after| {
            Vec::from_iter(
                super::get_completions(text_before, text_after)
                    .options
                    .into_iter()
                    .map(|option| option.apply),
            )
        };
        assert_eq!(get_insertions(" dis", ""), ["Disallow: "]);
        assert_eq!(get_insertions("user-agent: gpt", ""), ["GPTBot"]);
        for (text_before, text_after) in [
            ("User-agent: Googlebot", ""),
            ("User-agent: Yandex", ""),
            ("Allow: /gpt", ""),
            ("# dis", ""),
            ("Dis", "allow: /"),
        ] {
            assert!(get_insertions(text_before, text_after).is_empty(), "{text_before}");
        }
    }
}
