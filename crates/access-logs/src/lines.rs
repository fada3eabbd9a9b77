//! Decompresses and decodes a log file, and splits it into lines.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

use crate::error::LogError;

/// Maximum line length. No server writes a longer line, so a longer one is not parsed.
const MAX_LINE_BYTES: usize = 4 << 20;
/// Size of the read buffer, chosen to fit in the CPU cache.
const READ_BUFFER_BYTES: usize = 64 << 10;

pub(crate) struct LogLine<'a> {
    /// The 1-based line number.
    pub(crate) line_number: usize,
    pub(crate) bytes: &'a [u8],
    /// True if the line exceeds `MAX_LINE_BYTES`, in which case `bytes` may be incomplete.
    pub(crate) is_too_long: bool,
}

/// Calls `on_line` for each line of `input`, which may be gzipped. LF, CRLF and CR all end a line.
pub(crate) fn for_each_line(
    input: impl Read,
    on_line: impl FnMut(LogLine<'_>),
) -> Result<(), LogError> {
    let mut input = BufReader::new(input);
    if !input.fill_buf()?.starts_with(b"\x1F\x8B") {
        return Ok(split_lines(&mut input, on_line)?);
    }
    split_lines(&mut MultiGzDecoder::new(input), on_line).map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof | io::ErrorKind::InvalidInput => LogError::CorruptGzip,
        _ => error.into(),
    })
}

fn split_lines(input: &mut dyn Read, mut on_line: impl FnMut(LogLine<'_>)) -> io::Result<()> {
    let mut input =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    let mut chunk = vec![0; READ_BUFFER_BYTES];
    // Buffers the start of a line that spans several chunks.
    let mut partial_line = Vec::new();
    let mut line_number = 1;
    let mut last_terminator = b'\n';
    loop {
        let chunk_length = input.read(&mut chunk)?;
        let mut start = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', &chunk[..chunk_length]) {
            let mut bytes = &chunk[start..end];
            if !partial_line.is_empty() {
                partial_line.extend_from_slice(bytes);
                bytes = &partial_line;
            }
            let is_crlf_end = bytes.is_empty() && last_terminator == b'\r' && chunk[end] == b'\n';
            if !is_crlf_end {
                on_line(LogLine { line_number, bytes, is_too_long: bytes.len() > MAX_LINE_BYTES });
                line_number += 1;
            }
            partial_line.clear();
            last_terminator = chunk[end];
            start = end + 1;
        }
        if chunk_length == 0 {
            on_line(LogLine {
                line_number,
                bytes: &partial_line,
                is_too_long: partial_line.len() > MAX_LINE_BYTES,
            });
            return Ok(());
        }
        if partial_line.len() <= MAX_LINE_BYTES {
            partial_line.extend_from_slice(&chunk[start..chunk_length]);
        }
    }
}
