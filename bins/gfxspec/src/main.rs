//! `gfxspec`: checks the config files of AMD's ROCm stack, without a GPU.

mod args;
mod check;
mod explain;
mod fix;
mod lsp;
mod resolve;
mod schema;
mod target;

use std::process::ExitCode;

use args::{Cli, Command};

fn main() -> ExitCode {
    gfxspec_cli::run(|cli: Cli| match cli.command {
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
