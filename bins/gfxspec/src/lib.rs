//! `gfxspec`: checks the config files of AMD's ROCm stack, without a GPU.
//!
//! The command is a library only so that `gfxspec-all` can hold it too.
//!
//! ```
//! let status = gfxspec::run(["gfxspec", "target", "mi300x"]);
//! assert_eq!(status, std::process::ExitCode::SUCCESS);
//! ```

mod args;
mod check;
mod explain;
mod fix;
mod lsp;
mod resolve;
mod schema;
mod target;

use std::ffi::OsString;
use std::process::ExitCode;

use args::{Cli, Command};

/// The YAML parser allocates for every word that it reads.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Runs a command line, whose first word is the program. Help and wrong usage end the process.
pub fn run(words: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
    gfxspec_cli::run(words, |cli: Cli| match cli.command {
        Command::Check(arguments) => check::run(&arguments),
        Command::Explain { rule } => explain::run(rule.as_deref()),
        Command::Schema { kind, versions } => schema::run(kind, &versions),
        Command::Lsp { versions, .. } => lsp::run(&versions),
        Command::Resolve { file, prelude } => resolve::run(&file, prelude.as_deref()),
        Command::Target { name, runs_on, format } => {
            target::run(name.as_deref(), runs_on.as_deref(), format)
        }
    })
}
