//! Reversible escaping of CSV cells. Exports are written with it, and read back as expectations.

use std::borrow::Cow;

/// First code point of the Unicode Control Pictures block, which has a glyph for each C0 control.
const CONTROL_PICTURES_START: u32 = 0x2400;
/// Leading characters that require a `'` prefix in a CSV cell. Spreadsheets evaluate a cell that
/// starts with one of the first four as a formula. The last is the escape character itself.
pub const FORMULA_ESCAPE_PREFIXES: [char; 5] = ['=', '+', '-', '@', '\''];

/// Returns the visible glyph for `c` if it is a C0 control, and otherwise `c`.
pub fn to_control_picture(c: char) -> char {
    char::from_u32(CONTROL_PICTURES_START + u32::from(c)).filter(|_| c < ' ').unwrap_or(c)
}

/// Escapes `text` so that spreadsheets do not evaluate it as a formula and terminals do not
/// interpret its C0 controls. [`unescape_csv_formula`] is the inverse.
pub fn escape_csv_formula(text: &str) -> String {
    let mut cell = String::with_capacity(text.len() + 1);
    if needs_formula_escape(text) {
        cell.push('\'');
    }
    cell.extend(text.chars().map(to_control_picture));
    cell
}

fn needs_formula_escape(text: &str) -> bool {
    text.trim_start_matches(' ').starts_with(FORMULA_ESCAPE_PREFIXES)
}

/// Reverses [`escape_csv_formula`]: strips the `'` prefix from `cell` and restores C0 controls.
pub fn unescape_csv_formula(cell: &str) -> Cow<'_, str> {
    let text = cell.strip_prefix('\'').filter(|rest| needs_formula_escape(rest)).unwrap_or(cell);
    let from_control_picture = |c: char| {
        u32::from(c)
            .checked_sub(CONTROL_PICTURES_START)
            .and_then(char::from_u32)
            .filter(|&c| c < ' ')
            .unwrap_or(c)
    };
    if text.is_ascii() { text.into() } else { text.chars().map(from_control_picture).collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn csv_formula_escaping_is_safe_and_round_trips() {
        for text in ["=1+1", " +x", "-x", "@x", "'=x", "'x", "\t=x", "/a\x1b[2J", "/é"] {
            let cell = escape_csv_formula(text);
            assert!(
                !cell.trim_start().starts_with(['=', '+', '-', '@'])
                    && !cell.contains(char::is_control)
            );
            assert_eq!(unescape_csv_formula(&cell), text);
        }
    }
}
