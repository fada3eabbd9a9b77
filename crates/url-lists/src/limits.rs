//! Size limits for URL lists.

use robots_tester_core::limits::Limit;

pub static MAX_TARGETS: Limit =
    Limit { subject: "the list", unit: "targets", max: 1_000_000, label: "1,000,000 targets" };

pub(crate) static MAX_DECOMPRESSED_SIZE: Limit =
    Limit { subject: "the list", unit: "bytes", max: 256 << 20, label: "256 MiB unpacked" };

/// Per-line limit that replaces [`MAX_TARGETS`] and [`MAX_DECOMPRESSED_SIZE`] in streaming mode.
pub(crate) static MAX_LINE_SIZE: Limit =
    Limit { subject: "one line", unit: "bytes", max: 16 << 20, label: "16 MiB" };

pub(crate) const MAX_XML_DEPTH: usize = 64;

pub(crate) static MAX_ARCHIVE_FILES: Limit =
    Limit { subject: "the archive", unit: "files", max: 1000, label: "1,000 files" };
