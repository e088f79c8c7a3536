//! `perfcat`: queries, checks, edits and generates from the hip-tests catalog.
//!
//! The command is a library only so that `gfxspec-all` can hold it too.
//!
//! ```
//! let status = perfcat::run(["perfcat", "summary", "../../fixtures/catalog"]);
//! assert_eq!(status, std::process::ExitCode::SUCCESS);
//! ```

mod args;
mod check;
mod coverage;
mod diff;
mod disable;
mod edit;
mod enable;
mod filters;
mod git;
mod header;
mod input;
mod list;
mod output;
mod params;
mod runners;
mod show;
mod summary;
mod tag;
mod triage;

use std::ffi::OsString;
use std::process::ExitCode;

use args::{Cli, Command};

/// A fifth of the time of reading a catalog went to the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Runs a command line, whose first word is the program. Help and wrong usage end the process.
pub fn run(words: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
    gfxspec_cli::run(words, |cli: Cli| match cli.command {
        None => list::run(&cli.list),
        Some(Command::Show { catalog, test, format }) => show::run(&catalog.load()?, &test, format),
        Some(Command::Summary { catalog, format }) => summary::run(&catalog.load()?, format),
        Some(Command::Coverage { catalog, ci_matrix, format }) => {
            coverage::run(&catalog, ci_matrix, format)
        }
        Some(Command::Diff(arguments)) => diff::run(&arguments),
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Disable(arguments)) => disable::run(&arguments),
        Some(Command::Enable(arguments)) => enable::run(&arguments),
        Some(Command::Tag(arguments)) => tag::run(&arguments),
        Some(Command::Triage(arguments)) => triage::run(&arguments),
        Some(Command::Header(arguments)) => header::run(&arguments),
        Some(Command::Params { catalog, format, output }) => {
            params::run(&catalog, format, output.as_deref())
        }
    })
}
