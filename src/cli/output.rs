//! Standard output. A broken pipe is not an error here, so that a command keeps its exit status.

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};

use anyhow::{Context, Result};

use crate::text::escape_control_characters;

pub type Stdout = BufWriter<StdoutLock<'static>>;

pub fn lock_stdout() -> Stdout {
    BufWriter::with_capacity(64 << 10, io::stdout().lock())
}

/// Calls `write`, and then flushes, so that a full disk is detected.
pub fn write_stdout(write: impl FnOnce(&mut Stdout) -> io::Result<()>) -> Result<()> {
    let mut out = lock_stdout();
    ignore_broken_pipe(write(&mut out).and_then(|()| out.flush()))
}

pub fn print_text(text: impl Display) -> Result<()> {
    write_stdout(|out| write!(out, "{text}"))
}

pub fn print_lines(lines: impl IntoIterator<Item = impl Display>) -> Result<()> {
    write_stdout(|out| lines.into_iter().try_for_each(|line| writeln!(out, "{line}")))
}

/// Like [`print_text`], but strips colour codes unless stdout is a terminal that accepts them.
pub fn print_coloured(text: impl Display) -> Result<()> {
    let mut out = BufWriter::new(anstream::stdout().lock());
    ignore_broken_pipe(write!(out, "{text}").and_then(|()| out.flush()))
}

pub fn ignore_broken_pipe(write_result: io::Result<()>) -> Result<()> {
    match write_result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other.context("standard output"),
    }
}

/// Prints the lines of a report, and defers any write error to [`Self::flush`].
pub struct Printer {
    out: Stdout,
    write_result: io::Result<()>,
}

impl Printer {
    pub fn new() -> Self {
        Self { out: lock_stdout(), write_result: Ok(()) }
    }

    pub fn print_line(&mut self, text: impl Display) {
        if self.write_result.is_ok() {
            self.write_result = writeln!(self.out, "{text}");
        }
    }

    /// For a line that quotes input or file names.
    pub fn print_escaped_line(&mut self, text: impl Display) {
        self.print_line(escape_control_characters(&text.to_string()));
    }

    /// Returns the first write error since the last call.
    pub fn flush(&mut self) -> Result<()> {
        ignore_broken_pipe(
            std::mem::replace(&mut self.write_result, Ok(())).and_then(|()| self.out.flush()),
        )
    }
}

/// Formats a line of CSV, without its line end.
pub fn format_csv_row(cells: impl IntoIterator<Item = String>) -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(cells.into_iter().map(|cell| escape_formula(&cell)))?;
    Ok(String::from_utf8(writer.into_inner()?)?.trim_end_matches('\n').into())
}

/// A leading apostrophe keeps a spreadsheet from evaluating `cell`.
fn escape_formula(cell: &str) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{}", if is_formula { "'" } else { "" }, escape_control_characters(cell))
}
