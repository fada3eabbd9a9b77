//! Spelling correction of crawler names against the crawler table.

use robots_tester_core::crawlers;

/// Returns the token of the known crawler that `name` is a likely misspelling of, if any. Calls
/// `try_charge` before each edit-distance computation, and skips that candidate if it is false.
pub(crate) fn find_similar_crawler(
    name: &str,
    try_charge: impl Fn() -> bool,
) -> Option<&'static str> {
    crawlers::all()
        .iter()
        // Skip the `tail` tier: a name at edit distance 1 from a rare crawler's token is as likely
        // to be another rare crawler as a typo.
        .filter(|crawler| crawler.is_main)
        .map(|crawler| crawler.token)
        .filter(|known_token| name.len() >= 5 && is_typo_candidate(known_token, name))
        .find(|known_token| try_charge() && is_within_edit_distance(known_token, name))
}

/// Returns true if both names start with the same letter and their lengths differ by at most 2. A
/// different first letter more often indicates another real crawler than a typo.
fn is_typo_candidate(known_token: &str, input_name: &str) -> bool {
    known_token.len().abs_diff(input_name.len()) <= 2
        && known_token.as_bytes()[0].eq_ignore_ascii_case(&input_name.as_bytes()[0])
}

fn is_within_edit_distance(known_token: &str, input_name: &str) -> bool {
    let normalize_name = |name: &str| name.to_ascii_lowercase().replace(['-', '_', ' '], "");
    let known_token = normalize_name(known_token);
    let input_name = normalize_name(input_name);
    // If `known_token` has fewer than 7 letters, a substitution or deletion often gives another
    // real crawler's name, so only a transposition or an insertion counts as a typo.
    let is_transposition = known_token.len() == input_name.len()
        && known_token.chars().all(|c| input_name.contains(c));
    let max_distance =
        if known_token.len() >= 7 || is_transposition || input_name.len() > known_token.len() {
            1
        } else {
            0
        };
    strsim::osa_distance(&known_token, &input_name) <= max_distance
}
