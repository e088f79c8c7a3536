//! `gpu-matrix`: lists, compares and expands CI GPU matrices.
//!
//! The command is a library only so that `gfxspec-all` can hold it too.
//!
//! ```
//! let status = gpu_matrix::run(["gpu-matrix", "coverage", "../../fixtures/ci/matrix.yml"]);
//! assert_eq!(status, std::process::ExitCode::SUCCESS);
//! ```

mod args;
mod coverage;
mod diff;
mod expand;
mod github;
mod input;
mod list;

use std::ffi::OsString;
use std::process::ExitCode;

use args::{Cli, Command};

/// Runs a command line, whose first word is the program. Help and wrong usage end the process.
pub fn run(words: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
    gfxspec_cli::run(words, |cli: Cli| match cli.command {
        Command::List(arguments) => list::run(&arguments),
        Command::Github { file, matrix } => github::run(&file, &matrix),
        Command::Coverage { file, format } => coverage::run(&file, format),
        Command::Diff { old, new, format } => diff::run(&old, &new, format),
        Command::Expand(arguments) => expand::run(&arguments),
    })
}
