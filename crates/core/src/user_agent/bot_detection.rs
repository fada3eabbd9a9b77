//! Classification of a `User-Agent` header as a bot's or a browser's, from its text alone.

use super::keywords::NameKind;
use super::tokenizer::{self, ContactAddress, HeaderSection, HeaderToken};
use crate::crawlers;

/// Returns true if the `User-Agent` `header` identifies its sender as a bot.
///
/// The indicators are a keyword such as "bot" or "feed" in a name, a URL, an e-mail address, and
/// the name of a known crawler, an HTTP library or a headless browser. A bot is not detected if it
/// copies a browser's header or adds only a name that could belong to a browser extension.
pub fn is_bot_user_agent(header: &str) -> bool {
    BotIndicators::from_header(header).is_bot()
}

/// The features of a header that distinguish bots from browsers.
#[derive(Default)]
pub(super) struct BotIndicators<'a> {
    /// The first URL or e-mail address in the header.
    pub(super) contact_address: Option<ContactAddress<'a>>,
    has_bot_name: bool,
    has_tool_or_task_name: bool,
    has_browser_name: bool,
}

impl<'a> BotIndicators<'a> {
    pub(super) fn from_header(header: &'a str) -> Self {
        let mut indicators = Self { has_browser_name: is_web_view(header), ..Self::default() };
        tokenizer::for_each_token(header, |token| match token {
            HeaderToken::Address(address) => {
                indicators.contact_address = indicators.contact_address.or(Some(address))
            }
            HeaderToken::Name(name) => match name.kind {
                NameKind::Boilerplate => {}
                NameKind::Browser => indicators.has_browser_name = true,
                _ if crawlers::find(name.text).is_some() => indicators.has_bot_name = true,
                NameKind::Other => {}
                NameKind::Bot => indicators.has_bot_name = true,
                // An unversioned name in a mobile platform comment may be a model, e.g. "Scanner".
                _ if name.section == HeaderSection::MobileComment && !name.has_version => {}
                NameKind::Language | NameKind::Tool | NameKind::Task => {
                    indicators.has_tool_or_task_name = true
                }
            },
        });
        indicators
    }

    /// Returns true if the indicators identify a bot. Browsers and apps may also name a library or
    /// a task, so `has_tool_or_task_name` counts only without `has_browser_name`.
    pub(super) fn is_bot(&self) -> bool {
        self.contact_address.is_some()
            || self.has_bot_name
            || self.has_tool_or_task_name && !self.has_browser_name
    }

    /// Returns true if the header names a browser and is not a bot's, regardless of other names.
    pub(super) fn is_browser(&self) -> bool {
        self.has_browser_name && !self.is_bot()
    }
}

/// Returns true if `header` comes from an in-app web view. Android marks one with `wv`, and on iOS
/// it has `Mobile/` but no `Safari/`.
fn is_web_view(header: &str) -> bool {
    header.contains("; wv)")
        || header.starts_with("Mozilla/5.0 (iP")
            && header.contains(" Mobile/")
            && !header.contains(" Safari/")
}
