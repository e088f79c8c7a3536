//! Standard output, and the formats of a report.

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};

use clap::ValueEnum;
use serde::Serialize;

use crate::{Page, Result, terminal};

/// How a command prints one structured answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
#[non_exhaustive]
pub enum ReportFormat {
    /// For people
    #[default]
    Text,
    /// One JSON value
    Json,
    /// The same as YAML
    Yaml,
    /// For a pull request or a wiki
    Markdown,
}

/// Standard output, buffered. A terminal gets escapes in place of control characters.
#[derive(Debug)]
pub struct Stdout {
    buffer: BufWriter<StdoutLock<'static>>,
    is_terminal: bool,
}

/// Standard output. Flush it, so that a failed write is noticed.
pub fn stdout() -> Stdout {
    Stdout { buffer: coloured_stdout(), is_terminal: terminal::is_stdout() }
}

/// For text with our own colours, in which users' text has been escaped already.
pub(crate) fn coloured_stdout() -> BufWriter<StdoutLock<'static>> {
    BufWriter::with_capacity(64 << 10, io::stdout().lock())
}

impl Write for Stdout {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.is_terminal {
            self.buffer.write_all(bytes)?;
            return Ok(bytes.len());
        }
        // A writer with a buffer of its own may cut a character in two; such pieces pass as they are.
        for chunk in bytes.utf8_chunks() {
            self.buffer.write_all(terminal::escaped(chunk.valid()).as_bytes())?;
            self.buffer.write_all(chunk.invalid())?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.buffer.flush()
    }
}

/// Prints text without colours.
pub fn print(text: impl Display) -> Result {
    let mut out = stdout();
    write!(out, "{text}")?;
    Ok(out.flush()?)
}

/// Prints a page for people.
pub fn print_page(page: &Page) -> Result {
    print_coloured(&page.to_text())
}

pub(crate) fn print_coloured(text: &str) -> Result {
    let mut out = coloured_stdout();
    out.write_all(text.as_bytes())?;
    Ok(out.flush()?)
}

/// Prints a value as indented JSON.
pub fn print_json(value: &impl Serialize) -> Result {
    let mut out = stdout();
    serde_json::to_writer_pretty(&mut out, value).map_err(io::Error::from)?;
    writeln!(out)?;
    Ok(out.flush()?)
}

/// A value as indented JSON, with a final newline.
pub fn to_json(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string_pretty(value)? + "\n")
}

/// Prints `data` in a format for programs, or else the page that `page` builds.
pub fn print_report(
    format: ReportFormat,
    data: &impl Serialize,
    page: impl FnOnce() -> Page,
) -> Result {
    match format {
        ReportFormat::Text => print_page(&page()),
        ReportFormat::Markdown => print(page().to_markdown()),
        ReportFormat::Json => print_json(data),
        ReportFormat::Yaml => print(serde_yaml::to_string(data)?),
    }
}
