//! Writes results to standard output and diagnostics to standard error.

use std::io::{self, BufWriter, StdoutLock, Write};

use robots_tester_api::ApiError;
use robots_tester_api::agent::AgentError;
use robots_tester_api::check::collect_grid_warnings;
use robots_tester_batch::grid::Grid;
use robots_tester_output::escape::escape_terminal;
use robots_tester_output::formats::text::Terminal;
use robots_tester_url_lists::ListError;

pub(crate) type Output = Terminal<BufferedStdout>;

/// Opens standard output, with colour if it is a terminal that supports it.
pub(crate) fn open_stdout() -> Output {
    let stdout = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    Terminal {
        writer: BufferedStdout { stdout, is_closed: false },
        is_color_enabled: anstream::AutoStream::choice(&io::stdout())
            != anstream::ColorChoice::Never,
    }
}

/// Buffered standard output. After a `BrokenPipe` error, further writes are discarded, so that the
/// exit status still reports the command's result.
pub(crate) struct BufferedStdout {
    stdout: BufWriter<StdoutLock<'static>>,
    pub(crate) is_closed: bool,
}

impl BufferedStdout {
    fn run_unless_closed(
        &mut self,
        operation: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        if self.is_closed {
            return Ok(());
        }
        match operation(&mut self.stdout) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.is_closed = true,
            result => result?,
        }
        Ok(())
    }
}

impl Write for BufferedStdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.run_unless_closed(|stdout| stdout.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.run_unless_closed(|stdout| stdout.flush())
    }
}

/// Prints `label: message` to standard error. A write error is ignored, as it cannot be reported.
pub(crate) fn print_diagnostic(label: &str, message: &str) {
    let _ = writeln!(io::stderr(), "{label}: {}", escape_terminal(message));
}

/// An error with `details`, which [`print_error`] prints as indented lines below `message`.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub(crate) struct DetailedError {
    pub(crate) message: String,
    pub(crate) details: Vec<String>,
}

pub(crate) fn print_error(error: &anyhow::Error) {
    print_diagnostic("error", &format!("{error:#}{}", get_hint(error)));
    let details = error.downcast_ref::<DetailedError>().map(|error| &error.details[..]);
    for line in
        details.or(error.downcast_ref().map(ListError::get_detail_lines)).unwrap_or_default()
    {
        let _ = writeln!(io::stderr(), "  {}", escape_terminal(line));
    }
}

/// Prints the warnings of `grid` to standard error, for output formats that cannot include them.
pub(crate) fn print_warnings(grid: &Grid) {
    for warning in collect_grid_warnings(grid) {
        print_diagnostic("warning", &warning);
    }
}

/// Returns the advice in command-line syntax that follows the message of `error`, if any.
fn get_hint(error: &anyhow::Error) -> &'static str {
    match error.downcast_ref() {
        Some(ApiError::Agent(AgentError::MultipleAgents(_))) => "; repeat -a for each",
        Some(ApiError::Agent(AgentError::Purpose(_))) => {
            "; `robots-tester ai` shows the access of those crawlers"
        }
        _ => "",
    }
}
