//! Intersection of a pattern and a [symbolic path](super::symbolic_path), as a list of symbolic
//! paths.
//!
//! One symbolic path is rarely sufficient. A path in both `/*a` and `/…b…` contains an `a` and a
//! `b` in either order, which needs two: `/…a…b…` and `/…b…a…`.
//!
//! So a backtracking search enumerates every interleaving. Each input has a cursor, and the output
//! grows by one octet at a time. There are three moves:
//!
//! 1. The wildcard at the symbolic path's cursor consumes the pattern's next octet.
//! 2. The wildcard at the pattern's cursor consumes the symbolic path's next octet.
//! 3. Both inputs have the same next octet, and both cursors advance.
//!
//! A cursor stays on a wildcard until the octet after that wildcard is consumed. Whenever both
//! cursors are on a wildcard, a wildcard is appended to the output. The output is complete when
//! neither input has an octet left. In this trace, `^` marks the cursors:
//!
//! ```text
//! move  pattern  path     output
//!       ^/…a…    ^/…b…
//! 3     /^…a…    /^…b…    /…        both are on a wildcard, so moves 1 and 2 are possible
//! 2     /^…a…    /…b^…    /…b…
//! 1     /…a^…    /…b^…    /…b…a…    complete; backtrack to the last choice
//! 1     /…a^…    /^…b…    /…a…
//! 2     /…a^…    /…b^…    /…a…b…    complete
//! ```
//!
//! An incomplete branch with no possible move is discarded: `/a` and `/b…` yield nothing. The
//! number of interleavings grows exponentially with the wildcard count, so every move is charged to
//! the budget.

use robots_tester_core::{Reading, proof};

use super::symbolic_path::{self, WILDCARD};
use crate::budget::{Budget, BudgetResult};

/// Iterator over the symbolic paths of an intersection. The caller must stop at the first error.
pub(crate) struct IntersectionIter<'a> {
    /// The pattern converted to a symbolic path, with wildcards instead of `*`.
    pattern: Vec<u8>,
    symbolic_path: &'a [u8],
    reading: Reading,
    budget: &'a Budget,
    /// Output of the current search branch.
    output: Vec<u8>,
    /// Stack of the moves that have not been explored.
    pending_moves: Vec<CursorMove>,
}

#[derive(Clone, Copy)]
struct Cursors {
    pattern_index: usize,
    path_index: usize,
}

struct CursorMove {
    /// Length of `output` when this move was pushed. Backtracking truncates `output` to it.
    output_length: usize,
    octet: u8,
    destination: Cursors,
}

impl<'a> IntersectionIter<'a> {
    pub(crate) fn new(
        pattern: &str,
        symbolic_path: &'a str,
        reading: Reading,
        budget: &'a Budget,
    ) -> BudgetResult<Self> {
        budget.charge(24 + pattern.len())?;
        let mut intersections = Self {
            pattern: symbolic_path::from_pattern(pattern),
            symbolic_path: symbolic_path.as_bytes(),
            reading,
            budget,
            output: Vec::with_capacity(pattern.len() + symbolic_path.len()),
            pending_moves: Vec::new(),
        };
        // Every path starts with `/`, so retain only the first moves that emit it. If both inputs
        // start with a wildcard, an extra first move emits `/` without advancing either cursor.
        let start = Cursors { pattern_index: 0, path_index: 0 };
        if intersections.are_both_on_wildcard(start) {
            intersections.push_move(b'/', start);
        }
        intersections.push_moves_from(start);
        intersections.pending_moves.retain(|first_move| first_move.octet == b'/');
        Ok(intersections)
    }

    fn are_both_on_wildcard(&self, cursors: Cursors) -> bool {
        is_wildcard(&self.pattern, cursors.pattern_index)
            && is_wildcard(self.symbolic_path, cursors.path_index)
    }

    /// Returns `cursors`, with each cursor that is on a wildcard advanced to the following octet.
    fn skip_wildcards(&self, cursors: Cursors) -> Cursors {
        Cursors {
            pattern_index: cursors.pattern_index
                + usize::from(is_wildcard(&self.pattern, cursors.pattern_index)),
            path_index: cursors.path_index
                + usize::from(is_wildcard(self.symbolic_path, cursors.path_index)),
        }
    }

    fn push_move(&mut self, octet: u8, destination: Cursors) {
        self.pending_moves.push(CursorMove {
            output_length: self.output.len(),
            octet,
            destination,
        });
    }

    #[inline]
    fn push_moves_from(&mut self, cursors: Cursors) {
        let next_cursors = self.skip_wildcards(cursors);
        let path_octet = self.symbolic_path.get(next_cursors.path_index).copied();

        // The pattern emits its next octet. At `%2A` or `%24` it may also emit `*` or `$`.
        let rest = &self.pattern[next_cursors.pattern_index..];
        let decoded_symbol = proof::parse_symbol_escape(rest, self.reading);
        let literal_octet = rest.first().map(|&octet| (octet, 1));
        for (octet, length) in [decoded_symbol, literal_octet].into_iter().flatten() {
            let pattern_index = next_cursors.pattern_index + length;
            if is_wildcard(self.symbolic_path, cursors.path_index) {
                // Move 1 of the module documentation.
                self.push_move(octet, Cursors { pattern_index, path_index: cursors.path_index });
            }
            if path_octet == Some(octet) {
                // Move 3 of the module documentation.
                self.push_move(
                    octet,
                    Cursors { pattern_index, path_index: next_cursors.path_index + 1 },
                );
            }
        }
        if is_wildcard(&self.pattern, cursors.pattern_index)
            && let Some(octet) = path_octet
        {
            // Move 2 of the module documentation.
            self.push_move(
                octet,
                Cursors {
                    pattern_index: cursors.pattern_index,
                    path_index: next_cursors.path_index + 1,
                },
            );
        }
    }
}

impl Iterator for IntersectionIter<'_> {
    type Item = BudgetResult<String>;

    fn next(&mut self) -> Option<Self::Item> {
        while let Some(CursorMove { output_length, octet, destination }) = self.pending_moves.pop()
        {
            if let Err(error) = self.budget.charge(4) {
                return Some(Err(error));
            }
            self.output.truncate(output_length);
            self.output.push(octet);
            if self.are_both_on_wildcard(destination) {
                self.output.push(WILDCARD);
            }
            let next_cursors = self.skip_wildcards(destination);
            if next_cursors.pattern_index == self.pattern.len()
                && next_cursors.path_index == self.symbolic_path.len()
            {
                return Some(Ok(String::from_utf8_lossy(&self.output).into_owned()));
            }
            self.push_moves_from(destination);
        }
        None
    }
}

fn is_wildcard(octets: &[u8], index: usize) -> bool {
    octets.get(index) == Some(&WILDCARD)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn compute_intersections(pattern: &str, symbolic_path: &str, reading: Reading) -> Vec<String> {
        let (symbolic_path, budget) = (symbolic_path.replace('…', "\n"), Budget::new());
        let intersections =
            IntersectionIter::new(pattern, &symbolic_path, reading, &budget).unwrap();
        intersections.map(|symbolic_path| symbolic_path.unwrap().replace('\n', "…")).collect()
    }

    #[test]
    fn intersection_matches_documented_examples() {
        assert_eq!(compute_intersections("/*a", "/…b…", Reading::Rfc9309), ["/…b…a…", "/…a…b…"]);
        assert_eq!(compute_intersections("/a", "/b…", Reading::Rfc9309), [""; 0]);
        assert_eq!(compute_intersections("/*.pdf$", "…", Reading::Rfc9309), ["/….pdf"]);
    }

    #[test]
    fn single_pattern_can_yield_multiple_symbolic_paths() {
        assert_eq!(compute_intersections("*/a$", "…", Reading::Rfc9309), ["/a", "/…/a"]);
        assert_eq!(compute_intersections("/%2A$", "…", Reading::Rfc9309), ["/%2A", "/*"]);
        assert_eq!(compute_intersections("/%2A$", "…", Reading::Google), ["/%2A"]);
    }
}
