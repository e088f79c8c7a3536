//! Starting one program of a plan, and reading what the meter and the profiler wrote of it.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::time::Duration;
use std::{fmt, fs, io};

use profiler_job::Start;
use serde_json::Value;

use crate::metric::{Sample, from_timem};
use crate::process::{self, End};
use crate::profiler::Metadata;
use crate::{Error, RunOptions};

/// A start that gave no sample.
#[derive(Debug)]
#[non_exhaustive]
pub struct StartFailure {
    /// The job's name, or its program's.
    pub job: String,
    /// The command line.
    pub argv: Vec<String>,
    /// What went wrong.
    pub reason: FailureReason,
    /// The last lines that it printed.
    pub output: String,
}

/// Why a start gave no sample.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FailureReason {
    /// The system could not start it, or could not end what it left running.
    #[error("it could not be run: {0}")]
    NotRun(io::Error),
    /// It did not succeed.
    #[error("it ended with {0}")]
    Exited(ExitStatus),
    /// It reached this [timeout](RunOptions::timeout).
    #[error("it took more than {0:?}, and was ended")]
    TimedOut(Duration),
    /// The run was [interrupted](RunOptions::interrupt).
    #[error("it was interrupted")]
    Interrupted,
    /// A tool's file cannot be read.
    #[error("{tool} left no {}: {cause}", path.display())]
    #[non_exhaustive]
    NoFile {
        /// The tool that should have written it.
        tool: Tool,
        /// The file.
        path: PathBuf,
        /// What the operating system said.
        cause: io::Error,
    },
    /// A tool's file does not hold its results.
    #[error("{} is not what {tool} should write", path.display())]
    #[non_exhaustive]
    WrongFile {
        /// The tool that should have written it.
        tool: Tool,
        /// The file.
        path: PathBuf,
    },
}

/// A program that writes down what a start did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tool {
    /// timem, or the built-in [meter](crate::meter).
    Meter,
    /// rocprofv3.
    Profiler,
}

impl fmt::Display for Tool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Meter => f.write_str("the meter"),
            Self::Profiler => f.write_str("the profiler"),
        }
    }
}

/// What a start that succeeded gave.
pub(crate) struct Results {
    /// Absent for a profile run.
    pub(crate) sample: Option<Sample>,
    /// Absent for a baseline.
    pub(crate) metadata: Option<Metadata>,
    pub(crate) left_processes: bool,
}

/// The outer error is a fault of the set-up, which ends the run.
pub(crate) fn carry_out(
    start: &Start<'_>,
    pid: &str,
    options: &RunOptions,
) -> Result<Result<Results, StartFailure>, Error> {
    // The modes of one iteration share their file names, so a kept file must not pass for new.
    for stale in [start.meter_file(pid), profiler_file(start, pid)].into_iter().flatten() {
        if stale.exists() {
            fs::remove_file(&stale).map_err(Error::io(&stale))?;
        }
    }

    let argv = start.argv(pid);
    let environment = start.job().environment();
    let mut command = Command::new(&argv[0]);
    command.args(&argv[1..]).envs(environment.variables());
    for name in environment.unset() {
        command.env_remove(name);
    }
    let job = start.job().job().title().to_owned();
    let ended = match process::run(command, options.timeout, &options.interrupt) {
        Ok(ended) => ended,
        Err(error) => {
            let reason = FailureReason::NotRun(error);
            return Ok(Err(StartFailure { job, argv, reason, output: String::new() }));
        }
    };
    let results = match ended.end {
        End::Exited(status) if status.success() => read_results(start, pid, ended.left_processes),
        End::Exited(status) => Err(FailureReason::Exited(status)),
        End::TimedOut => Err(FailureReason::TimedOut(options.timeout.unwrap_or_default())),
        End::Interrupted => Err(FailureReason::Interrupted),
    };
    Ok(results.map_err(|reason| StartFailure { job, argv, reason, output: ended.output }))
}

fn read_results(
    start: &Start<'_>,
    pid: &str,
    left_processes: bool,
) -> Result<Results, FailureReason> {
    let mut results = Results { sample: None, metadata: None, left_processes };
    if let Some(path) = start.meter_file(pid) {
        results.sample = Some(read_json(&path, Tool::Meter, from_timem)?);
    }
    if let Some(path) = profiler_file(start, pid) {
        results.metadata = Some(read_json(&path, Tool::Profiler, Metadata::of)?);
    }
    Ok(results)
}

fn read_json<T>(
    path: &Path,
    tool: Tool,
    extract: fn(&Value) -> Option<T>,
) -> Result<T, FailureReason> {
    let path = path.to_owned();
    let text = match fs::read(&path) {
        Ok(text) => text,
        Err(cause) => return Err(FailureReason::NoFile { tool, path, cause }),
    };
    // What is no JSON becomes null, from which nothing is extracted.
    let document = serde_json::from_slice(&text).unwrap_or_default();
    extract(&document).ok_or(FailureReason::WrongFile { tool, path })
}

/// With several `--pmc`, rocprofv3 writes into a folder for each pass.
fn profiler_file(start: &Start<'_>, pid: &str) -> Option<PathBuf> {
    let usual = start.profiler_file(pid)?;
    let of_first_pass = usual.parent()?.join("pass_1").join(usual.file_name()?);
    Some(if !usual.exists() && of_first_pass.exists() { of_first_pass } else { usual })
}
