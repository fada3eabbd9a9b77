//! The lints, one module each, with the lint's explanation, check and fix.

mod agent_cut_short;
mod agent_list_on_one_line;
mod allow_cancels_disallow;
mod allow_outranked;
mod assets_blocked;
mod bad_ignore_comment;
mod bad_value;
mod empty_file;
mod group_joins_next;
mod invalid_line;
mod invisible_character;
mod missing_colon;
mod misspelt_agent;
mod misspelt_field;
mod named_group_drops_rules;
mod noindex_ignored;
mod not_robots_txt;
mod over_500_kib;
mod pattern_never_matches;
mod placeholder_in_pattern;
mod repeated_group;
mod retired_agent;
mod rule_has_no_effect;
mod rule_outside_group;
mod rules_for_one_crawler;
mod short_prefix;
mod site_blocked;
mod sitemap_not_absolute;
mod sitemap_refused;
mod sitemap_unreachable;
mod suspect_pattern;
mod unknown_field;

use robots_tester_text::truncate_with_ellipsis;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr};
use thiserror::Error;

use super::definition::Lint;

/// Maximum number of characters of an unknown code that the search for the nearest code compares.
const MAX_COMPARED_CHARS: usize = 300;

/// Defines [`LintCode`] and [`LINTS`] from one list of `Variant => module` entries.
macro_rules! register_lints {
    ($($(#[$attribute:meta])* $variant:ident => $module:ident,)*) => {
        /// The stable identifier of a lint. It is displayed, parsed and serialised in kebab case,
        /// such as `site-blocked`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[derive(Display, EnumString, IntoStaticStr)]
        #[serde(rename_all = "kebab-case")]
        #[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
        #[strum(parse_err_ty = UnknownCodeError, parse_err_fn = UnknownCodeError::new)]
        pub enum LintCode {
            $($(#[$attribute])* $variant,)*
        }

        /// All lints in execution order, which is also the order of the [`LintCode`] variants.
        pub static LINTS: &[Lint] = &[$($module::LINT,)*];

        $(const _: () = assert!(matches!($module::LINT.code, LintCode::$variant));)*
    };
}

// A root-cause lint must precede those whose findings it can cause.
register_lints! {
    NotRobotsTxt => not_robots_txt,
    EmptyFile => empty_file,
    BadIgnoreComment => bad_ignore_comment,
    #[serde(rename = "over-500-kib")]
    #[strum(serialize = "over-500-kib")]
    Over500Kib => over_500_kib,
    InvisibleCharacter => invisible_character,
    RuleOutsideGroup => rule_outside_group,
    PatternNeverMatches => pattern_never_matches,
    MissingColon => missing_colon,
    NoindexIgnored => noindex_ignored,
    MisspeltField => misspelt_field,
    InvalidLine => invalid_line,
    AgentListOnOneLine => agent_list_on_one_line,
    MisspeltAgent => misspelt_agent,
    PlaceholderInPattern => placeholder_in_pattern,
    SuspectPattern => suspect_pattern,
    SitemapUnreachable => sitemap_unreachable,
    SitemapNotAbsolute => sitemap_not_absolute,
    BadValue => bad_value,
    GroupJoinsNext => group_joins_next,
    AllowCancelsDisallow => allow_cancels_disallow,
    SiteBlocked => site_blocked,
    SitemapRefused => sitemap_refused,
    AssetsBlocked => assets_blocked,
    AllowOutranked => allow_outranked,
    RulesForOneCrawler => rules_for_one_crawler,
    RetiredAgent => retired_agent,
    NamedGroupDropsRules => named_group_drops_rules,
    ShortPrefix => short_prefix,
    AgentCutShort => agent_cut_short,
    UnknownField => unknown_field,
    RepeatedGroup => repeated_group,
    RuleHasNoEffect => rule_has_no_effect,
}

impl LintCode {
    pub fn as_str(self) -> &'static str {
        self.into()
    }

    pub fn get_lint(self) -> &'static Lint {
        &LINTS[self as usize]
    }
}

/// Error for a string that is not a lint code. The message suggests the nearest valid code.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error(
    "“{}” is not a code; the nearest is {}",
    truncate_with_ellipsis(input),
    find_nearest_code(input)
)]
pub struct UnknownCodeError {
    input: String,
}

impl UnknownCodeError {
    fn new(input: &str) -> Self {
        Self { input: input.to_owned() }
    }
}

fn find_nearest_code(input: &str) -> LintCode {
    let prefix: String = input.chars().take(MAX_COMPARED_CHARS).collect();
    let codes = LINTS.iter().map(|lint| lint.code);
    codes
        .min_by_key(|code| strsim::osa_distance(code.as_str(), &prefix))
        .expect("LINTS is not empty")
}
