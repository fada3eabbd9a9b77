//! Crawl delays and usage preferences. Neither affects a verdict.

pub(crate) mod delay;
pub(crate) mod preferences;
pub(crate) mod syntax;

pub use self::delay::CrawlDelay;
pub use self::preferences::{Preference, Preferences, Signals};
