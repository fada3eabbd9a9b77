//! Parses the cells of a numeric column in any common locale.

use crate::numeric_columns::NumericColumn;

/// Parser for one numeric column that infers the column's decimal separator.
///
/// `1.234` is parsed as 1234, unless another cell, such as `0.5`, shows that `.` is the decimal
/// separator. That cell may come last, so [`Self::finish`] corrects the ambiguous rows.
pub(crate) struct NumericColumnParser {
    /// The 0-based index of the column in the table.
    pub(crate) column_index: usize,
    column: NumericColumn,
    /// The row index and separator of each ambiguous value, such as `1.234`.
    ambiguous_rows: Vec<(u32, char)>,
    decimal_separator: Option<char>,
    /// The number of non-empty cells that did not parse as numbers.
    pub(crate) non_numeric_count: usize,
}

impl NumericColumnParser {
    pub(crate) fn new(column_index: usize, header: &str) -> Self {
        let column = NumericColumn { header: header.to_owned(), values: Vec::new() };
        Self {
            column_index,
            column,
            ambiguous_rows: Vec::new(),
            decimal_separator: None,
            non_numeric_count: 0,
        }
    }

    pub(crate) fn header(&self) -> &str {
        &self.column.header
    }

    /// Parses `cell` as the value at `row_index`. Skipped rows before it are set to 0.
    pub(crate) fn set_value(&mut self, row_index: usize, cell: &str) {
        self.column.values.resize(row_index, 0.0);
        let number = parse_number(cell);
        if number.is_none() && !cell.is_empty() {
            self.non_numeric_count += 1;
        }
        let ParsedNumber { value, separator } =
            number.unwrap_or(ParsedNumber { value: 0.0, separator: Separator::None });
        match separator {
            Separator::None => {}
            Separator::Decimal(separator) => self.decimal_separator = Some(separator),
            Separator::Ambiguous(separator) => {
                self.ambiguous_rows.push((row_index as u32, separator))
            }
        }
        self.column.values.push(value);
    }

    /// Resolves the ambiguous values and returns the column, padded with 0 to `row_count` values.
    pub(crate) fn finish(mut self, row_count: usize) -> NumericColumn {
        for (row_index, separator) in self.ambiguous_rows {
            if self.decimal_separator == Some(separator) {
                self.column.values[row_index as usize] /= 1000.0;
            }
        }
        self.column.values.resize(row_count, 0.0);
        self.column
    }
}

struct ParsedNumber {
    value: f32,
    separator: Separator,
}

/// The meaning of the last `.` or `,` in a number.
enum Separator {
    None,
    Decimal(char),
    /// A separator that was parsed as a thousands separator but could be a decimal separator.
    Ambiguous(char),
}

pub(crate) fn is_number(cell: &str) -> bool {
    parse_number(cell).is_some()
}

/// Parses `cell` as a number, allowing digit grouping and currency symbols. Returns `None` for
/// negative numbers and percentages, which are meaningless as weights.
fn parse_number(cell: &str) -> Option<ParsedNumber> {
    if let Ok(integer) = cell.parse::<u64>() {
        return Some(ParsedNumber { value: integer as f32, separator: Separator::None });
    }
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || "$€£¥".contains(c));
    // Some tools abbreviate large numbers with a suffix, as in `1.2K`.
    for (suffix, factor) in [(['K', 'k'], 1e3), (['M', 'm'], 1e6)] {
        if let Some(mantissa) = cell
            .strip_suffix(suffix)
            .filter(|mantissa| mantissa.ends_with(|c: char| c.is_ascii_digit()))
        {
            let value = parse_number(mantissa)?.value * factor;
            return value.is_finite().then_some(ParsedNumber { value, separator: Separator::None });
        }
    }
    let (integer_part, fraction, separator) = match cell.rfind(['.', ',']) {
        None => (cell, "", Separator::None),
        Some(separator_offset) => {
            let separator = char::from(cell.as_bytes()[separator_offset]);
            let (before_separator, after_separator) =
                (&cell[..separator_offset], &cell[separator_offset + 1..]);
            let is_ambiguous = (1..=3).contains(&before_separator.len())
                && !before_separator.starts_with('0')
                && after_separator.len() == 3
                && after_separator.bytes().all(|byte| byte.is_ascii_digit());
            if before_separator.contains(separator) {
                (cell, "", Separator::None)
            } else if is_ambiguous {
                (cell, "", Separator::Ambiguous(separator))
            } else {
                (before_separator, after_separator, Separator::Decimal(separator))
            }
        }
    };
    let digits = strip_digit_grouping(integer_part)?;
    let value: f32 = format!("{digits}.{fraction}").parse().ok()?;
    value.is_finite().then_some(ParsedNumber { value, separator })
}

/// Removes the digit grouping from `integer_part`, such as `1,234,567`, `1 234 567` or `12,34,567`.
/// Returns `None` if the groups are invalid, as in the date `4.1.2027`.
fn strip_digit_grouping(integer_part: &str) -> Option<String> {
    let groups: Vec<&str> =
        integer_part.split(|c: char| c.is_whitespace() || ".,'’".contains(c)).collect();
    let is_all_digits = groups.iter().all(|group| group.bytes().all(|byte| byte.is_ascii_digit()));
    let is_grouped_by_thousands = match &groups[..] {
        [_, middle_groups @ .., last_group] => {
            last_group.len() == 3
                && middle_groups.iter().all(|group| (2..=3).contains(&group.len()))
        }
        _ => true,
    };
    (is_all_digits && is_grouped_by_thousands).then(|| groups.concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse_column(cells: &[&str]) -> Vec<f32> {
        let mut parser = NumericColumnParser::new(0, "Clicks");
        for (row_index, cell) in cells.iter().enumerate() {
            parser.set_value(row_index, cell);
        }
        parser.finish(cells.len()).values
    }

    #[test]
    fn parser_infers_number_format_per_column() {
        assert_eq!(
            parse_column(&["1,234", "56", "1,234,567", "7.5"]),
            [1234.0, 56.0, 1_234_567.0, 7.5]
        );
        assert_eq!(parse_column(&["1.234", "56", "1.234,5", "€ 2"]), [1234.0, 56.0, 1234.5, 2.0]);
        assert_eq!(parse_column(&["1.250", "0.125"]), [1.25, 0.125]);
        assert_eq!(
            parse_column(&["1\u{A0}234", "1'000", "1.5e3", ""]),
            [1234.0, 1000.0, 1500.0, 0.0]
        );
        assert_eq!(parse_column(&["1.5K", "2M"]), [1500.0, 2_000_000.0]);
        for invalid_cell in
            ["4.1.2027", "2027-01-04", "5%", "-3", "NaN", "inf", "1.0e99", ".", "<10"]
        {
            assert!(!is_number(invalid_cell), "{invalid_cell}");
        }
    }
}
