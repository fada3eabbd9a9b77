//! Parses XML text into events and dispatches them to [`DocumentParser`].

use std::io::{BufReader, Cursor, Read};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Error, NsReader, Reader, escape};

use super::document::DocumentParser;
use crate::collector::RowCollector;
use crate::error::ListError;
use crate::input::decode::{ByteStream, TextInput};

/// Adds the URLs in `text` to `collector`. The XML starts at byte `xml_offset` of `text.sample`.
pub(crate) fn read_xml(
    text: TextInput<'_>,
    xml_offset: usize,
    collector: &mut RowCollector<'_>,
) -> Result<(), ListError> {
    let mut parser = DocumentParser::new(collector);
    parser.process_stray_text(&text.sample[..xml_offset])?;

    let mut reader = NsReader::from_reader(BufReader::with_capacity(
        1 << 16,
        decode_xml_stream(text, xml_offset)?,
    ));
    // Real sitemaps often contain an unescaped `&` in a query string.
    reader.config_mut().allow_dangling_amp = true;
    reader.config_mut().expand_empty_elements = true;
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer) {
            Ok(Event::Start(tag)) if is_malformed(&tag) => {
                return Err(ListError::MalformedXml {
                    byte_offset: reader.buffer_position() + xml_offset as u64,
                });
            }
            Ok(Event::Start(tag)) => parser.handle_start_tag(&tag, reader.resolver())?,
            Ok(Event::End(_)) => parser.handle_end_tag()?,
            Ok(Event::Text(text)) => parser.push_text(&text),
            Ok(Event::CData(text)) => parser.push_text(&text),
            Ok(Event::GeneralRef(entity)) => match resolve_entity(&entity) {
                Some(text) => parser.push_text(&text),
                None if parser.is_in_url() => {
                    return Err(ListError::UnknownEntity { name: entity.to_string() });
                }
                None => parser.push_text(&format!("&{};", &*entity)),
            },
            Ok(Event::Eof) => return parser.finish(),
            Ok(_) => {}
            Err(Error::Io(error)) => return Err(error.as_ref().into()),
            Err(Error::Encoding(_)) => return Err(ListError::XmlNotUtf8),
            Err(_) => {
                return Err(ListError::MalformedXml {
                    byte_offset: reader.error_position() + xml_offset as u64,
                });
            }
        }
    }
}

/// Returns true if `tag` appears to contain a stray quote.
///
/// After a stray quote, quick-xml treats all text up to the next quote as part of the tag. It
/// validates attributes lazily, and only `link` attributes contain page URLs, so only those are
/// validated here.
fn is_malformed(tag: &BytesStart<'_>) -> bool {
    let name = tag.local_name().into_inner();
    let has_bad_attribute = || {
        tag.attributes().any(|attribute| {
            attribute.map_or(true, |attribute| attribute.key.into_inner().contains('"'))
        })
    };
    tag.contains('<') || name.contains('"') || name == "link" && has_bad_attribute()
}

/// Returns a UTF-8 stream of `text` from `xml_offset`. The skipped preamble may itself contain `<`.
fn decode_xml_stream(text: TextInput<'_>, xml_offset: usize) -> Result<ByteStream<'_>, ListError> {
    let TextInput { mut stream, sample, is_encoding_known, .. } = text;
    // Lossy decoding can shift the offsets in `sample`, so locate the start by counting `<` bytes.
    let mut brackets_to_skip = sample[..xml_offset].matches('<').count();
    let mut byte = [0];
    loop {
        stream.read_exact(&mut byte)?;
        match (byte, brackets_to_skip) {
            ([b'<'], 0) => break,
            ([b'<'], _) => brackets_to_skip -= 1,
            _ => {}
        }
    }
    let xml_stream = Cursor::new(byte).chain(stream);
    let declared_encoding =
        if is_encoding_known { None } else { parse_declared_encoding(&sample[xml_offset..])? };
    Ok(Box::new(DecodeReaderBytesBuilder::new().encoding(declared_encoding).build(xml_stream)))
}

/// Returns the encoding in the declaration of `xml`. Returns `None` if there is none or it is
/// UTF-8, so that the XML reader reports invalid bytes.
fn parse_declared_encoding(xml: &str) -> Result<Option<&'static Encoding>, ListError> {
    let Ok(Event::Decl(declaration)) = Reader::from_str(xml).read_event() else { return Ok(None) };
    let Some(Ok(label)) = declaration.encoding() else { return Ok(None) };
    let encoding = Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or_else(|| ListError::UnknownEncoding(label.to_string()))?;
    // A declaration that parsed as ASCII cannot be UTF-16, so `output_encoding` maps it to UTF-8.
    Ok(Some(encoding.output_encoding()).filter(|&encoding| encoding != encoding_rs::UTF_8))
}

fn resolve_entity(entity: &BytesRef<'_>) -> Option<String> {
    match entity.resolve_char_ref() {
        Ok(Some(character)) => Some(character.into()),
        _ => escape::resolve_xml_entity(entity).map(String::from),
    }
}
