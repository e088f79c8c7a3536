//! `gfxspec`: checks the config files of AMD's ROCm stack, without a GPU.

mod args;
mod check;
mod explain;
mod target;

use std::path::Path;
use std::process::ExitCode;

use cli_common::Result;
use yamldoc::{Dialect, Loader};

use args::{Cli, Command};

fn main() -> ExitCode {
    cli_common::run(|cli: Cli| match cli.command {
        Command::Check(arguments) => check::run(arguments),
        Command::Explain { rule } => explain::run(rule.as_deref()),
        Command::Resolve { file, prelude } => resolve(&file, prelude.as_deref()),
        Command::Target { name, runs_on, format } => {
            target::run(name.as_deref(), runs_on.as_deref(), format)
        }
    })
}

fn resolve(file: &Path, prelude: Option<&Path>) -> Result {
    let (source, prelude) =
        (cli_common::read_source(file)?, prelude.map(cli_common::read_source).transpose()?);
    let loader = prelude.iter().fold(Loader::new(&source, Dialect::Libyaml), Loader::prelude);
    cli_common::print_json(&cli_common::accept(loader.parse())?.root())
}
