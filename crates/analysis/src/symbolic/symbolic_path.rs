//! Symbolic paths, each of which represents a set of concrete paths.
//!
//! A *symbolic path* is a path with *wildcards*, written `…` in these comments. It represents every
//! path that results from replacing each wildcard with any text, including the empty string. The
//! paths that a pattern matches form a symbolic path:
//!
//! ```text
//! pattern      symbolic path    some of its concrete paths
//! /shop        /shop…           /shop  /shopping
//! /*.pdf$      /….pdf           /.pdf  /a/b.pdf
//! ```
//!
//! A wildcard is stored as `\n`, which no pattern can contain, so only a `*` or the unanchored end
//! of a pattern matches it. A symbolic path can therefore be passed to the ordinary matcher, and
//! the result has two properties:
//!
//! - A rule that matches the symbolic path matches *all* of its concrete paths, because the `*`
//!   that matched a wildcard matches any substitution. `/*.pdf` matches `/….pdf`. `/a` does not,
//!   although it matches `/a/b.pdf`.
//! - Some concrete path is matched by exactly those rules: replace each wildcard with an octet that
//!   no pattern contains. So the verdict of the symbolic path is the verdict of a concrete path.
//!
//! An example shown to the user should also be readable. [`generate_example_paths`] yields
//! candidates, and `budgeted_agent::find_concrete_path` returns the first that has the same winning
//! rule as the symbolic path.

/// The octet that encodes a wildcard in a symbolic path.
pub(crate) const WILDCARD: u8 = b'\n';
const WILDCARD_STR: &str = "\n";

/// The symbolic path `/…`. A rule matches it only if the rule matches every path.
pub(crate) const ALL_PATHS: &str = "/\n";
/// The symbolic path `…`. Its intersection with a pattern gives that pattern's symbolic paths.
pub(crate) const UNCONSTRAINED_PATH: &str = WILDCARD_STR;

/// Replacement text for the wildcards of a symbolic path, used to build a concrete path.
struct WildcardSubstitution {
    inner_text: &'static str,
    trailing_text: &'static str,
}

/// Substitutions in order of readability. The last entries are unlikely to occur in any pattern.
const SUBSTITUTIONS: [WildcardSubstitution; 8] = [
    WildcardSubstitution { inner_text: "page", trailing_text: "" },
    WildcardSubstitution { inner_text: "", trailing_text: "" },
    WildcardSubstitution { inner_text: "page", trailing_text: "page" },
    WildcardSubstitution { inner_text: "x", trailing_text: "x" },
    WildcardSubstitution { inner_text: "0", trailing_text: "0" },
    WildcardSubstitution { inner_text: "~", trailing_text: "~" },
    WildcardSubstitution { inner_text: "!", trailing_text: "!" },
    WildcardSubstitution { inner_text: "\u{1}", trailing_text: "\u{1}" },
];

/// Converts `pattern` to a symbolic path. Each run of `*` becomes one wildcard, and a wildcard is
/// appended unless `pattern` ends with `$`.
pub(crate) fn from_pattern(pattern: &str) -> Vec<u8> {
    let anchored_body = pattern.strip_suffix('$');
    let mut symbolic_path = Vec::with_capacity(pattern.len() + 1);
    for octet in anchored_body.unwrap_or(pattern).bytes() {
        symbolic_path.push(if octet == b'*' { WILDCARD } else { octet });
    }
    if anchored_body.is_none() {
        symbolic_path.push(WILDCARD);
    }
    symbolic_path.dedup_by(|a, b| *a == WILDCARD && *b == WILDCARD);
    symbolic_path
}

/// Returns the part of `symbolic_path` before its first wildcard.
pub(crate) fn get_literal_prefix(symbolic_path: &str) -> &str {
    symbolic_path.split(char::from(WILDCARD)).next().unwrap_or_default()
}

/// Returns one concrete path of `symbolic_path` for each of [`SUBSTITUTIONS`], most readable first.
pub(crate) fn generate_example_paths(symbolic_path: &str) -> impl Iterator<Item = String> {
    let paths = SUBSTITUTIONS.iter().map(move |substitution| {
        match symbolic_path.strip_suffix(WILDCARD_STR) {
            Some(body) => {
                body.replace(WILDCARD_STR, substitution.inner_text) + substitution.trailing_text
            }
            None => symbolic_path.replace(WILDCARD_STR, substitution.inner_text),
        }
    });
    // `Target::parse` trims whitespace, so append an empty fragment to preserve a trailing space.
    paths.map(|path| if path.ends_with(char::is_whitespace) { path + "#" } else { path })
}
