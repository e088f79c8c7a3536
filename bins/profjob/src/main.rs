//! `profjob`: plans, runs and reports profiler-overhead benchmarks.

mod args;
mod gate;
mod plan;
mod report;
mod run;
mod runs;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use cli_common::{Failure, Result};

use args::{Cli, Command};

fn main() -> ExitCode {
    cli_common::run(|cli: Cli| match cli.command {
        Command::Plan { planning, format } => plan::print(&planning, format),
        Command::Run(arguments) => run::run(&arguments),
        Command::Report(arguments) => report::run(&arguments),
        Command::Runs { database, format } => runs::print(&database, format),
        Command::Meter { output, command } => meter(&output, &command),
    })
}

/// Ends as the command did, so that the launcher and the runner see its status.
fn meter(output: &Path, command: &[OsString]) -> Result {
    let (program, arguments) =
        command.split_first().ok_or_else(|| Failure::usage("no command was given"))?;
    let status = profiler_bench::meter::measure(output, program, arguments)?;
    match status.code().map(u8::try_from) {
        Some(Ok(0)) => Ok(()),
        Some(Ok(code)) => Err(Failure::with_status(code)),
        _ => Err(Failure::input(format!("{} ended with {status}", program.display()))),
    }
}
