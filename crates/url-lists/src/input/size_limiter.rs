//! Enforces the size limits on decompressed bytes.

use std::cell::Cell;
use std::io::{self, Read};
use std::rc::Rc;

use robots_tester_core::limits::OverLimit;

use crate::error::{ContainerFormat, ListError};
use crate::limits::{MAX_DECOMPRESSED_SIZE, MAX_LINE_SIZE};

/// Counter of decompressed bytes that enforces the whole-list limit or, when streaming, the
/// per-line limit.
#[derive(Default)]
pub struct SizeLimiter {
    byte_count: Cell<usize>,
    is_per_line: Cell<bool>,
}

impl SizeLimiter {
    /// Replaces the whole-list limit with the per-line limit. The caller must then call
    /// [`Self::start_line`] for each line.
    pub fn enable_per_line_limit(&self) {
        self.is_per_line.set(true);
    }

    /// Resets the byte count if the per-line limit is enabled.
    #[inline]
    pub fn start_line(&self) {
        if self.is_per_line.get() {
            self.byte_count.set(0);
        }
    }

    pub(crate) fn add_bytes(&self, byte_count: usize) -> Result<(), ListError> {
        self.byte_count.set(self.byte_count.get().saturating_add(byte_count));
        let limit = if self.is_per_line.get() { &MAX_LINE_SIZE } else { &MAX_DECOMPRESSED_SIZE };
        if self.byte_count.get() > limit.max {
            return Err(OverLimit { limit, size: None }.into());
        }
        Ok(())
    }
}

/// A reader that counts the bytes from `inner` against `size_limiter`.
pub(crate) struct LimitedReader<R> {
    pub(crate) inner: R,
    /// The format that a read error reports as corrupt, or `None` if `inner` is uncompressed.
    pub(crate) container_format: Option<ContainerFormat>,
    pub(crate) size_limiter: Rc<SizeLimiter>,
}

impl<R: Read> Read for LimitedReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.inner.read(buffer).map_err(|error| match self.container_format {
            Some(container_format) => {
                io::Error::other(ListError::from_decoder_error(container_format, error))
            }
            None => error,
        })?;
        self.size_limiter.add_bytes(length).map_err(io::Error::other)?;
        Ok(length)
    }
}
