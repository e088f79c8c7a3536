//! Messages, and the findings of a checking command.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::AnsiColor;
use clap::ValueEnum;
use gfxspec_diagnostics::{Diagnostic, Diagnostics, ReadError};
use gfxspec_words::grouped;
use serde::Serialize;

use crate::{Failure, Result, annotations, invocation, output, style};

/// How a checking command prints its diagnostics.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
#[non_exhaustive]
pub enum FindingsFormat {
    /// With source lines, for people
    #[default]
    Text,
    /// One line each
    Concise,
    /// One JSON object
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// A SARIF 2.1.0 log, for code scanning
    Sarif,
}

/// Prints every finding on standard error, for a check whose standard output is taken.
pub fn print_in_full(found: &Diagnostics) {
    let mut text = String::new();
    for finding in found {
        if finding.is_error() || !invocation::is_quiet() {
            text += &long_form(finding, style::on_stderr());
        }
    }
    // A closed standard error must not keep the result from standard output.
    _ = io::stderr().write_all(text.as_bytes());
}

/// Prints an error that does not end the command.
pub fn error(message: &str) {
    _ = writeln!(io::stderr(), "{}", style::labelled("error", AnsiColor::BrightRed, message));
}

/// Prints a warning that has no place in a file, unless `--quiet` is given.
pub fn warn(message: &str) {
    if !invocation::is_quiet() {
        _ = writeln!(io::stderr(), "{}", style::labelled("warning", AnsiColor::Yellow, message));
    }
}

/// Prints a remark on standard error, where it does not mix with the result, unless `--quiet` is given.
pub fn note(message: &str) {
    if !invocation::is_quiet() {
        _ = writeln!(io::stderr(), "{}", style::labelled("note", AnsiColor::BrightCyan, message));
    }
}

/// Ends a checking command: prints its findings as its result, and for people `summary` too.
///
/// The exit status is 2 if a file was unreadable, and otherwise 1 if there is an error.
pub fn conclude_check(
    found: &Diagnostics,
    unreadable: &[ReadError],
    format: FindingsFormat,
    summary: impl Display,
) -> Result {
    let printed = write_findings(found, format, summary);
    // The verdict stands even if nobody read the findings to their end.
    verdict(found, unreadable)?;
    printed
}

/// Tells of the unreadable files, and gives a checking command's exit status.
pub fn verdict(found: &Diagnostics, unreadable: &[ReadError]) -> Result {
    for failed in unreadable {
        error(&failed.to_string());
    }
    if !unreadable.is_empty() {
        return Err(Failure::with_status(2));
    }
    if found.has_errors() {
        return Err(Failure::reported());
    }
    Ok(())
}

fn write_findings(found: &Diagnostics, format: FindingsFormat, summary: impl Display) -> Result {
    if format == FindingsFormat::Json {
        return output::print_json(&JsonFindings { diagnostics: found });
    }
    if format == FindingsFormat::Sarif {
        if found.len() > annotations::MOST_SARIF_RESULTS {
            warn(&format!(
                "GitHub takes at most {} results, so the log has only that many of the {} findings, errors first; `--format json` has all",
                grouped(annotations::MOST_SARIF_RESULTS),
                grouped(found.len())
            ));
        }
        return output::print_json(&annotations::sarif(found));
    }
    let mut out = output::coloured_stdout();
    for finding in found {
        match format {
            FindingsFormat::Text => write!(out, "{}", long_form(finding, style::on_stdout()))?,
            FindingsFormat::Github => writeln!(out, "{}", annotations::github(finding))?,
            _ => writeln!(out, "{finding}")?,
        }
    }
    write!(out, "{summary}")?;
    Ok(out.flush()?)
}

pub(crate) fn long_form(finding: &Diagnostic, coloured: bool) -> String {
    let text = if coloured { finding.render_styled() } else { finding.render() };
    text + "\n\n"
}

#[derive(Serialize)]
struct JsonFindings<'a> {
    diagnostics: &'a Diagnostics,
}
