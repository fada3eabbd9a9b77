//! Distinguishes targets from titles and labels, and finds a table's header row.

use super::numbers::is_number;
use super::records::TableRow;
use crate::entry::extract_url::is_target;
use crate::entry::{Entry, contains_target};

const URL_HEADER_WORDS: &str = "url urls uri address addresses page pages path paths \
    loc link links target targets permalink destination to landingpage landingpages pagepath \
    adresse ziel nach destino seite seiten zielseite dirección página pagina";
/// Word prefixes in the headers of columns that contain a related URL, such as a referrer.
const RELATED_URL_WORD_PREFIXES: &str = "refer source from prev old origin canonical redirect \
    image thumbnail parent found sitemap quell von fuente origen";
const TOTAL_ROW_WORDS: &str =
    "total totals subtotal sum average summe gesamt totale totaal totalt итого 合計 合计 总计";
const MAX_PREAMBLE_ROWS: usize = 30;

/// How strongly a header indicates the column of the row's page URL, in ascending order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum UrlHeaderScore {
    /// A header for a related URL, such as `Referring page` or `Previous URL`.
    RelatedUrl,
    NoMatch,
    /// A header that contains a URL keyword among other words, such as `Top pages`.
    PartialMatch,
    /// A header that equals a URL keyword, such as `URL`.
    ExactMatch,
}

pub(crate) fn score_url_header(header: &str) -> UrlHeaderScore {
    let header = header.to_lowercase();
    let split_words = || header.split(|c: char| !c.is_alphanumeric());
    let is_url_word = |word: &str| URL_HEADER_WORDS.split(' ').any(|keyword| keyword == word);
    let is_related_url_word =
        |word: &str| RELATED_URL_WORD_PREFIXES.split(' ').any(|prefix| word.starts_with(prefix));
    if is_url_word(&header) {
        UrlHeaderScore::ExactMatch
    } else if split_words().any(is_related_url_word) {
        UrlHeaderScore::RelatedUrl
    } else if split_words().any(|word| !["to", "nach"].contains(&word) && is_url_word(word)) {
        UrlHeaderScore::PartialMatch
    } else {
        UrlHeaderScore::NoMatch
    }
}

/// Returns true if `text` is a label rather than a target, such as `Total` or
/// `Exported 04/01/2027`. A single lowercase word is not a label, because it could be a path
/// without its leading slash.
pub(crate) fn is_label(text: &str) -> bool {
    let is_possible_path = text.starts_with(|c: char| c.is_lowercase() || c.is_ascii_digit())
        || text.contains(['/', '.']) && !text.eq_ignore_ascii_case("n/a");
    let is_natural_language = text.contains(char::is_whitespace) || !is_possible_path;
    is_natural_language
        && !contains_target(text)
        && !has_path_word(text)
        && !text.starts_with(['#', '='])
}

/// Returns true if `cell` labels a total row or is a null placeholder, such as `(not set)` or `-`.
pub(crate) fn is_total_or_placeholder(cell: &str) -> bool {
    let cell = cell.to_lowercase();
    let is_total = cell
        .split(|c: char| !c.is_alphanumeric())
        .any(|word| TOTAL_ROW_WORDS.split(' ').any(|keyword| keyword == word));
    is_total || cell.starts_with('(') || cell == "n/a" || !cell.contains(char::is_alphanumeric)
}

/// Returns true if a word of `text` contains `/` and parses as a target, as in `see cart/items`.
fn has_path_word(text: &str) -> bool {
    text.split_whitespace()
        .any(|word| word.contains('/') && Entry::parse_strict(word).target.is_ok())
}

/// Returns true if `line`, which precedes the first target, is a title, a header or a `sep=` line.
pub(crate) fn is_title(line: &str) -> bool {
    let is_one_word = !line.contains(['/', '.']);
    is_label(line)
        || line.starts_with("sep=")
        || is_one_word && score_url_header(line) != UrlHeaderScore::NoMatch
}

pub(crate) fn has_target(row: &TableRow) -> bool {
    row.iter().any(|cell| is_target(cell) || contains_target(cell))
}

pub(crate) fn count_non_empty_cells(row: &TableRow) -> usize {
    row.iter().filter(|cell| !cell.is_empty()).count()
}

/// Returns the index of the header in `rows`, normally the last multi-cell text row before the
/// first target, or `None` if there is no header.
pub(crate) fn find_header_row(rows: &[TableRow]) -> Option<usize> {
    let url_header_index = rows.iter().take(MAX_PREAMBLE_ROWS).position(has_url_header);
    let Some(first_target_index) = rows.iter().position(has_target) else {
        return url_header_index.or(rows.iter().position(is_header_candidate));
    };

    // The first URL may be in a preamble row above the header, such as `Site,https://…`.
    if let Some(header_index) = url_header_index
        && header_index > first_target_index
        && rows[..header_index].iter().all(is_preamble_candidate)
        && rows[header_index..].iter().any(has_target)
    {
        return Some(header_index);
    }

    let leading_rows = &rows[..first_target_index];
    let is_full_width_header = |row: &TableRow| {
        // A row that contains a number is a data row without a target, not a header.
        is_header_candidate(row)
            && row.len() >= count_non_empty_cells(&rows[first_target_index])
            && !row.iter().any(|cell| is_number(cell))
    };
    leading_rows
        .iter()
        .rposition(has_url_header)
        .or(leading_rows.iter().rposition(is_full_width_header))
}

fn is_header_candidate(row: &TableRow) -> bool {
    row.len() > 1
        && count_non_empty_cells(row) > 0
        && !has_target(row)
        && !row[0].starts_with("sep=")
}

fn has_url_header(row: &TableRow) -> bool {
    is_header_candidate(row)
        && count_non_empty_cells(row) > 1
        && row.iter().any(|cell| score_url_header(cell) > UrlHeaderScore::NoMatch)
}

/// Returns true if `row` has no target, or consists of a label and one URL.
fn is_preamble_candidate(row: &TableRow) -> bool {
    let starts_with_label =
        !is_target(&row[0]) && !row[0].starts_with(|c: char| c.is_ascii_digit());
    !has_target(row) || count_non_empty_cells(row) <= 2 && starts_with_label
}
