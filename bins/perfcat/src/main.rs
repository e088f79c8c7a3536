//! `perfcat`: queries, checks, edits and generates from the hip-tests catalog.

mod args;
mod check;
mod coverage;
mod edit;
mod generate;
mod git;
mod input;
mod list;
mod report;
mod show;

use std::process::ExitCode;

use args::{Cli, Command};

/// A fifth of the time of reading a catalog went to the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    cli_common::run(|cli: Cli| match cli.command {
        None => list::run(&cli.list),
        Some(Command::Show { catalog, test, format }) => show::run(&catalog.load()?, &test, format),
        Some(Command::Summary { catalog, format }) => report::summary(&catalog.load()?, format),
        Some(Command::Coverage { catalog, ci_matrix, format }) => {
            coverage::run(&catalog, ci_matrix, format)
        }
        Some(Command::Diff(arguments)) => report::diff(&arguments),
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Disable(arguments)) => edit::disable(&arguments),
        Some(Command::Enable(arguments)) => edit::enable(&arguments),
        Some(Command::Header(arguments)) => generate::header(&arguments),
        Some(Command::Params { catalog, format, output }) => {
            generate::params(&catalog, format, output.as_deref())
        }
    })
}
