//! `tensile-logic`: the library logic that a tuning run writes, and that a library ships.

mod args;
mod cover;
mod diff;
mod input;
mod listings;
mod merge;
mod output;
mod results;
mod stock;
mod summary;
mod text;
mod to_config;

use std::process::ExitCode;

use args::{Cli, Command};

/// The YAML parser allocates for every word that it reads.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    gfxspec_cli::run(|cli: Cli| match cli.command {
        None => summary::run(&cli.tree),
        Some(Command::Sizes(tree)) => listings::sizes(&tree),
        Some(Command::Solutions { tree, parameters }) => listings::solutions(&tree, parameters),
        Some(Command::Diff(arguments)) => diff::run(&arguments),
        Some(Command::Merge(arguments)) => merge::run(&arguments),
        Some(Command::Cover(arguments)) => cover::run(&arguments),
        Some(Command::ToConfig(arguments)) => to_config::run(&arguments),
        Some(Command::Results(arguments)) => results::run(&arguments),
    })
}
