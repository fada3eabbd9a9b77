//! Test helpers that import a complete list and build files in each format.

use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use robots_tester_url_lists::{
    ImportSelection, ListError, ListMetadata, ListOptions, ListReader, MultiFileReader,
    NumericColumnFilter, TargetList,
};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub(crate) const URL_A: &str = "https://example.com/a";
pub(crate) const URL_B: &str = "https://example.com/private/b";

#[derive(Debug)]
pub(crate) struct ImportedList {
    pub(crate) targets: TargetList,
    pub(crate) metadata: ListMetadata,
}

impl ImportedList {
    /// Returns the text of each row, prefixed with `!` if the row is invalid.
    pub(crate) fn format_rows(&self) -> Vec<String> {
        let get_error_prefix = |is_ok: bool| if is_ok { "" } else { "!" };
        self.targets
            .iter_entries()
            .map(|entry| format!("{}{}", get_error_prefix(entry.target.is_ok()), entry.text))
            .collect()
    }

    pub(crate) fn get_note(&self) -> &str {
        &self.metadata.summaries[0].1.note
    }
}

pub(crate) fn read_files(
    files: &[(&str, &[u8])],
    selection: &ImportSelection,
) -> Result<ImportedList, ListError> {
    let mut reader = MultiFileReader::default();
    let mut targets = TargetList::default();
    for (file_name, bytes) in files {
        let options = ListOptions {
            file_name: file_name.to_string(),
            selection: selection.clone(),
            numeric_filter: NumericColumnFilter::All,
        };
        reader.read_file(file_name, ListReader::open(*bytes, options)?, |batch| {
            targets.append(batch)
        })?;
    }
    Ok(ImportedList { metadata: reader.finish()?, targets })
}

#[track_caller]
pub(crate) fn read_list(bytes: impl AsRef<[u8]>) -> ImportedList {
    read_named_list("list", bytes)
}

#[track_caller]
pub(crate) fn read_named_list(file_name: &str, bytes: impl AsRef<[u8]>) -> ImportedList {
    let text = String::from_utf8_lossy(bytes.as_ref());
    read_files(&[(file_name, bytes.as_ref())], &ImportSelection::default())
        .unwrap_or_else(|error| panic!("{error}: {text:.300}"))
}

#[track_caller]
pub(crate) fn assert_rejected(bytes: impl AsRef<[u8]>, expected_message: &str) {
    let result = read_files(&[("list", bytes.as_ref())], &ImportSelection::default());
    let error = result.map(|list| list.format_rows()).expect_err(expected_message).to_string();
    assert!(error.contains(expected_message), "expected “{expected_message}” in: {error}");
}

pub(crate) fn select_column(column: &str) -> ImportSelection {
    ImportSelection { column: Some(column.into()), part: None }
}

pub(crate) fn select_part(part: &str) -> ImportSelection {
    ImportSelection { column: None, part: Some(part.into()) }
}

/// Returns the bytes of `tests/fixtures/{file_name}`.
pub(crate) fn load_fixture(file_name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/{file_name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub(crate) fn compress_gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub(crate) fn build_zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (file_name, bytes) in files {
        writer
            .start_file(*file_name, SimpleFileOptions::default().compression_level(Some(1)))
            .unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// Builds an `.xlsx` file from `sheets`, each a name and lines of tab-separated cells.
pub(crate) fn build_workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    for (sheet_name, text) in sheets {
        let sheet = workbook.add_worksheet().set_name(*sheet_name).unwrap();
        for (row_index, line) in (0..).zip(text.lines()) {
            for (column_index, cell) in (0..).zip(line.split('\t')) {
                match cell.parse::<f64>() {
                    Ok(number) => sheet.write_number(row_index, column_index, number),
                    Err(_) => sheet.write_string(row_index, column_index, cell),
                }
                .unwrap();
            }
        }
    }
    workbook.save_to_buffer().unwrap()
}

pub(crate) fn build_sitemap(urls: &[&str]) -> String {
    let entries: String =
        urls.iter().map(|url| format!("<url>\n<loc>{url}</loc>\n</url>\n")).collect();
    format!("<urlset xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n{entries}</urlset>")
}

/// Builds a HAR file from `requests`, each a URL, a status code and a media type.
pub(crate) fn build_har(requests: &[(&str, u16, &str)]) -> String {
    let build_entry = |(url, status, mime_type): &(&str, u16, &str)| {
        serde_json::json!({
            "request": {
                "method": "GET",
                "url": url,
                "cookies": [{"name": "id", "value": "secret"}],
            },
            "response": {
                "status": status,
                "content": {"mimeType": mime_type, "text": "<html><rss>"},
            },
        })
    };
    let entries: Vec<_> = requests.iter().map(build_entry).collect();
    serde_json::to_string_pretty(
        &serde_json::json!({"log": {"version": "1.2", "entries": entries}}),
    )
    .unwrap()
}
