//! The table of known crawlers and their documented behaviour, loaded from `crawlers.tsv`.

mod role;

use std::sync::LazyLock;

use strum::{Display, EnumString, IntoStaticStr, VariantArray};
use thiserror::Error;

pub use self::role::Role;
use crate::reading::Reading;

/// The product token of the group that declares an AI training preference.
pub const TRAINING_TOKEN: &str = "__usage_ai-training";

/// The purpose for which a crawler fetches pages.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[strum(parse_err_ty = ParsePurposeError, parse_err_fn = ParsePurposeError::new)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Purpose"))]
#[non_exhaustive]
pub enum Purpose {
    /// Collection of training data for AI models.
    Training,
    /// Indexing for AI search answers.
    AiSearch,
    /// Fetching of a page at a user's request.
    Assistant,
    /// Indexing for a search engine.
    Search,
    /// Ads, previews and tools.
    Other,
}

impl Purpose {
    /// All purposes, in display order.
    pub const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.as_array().unwrap();

    /// Returns the identifier used in JSON, in CSV and on the command line.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Returns the purpose whose [name](Self::name) equals `name`, ignoring ASCII case.
    pub fn named(name: &str) -> Option<Self> {
        name.parse().ok()
    }

    /// Returns the user-facing heading for crawlers with this purpose.
    pub fn label(self) -> &'static str {
        match self {
            Self::Training => "Training",
            Self::AiSearch => "AI search",
            Self::Assistant => "Assistants",
            Self::Search => "Search",
            Self::Other => "Other",
        }
    }
}

/// The error for a string that is not the name of a [`Purpose`].
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("the purpose must be training, ai-search, assistant, search or other, not \"{name}\"")]
pub struct ParsePurposeError {
    name: String,
}

impl ParsePurposeError {
    fn new(name: &str) -> Self {
        Self { name: name.to_owned() }
    }
}

/// An operator's statement on whether its crawler obeys robots.txt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, IntoStaticStr)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(into = "&'static str"))]
#[non_exhaustive]
pub enum Compliance {
    /// The crawler obeys robots.txt.
    #[strum(serialize = "yes")]
    Yes,
    /// The crawler may ignore robots.txt.
    #[strum(serialize = "may not")]
    MayNot,
    /// The crawler usually ignores robots.txt.
    #[strum(serialize = "generally not")]
    GenerallyNot,
    /// The crawler is to obey robots.txt from 2027.
    #[strum(serialize = "announced for 2027")]
    AnnouncedFor2027,
    /// No statement is known.
    #[strum(serialize = "unknown")]
    Unknown,
}

impl Compliance {
    /// Returns the text that the crawler table, JSON and CSV use.
    pub fn as_str(self) -> &'static str {
        self.into()
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Compliance {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

/// A row of the crawler table.
#[derive(Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Crawler"))]
#[non_exhaustive]
pub struct Crawler {
    /// The crawler's product token.
    pub token: &'static str,
    /// The organisation that operates the crawler.
    pub operator: &'static str,
    /// The purpose for which the crawler fetches pages.
    pub purpose: Purpose,
    /// A more detailed description of `purpose`.
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub role: Role,
    /// The token whose groups apply if no group names `token`.
    pub fallback: Option<&'static str>,
    /// True if the crawler ignores the `*` groups.
    pub ignores_star: bool,
    /// The operator's statement on robots.txt compliance, such as `yes`, `may not` or `unknown`.
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub obeys: Compliance,
    /// True if the crawler honours `Crawl-delay`, false if it does not, and unset if unknown.
    pub honours_crawl_delay: Option<bool>,
    /// The month in which this row was last verified.
    pub checked: &'static str,
    /// True if `source` is a third party instead of the operator.
    pub second_hand: bool,
    /// The source of this row's data.
    pub source: &'static str,
    /// True for a crawler that site owners commonly encounter. Views collapse the other crawlers.
    pub is_main: bool,
}

impl Crawler {
    /// Returns the reading to which [`Reading::Auto`] resolves for this crawler.
    pub fn reading(&self) -> Reading {
        if self.operator == "Google" { Reading::Google } else { Reading::Rfc9309 }
    }

    /// Returns true if the operator states that the crawler may fetch URLs that robots.txt refuses.
    pub fn may_disobey(&self) -> bool {
        matches!(self.obeys, Compliance::MayNot | Compliance::GenerallyNot)
    }

    fn from_row(row: &'static str) -> Self {
        let mut cells = row.split('\t');
        let mut next_cell = || cells.next().unwrap_or_default();
        Self {
            token: next_cell(),
            operator: next_cell(),
            purpose: next_cell()
                .parse()
                .expect("the purpose column of crawlers.tsv names a Purpose"),
            role: next_cell().parse().expect("the role column of crawlers.tsv names a Role"),
            fallback: Some(next_cell()).filter(|token| !token.is_empty()),
            ignores_star: next_cell() == "yes",
            obeys: next_cell()
                .parse()
                .expect("the obeys column of crawlers.tsv names a Compliance"),
            honours_crawl_delay: match next_cell() {
                "yes" => Some(true),
                "no" => Some(false),
                _ => None,
            },
            checked: next_cell(),
            second_hand: next_cell() == "second-hand",
            source: next_cell(),
            is_main: next_cell() == "main",
        }
    }
}

/// Returns all known crawlers, in table order.
pub fn all() -> &'static [Crawler] {
    static CRAWLERS: LazyLock<Vec<Crawler>> = LazyLock::new(|| {
        include_str!("crawlers.tsv").lines().skip(1).map(Crawler::from_row).collect()
    });
    &CRAWLERS
}

/// Returns the known crawler whose product token equals `token`, ignoring ASCII case.
pub fn find(token: &str) -> Option<&'static Crawler> {
    static CRAWLERS_BY_TOKEN_LENGTH: LazyLock<Vec<&Crawler>> = LazyLock::new(|| {
        let mut sorted_crawlers = Vec::from_iter(all());
        sorted_crawlers.sort_by_key(|crawler| crawler.token.len());
        sorted_crawlers
    });
    let candidates = &CRAWLERS_BY_TOKEN_LENGTH
        [CRAWLERS_BY_TOKEN_LENGTH.partition_point(|crawler| crawler.token.len() < token.len())..];
    let mut same_length_crawlers =
        candidates.iter().take_while(|crawler| crawler.token.len() == token.len());
    same_length_crawlers.find(|crawler| crawler.token.eq_ignore_ascii_case(token)).copied()
}

/// Pairs of a retired token and its replacement. The sources are second-hand: reports of
/// Anthropic's crawler documentation in February 2026, and quotations of Google's page on
/// user-triggered fetchers.
const RETIRED_TOKENS: [(&str, &str); 3] = [
    ("anthropic-ai", "ClaudeBot"),
    ("Claude-Web", "ClaudeBot"),
    ("Google-NotebookLM", "Google-GeminiNotebook"),
];

/// Returns the token that replaced the retired token `name`, ignoring ASCII case.
pub fn successor_of(name: &str) -> Option<&'static str> {
    RETIRED_TOKENS
        .iter()
        .find(|(retired_token, _)| retired_token.eq_ignore_ascii_case(name))
        .map(|(_, successor_token)| *successor_token)
}

/// An agent with several product tokens. A target is permitted only if every token permits it.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CombinedAgent {
    /// The name that callers pass instead of a product token.
    pub name: &'static str,
    /// The purpose for which the agent fetches pages.
    pub purpose: Purpose,
    /// A short description of the agent.
    pub role: &'static str,
    /// The token that selects groups normally, including the fallback to `*`.
    pub main_token: &'static str,
    /// Additional tokens, which apply only if a group names them.
    pub further_tokens: &'static [&'static str],
}

impl CombinedAgent {
    /// Returns `main_token`, followed by `further_tokens`.
    pub fn tokens(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.main_token).chain(self.further_tokens.iter().copied())
    }
}

/// The table of all combined agents.
pub static COMBINED_AGENTS: &[CombinedAgent] = &[CombinedAgent {
    name: "MCP server",
    purpose: Purpose::Assistant,
    role: "PoliteCrawler, fetching for Claude-User",
    main_token: "PoliteCrawler",
    further_tokens: &["Claude-User"],
}];

/// Returns the combined agent called `name`, ignoring ASCII case.
pub fn find_combined(name: &str) -> Option<&'static CombinedAgent> {
    COMBINED_AGENTS.iter().find(|agent| agent.name.eq_ignore_ascii_case(name))
}
