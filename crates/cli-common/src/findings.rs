//! Printing diagnostics.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::AnsiColor;
use clap::ValueEnum;
use diagnostics::{Checked, Diagnostic, Diagnostics, ReadError};
use serde::Serialize;

use crate::{Failure, Result, annotations, output, style};

/// Beside another result, warnings past this many would bury it.
const MOST_WARNINGS_IN_FULL: usize = 10;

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

/// Prints a document's findings on standard error, and gives its model unless one is an error.
pub fn accept<T>(checked: Checked<T>) -> Result<T> {
    print_findings(checked.diagnostics());
    checked.into_result().map_err(|_| Failure::reported())
}

/// For a file that only serves the command: prints its errors and fails, and passes over warnings.
pub fn refuse_errors(mut found: Diagnostics) -> Result {
    found.retain(|finding| finding.is_error());
    if found.is_empty() { Ok(()) } else { Err(Failure::findings(&found)) }
}

/// Prints findings on standard error, beside a command's result.
pub fn print_findings(found: &Diagnostics) {
    let is_crowded = found.warning_count() > MOST_WARNINGS_IN_FULL;
    let show = |finding: &Diagnostic| match finding.is_error() || !is_crowded {
        true => long_form(finding, style::on_stderr()),
        false => format!("{finding}\n"),
    };
    // A closed standard error must not keep the result from standard output.
    _ = io::stderr().write_all(found.iter().map(show).collect::<String>().as_bytes());
}

/// Prints an error that does not end the command.
pub fn error(message: &str) {
    _ = writeln!(io::stderr(), "{}", style::labelled("error", AnsiColor::BrightRed, message));
}

/// Prints a warning that has no place in a file.
pub fn warn(message: &str) {
    _ = writeln!(io::stderr(), "{}", style::labelled("warning", AnsiColor::Yellow, message));
}

/// Prints a remark on standard error, where it does not mix with the result.
pub fn note(message: &str) {
    _ = writeln!(io::stderr(), "{}", style::labelled("note", AnsiColor::BrightCyan, message));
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
    verdict(found, unreadable).and(printed)
}

/// Tells of the unreadable files, and gives a checking command's exit status.
pub fn verdict(found: &Diagnostics, unreadable: &[ReadError]) -> Result {
    unreadable.iter().for_each(|failed| error(&failed.to_string()));
    match unreadable {
        [] if found.has_errors() => Err(Failure::reported()),
        [] => Ok(()),
        _ => Err(Failure::with_status(2)),
    }
}

fn write_findings(found: &Diagnostics, format: FindingsFormat, summary: impl Display) -> Result {
    if format == FindingsFormat::Json {
        return output::print_json(&JsonFindings { diagnostics: found });
    }
    if format == FindingsFormat::Sarif {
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

fn long_form(finding: &Diagnostic, coloured: bool) -> String {
    (if coloured { finding.render_styled() } else { finding.render() }) + "\n\n"
}

#[derive(Serialize)]
struct JsonFindings<'a> {
    diagnostics: &'a Diagnostics,
}
