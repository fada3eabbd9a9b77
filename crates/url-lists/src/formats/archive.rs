//! Reader for zip archives and `.xlsx` workbooks.

use std::io::{self, Cursor, Read};
use std::rc::Rc;

use robots_tester_core::limits::OverLimit;
use zip::ZipArchive;
use zip::result::ZipError;

use super::ListFormat;
use super::parts::{ParsedPart, PartKind, select_part};
use super::table::TableReader;
use super::table::layout::TableLayout;
use super::xlsx::Workbook;
use crate::error::{ContainerFormat, FileTypeError, ListError};
use crate::input::decode::{ByteInput, TextInput};
use crate::input::size_limiter::{LimitedReader, SizeLimiter};
use crate::limits::{MAX_ARCHIVE_FILES, MAX_DECOMPRESSED_SIZE};
use crate::options::ListOptions;

type InMemoryZip<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// Parses the zip archive or workbook in `bytes` and returns the part that contains the list.
pub(crate) fn read_archive(bytes: &[u8], options: &ListOptions) -> Result<ParsedPart, ListError> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(convert_zip_error)?;
    MAX_ARCHIVE_FILES.check(zip.len())?;
    let file_names = list_file_names(&mut zip)?;
    let has_file = |expected_name: &str| file_names.iter().any(|name| name == expected_name);
    if has_file("word/document.xml") {
        return Err(FileTypeError::WordDocument.into());
    }
    if has_file("content.xml") && has_file("mimetype")
        || has_file("xl/workbook.bin")
        || has_file("Index/Document.iwa")
    {
        return Err(FileTypeError::Workbook.into());
    }
    // All parts share one `size_limiter`, because the limit applies to the whole archive.
    let size_limiter = Rc::<SizeLimiter>::default();
    if has_file("xl/workbook.xml") {
        check_decompressed_size(&mut zip)?;
        let mut workbook = Workbook::open(bytes)?;
        let sheet_names = workbook.list_sheet_names();
        return select_part(
            sheet_names,
            PartKind::Sheet,
            options,
            |sheet_name, options, collector| {
                let csv = workbook.read_as_csv(sheet_name, &size_limiter)?;
                let text = TextInput::from_utf8(&csv[..])?;
                let layout =
                    TableLayout::from_sheet(&text.sample, options.selection.column.as_deref())?;
                TableReader::from_sheet(text.stream, layout)
                    .read_rows(&options.numeric_filter, collector)
            },
        );
    }
    select_part(file_names, PartKind::File, options, |name, options, collector| {
        let file = zip.by_name(name).map_err(convert_zip_error)?;
        // This limiter counts the member's own bytes. If the member is gzipped, `size_limiter`
        // counts the bytes after that second decompression.
        let file = LimitedReader {
            inner: file,
            container_format: Some(ContainerFormat::Zip),
            size_limiter: Rc::default(),
        };
        let text = ByteInput::open(file, size_limiter.clone())?.into_text()?;
        ListFormat::from_sample(&text.sample, options)?.read_rows(text, options, collector)
    })
}

/// Returns the file names in `zip`, excluding directories and macOS metadata files.
///
/// Fails without decompressing if the declared total size exceeds [`MAX_DECOMPRESSED_SIZE`].
fn list_file_names(zip: &mut InMemoryZip<'_>) -> Result<Vec<String>, ListError> {
    let mut file_names = Vec::new();
    let mut declared_size: u64 = 0;
    for index in 0..zip.len() {
        let file = zip.by_index_raw(index).map_err(convert_zip_error)?;
        declared_size = declared_size.saturating_add(file.size());
        let name = file.name().map_err(convert_zip_error)?;
        if !file.is_dir() && !name.starts_with("__MACOSX/") && !name.ends_with(".DS_Store") {
            file_names.push(name.into_owned());
        }
    }
    if declared_size > MAX_DECOMPRESSED_SIZE.max as u64 {
        return Err(OverLimit {
            limit: &MAX_DECOMPRESSED_SIZE,
            size: usize::try_from(declared_size).ok(),
        }
        .into());
    }
    Ok(file_names)
}

/// Decompresses every member of `zip` and fails if the total exceeds [`MAX_DECOMPRESSED_SIZE`].
///
/// calamine decompresses without a limit, and an archive can understate its declared size.
fn check_decompressed_size(zip: &mut InMemoryZip<'_>) -> Result<(), ListError> {
    let size_limiter = Rc::<SizeLimiter>::default();
    for index in 0..zip.len() {
        let inner = zip.by_index(index).map_err(convert_zip_error)?;
        let mut file = LimitedReader {
            inner,
            container_format: Some(ContainerFormat::Workbook),
            size_limiter: size_limiter.clone(),
        };
        io::copy(file.by_ref(), &mut io::sink())?;
    }
    Ok(())
}

fn convert_zip_error(error: ZipError) -> ListError {
    match error {
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
            ListError::UnsupportedZip { decoder_message: error.to_string() }
        }
        _ => ListError::from_decoder_error(ContainerFormat::Zip, error),
    }
}
