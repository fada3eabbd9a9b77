//! A writer for a terminal, with its styles.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use crate::escape::escape_terminal;

pub(super) const SUCCESS_STYLE: Style = AnsiColor::Green.on_default();
pub(super) const ERROR_STYLE: Style = AnsiColor::Red.on_default().bold();
pub(super) const WARNING_STYLE: Style = AnsiColor::Yellow.on_default();
pub(super) const BOLD_STYLE: Style = Style::new().bold();
pub(super) const DIM_STYLE: Style = Style::new().dimmed();

/// A writer that can style text and escapes the control characters in it.
pub struct Terminal<W> {
    pub writer: W,
    pub is_color_enabled: bool,
}

impl<W: Write> Terminal<W> {
    /// Returns `text` with control characters escaped, wrapped in `style` if colour is enabled.
    pub(super) fn apply_style(&self, style: Style, text: &str) -> String {
        let style = if self.is_color_enabled { style } else { Style::new() };
        format!("{style}{}{style:#}", escape_terminal(text))
    }

    /// Writes `text` and a newline. Control characters are escaped, so `text` may be untrusted.
    pub(super) fn write_line(&mut self, text: &str) -> io::Result<()> {
        writeln!(self, "{}", escape_terminal(text))
    }
}

impl<W: Write> Write for Terminal<W> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

pub(super) fn get_verdict_style(is_allowed: bool) -> Style {
    if is_allowed { SUCCESS_STYLE } else { ERROR_STYLE }
}
