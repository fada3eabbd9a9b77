//! Introspection for tools that explain a file: parsed lines, selected groups and input notes.
//!
//! Crawlers do not need this module, and it may change in any release. The methods are defined in
//! extension traits to exclude them from the stable API of the crate's main types.

use std::borrow::Cow;
use std::ops::Range;

use crate::agent::{Agent, Verdict};
use crate::crawlers::CombinedAgent;
use crate::matcher::pattern;
pub use crate::matcher::selection::{GroupMatchKind, GroupSelection};
pub use crate::parser::content_sniffing::NonRobotsContent;
pub use crate::parser::lines::{
    ExtensionKind, GoogleQuirk, InvalidReason, LineKind, ParsedLine, extract_full_name,
    extract_product_token, get_bom_length, iter_field_names, to_text,
};
use crate::reading::Reading;
use crate::robots::Robots;
pub use crate::rule::Precedence;
use crate::rule::Rule;
pub use crate::signals::syntax::{
    CONTENT_SIGNAL, CONTENT_USAGE, SignalEntry, SignalSyntax, parse_delay,
};
use crate::target::Target;
pub use crate::target::TargetNote;
pub use crate::user_agent::is_bot_user_agent;
pub use crate::user_agent::product_token::{TokenSource, extract_agent_value};

/// Access to the parsed lines and groups of a file.
pub trait InspectRobots {
    /// Returns every line that `reading` parses, with its classification.
    fn lines(&self, reading: Reading) -> impl Iterator<Item = ParsedLine> + Clone;
    /// Returns the bytes of the file in `span`, decoded with [`to_text`].
    ///
    /// # Panics
    ///
    /// Panics if `span` is out of bounds.
    fn get_text(&self, span: &Range<usize>) -> Cow<'_, str>;
    /// Returns the number of groups in `reading`, before groups for the same agent are merged.
    fn count_groups(&self, reading: Reading) -> usize;
}

impl InspectRobots for Robots {
    fn lines(&self, reading: Reading) -> impl Iterator<Item = ParsedLine> + Clone {
        crate::parser::lines::parse_lines(self.get_parsed_bytes(reading), reading)
    }

    fn get_text(&self, span: &Range<usize>) -> Cow<'_, str> {
        to_text(&self.bytes()[span.clone()])
    }

    fn count_groups(&self, reading: Reading) -> usize {
        self.get_or_parse_document(reading).groups.len()
    }
}

/// Access to the details of how an agent's groups were selected.
pub trait InspectAgent {
    /// Returns the file that the agent was built from.
    fn robots(&self) -> &Robots;
    /// Returns one selection per token. A target is permitted only if all of them permit it.
    fn selections(&self) -> &[GroupSelection];
    /// Returns the selection for the main token. Only a combined agent has others.
    fn main_selection(&self) -> &GroupSelection;
    /// Returns the selection that produced `verdict`, which must come from this agent.
    fn get_deciding_selection(&self, verdict: &Verdict<'_>) -> &GroupSelection;
    /// Returns the agent's entry in the table of combined agents, or `None` if it has one token.
    fn combined_agent(&self) -> Option<&'static CombinedAgent>;
    /// Returns how the product token was extracted from the caller's `user_agent` argument.
    fn token_source(&self) -> TokenSource;
    /// Returns an agent with the same tokens and fallbacks in the opposite reading: `Google` for
    /// `Rfc9309`, and vice versa.
    fn get_other_reading_agent(&self) -> &Agent;
}

impl InspectAgent for Agent {
    fn robots(&self) -> &Robots {
        &self.robots
    }

    fn selections(&self) -> &[GroupSelection] {
        &self.selections
    }

    fn main_selection(&self) -> &GroupSelection {
        &self.selections[0]
    }

    fn get_deciding_selection(&self, verdict: &Verdict<'_>) -> &GroupSelection {
        &self.selections[verdict.selection_index]
    }

    fn combined_agent(&self) -> Option<&'static CombinedAgent> {
        self.combined_agent
    }

    fn token_source(&self) -> TokenSource {
        self.token_source
    }

    #[inline]
    fn get_other_reading_agent(&self) -> &Agent {
        self.get_or_init_other_reading()
    }
}

/// Returns a note for the user if `target` was ambiguous or a URL parser would rewrite it.
pub fn get_target_note(target: &Target<'_>) -> Option<TargetNote> {
    target.compute_note()
}

/// Returns true if `a` and `b`, as returned by [`Target::host`], are the same host and port. For
/// example, `bücher.example` equals `XN--BCHER-KVA.example`.
pub fn is_same_host(a: &str, b: &str) -> bool {
    let parse_authority = |host: &str| url::Url::parse(&format!("any://{host}"));
    let parse_host = |url: &url::Url| url::Host::parse(url.host_str().unwrap_or_default());
    a.eq_ignore_ascii_case(b)
        || parse_authority(a).is_ok_and(|a| {
            parse_authority(b)
                .is_ok_and(|b| a.port() == b.port() && parse_host(&a) == parse_host(&b))
        })
}

/// Returns the ranges of `path` that the literals of `rule` match, or `None` if `rule` does not
/// match. `path` must be in comparison form.
pub fn find_matched_ranges(
    rule: &Rule<'_>,
    path: &str,
    reading: Reading,
) -> Option<Vec<Range<usize>>> {
    let mut ranges = Vec::new();
    let is_match = pattern::match_literals(
        rule.pattern.as_bytes(),
        path.as_bytes(),
        reading.has_symbol_escapes(),
        |range| ranges.push(range),
    );
    is_match.then_some(ranges)
}
