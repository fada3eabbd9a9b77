//! Specification of a policy: the purposes and crawlers to permit or refuse.

use robots_tester_core::crawlers::{self, Purpose};
use robots_tester_text::truncate_with_ellipsis;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::spelling::find_similar_crawler;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PolicyAction {
    Permit,
    Refuse,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Policy {
    /// Pairs of a purpose name or product token and its action. A token overrides its purpose.
    entries: Vec<(String, PolicyAction)>,
}

/// Error for an invalid policy specification. Each message is a clause to embed in a sentence.
#[derive(Debug, Error, PartialEq, Eq)]
pub enum PolicySpecError {
    #[error(
        "“{}” is neither a purpose (training, ai-search, assistant, search) nor a crawler's product token", truncate_with_ellipsis(.0)
    )]
    InvalidName(String),
    #[error("“{0}” is neither a purpose nor a known crawler; did you mean {1}?")]
    Misspelt(String, &'static str),
    #[error("{0} is both refused and permitted")]
    ConflictingActions(String),
}

impl Policy {
    /// The crawler purposes that a policy can name.
    pub const PURPOSES: [Purpose; 4] =
        [Purpose::Training, Purpose::AiSearch, Purpose::Assistant, Purpose::Search];

    /// Builds a policy from two lists of purpose names and product tokens.
    ///
    /// # Errors
    ///
    /// Returns an error if a name is invalid, is a likely misspelling, or is in both lists.
    pub fn new(
        refused_names: &[String],
        permitted_names: &[String],
    ) -> Result<Self, PolicySpecError> {
        let mut policy = Self::default();
        for (names, action) in
            [(refused_names, PolicyAction::Refuse), (permitted_names, PolicyAction::Permit)]
        {
            for name in names {
                let name = canonicalize_name(name.trim())?;
                if policy.get_action(name).is_some_and(|existing_action| existing_action != action)
                {
                    return Err(PolicySpecError::ConflictingActions(name.into()));
                }
                policy.set_action(name, Some(action));
            }
        }
        Ok(policy)
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Returns the action set for exactly `name`. A token does not inherit from its purpose here.
    pub fn get_action(&self, name: &str) -> Option<PolicyAction> {
        self.entries
            .iter()
            .find(|(entry_name, _)| entry_name.eq_ignore_ascii_case(name))
            .map(|(_, action)| *action)
    }

    /// Sets the action for `name`, or clears it if `action` is `None`. If `name` is a purpose, also
    /// removes the entries of that purpose's crawlers.
    pub fn reset_action(&mut self, name: &str, action: Option<PolicyAction>) {
        let is_exception = |entry_name: &str| {
            crawlers::find(entry_name).is_some_and(|crawler| crawler.purpose.name() == name)
        };
        self.entries.retain(|(entry_name, _)| !is_exception(entry_name));
        self.set_action(name, action);
    }

    fn set_action(&mut self, name: &str, action: Option<PolicyAction>) {
        self.entries.retain(|(entry_name, _)| !entry_name.eq_ignore_ascii_case(name));
        self.entries.extend(action.map(|action| (name.to_owned(), action)));
    }

    /// Returns the effective action for each crawler that the policy covers: known crawlers in the
    /// order of the crawler table, then unknown tokens.
    pub fn resolve_actions(&self) -> Vec<(&str, PolicyAction)> {
        let known_actions = crawlers::all().iter().filter_map(|crawler| {
            Some((
                crawler.token,
                self.get_action(crawler.token).or(self.get_action(crawler.purpose.name()))?,
            ))
        });
        let is_unknown =
            |name: &str| Purpose::named(name).is_none() && crawlers::find(name).is_none();
        let unknown_entries = self.entries.iter().filter(|(name, _)| is_unknown(name));
        known_actions
            .chain(unknown_entries.map(|(name, action)| (name.as_str(), *action)))
            .collect()
    }
}

/// Returns the canonical spelling of the purpose or token `name`. Rejects a likely typo, which
/// would otherwise be accepted as the token of an unknown crawler.
fn canonicalize_name(name: &str) -> Result<&str, PolicySpecError> {
    let purpose_names = Policy::PURPOSES.map(Purpose::name);
    let is_match = |purpose: &Purpose| {
        [purpose.name(), purpose.label()]
            .iter()
            .any(|purpose_name| purpose_name.eq_ignore_ascii_case(name))
    };
    if let Some(purpose) = Policy::PURPOSES.into_iter().find(is_match) {
        return Ok(purpose.name());
    }
    if let Some(crawler) = crawlers::find(name) {
        return Ok(crawler.token);
    }
    let lowercase_name = name.to_ascii_lowercase();
    let is_similar = |purpose_name: &&str| {
        strsim::osa_distance(purpose_name, &lowercase_name) <= 2
            || lowercase_name.len() > 3 && purpose_name.starts_with(&lowercase_name)
    };
    let is_token_char = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    if !name.starts_with(char::is_alphanumeric)
        || !name.chars().all(is_token_char)
        || ["ai", "all", "other"].contains(&&*lowercase_name)
    {
        Err(PolicySpecError::InvalidName(name.into()))
    } else if let Some(suggested_name) =
        purpose_names.into_iter().find(is_similar).or_else(|| find_similar_crawler(name, || true))
    {
        Err(PolicySpecError::Misspelt(name.into(), suggested_name))
    } else {
        Ok(name)
    }
}
