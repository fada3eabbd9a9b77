//! Parses access logs, and counts each crawler's requests that a robots.txt refuses.
//!
//! `lines.rs` splits a file into lines, and `formats` parses each line into a record.
//! `agent_table.rs` maps the record's User-Agent header to a [`Client`], and browser requests are
//! discarded at that step. `request_store.rs` stores the other requests, so that they can be
//! evaluated against any number of robots.txt files without rereading the log. A client's IP
//! address is compared with the [`IpRanges`] and then discarded. If a client requests a path that
//! contains its own address, that path is stored for matching, and every result has it redacted.

mod agent_table;
mod error;
mod formats;
mod ip_ranges;
mod lines;
mod log;
mod redact;
mod request_store;
mod time;
mod totals;

pub use agent_table::Client;
pub use error::LogError;
pub use formats::{LogSyntax, is_access_log};
pub use ip_ranges::{IpRanges, IpRangesError};
pub use log::{AccessLog, LogOptions, LogStats, UnreadableLine};
pub use redact::ADDRESS_MASK;
pub use request_store::MemoryLimits;
pub use time::{ParseTimeError, UnixTime};
pub use totals::{CrawlerTotals, DayTotal, RuleTotal};
