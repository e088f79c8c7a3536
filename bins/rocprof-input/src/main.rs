//! `rocprof-input`: what rocprofv3 will do with an input file, and whether its counters fit.

mod args;
mod command;
mod convert;
mod counters;
mod env;
mod input;
mod passes;
mod show;

use std::process::ExitCode;

use args::{Cli, Command};

fn main() -> ExitCode {
    gfxspec_cli::run(|cli: Cli| match cli.command {
        Command::Show { file, format } => show::run(&file, format),
        Command::Env { file, format } => env::run(&file, format),
        Command::Lines { file, format, application } => command::run(&file, &application, format),
        Command::Convert { file, to } => convert::run(&file, to.into()),
        Command::Passes(arguments) => passes::run(&arguments),
        Command::Counters(arguments) => counters::run(&arguments),
    })
}
