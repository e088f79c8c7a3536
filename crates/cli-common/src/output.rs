//! Standard output, and the formats of a report.

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};

use clap::ValueEnum;
use serde::Serialize;

use crate::{Page, Result};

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

/// Standard output, buffered. Flush it, so that a failed write is noticed.
pub fn stdout() -> BufWriter<StdoutLock<'static>> {
    BufWriter::with_capacity(64 << 10, io::stdout().lock())
}

/// Prints text as it is.
pub fn print(text: impl Display) -> Result {
    let mut out = stdout();
    write!(out, "{text}")?;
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
        ReportFormat::Text => print(page().to_text()),
        ReportFormat::Markdown => print(page().to_markdown()),
        ReportFormat::Json => print_json(data),
        ReportFormat::Yaml => print(serde_yaml::to_string(data)?),
    }
}
