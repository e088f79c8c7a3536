//! `profjob`: plans, runs and reports profiler-overhead benchmarks.
//!
//! The command is a library only so that `gfxspec-all` can hold it too.
//!
//! ```
//! let status = profjob::run(["profjob", "plan", "../../fixtures/profjob/overhead.yaml"]);
//! assert_eq!(status, std::process::ExitCode::SUCCESS);
//! ```

mod args;
mod gate;
mod meter;
mod plan;
mod planning;
mod report;
mod run;
mod runs;

use std::ffi::OsString;
use std::process::ExitCode;

use args::{Cli, Command};

/// Runs a command line, whose first word is the program. Help and wrong usage end the process.
pub fn run(words: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
    gfxspec_cli::run(words, |cli: Cli| match cli.command {
        Command::Plan { planning, format } => plan::run(&planning, format),
        Command::Run(arguments) => run::run(&arguments),
        Command::Report(arguments) => report::run(&arguments),
        Command::Runs { database, format } => runs::run(&database, format),
        Command::Meter { output, command } => meter::run(&output, &command),
    })
}
