//! Reading the user's files.

use std::path::Path;

use gfxspec_diagnostics::{ReadError, Source};

/// Reads a file, or standard input for `-`.
pub fn read_source(path: &Path) -> Result<Source, ReadError> {
    if path == Path::new("-") { Source::read_stdin() } else { Source::read(path) }
}
