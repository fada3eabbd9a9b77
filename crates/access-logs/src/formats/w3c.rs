//! Parses W3C logs, whose `#Fields` directive names the columns. IIS separates values with spaces,
//! and CloudFront with tabs.

use super::LogSyntax;
use super::escapes::EscapeScheme;
use super::fields::{FieldMapping, NamedFields};
use super::record::LineError;

pub(super) struct W3cColumns {
    mappings: Vec<Option<FieldMapping>>,
    is_from_iis: bool,
}

impl W3cColumns {
    pub(super) fn new(field_names: &str, is_from_iis: bool) -> Self {
        Self {
            mappings: field_names.split_whitespace().map(FieldMapping::from_name).collect(),
            is_from_iis,
        }
    }

    /// Returns true if the columns are those of a logged request.
    pub(super) fn is_request(&self) -> bool {
        let mut fields = NamedFields::new(EscapeScheme::None, LogSyntax::W3c);
        for &mapping in self.mappings.iter().flatten() {
            if mapping.is_log_specific() {
                return true;
            }
            fields.set(mapping, Default::default());
        }
        fields.has_request_and_client()
    }

    pub(super) fn parse_fields<'a>(&self, line: &'a [u8]) -> Result<NamedFields<'a>, LineError> {
        let has_tabs = line.contains(&b'\t');
        let escapes = if has_tabs && !self.is_from_iis {
            EscapeScheme::CloudFront
        } else {
            EscapeScheme::Iis
        };
        let separator = if has_tabs { b'\t' } else { b' ' };
        let mut values = line.split(|&byte| byte == separator);
        let mut fields = NamedFields::new(escapes, LogSyntax::W3c);
        for mapping in &self.mappings {
            let value = values.next().ok_or(LineError::Malformed)?;
            if let Some(mapping) = mapping {
                fields.set(*mapping, value.into());
            }
        }
        // An extra value means that earlier values may be in the wrong columns.
        if values.next().is_some() { Err(LineError::Malformed) } else { Ok(fields) }
    }
}
