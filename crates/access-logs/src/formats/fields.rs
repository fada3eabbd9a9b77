//! Field mapping for the formats with named fields: JSON lines and W3C logs.

use std::borrow::Cow;

use strum::EnumCount;

use super::LogSyntax;
use super::escapes::EscapeScheme;
use super::record::{self, Endpoints, LineError, LogRecord};
use crate::time::UnixTime;

#[derive(Clone, Copy, PartialEq, Eq, EnumCount)]
enum FieldRole {
    Date,
    Time,
    UserAgent,
    Request,
    Query,
    Status,
    Address,
    Host,
}

/// A field's role and rank. If a line has several fields with one role, the lowest rank is used.
#[derive(Clone, Copy)]
pub(super) struct FieldMapping(FieldRole, u8);

impl FieldMapping {
    /// Returns the mapping for the lowercase field `name`, or `None` if the field is not used.
    /// nginx has no fixed field names, so its variable names and their usual short forms match.
    pub(super) fn from_name(name: &str) -> Option<Self> {
        let (role, rank) = match name {
            "date" => (FieldRole::Date, 0),
            "ts" | "edgestarttimestamp" | "time_iso8601" | "time_local" => (FieldRole::Time, 0),
            "time" | "timestamp" | "@timestamp" | "msec" | "edgeendtimestamp" => {
                (FieldRole::Time, 1)
            }
            "http_user_agent"
            | "user_agent"
            | "user-agent"
            | "useragent"
            | "agent"
            | "ua"
            | "clientrequestuseragent"
            | "cs(user-agent)" => (FieldRole::UserAgent, 0),
            "request" | "clientrequesturi" | "cs-uri-stem" => (FieldRole::Request, 0),
            "request_uri" | "cs-uri" => (FieldRole::Request, 1),
            // nginx's `$uri` is the path after any rewrite.
            "uri" | "url" | "path" | "request_path" | "clientrequestpath" => {
                (FieldRole::Request, 2)
            }
            "cs-uri-query" | "args" | "query_string" | "query" => (FieldRole::Query, 0),
            "status" | "status_code" | "edgeresponsestatus" | "sc-status" => (FieldRole::Status, 0),
            "client_ip" | "clientip" | "c-ip" => (FieldRole::Address, 0),
            "remote_addr" | "remote_ip" | "client_addr" | "ip" => (FieldRole::Address, 1),
            "http_host" | "clientrequesthost" | "x-host-header" | "cs-host" => (FieldRole::Host, 0),
            "host" | "server_name" => (FieldRole::Host, 1),
            _ => return None,
        };
        Some(Self(role, rank))
    }

    /// Returns true for a request field that only logs have, such as `cs-uri-stem`. Returns false
    /// for a name that lists also use, such as `url`.
    pub(super) fn is_log_specific(self) -> bool {
        matches!(self, Self(FieldRole::Request, 0 | 1))
    }
}

pub(super) struct NamedFields<'a> {
    /// The value and rank of each field, indexed by [`FieldRole`].
    values: [Option<(Cow<'a, [u8]>, u8)>; FieldRole::COUNT],
    pub(super) escapes: EscapeScheme,
    syntax: LogSyntax,
}

impl<'a> NamedFields<'a> {
    pub(super) fn new(escapes: EscapeScheme, syntax: LogSyntax) -> Self {
        Self { values: Default::default(), escapes, syntax }
    }

    /// Stores `value` for `role` unless a value of equal or lower rank is already stored. An empty
    /// value or `-` has the highest rank, so any other value replaces it.
    pub(super) fn set(&mut self, FieldMapping(role, rank): FieldMapping, value: Cow<'a, [u8]>) {
        let is_blank = matches!(&*value, b"" | b"-");
        let (value, rank) = if is_blank { (Cow::default(), u8::MAX) } else { (value, rank) };
        let slot = &mut self.values[role as usize];
        if slot.as_ref().is_none_or(|(_, current_rank)| rank < *current_rank) {
            *slot = Some((value, rank));
        }
    }

    fn get(&self, role: FieldRole) -> Option<&[u8]> {
        self.values[role as usize].as_ref().map(|(value, _)| &**value)
    }

    /// Returns true if there is a request field, and a field that identifies its client.
    pub(super) fn has_request_and_client(&self) -> bool {
        let has_role = |role| self.get(role).is_some();
        has_role(FieldRole::Request)
            && (has_role(FieldRole::UserAgent) || has_role(FieldRole::Address))
    }

    fn parse_time(&self) -> Option<UnixTime> {
        let get_text = |role| str::from_utf8(self.get(role)?).ok();
        match (get_text(FieldRole::Date), get_text(FieldRole::Time)) {
            (Some(date), Some(time)) => format!("{date}T{time}Z")
                .parse()
                .ok()
                .or_else(|| UnixTime::parse_log_timestamp(time)),
            (date, time) => UnixTime::parse_log_timestamp(time.or(date)?),
        }
    }

    pub(super) fn to_record(&self) -> Result<LogRecord<'_>, LineError> {
        let request = self.get(FieldRole::Request).ok_or(LineError::Malformed)?;
        // A full request line or URL includes its query. A separate query field is then either a
        // duplicate or the result of a rewrite.
        let is_full_request = !request.starts_with(b"/");
        Ok(LogRecord {
            request,
            user_agent: self
                .get(FieldRole::UserAgent)
                .ok_or(LineError::NoUserAgent(self.syntax))?,
            time: self.parse_time().ok_or(LineError::Malformed)?,
            query: self.get(FieldRole::Query).filter(|_| !is_full_request).unwrap_or_default(),
            status: self
                .get(FieldRole::Status)
                .and_then(record::parse_status)
                .ok_or(LineError::Malformed)?,
            endpoints: Endpoints::Fields {
                address: self.get(FieldRole::Address).unwrap_or_default(),
                host: self.get(FieldRole::Host).unwrap_or_default(),
            },
            escapes: self.escapes,
        })
    }
}
