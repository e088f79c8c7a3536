//! `check --fix` and `check --diff`.

use std::io::Write;

use gfxspec_cli::{Changes, Failure, Result};
use gfxspec_diagnostics::Source;
use gfxspec_words::counted;
use repo_check::{Checker, FixedFile, Report};

/// Writes the changes, those of one document all or none. A document that cannot be written is
/// told, dropped from the report, and stops no other.
pub(crate) fn write(report: &mut Report) -> Result {
    let mut outcome = Ok(());
    let wanted = std::mem::take(&mut report.changes);
    for files in wanted.chunk_by(FixedFile::belongs_with) {
        let mut changes = Changes::new();
        for file in files {
            changes.edit(&file.source, &file.text);
        }
        match changes.write() {
            Ok(()) => report.changes.extend_from_slice(files),
            Err(error) => outcome = Err(Failure::from(error).report()),
        }
    }
    outcome
}

/// Prints the changes as a diff. The exit status is that which `--fix` would give.
pub(crate) fn show(report: &Report) -> Result {
    for change in &report.changes {
        gfxspec_cli::print_diff(&change.source, &change.text)?;
    }
    let fixes: usize = report.changes.iter().map(|change| change.fixes).sum();
    let left =
        gfxspec_words::tally(report.diagnostics.error_count(), report.diagnostics.warning_count());
    gfxspec_cli::note(&format!(
        "fixing would mend {} in {}, and leave {left}",
        counted(fixes, "finding"),
        counted(report.changes.len(), "file")
    ));
    gfxspec_cli::verdict(&report.diagnostics, &report.unreadable)
}

/// Copies standard input to standard output, fixed. What remains goes to standard error.
pub(crate) fn filter(checker: &Checker) -> Result {
    let source = Source::read_stdin()?;
    let report = checker.check_source(&source);
    gfxspec_cli::print_in_full(&report.diagnostics);
    if !source.is_lossless() {
        return Err(Failure::usage("only UTF-8 text can be fixed, so nothing is printed"));
    }
    let text = match report.changes.first() {
        Some(change) => &change.text,
        None => source.text(),
    };
    let mut out = gfxspec_cli::stdout();
    out.write_all(&source.encode(text))?;
    out.flush()?;
    gfxspec_cli::verdict(&report.diagnostics, &report.unreadable)
}
