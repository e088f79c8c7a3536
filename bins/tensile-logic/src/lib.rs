//! `tensile-logic`: the library logic that a tuning run writes, and that a library ships.
//!
//! The command is a library only so that `gfxspec-all` can hold it too.
//!
//! ```
//! let status = tensile_logic::run(["tensile-logic", "../../fixtures/logic/shipped"]);
//! assert_eq!(status, std::process::ExitCode::SUCCESS);
//! ```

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

use std::ffi::OsString;
use std::process::ExitCode;

use args::{Cli, Command};

/// The YAML parser allocates for every word that it reads.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Runs a command line, whose first word is the program. Help and wrong usage end the process.
pub fn run(words: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
    gfxspec_cli::run(words, |cli: Cli| match cli.command {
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
