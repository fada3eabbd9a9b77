//! Parsers for the values of `Crawl-delay`, `Content-Signal` and `Content-Usage` records.

use std::borrow::Cow;
use std::time::Duration;

use sfv::{Dictionary, FieldType, ListEntry, Parser};

use crate::parser::lines::ExtensionKind;

/// Parses a `Crawl-delay` `value` as seconds. Returns `None` unless `value` is an unsigned decimal
/// number that fits in a [`Duration`].
pub fn parse_delay(value: &[u8]) -> Option<f64> {
    // `f64::from_str` would also accept a sign, an exponent, "inf" and "NaN".
    if !value.iter().all(|&byte| byte.is_ascii_digit() || byte == b'.') {
        return None;
    }
    let seconds = str::from_utf8(value).ok()?.parse().ok()?;
    Duration::try_from_secs_f64(seconds).is_ok().then_some(seconds)
}

/// The valid keys and values of one signal field.
#[derive(Debug, PartialEq, Eq)]
pub struct SignalSyntax {
    /// The field name.
    pub field: &'static str,
    /// The known keys.
    pub keys: [&'static str; 3],
    /// The value that allows a use.
    pub yes_value: &'static str,
    /// The value that disallows a use.
    pub no_value: &'static str,
}

/// The syntax of Cloudflare's `Content-Signal` field.
pub const CONTENT_SIGNAL: SignalSyntax = SignalSyntax {
    field: "Content-Signal",
    keys: ["search", "ai-input", "ai-train"],
    yes_value: "yes",
    no_value: "no",
};

/// The syntax of the IETF draft's `Content-Usage` field. The keys have changed between drafts.
pub const CONTENT_USAGE: SignalSyntax = SignalSyntax {
    field: "Content-Usage",
    keys: ["train-ai", "ai-use", "search"],
    yes_value: "y",
    no_value: "n",
};

/// A parsed `key=value` entry of a signal line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SignalEntry<'a> {
    /// A known key and its value, which is `true` if the use is allowed.
    Valid(&'static str, bool),
    /// The text of an entry with an unknown key, which is not an error.
    UnknownKey(Cow<'a, str>),
    /// The text of an entry without `=`, of a known key with an invalid value, or of a whole list
    /// that is malformed.
    Invalid(Cow<'a, str>),
}

impl SignalSyntax {
    /// Returns the syntax of `extension`, or `None` if it is not a signal field.
    pub fn from_extension(extension: ExtensionKind) -> Option<&'static Self> {
        match extension {
            ExtensionKind::ContentSignal => Some(&CONTENT_SIGNAL),
            ExtensionKind::ContentUsage => Some(&CONTENT_USAGE),
            ExtensionKind::CrawlDelay | ExtensionKind::Informational => None,
        }
    }

    /// Parses a signal line's `value` into its path pattern (empty for the whole site) and entries.
    pub fn parse_value<'a>(&self, value: &'a str) -> (&'a str, Vec<SignalEntry<'a>>) {
        let (path_pattern, entry_list) = Self::split_value(value);
        if *self == CONTENT_USAGE {
            return (path_pattern, self.parse_dictionary(entry_list));
        }
        let entries = entry_list.split(',').map(str::trim).filter(|entry| !entry.is_empty());
        (path_pattern, entries.map(|entry| self.parse_entry(entry)).collect())
    }

    /// Splits `value` into its path pattern, which may be empty, and its unparsed entry list.
    pub fn split_value(value: &str) -> (&str, &str) {
        match value.split_once([' ', '\t']) {
            Some((path_pattern, entry_list)) if value.starts_with(['/', '*']) => {
                (path_pattern, entry_list.trim_start())
            }
            _ => ("", value),
        }
    }

    fn parse_entry<'a>(&self, entry: &'a str) -> SignalEntry<'a> {
        let Some((key, value)) = entry.split_once('=') else {
            return SignalEntry::Invalid(entry.into());
        };
        let is_keyword = |text: &str, keyword: &str| text.trim().eq_ignore_ascii_case(keyword);
        match self.keys.into_iter().find(|known_key| is_keyword(key, known_key)) {
            Some(key) if is_keyword(value, self.yes_value) || is_keyword(value, self.no_value) => {
                SignalEntry::Valid(key, is_keyword(value, self.yes_value))
            }
            Some(_) => SignalEntry::Invalid(entry.into()),
            None => SignalEntry::UnknownKey(entry.into()),
        }
    }

    /// Parses `entry_list` as an RFC 9651 dictionary: keys and values are case-sensitive,
    /// parameters are ignored, and the last value of a repeated key wins.
    fn parse_dictionary<'a>(&self, entry_list: &'a str) -> Vec<SignalEntry<'a>> {
        let Ok(members) = Parser::new(entry_list).parse::<Dictionary>() else {
            return vec![SignalEntry::Invalid(entry_list.into())];
        };
        let entries = members.into_iter().map(|(key, value)| {
            let value_token = match &value {
                ListEntry::Item(item) => item.bare_item.as_token().map(|token| token.as_str()),
                ListEntry::InnerList(_) => None,
            };
            let known_key = self.keys.into_iter().find(|known_key| *known_key == key.as_str());
            if let Some(known_key) = known_key
                && [Some(self.yes_value), Some(self.no_value)].contains(&value_token)
            {
                return SignalEntry::Valid(known_key, value_token == Some(self.yes_value));
            }
            let serialized_entry =
                Dictionary::from([(key, value)]).serialize().unwrap_or_default().into();
            if known_key.is_some() {
                SignalEntry::Invalid(serialized_entry)
            } else {
                SignalEntry::UnknownKey(serialized_entry)
            }
        });
        entries.collect()
    }
}
