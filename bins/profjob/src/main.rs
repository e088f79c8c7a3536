//! `profjob`: plans, runs and reports profiler-overhead benchmarks.

mod args;
mod gate;
mod meter;
mod plan;
mod planning;
mod report;
mod run;
mod runs;

use std::process::ExitCode;

use args::{Cli, Command};

fn main() -> ExitCode {
    gfxspec_cli::run(|cli: Cli| match cli.command {
        Command::Plan { planning, format } => plan::run(&planning, format),
        Command::Run(arguments) => run::run(&arguments),
        Command::Report(arguments) => report::run(&arguments),
        Command::Runs { database, format } => runs::run(&database, format),
        Command::Meter { output, command } => meter::run(&output, &command),
    })
}
