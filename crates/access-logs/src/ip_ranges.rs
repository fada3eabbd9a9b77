//! The IP ranges that an operator publishes for a crawler, used to detect forged requests.

use std::net::IpAddr;

use ipnet::IpNet;
use robots_tester_core::limits::{Limit, OverLimit};
use serde::Deserialize;
use thiserror::Error;

/// A sorted list of non-overlapping IP networks.
#[derive(Clone, Debug)]
pub struct IpRanges(Vec<IpNet>);

/// An error from [`IpRanges::parse`]. Each message is a clause that follows the file name. No
/// message quotes the input, which could be an access log that was passed by mistake.
#[derive(Debug, Error)]
pub enum IpRangesError {
    #[error(
        "invalid IP range JSON; expected a “prefixes” array whose items have an “ipv4Prefix” or \
         an “ipv6Prefix”"
    )]
    InvalidJson,
    #[error("entry {0} is not an IP address or a CIDR range such as 192.0.2.0/24")]
    InvalidEntry(usize),
    #[error("the file contains no IP ranges")]
    Empty,
    #[error(transparent)]
    TooLarge(#[from] OverLimit),
}

#[derive(Deserialize)]
struct PublishedRanges {
    prefixes: Vec<PublishedPrefix>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PublishedPrefix {
    ipv4_prefix: Option<String>,
    ipv6_prefix: Option<String>,
}

impl IpRanges {
    pub const FILE_SIZE_LIMIT: Limit =
        Limit { subject: "the list of ranges", unit: "bytes", max: 8 << 20, label: "8 MiB" };

    /// Parses `bytes` as the JSON that operators publish, or as one CIDR range or IP address per
    /// line.
    ///
    /// # Errors
    ///
    /// Fails if `bytes` exceeds [`Self::FILE_SIZE_LIMIT`], is invalid JSON, has an invalid entry or
    /// has no entries.
    pub fn parse(bytes: &[u8]) -> Result<Self, IpRangesError> {
        Self::FILE_SIZE_LIMIT
            .check(bytes.len())
            .map_err(|error| OverLimit { size: None, ..error })?;
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let text = text.trim();
        let entries: Vec<String> = if text.starts_with('{') {
            let document: PublishedRanges =
                serde_json::from_str(text).map_err(|_| IpRangesError::InvalidJson)?;
            let prefixes = document.prefixes.into_iter();
            prefixes.flat_map(|prefix| [prefix.ipv4_prefix, prefix.ipv6_prefix]).flatten().collect()
        } else {
            let lines = text.split(['\n', '\r']).filter_map(|line| line.split('#').next());
            lines.filter(|line| !line.trim().is_empty()).map(String::from).collect()
        };
        let mut ranges = Vec::new();
        for (entry_number, entry) in (1..).zip(&entries) {
            let parse_single_address = |_| entry.trim().parse::<IpAddr>().map(IpNet::from);
            ranges.push(
                entry
                    .trim()
                    .parse()
                    .or_else(parse_single_address)
                    .map_err(|_| IpRangesError::InvalidEntry(entry_number))?,
            );
        }
        if ranges.is_empty() {
            return Err(IpRangesError::Empty);
        }
        let mut ranges = IpNet::aggregate(&ranges);
        ranges.sort();
        Ok(Self(ranges))
    }

    pub(crate) fn contains(&self, address: IpAddr) -> bool {
        let end_index = self.0.partition_point(|range| range.network() <= address);
        self.0[..end_index].last().is_some_and(|range| range.contains(&address))
    }
}
