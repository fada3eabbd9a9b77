//! Converts each sheet of an `.xlsx` workbook to CSV, so that one reader handles all tables.

use std::borrow::Cow;
use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, Xlsx, XlsxError};

use crate::error::{ContainerFormat, ListError};
use crate::input::size_limiter::SizeLimiter;

/// Excel's maximum number of columns in a sheet.
const MAX_COLUMNS: usize = 16_384;

pub(crate) struct Workbook<'a>(Xlsx<Cursor<&'a [u8]>>);

impl<'a> Workbook<'a> {
    pub(crate) fn open(bytes: &'a [u8]) -> Result<Self, ListError> {
        Xlsx::new(Cursor::new(bytes)).map(Self).map_err(convert_xlsx_error)
    }

    pub(crate) fn list_sheet_names(&self) -> Vec<String> {
        let sheets = self.0.sheets_metadata().iter();
        sheets
            .filter(|sheet| sheet.typ == SheetType::WorkSheet)
            .map(|sheet| sheet.name.clone())
            .collect()
    }

    /// Returns the sheet `sheet_name` as CSV. The output counts against `size_limiter`, because a
    /// small workbook can reference one long shared string many times.
    pub(crate) fn read_as_csv(
        &mut self,
        sheet_name: &str,
        size_limiter: &SizeLimiter,
    ) -> Result<Vec<u8>, ListError> {
        // Stream the cells, because a dense range allocates every empty cell between distant ones.
        let mut cells = self.0.worksheet_cells_reader(sheet_name).map_err(convert_xlsx_error)?;
        let mut csv_writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
        let mut record = csv::StringRecord::new();
        let mut record_row_index = 0;
        let mut flush_record = |record: &mut csv::StringRecord| {
            if !record.is_empty() {
                size_limiter.add_bytes(record.as_slice().len() + record.len())?;
                csv_writer
                    .write_byte_record(record.as_byte_record())
                    .expect("writing to a Vec cannot fail");
                record.clear();
            }
            Ok::<(), ListError>(())
        };
        while let Some(cell) = cells.next_cell_with_formula().map_err(convert_xlsx_error)? {
            let (row_index, column_index) = cell.pos;
            let text = match (format_cell_value(&cell.value), &cell.formula) {
                // Use the formula for `HYPERLINK`, whose value is only the link text, and for a
                // formula that was saved without a cached value.
                (_, Some(formula))
                    if formula.starts_with("HYPERLINK(\"") || cell.value == DataRef::Empty =>
                {
                    format!("={formula}").into()
                }
                (value, _) => value,
            };
            if text.is_empty() {
                continue;
            }
            if row_index != record_row_index || (column_index as usize) < record.len() {
                flush_record(&mut record)?;
                record_row_index = row_index;
            }
            while record.len() < (column_index as usize).min(MAX_COLUMNS) {
                record.push_field("");
            }
            record.push_field(&text);
        }
        flush_record(&mut record)?;
        Ok(csv_writer.into_inner().expect("writing to a Vec cannot fail"))
    }
}

fn format_cell_value<'a>(value: &'a DataRef<'_>) -> Cow<'a, str> {
    match value {
        DataRef::Empty => "".into(),
        DataRef::SharedString(text) => (*text).into(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.into()
        }
        DataRef::Int(number) => number.to_string().into(),
        DataRef::Float(number) if number.fract() == 0.0 => (*number as i64).to_string().into(),
        // Write six decimals, because a value with exactly three would parse as digit grouping.
        DataRef::Float(number) => format!("{number:.6}").into(),
        DataRef::Bool(value) => value.to_string().into(),
        DataRef::DateTime(time) => {
            let (year, month, day, ..) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}").into()
        }
        DataRef::Error(error) => error.to_string().into(),
    }
}

fn convert_xlsx_error(error: XlsxError) -> ListError {
    ListError::from_decoder_error(ContainerFormat::Workbook, error)
}
