//! What several subcommands print or write in the same way.

use std::path::Path;

use gfxspec_cli::{FileKind, OutputFile, Page, Result};
use gfxspec_words::grouped;
use hip_catalog::{Files, Source};

/// Prints generated text, or writes it to `output`, which must be none of the catalog's files.
pub(crate) fn emit(text: &str, output: Option<&Path>, kind: FileKind, inputs: &Files) -> Result {
    let Some(path) = output else { return gfxspec_cli::print(text) };
    let file = OutputFile::open(path, kind, inputs.sources().map(Source::path))?;
    file.write(text)
}

/// Says how many rows of a long table were left out.
pub(crate) fn hint_at_rest(page: &mut Page, all: usize, shown: usize) {
    if all > shown {
        page.hint(format!("... and {} more: --format json has them all", grouped(all - shown)));
    }
}
