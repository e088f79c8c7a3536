//! `meter`: runs one command, and writes what it used.

use std::ffi::OsString;
use std::path::Path;

use gfxspec_cli::{Failure, Result};

/// Ends as the command did, so that the launcher and the runner see its status.
pub(crate) fn run(output: &Path, command: &[OsString]) -> Result {
    let Some((program, arguments)) = command.split_first() else {
        return Err(Failure::usage("no command was given"));
    };
    let status = profiler_bench::meter::measure(output, program, arguments)?;
    if status.success() {
        return Ok(());
    }
    // A program that a signal ended has no code.
    if let Some(code) = status.code()
        && let Ok(code) = u8::try_from(code)
    {
        return Err(Failure::with_status(code));
    }
    Err(Failure::input(format!("{} ended with {status}", program.display())))
}
