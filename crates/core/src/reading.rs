//! The supported interpretations (readings) of a robots.txt file.

use strum::{Display, EnumString, IntoStaticStr, VariantArray};
use thiserror::Error;

/// The parsing and matching rules to apply to a file.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = ParseReadingError, parse_err_fn = ParseReadingError::new)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Reading"))]
#[non_exhaustive]
pub enum Reading {
    /// Each crawler's behaviour as documented by its operator. RFC 9309 if no crawler is involved.
    #[default]
    Auto,
    /// RFC 9309, for every agent.
    Rfc9309,
    /// The behaviour of Google's open-source parser, for every agent.
    Google,
}

impl Reading {
    /// All readings, starting with the default.
    pub const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.as_array().unwrap();

    /// Returns the lowercase name used in every interface: `auto`, `rfc9309` or `google`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Returns true if `%2A` and `%24` in a pattern also match `*` and `$` (RFC 9309 Figure 6).
    pub(crate) fn has_symbol_escapes(self) -> bool {
        self != Self::Google
    }

    /// Returns `Rfc9309` for `Google`, and `Google` for any other reading.
    pub(crate) fn to_opposite(self) -> Self {
        if self == Self::Google { Self::Rfc9309 } else { Self::Google }
    }
}

/// The error for a string that is not the name of a [`Reading`].
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("the reading must be auto, rfc9309 or google, not \"{name}\"")]
pub struct ParseReadingError {
    name: String,
}

impl ParseReadingError {
    fn new(name: &str) -> Self {
        Self { name: name.to_owned() }
    }
}
