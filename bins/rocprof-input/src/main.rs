//! `rocprof-input`: what rocprofv3 will do with an input file, and whether its counters fit.

mod args;
mod command;
mod convert;
mod counters;
mod env;
mod input;
mod new;
mod passes;
mod show;

use std::process::ExitCode;

use args::{Cli, Command};

fn main() -> ExitCode {
    gfxspec_cli::run(|cli: Cli| match cli.command {
        Command::New(arguments) => new::run(&arguments),
        Command::Show { jobs, format } => show::run(&jobs, format),
        Command::Env { jobs, format } => env::run(&jobs, format),
        Command::Lines { file, format, application } => command::run(&file, &application, format),
        Command::Convert { jobs, to } => convert::run(&jobs, to.into()),
        Command::Passes(arguments) => passes::run(&arguments),
        Command::Counters(arguments) => counters::run(&arguments),
    })
}
