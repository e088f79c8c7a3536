//! `rocprof-input`: what rocprofv3 will do with an input file, and whether its counters fit.
//!
//! The command is a library only so that `gfxspec-all` can hold it too.
//!
//! ```
//! let status = rocprof_input::run(["rocprof-input", "show", "../../fixtures/rocprof/trace.yaml"]);
//! assert_eq!(status, std::process::ExitCode::SUCCESS);
//! ```

mod args;
mod command;
mod convert;
mod counters;
mod env;
mod input;
mod new;
mod passes;
mod show;

use std::ffi::OsString;
use std::process::ExitCode;

use args::{Cli, Command};

/// Runs a command line, whose first word is the program. Help and wrong usage end the process.
pub fn run(words: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
    gfxspec_cli::run(words, |cli: Cli| match cli.command {
        Command::New(arguments) => new::run(&arguments),
        Command::Show { jobs, format } => show::run(&jobs, format),
        Command::Env { jobs, format } => env::run(&jobs, format),
        Command::Lines { file, format, application } => command::run(&file, &application, format),
        Command::Convert { jobs, to } => convert::run(&jobs, to.into()),
        Command::Passes(arguments) => passes::run(&arguments),
        Command::Counters(arguments) => counters::run(&arguments),
    })
}
