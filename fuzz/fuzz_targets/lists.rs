//! Checks that any input is either rejected or yields single-line targets whose export can be read.
#![no_main]

use std::io::{Cursor, Write};

use robots_tester_api::check::GridRequest;
use robots_tester_api::expectations::ExpectationReader;
use robots_tester_core::Robots;
use robots_tester_output::{Format, GridWriter};
use robots_tester_url_lists::{
    DetectedContent, ListOptions, ListReader, MultiFileReader, NumericColumnFilter, TargetList,
    parse_text_box,
};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

const PACKAGE_RELATIONSHIPS: &[u8] = br#"<Relationships><Relationship Id="1" Target="xl/workbook.xml" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>"#;
const WORKBOOK_RELATIONSHIPS: &[u8] = br#"<Relationships><Relationship Id="1" Target="worksheets/1.xml" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"/></Relationships>"#;
const WORKBOOK_XML: &[u8] = br#"<workbook xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"><sheets><sheet name="1" r:id="1"/></sheets></workbook>"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check_list(bytes);
    // A sheet is zipped here, so that it passes the archive's checksums.
    if bytes.starts_with(b"<worksheet") {
        check_list(&build_zip(&[
            ("_rels/.rels", PACKAGE_RELATIONSHIPS),
            ("xl/_rels/workbook.xml.rels", WORKBOOK_RELATIONSHIPS),
            ("xl/workbook.xml", WORKBOOK_XML),
            ("xl/worksheets/1.xml", bytes),
        ]));
    }
});

fn build_zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, bytes) in files {
        zip.start_file(*name, options).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn check_list(bytes: &[u8]) {
    let _ = ExpectationReader::open(bytes).map(|rows| rows.take_while(Result::is_ok).count());
    let _ = DetectedContent::from_prefix(bytes);
    let options =
        ListOptions { numeric_filter: NumericColumnFilter::All, ..ListOptions::default() };
    let (mut multi_reader, mut list) = (MultiFileReader::default(), TargetList::default());
    let read_result = ListReader::open(bytes, options)
        .and_then(|reader| multi_reader.read_file("list", reader, |batch| list.append(batch)));
    let Ok(metadata) = read_result.and_then(|()| multi_reader.finish()) else { return };
    assert_eq!(list.as_str().matches(['\n', '\r']).count(), list.len());
    assert!(
        metadata.numeric_columns.columns.iter().all(|column| column.values.len() == list.len())
    );
    // The page puts a short list in its text box, and stores a long one as lines.
    assert_eq!(parse_text_box(list.as_str()).0, list);
    assert_eq!(TargetList::from_lines(list.as_str()), list);

    let grid = GridRequest::default().run(&Robots::default()).unwrap();
    let mut csv = Vec::new();
    GridWriter::new(Format::Csv, grid).write_rows(list.iter_entries(), &mut csv).unwrap();
    let rows: Result<Vec<_>, _> = ExpectationReader::open(&csv[..]).unwrap().collect();
    assert_eq!(rows.unwrap().len(), list.len());
}
