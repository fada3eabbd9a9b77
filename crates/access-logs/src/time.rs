//! UTC timestamps with one-second resolution.

use std::fmt;
use std::str::FromStr;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;
use serde::{Deserialize, Serialize};
use thiserror::Error;

const SECONDS_PER_DAY: u32 = 24 * 60 * 60;

/// Seconds since the Unix epoch. A `u32` is used because millions of values are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct UnixTime(u32);

#[derive(Debug, Error)]
#[error(
    "expected a date or a time, such as 2027-01-31, 2027-01-31T09:00 or 2027-01-31T09:00+01:00"
)]
pub struct ParseTimeError;

impl UnixTime {
    fn new(seconds: i64) -> Option<Self> {
        seconds.try_into().ok().map(Self)
    }

    /// Returns the number of whole days since the Unix epoch.
    pub fn to_epoch_day(self) -> u32 {
        self.0 / SECONDS_PER_DAY
    }

    /// Returns midnight UTC at the start of `epoch_day`.
    pub fn from_epoch_day(epoch_day: u32) -> Self {
        Self(epoch_day * SECONDS_PER_DAY)
    }

    /// Formats the time in UTC. `format` uses `strftime` conversion specifiers.
    pub fn format(self, format: &str) -> String {
        let timestamp = Timestamp::from_second(self.0.into())
            .expect("every u32 second count is within jiff's range");
        timestamp.strftime(format).to_string()
    }

    /// Parses `text` as a Unix timestamp, a combined-format timestamp or an ISO 8601 time.
    pub(crate) fn parse_log_timestamp(text: &str) -> Option<Self> {
        let integer_part = text.split('.').next()?;
        if integer_part.bytes().all(|byte| byte.is_ascii_digit()) {
            // The first ten digits are seconds. Further digits are a fraction of a second.
            return Self::new(integer_part.get(..10)?.parse().ok()?);
        }
        if text.as_bytes().get(2) == Some(&b'/') {
            return Self::new(Timestamp::strptime("%d/%b/%Y:%H:%M:%S %z", text).ok()?.as_second());
        }
        // Caddy's `wall` format has slashes in its date.
        text.parse().or_else(|_| text.replacen('/', "-", 2).parse()).ok()
    }
}

/// Parses an ISO 8601 date or time. A value with no offset is interpreted as UTC.
impl FromStr for UnixTime {
    type Err = ParseTimeError;

    fn from_str(text: &str) -> Result<Self, ParseTimeError> {
        let parse_as_utc = |_| Offset::UTC.to_timestamp(text.parse::<DateTime>()?);
        let timestamp =
            text.parse::<Timestamp>().or_else(parse_as_utc).map_err(|_| ParseTimeError)?;
        Self::new(timestamp.as_second()).ok_or(ParseTimeError)
    }
}

impl fmt::Display for UnixTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format("%Y-%m-%dT%H:%M:%SZ"))
    }
}

/// A timestamp in the combined log format, such as `17/May/2015:10:05:03 +0000`.
pub(crate) type CombinedTimestamp = [u8; 26];

/// A caching parser for [`CombinedTimestamp`]. It does a full parse only when the date or the UTC
/// offset changes.
#[derive(Default)]
pub(crate) struct TimestampParser {
    cached_timestamp: CombinedTimestamp,
    /// Unix time of midnight on the date of `cached_timestamp`, in that timestamp's UTC offset.
    midnight_seconds: i64,
}

impl TimestampParser {
    #[inline]
    pub(crate) fn parse(&mut self, timestamp: &CombinedTimestamp) -> Option<UnixTime> {
        let parse_two_digits = |offset: usize, upper_bound: u32| {
            let [tens, ones] =
                [offset, offset + 1].map(|offset| char::from(timestamp[offset]).to_digit(10));
            Some(tens? * 10 + ones?).filter(|&number| number < upper_bound).map(i64::from)
        };
        let seconds_since_midnight = parse_two_digits(12, 24)? * 3600
            + parse_two_digits(15, 60)? * 60
            + parse_two_digits(18, 60)?;
        if timestamp[..12] != self.cached_timestamp[..12]
            || timestamp[20..] != self.cached_timestamp[20..]
        {
            let UnixTime(seconds) = UnixTime::parse_log_timestamp(str::from_utf8(timestamp).ok()?)?;
            self.cached_timestamp = *timestamp;
            self.midnight_seconds = i64::from(seconds) - seconds_since_midnight;
        }
        UnixTime::new(self.midnight_seconds + seconds_since_midnight)
    }
}
