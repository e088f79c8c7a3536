//! `gpu-matrix`: lists, compares and expands CI GPU matrices.

mod args;
mod coverage;
mod diff;
mod expand;
mod github;
mod input;
mod list;

use std::process::ExitCode;

use args::{Cli, Command};

fn main() -> ExitCode {
    gfxspec_cli::run(|cli: Cli| match cli.command {
        Command::List(arguments) => list::run(&arguments),
        Command::Github { file, matrix } => github::run(&file, &matrix),
        Command::Coverage { file, format } => coverage::run(&file, format),
        Command::Diff { old, new, format } => diff::run(&old, &new, format),
        Command::Expand(arguments) => expand::run(&arguments),
    })
}
