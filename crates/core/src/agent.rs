//! The rules of a file that apply to one crawler, and the verdicts computed from them.

use std::sync::OnceLock;

use smallvec::SmallVec;

use crate::crawlers::{self, CombinedAgent};
use crate::matcher::search::RuleFilter;
use crate::matcher::selection::{CrawlerIdentity, GroupSelection};
use crate::reading::Reading;
use crate::robots::Robots;
use crate::rule::Rule;
use crate::signals::{CrawlDelay, Preferences, Signals, delay, preferences};
use crate::target::{Target, TargetError};
use crate::user_agent::product_token::{self, TokenSource};

/// The rules of a file that apply to one crawler. Build it once and reuse it for many targets.
#[derive(Clone, Debug)]
pub struct Agent {
    pub(crate) robots: Robots,
    pub(crate) token_source: TokenSource,
    pub(crate) combined_agent: Option<&'static CombinedAgent>,
    /// The selected groups for each token. Only a combined agent has more than one entry.
    pub(crate) selections: SmallVec<GroupSelection, 1>,
    other_reading_agent: OnceLock<Box<Agent>>,
}

/// A verdict with the rule that decided it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict<'a> {
    /// True if the target may be fetched.
    pub allowed: bool,
    /// The winning rule, or `None` if no rule matches, in which case the target is permitted.
    pub rule: Option<Rule<'a>>,
    /// The index in `Agent::selections` of the selection that decided.
    pub(crate) selection_index: usize,
}

/// A verdict with its token, group, normalised path and all matching rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// True if the target may be fetched.
    pub allowed: bool,
    /// The product token that was used to select groups.
    pub product_token: String,
    /// The effective reading, which is never `Auto`.
    pub reading: Reading,
    /// The path and query in comparison form.
    pub path: String,
    /// The token that selected the groups, as spelt at its first occurrence in the file.
    pub matched_group: Option<String>,
    /// All matching rules, in descending order of precedence.
    pub competing_rules: Vec<Rule<'static>>,
    /// True if the RFC 9309 and Google readings give different verdicts.
    pub readings_differ: bool,
}

impl Verdict<'_> {
    /// Returns the line number of the winning rule, or `None` if no rule matches.
    #[inline]
    pub fn line(&self) -> Option<u32> {
        self.rule.as_ref().map(|rule| rule.line)
    }
}

impl Decision {
    /// Returns the winning rule, or `None` if no rule matches.
    pub fn matched_rule(&self) -> Option<&Rule<'static>> {
        self.competing_rules.first()
    }
}

/// Decides whether `user_agent` may fetch `target`, a path or URL, in the default reading.
///
/// Use [`Robots::agent`] to check many targets or to choose another reading.
///
/// # Errors
///
/// Returns a [`TargetError`] if [`Target::parse`] rejects `target`.
pub fn decide(robots: &Robots, user_agent: &str, target: &str) -> Result<Decision, TargetError> {
    Ok(robots.agent(user_agent, Reading::Auto).decide(&Target::parse(target)?))
}

impl Agent {
    pub(crate) fn new(robots: &Robots, user_agent: &str, reading: Reading) -> Self {
        let has_group =
            |name: &str| !robots.get_or_parse_document(reading).find_agent_lines(name).is_empty();
        let (name, token_source) = product_token::extract_token(user_agent, has_group);
        let combined_agent = crawlers::find_combined(name);

        let main_identity = CrawlerIdentity::new(
            combined_agent.map_or(name, |combined_agent| combined_agent.main_token),
            reading,
        );
        let document = robots.get_or_parse_document(match (reading, main_identity.crawler) {
            (Reading::Auto, Some(crawler)) => crawler.reading(),
            _ => reading,
        });
        let mut selections = SmallVec::from([GroupSelection::new(document, main_identity)]);
        for token in combined_agent.iter().flat_map(|combined_agent| combined_agent.further_tokens)
        {
            let identity = CrawlerIdentity {
                should_ignore_wildcard: true,
                ..CrawlerIdentity::new(token, reading)
            };
            selections.push(GroupSelection::new(document, identity));
        }
        Self {
            robots: robots.clone(),
            token_source,
            combined_agent,
            selections,
            other_reading_agent: OnceLock::new(),
        }
    }

    /// Returns the product token that selects groups, or `*`. A combined agent returns its main
    /// token.
    pub fn token(&self) -> &str {
        self.selections[0].token()
    }

    /// Returns the effective reading, which is never `Auto`.
    #[inline]
    pub fn reading(&self) -> Reading {
        self.selections[0].reading()
    }

    /// Returns true if `target` may be fetched.
    #[inline]
    pub fn allows(&self, target: &Target<'_>) -> bool {
        self.verdict(target).allowed
    }

    /// Returns the verdict and the winning rule for `target`.
    #[inline]
    pub fn verdict(&self, target: &Target<'_>) -> Verdict<'_> {
        self.get_filtered_verdict(target, None)
    }

    /// Returns the verdict for `target`, using only the rules that `rule_filter` accepts. The first
    /// selection that refuses decides, or otherwise the first that has a matching rule.
    #[inline]
    pub(crate) fn get_filtered_verdict(
        &self,
        target: &Target<'_>,
        rule_filter: Option<RuleFilter<'_>>,
    ) -> Verdict<'_> {
        let evaluate_selection = |selection_index: usize| {
            let rule =
                self.selections[selection_index].find_filtered_winning_rule(target, rule_filter);
            Verdict { allowed: rule.as_ref().is_none_or(Rule::allows), rule, selection_index }
        };
        let main_verdict = evaluate_selection(0);
        if !main_verdict.allowed {
            return main_verdict;
        }
        let mut deciding_verdict = main_verdict;
        for verdict in (1..self.selections.len()).map(evaluate_selection) {
            if !verdict.allowed {
                return verdict;
            }
            if deciding_verdict.rule.is_none() && verdict.rule.is_some() {
                deciding_verdict = verdict;
            }
        }
        deciding_verdict
    }

    /// Returns the verdict for `target` with its token, group and all matching rules.
    pub fn decide(&self, target: &Target<'_>) -> Decision {
        let verdict = self.verdict(target);
        let selection = &self.selections[verdict.selection_index];
        let matching_rules =
            if verdict.rule.is_some() { selection.find_matching_rules(target) } else { vec![] };
        Decision {
            allowed: verdict.allowed,
            product_token: selection.token().to_owned(),
            reading: selection.reading(),
            path: target.path(selection.reading()).to_owned(),
            matched_group: selection.get_matched_group().map(str::to_owned),
            competing_rules: matching_rules.into_iter().map(Rule::into_owned).collect(),
            readings_differ: self.get_or_init_other_reading().allows(target) != verdict.allowed,
        }
    }

    /// Returns the largest `Crawl-delay` that applies to the agent, or `None` if there is none.
    pub fn crawl_delay(&self) -> Option<CrawlDelay> {
        let delays = self.selections.iter().flat_map(delay::collect_delays);
        delays.reduce(
            |max_delay, delay| if delay.seconds > max_delay.seconds { delay } else { max_delay },
        )
    }

    /// Returns the usage preferences for `target`. For a combined agent, `no` for any token wins.
    pub fn signals(&self, target: &Target<'_>) -> Signals {
        let mut signals = preferences::compute_declared_signals(self, target);
        // `Content-Usage` does not apply to a refused page (draft-ietf-aipref-attach §3.1).
        if !self.allows(target) {
            signals.content_usage = Preferences::default();
        }
        signals
    }

    pub(crate) fn get_or_init_other_reading(&self) -> &Self {
        self.other_reading_agent.get_or_init(|| {
            Box::new(self.rebuild_for_file(&self.robots, self.reading().to_opposite()))
        })
    }

    /// Builds an agent with the same tokens and fallbacks for `robots` in `reading`.
    pub(crate) fn rebuild_for_file(&self, robots: &Robots, reading: Reading) -> Self {
        let document = robots.get_or_parse_document(reading);
        let select_groups =
            |selection: &GroupSelection| GroupSelection::new(document, selection.identity.clone());
        Self {
            robots: robots.clone(),
            token_source: self.token_source,
            combined_agent: self.combined_agent,
            selections: self.selections.iter().map(select_groups).collect(),
            other_reading_agent: OnceLock::new(),
        }
    }
}
