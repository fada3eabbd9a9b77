//! Parsing of the options that a front end receives as text.

use std::error::Error;
use std::str::FromStr;

use crate::ApiError;

/// Parses the option in `text`, such as a reading, or returns its default if `text` is `None`.
///
/// # Errors
///
/// Returns [`ApiError::InvalidOption`] if `text` is not a valid `T`.
pub fn parse_or_default<T>(text: Option<&str>) -> Result<T, ApiError>
where
    T: Default + FromStr<Err: Error + Send + Sync + 'static>,
{
    Ok(text.map(parse_option).transpose()?.unwrap_or_default())
}

pub(crate) fn parse_option<T>(text: &str) -> Result<T, ApiError>
where
    T: FromStr<Err: Error + Send + Sync + 'static>,
{
    text.parse().map_err(|error: T::Err| ApiError::InvalidOption(error.into()))
}
