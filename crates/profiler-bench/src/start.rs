//! Starting one program of a plan, and reading what the meter and the profiler wrote of it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use profiler_job::Start;
use serde_json::Value;

use crate::metric::{Sample, from_timem};
use crate::process::{self, End};
use crate::profiler::Metadata;
use crate::{Error, RunOptions};

/// A start that gave no sample.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StartFailure {
    /// The job's name, or its program's.
    pub job: String,
    /// The command line.
    pub argv: Vec<String>,
    /// What went wrong.
    pub reason: String,
    /// The last lines that it printed.
    pub output: String,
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
            let reason = format!("it could not be run: {error}");
            return Ok(Err(StartFailure { job, argv, reason, output: String::new() }));
        }
    };
    let results = match ended.end {
        End::Exited(status) if status.success() => read_results(start, pid, ended.left_processes),
        End::Exited(status) => Err(format!("it ended with {status}")),
        End::TimedOut => Err(format!(
            "it took more than {:?}, and was ended",
            options.timeout.unwrap_or_default()
        )),
        End::Interrupted => Err("it was interrupted".to_owned()),
    };
    Ok(results.map_err(|reason| StartFailure { job, argv, reason, output: ended.output }))
}

fn read_results(start: &Start<'_>, pid: &str, left_processes: bool) -> Result<Results, String> {
    let mut results = Results { sample: None, metadata: None, left_processes };
    if let Some(path) = start.meter_file(pid) {
        let extract = |document: &Value| Some(from_timem(document)).filter(|one| !one.is_empty());
        results.sample = Some(read_json(&path, "the meter", extract)?);
    }
    if let Some(path) = profiler_file(start, pid) {
        results.metadata = Some(read_json(&path, "the profiler", Metadata::of)?);
    }
    Ok(results)
}

fn read_json<T>(
    path: &Path,
    writer: &str,
    extract: impl Fn(&Value) -> Option<T>,
) -> Result<T, String> {
    let text =
        fs::read(path).map_err(|error| format!("{writer} left no {}: {error}", path.display()))?;
    let document = serde_json::from_slice(&text).unwrap_or_default();
    extract(&document)
        .ok_or_else(|| format!("{} is not what {writer} should write", path.display()))
}

/// With several `--pmc`, rocprofv3 writes into a folder for each pass.
fn profiler_file(start: &Start<'_>, pid: &str) -> Option<PathBuf> {
    let usual = start.profiler_file(pid)?;
    let of_first_pass = usual.parent()?.join("pass_1").join(usual.file_name()?);
    Some(if !usual.exists() && of_first_pass.exists() { of_first_pass } else { usual })
}
