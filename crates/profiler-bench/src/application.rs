//! Finding a job's programs, and telling one application from another.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use md5::{Digest, Md5};
use profiler_job::{Plan, PlannedJob, Variant};
use serde_json::{Value, json};

use crate::Error;

/// A job's launcher, command, own variables and program bytes.
///
/// The runner's environment is no part of it: it may hold secrets, and any change to it would
/// make a new application, which splits the statistics.
pub(crate) struct Application {
    pub(crate) hash: String,
    pub(crate) program_hash: String,
    /// Of the scripts and programs among its arguments, as in `python3 train.py`.
    pub(crate) script_hashes: Vec<String>,
    pub(crate) command: Value,
    /// As written, so that a `$PATH` in it stays `$PATH`.
    pub(crate) environment: Value,
}

/// One application for each job. Fails if any program of the plan is missing, and names them all.
pub(crate) fn find_all(plan: &Plan<'_>) -> Result<Vec<Application>, Error> {
    let options = plan.options();
    let (mut missing, mut applications) = (Vec::new(), Vec::new());
    for planned in plan.jobs() {
        let (job, environment) = (planned.job(), planned.environment());
        let inherited = options
            .parent_environment
            .get("PATH")
            .filter(|_| !environment.unset().iter().any(|name| name == "PATH"));
        let search_path =
            environment.get("PATH").or(inherited.map(String::as_str)).unwrap_or("/usr/bin:/bin");
        let mut find = |program: Option<&String>, role: String| {
            let found = which::which_in(program?, Some(search_path), ".").ok();
            let complaint = format!("`{}`, {role}", program?);
            missing.extend((found.is_none() && !missing.contains(&complaint)).then_some(complaint));
            found
        };
        find(job.launcher().first(), format!("the launcher of job `{}`", job.title()));
        find(options.meter.first(), "the meter".to_owned());
        let profiler = Some(&options.rocprofv3)
            .filter(|_| planned.variants().iter().any(Variant::is_profiled));
        find(profiler, "the profiler; name it with --rocprofv3, or run only baselines with --filter-benchmark baseline".to_owned());
        let program = find(job.command().first(), format!("the command of job `{}`", job.title()));
        applications.extend(program.map(|program| (planned, program)));
    }
    if !missing.is_empty() {
        return Err(Error::MissingPrograms(missing));
    }
    applications
        .into_iter()
        .map(|(planned, program): (_, PathBuf)| Application::of(planned, &program))
        .collect()
}

impl Application {
    fn of(planned: &PlannedJob<'_>, program: &Path) -> Result<Self, Error> {
        let job = planned.job();
        let kept = job.environment().filter(|(name, _)| planned.environment().get(name).is_some());
        let environment = json!(kept.collect::<std::collections::BTreeMap<_, _>>());
        let mut script_hashes = Vec::new();
        for argument in job.command().iter().skip(1).map(Path::new) {
            if is_code(argument) {
                // One that cannot be read is the job's to complain of.
                script_hashes.extend(hash_file(argument).ok());
            }
        }
        Ok(Self {
            script_hashes,
            hash: crate::identity(&json!([
                job.launcher(),
                job.command(),
                environment,
                job.ignored_variables()
            ])),
            program_hash: hash_file(program).map_err(Error::io(program))?,
            command: json!(job.command()),
            environment,
        })
    }
}

/// Any other file among the arguments may be a model of many gigabytes, or the job's own output.
fn is_code(path: &Path) -> bool {
    const SCRIPTS: [&str; 6] = ["py", "sh", "bash", "pl", "jl", "lua"];
    let is_script = path.extension().is_some_and(|end| SCRIPTS.iter().any(|known| end == *known));
    let is_program = path.extension().is_none() && which::which(Path::new(".").join(path)).is_ok();
    path.is_file() && (is_script || is_program)
}

fn hash_file(path: &Path) -> std::io::Result<String> {
    let (mut reader, mut hasher) =
        (BufReader::with_capacity(1 << 20, File::open(path)?), Md5::new());
    while let piece @ [_, ..] = reader.fill_buf()? {
        hasher.update(piece);
        let length = piece.len();
        reader.consume(length);
    }
    Ok(crate::digest(hasher))
}
