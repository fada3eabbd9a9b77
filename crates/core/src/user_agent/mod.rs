//! Heuristics that find the crawler's name in a full `User-Agent` header. RFC 9309 specifies no
//! algorithm for this.

mod bot_detection;
mod keywords;
pub(crate) mod product_token;
#[cfg(test)]
mod tests;
mod tokenizer;

use bot_detection::BotIndicators;
pub use bot_detection::is_bot_user_agent;
use keywords::NameKind;
use tokenizer::{HeaderSection, HeaderToken, ProductName};

use crate::crawlers;

/// The evidence that a name in a header identifies the sender. Earlier variants are stronger.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum CandidateRank {
    KnownCrawler,
    HasGroup,
    /// The name follows `compatible;` and equals the page name of the contact URL.
    MatchesContactPage,
    /// The name follows `compatible;`, or contains a bot keyword and is outside brackets.
    DeclaredBot,
    Product,
    Tool,
    Language,
    /// The name is an unversioned word inside brackets.
    CommentWord,
    /// The name is the host of the contact address.
    ContactHost,
    GenericName,
    CompatibilityName,
}

/// Returns the first name in `header` with the strongest [`CandidateRank`], or `None` for a
/// browser. `has_group` returns true for a name that has a group in the robots.txt.
pub(crate) fn find_product_name(header: &str, has_group: impl Fn(&str) -> bool) -> Option<&str> {
    let indicators = BotIndicators::from_header(header);
    let mut best_candidate =
        indicators.contact_address.map(|address| (CandidateRank::ContactHost, address.host));
    let mut is_first_token = true;
    tokenizer::for_each_token(header, |token| {
        let (rank, text) = match token {
            HeaderToken::Name(name) => (rank_candidate(&name, &indicators, &has_group), name.text),
            // An address at the start of the header takes the role of the product name.
            HeaderToken::Address(address) => {
                (is_first_token.then_some(CandidateRank::Product), address.host)
            }
        };
        is_first_token = false;
        if let Some(rank) = rank
            && best_candidate.is_none_or(|(best_rank, _)| rank < best_rank)
        {
            best_candidate = Some((rank, text));
        }
    });
    best_candidate.map(|(_, name)| name)
}

fn rank_candidate(
    name: &ProductName<'_>,
    indicators: &BotIndicators<'_>,
    has_group: impl Fn(&str) -> bool,
) -> Option<CandidateRank> {
    if name.kind == NameKind::Boilerplate {
        return None;
    }
    if name.section == HeaderSection::CompatibilityClause {
        return (!indicators.is_browser()).then_some(CandidateRank::CompatibilityName);
    }
    if crawlers::find(name.text).is_some() {
        return Some(CandidateRank::KnownCrawler);
    }
    // In a platform comment, a name needs a version or a keyword to count as a product.
    let is_product_candidate = match name.section {
        HeaderSection::DesktopComment => {
            name.has_version || matches!(name.kind, NameKind::Bot | NameKind::Task)
        }
        HeaderSection::MobileComment => name.kind == NameKind::Bot || name.has_version,
        _ => true,
    };
    if !is_product_candidate {
        let is_comment_word = name.section == HeaderSection::DesktopComment && indicators.is_bot();
        return (is_comment_word && !is_locale(name.text)).then_some(CandidateRank::CommentWord);
    }
    if has_group(name.text) {
        return Some(CandidateRank::HasGroup);
    }
    let is_after_compatible = name.section == HeaderSection::AfterCompatible;
    if indicators.is_browser() && (name.kind == NameKind::Browser || !is_after_compatible) {
        return None;
    }
    let is_contact_page_name = indicators
        .contact_address
        .is_some_and(|address| address.page_name.eq_ignore_ascii_case(name.text));
    Some(match name.kind {
        _ if keywords::is_generic(name.text) => CandidateRank::GenericName,
        NameKind::Other if is_after_compatible && is_contact_page_name => {
            CandidateRank::MatchesContactPage
        }
        _ if is_after_compatible => CandidateRank::DeclaredBot,
        NameKind::Bot if !name.is_in_brackets => CandidateRank::DeclaredBot,
        NameKind::Tool => CandidateRank::Tool,
        NameKind::Language => CandidateRank::Language,
        NameKind::Other if name.is_in_brackets && !name.has_version => CandidateRank::CommentWord,
        _ => CandidateRank::Product,
    })
}

/// Returns true if `word` has the format of a locale, such as `de` or `pt-BR`.
fn is_locale(word: &str) -> bool {
    word.split(['-', '_']).all(|subtag| subtag.len() == 2)
}
