//! `github`: one matrix, as a workflow gives it to `fromJSON`.

use std::path::Path;

use gfxspec_cli::Result;

use crate::input;

pub(crate) fn run(path: &Path, name: &str) -> Result {
    let file = input::matrix_file(path)?;
    let matrix = file.find(name)?;
    gfxspec_cli::print(matrix.to_github_json() + "\n")
}
