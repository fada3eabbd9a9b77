//! Decompresses and decodes a file to UTF-8, and samples its first lines.

use std::io::{Cursor, Read};
use std::rc::Rc;

use encoding_rs_io::DecodeReaderBytes;
use flate2::read::MultiGzDecoder;

use super::detect::{self, SAMPLE_BYTES};
use super::size_limiter::LimitedReader;
pub use super::size_limiter::SizeLimiter;
use crate::error::{ContainerFormat, ListError};

const GZIP_MAGIC: &[u8] = b"\x1F\x8B";
/// The signatures of a non-empty and an empty zip archive, in that order.
const ZIP_MAGIC_NUMBERS: [&[u8]; 2] = [b"PK\x03\x04", b"PK\x05\x06"];

pub type ByteStream<'a> = Box<dyn Read + 'a>;

/// A file's byte stream after any gzip decompression.
pub(crate) struct ByteInput<'a> {
    pub(crate) stream: ByteStream<'a>,
    magic_bytes: Vec<u8>,
    is_gzipped: bool,
    size_limiter: Rc<SizeLimiter>,
}

impl<'a> ByteInput<'a> {
    pub(crate) fn open(
        input: impl Read + 'a,
        size_limiter: Rc<SizeLimiter>,
    ) -> Result<Self, ListError> {
        let (magic_bytes, mut inner) = peek_bytes(input, GZIP_MAGIC.len())?;
        let is_gzipped = magic_bytes == GZIP_MAGIC;
        if is_gzipped {
            inner = Box::new(MultiGzDecoder::new(inner));
        }
        let container_format = is_gzipped.then_some(ContainerFormat::Gzip);
        let (magic_bytes, stream) = peek_bytes(
            LimitedReader { inner, container_format, size_limiter: size_limiter.clone() },
            4,
        )?;
        Ok(Self { stream, magic_bytes, is_gzipped, size_limiter })
    }

    pub(crate) fn is_zip(&self) -> bool {
        ZIP_MAGIC_NUMBERS.contains(&&self.magic_bytes[..])
    }

    /// Converts the stream to text, transcoding it to UTF-8 if it has a byte order mark. Fails if
    /// the content is binary.
    pub(crate) fn into_text(self) -> Result<TextInput<'a>, ListError> {
        let has_byte_order_mark = encoding_rs::Encoding::for_bom(&self.magic_bytes).is_some();
        let text = TextInput::from_utf8(DecodeReaderBytes::new(self.stream))?;
        Ok(TextInput {
            is_gzipped: self.is_gzipped,
            is_encoding_known: has_byte_order_mark,
            size_limiter: self.size_limiter,
            ..text
        })
    }
}

/// A decompressed text stream with a sample of its start for format detection.
pub struct TextInput<'a> {
    /// The complete text, including the bytes in `sample`.
    pub stream: ByteStream<'a>,
    /// The first lines, lossily decoded from at most [`SAMPLE_BYTES`] bytes.
    pub sample: String,
    pub is_gzipped: bool,
    /// False if `stream` contains undecoded bytes, whose encoding an XML declaration may specify.
    pub is_encoding_known: bool,
    pub size_limiter: Rc<SizeLimiter>,
}

impl<'a> TextInput<'a> {
    /// Opens `input` as text, decompressing it if it is gzipped.
    ///
    /// # Errors
    ///
    /// Fails if `input` cannot be read, is a corrupt gzip file or is binary.
    pub fn open(input: impl Read + 'a) -> Result<Self, ListError> {
        ByteInput::open(input, Rc::default())?.into_text()
    }

    pub(crate) fn from_utf8(input: impl Read + 'a) -> Result<Self, ListError> {
        let (mut sample, stream) = peek_bytes(input, SAMPLE_BYTES)?;
        if let Some(error) = detect::detect_binary_type(&sample) {
            return Err(error.into());
        }
        if sample.len() == SAMPLE_BYTES {
            // Drop the last line of `sample`, which is probably truncated.
            sample.truncate(memchr::memrchr2(b'\n', b'\r', &sample).unwrap_or(sample.len()));
        }
        let sample = String::from_utf8_lossy(&sample).trim_start_matches('\u{FEFF}').to_owned();
        let size_limiter = Rc::default();
        Ok(Self { stream, sample, is_gzipped: false, is_encoding_known: true, size_limiter })
    }
}

/// Returns up to `length` leading bytes of `input`, and a stream that still starts with them.
fn peek_bytes<'a>(
    mut input: impl Read + 'a,
    length: usize,
) -> Result<(Vec<u8>, ByteStream<'a>), ListError> {
    let mut prefix = Vec::new();
    input.by_ref().take(length as u64).read_to_end(&mut prefix)?;
    Ok((prefix.clone(), Box::new(Cursor::new(prefix).chain(input))))
}
