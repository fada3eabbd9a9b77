//! The output formats.

use std::io;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr};

/// An output format. Its lowercase name is the value of `--format`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, IntoStaticStr,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Format {
    /// Text for a terminal. It is named `table` for the results that are tables.
    Text,
    Table,
    Json,
    Jsonl,
    Csv,
    Markdown,
    Sarif,
    /// GitHub Actions workflow commands.
    Github,
}

impl Format {
    /// Returns the file name extension for this format, without a dot.
    pub fn get_extension(self) -> &'static str {
        match self {
            Self::Text | Self::Table | Self::Github => "txt",
            Self::Markdown => "md",
            Self::Json | Self::Jsonl | Self::Csv | Self::Sarif => self.into(),
        }
    }

    /// Returns true if each row stands alone, so that rows can be written before all input is read.
    pub fn is_streamable(self) -> bool {
        match self {
            Self::Jsonl | Self::Csv => true,
            Self::Text | Self::Table | Self::Json | Self::Markdown | Self::Sarif | Self::Github => {
                false
            }
        }
    }

    /// Returns true if the format contains only rows, so that a caller must show notes elsewhere.
    pub fn has_only_rows(self) -> bool {
        match self {
            Self::Csv => true,
            Self::Text
            | Self::Table
            | Self::Json
            | Self::Jsonl
            | Self::Markdown
            | Self::Sarif
            | Self::Github => false,
        }
    }

    /// Returns the error for a result of `operation` that has no formatter in this format.
    pub fn build_unsupported_error(self, operation: &str) -> io::Error {
        io::Error::new(io::ErrorKind::Unsupported, format!("{operation} has no {self} format"))
    }
}
