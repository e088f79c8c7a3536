//! `gfxspec`: checks the config files of AMD's ROCm stack, without a GPU.

mod args;
mod check;
mod explain;
mod fix;
mod target;

use std::io::{self, BufReader};
use std::path::Path;
use std::process::ExitCode;

use cli_common::{Failure, Result};
use repo_check::Options;
use yamldoc::{Dialect, Loader};

use args::{Cli, Command, Subject, Versions};

fn main() -> ExitCode {
    cli_common::run(|cli: Cli| match cli.command {
        Command::Check(arguments) => check::run(&arguments),
        Command::Explain { rule } => explain::run(rule.as_deref()),
        Command::Schema { kind, versions } => schema(kind, &versions),
        Command::Lsp { versions, .. } => serve(&versions),
        Command::Resolve { file, prelude } => resolve(&file, prelude.as_deref()),
        Command::Target { name, runs_on, format } => {
            target::run(name.as_deref(), runs_on.as_deref(), format)
        }
    })
}

fn schema(subject: Subject, versions: &Versions) -> Result {
    let Subject::Family(kind) = subject else {
        return cli_common::print_json(&repo_check::settings_schema());
    };
    let mut options = Options::from_settings(&settings::discover()?)?;
    versions.apply(&mut options);
    cli_common::print_json(&kind.schema(&options))
}

fn serve(versions: &Versions) -> Result {
    let served =
        language_server::serve(BufReader::new(io::stdin()), io::stdout().lock(), |options| {
            versions.apply(options)
        });
    // The protocol asks for status 1.
    served.map_err(Failure::input)
}

fn resolve(file: &Path, prelude: Option<&Path>) -> Result {
    let (source, prelude) =
        (cli_common::read_source(file)?, prelude.map(cli_common::read_source).transpose()?);
    let loader = prelude.iter().fold(Loader::new(&source, Dialect::Libyaml), Loader::prelude);
    cli_common::print_json(&cli_common::accept(loader.parse())?.root())
}
