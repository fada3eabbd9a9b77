//! Flags and value parsers that several subcommands share.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use robots_tester_core::Reading;
use robots_tester_output::Format;

#[derive(Args)]
pub(crate) struct ReadingArgs {
    /// Whose interpretation to apply; auto is each crawler's own
    #[arg(long, default_value_t, value_parser = build_reading_parser(), ignore_case = true)]
    pub(crate) reading: Reading,
}

pub(crate) fn build_reading_parser() -> impl TypedValueParser<Value = Reading> {
    PossibleValuesParser::new(Reading::ALL.map(Reading::name))
        .try_map(|name| name.parse::<Reading>())
}

/// Returns a parser that accepts only the names of `formats`.
pub(crate) fn build_format_parser<const N: usize>(
    formats: [Format; N],
) -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(formats.map(<&str>::from)).try_map(|name| name.parse::<Format>())
}
