//! Finding a job's programs, and telling one application from another.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use profiler_job::{Plan, PlanOptions, PlannedJob, Variant};
use serde_json::json;

use crate::{Error, identity};

/// Where programs are looked for if there is no `PATH`.
const DEFAULT_PATH: &str = "/usr/bin:/bin";
const SCRIPT_EXTENSIONS: [&str; 6] = ["py", "sh", "bash", "pl", "jl", "lua"];

/// A job's launcher, command, own variables and program bytes.
///
/// The runner's environment is no part of it: it may hold secrets, and any change to it would
/// make a new application, which splits the statistics.
pub(crate) struct Application {
    pub(crate) hash: String,
    pub(crate) program_hash: String,
    /// Of the scripts and programs among its arguments, as in `python3 train.py`.
    pub(crate) script_hashes: Vec<String>,
    pub(crate) command: Vec<String>,
    /// As written, so that a `$PATH` in it stays `$PATH`.
    pub(crate) environment: BTreeMap<String, String>,
}

/// A program that a plan needs, and that was not found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MissingProgram {
    /// The name or path that was looked for.
    pub name: String,
    /// What it is needed as.
    pub role: Role,
}

/// What a plan needs a program as.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// The launcher of the job with this title.
    Launcher(String),
    /// The meter.
    Meter,
    /// The profiler.
    Profiler,
    /// The command of the job with this title.
    Command(String),
}

/// Looks for programs as one job's starts would, and notes those that are missing.
struct Finder<'a> {
    search_path: &'a str,
    missing: &'a mut Vec<MissingProgram>,
}

/// One application for each job. Fails if any program of the plan is missing, and names them all.
pub(crate) fn find_all(plan: &Plan<'_>) -> Result<Vec<Application>, Error> {
    let options = plan.options();
    let mut missing = Vec::new();
    let mut programs = Vec::new();
    for planned in plan.jobs() {
        let job = planned.job();
        let mut finder =
            Finder { search_path: search_path(planned, options), missing: &mut missing };
        if let Some(launcher) = job.launcher().first() {
            finder.find(launcher, Role::Launcher(job.title().to_owned()));
        }
        if let Some(meter) = options.meter.first() {
            finder.find(meter, Role::Meter);
        }
        if planned.variants().iter().any(Variant::is_profiled) {
            finder.find(&options.rocprofv3, Role::Profiler);
        }
        let program = job.command().first().map_or("", String::as_str);
        programs.extend(finder.find(program, Role::Command(job.title().to_owned())));
    }
    if !missing.is_empty() {
        return Err(Error::MissingPrograms(missing));
    }

    let mut applications = Vec::new();
    for (planned, program) in plan.jobs().iter().zip(programs) {
        applications.push(Application::of(planned, &program)?);
    }
    Ok(applications)
}

/// The `PATH` that the job's programs are started with.
fn search_path<'a>(planned: &'a PlannedJob<'_>, options: &'a PlanOptions) -> &'a str {
    let environment = planned.environment();
    if let Some(own) = environment.get("PATH") {
        return own;
    }
    let is_removed = environment.unset().iter().any(|name| name == "PATH");
    match options.parent_environment.get("PATH") {
        Some(inherited) if !is_removed => inherited,
        _ => DEFAULT_PATH,
    }
}

impl Finder<'_> {
    fn find(&mut self, name: &str, role: Role) -> Option<PathBuf> {
        if let Ok(path) = which::which_in(name, Some(self.search_path), ".") {
            return Some(path);
        }
        let program = MissingProgram { name: name.to_owned(), role };
        if !self.missing.contains(&program) {
            self.missing.push(program);
        }
        None
    }
}

impl Application {
    fn of(planned: &PlannedJob<'_>, program: &Path) -> Result<Self, Error> {
        let job = planned.job();
        let mut environment = BTreeMap::new();
        for (name, value) in job.environment() {
            let is_ignored = planned.environment().get(name).is_none();
            if !is_ignored {
                environment.insert(name.to_owned(), value.to_owned());
            }
        }
        let mut script_hashes = Vec::new();
        for argument in job.command().iter().skip(1).map(Path::new) {
            if is_code(argument) {
                // One that cannot be read is the job's to complain of.
                script_hashes.extend(identity::of_file(argument).ok());
            }
        }
        let facts = json!([job.launcher(), job.command(), environment, job.ignored_variables()]);
        Ok(Self {
            hash: identity::of_json(&facts),
            program_hash: identity::of_file(program).map_err(Error::io(program))?,
            script_hashes,
            command: job.command().to_vec(),
            environment,
        })
    }
}

/// Any other file among the arguments may be a model of many gigabytes, or the job's own output.
fn is_code(path: &Path) -> bool {
    if !path.is_file() {
        return false;
    }
    match path.extension() {
        Some(extension) => SCRIPT_EXTENSIONS.iter().any(|known| extension == *known),
        // Given a path with a folder, `which` only asks whether it is executable.
        None => which::which(Path::new(".").join(path)).is_ok(),
    }
}

impl fmt::Display for MissingProgram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`, ", self.name)?;
        match &self.role {
            Role::Launcher(job) => write!(f, "the launcher of job `{job}`"),
            Role::Meter => f.write_str("the meter"),
            Role::Profiler => f.write_str(
                "the profiler; name it with --rocprofv3, or run only baselines with --filter-benchmark baseline",
            ),
            Role::Command(job) => write!(f, "the command of job `{job}`"),
        }
    }
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use profiler_job::{Options, Source};

    use super::*;

    /// The applications of jobs that have these keys over sound defaults.
    fn find(jobs: &str) -> Result<Vec<Application>, Error> {
        let text = format!("defaults: {{command: [sh], benchmark: [baseline]}}\njobs: [{jobs}]");
        let checked = profiler_job::parse(&Source::new("jobs.yaml", text), &Options::default());
        let spec = checked.into_result().unwrap();
        let mut options = PlanOptions::default();
        options.meter = vec!["sh".to_owned()];
        options.rocprofv3 = "no-such-profiler".to_owned();
        find_all(&Plan::new(&spec, options).unwrap())
    }

    #[track_caller]
    fn check_missing(jobs: &str, expected: &[Role]) {
        let Err(Error::MissingPrograms(missing)) = find(jobs) else { panic!("none is missing") };
        let roles: Vec<Role> = missing.into_iter().map(|program| program.role).collect();
        assert_eq!(roles, expected);
    }

    #[test]
    fn the_profiler_is_needed_only_for_profiled_modes_and_is_named_once() {
        let profiled = "{benchmark: [sdk-buffer-overhead], rocprofv3: [[-r]]}";
        check_missing(&format!("{profiled}, {profiled}"), &[Role::Profiler]);
        assert_eq!(find("{}").unwrap().len(), 1);
    }

    #[test]
    fn programs_are_looked_for_in_the_jobs_own_path() {
        let job = "{name: a, launcher: [sh], environment: {PATH: /no/such/folder}}";
        let title = "a".to_owned();
        check_missing(job, &[Role::Launcher(title.clone()), Role::Meter, Role::Command(title)]);
    }

    #[test]
    fn a_variable_makes_another_application_and_a_name_does_not() {
        let found = find("{}, {name: other}, {environment: {SIZE: large}}").unwrap();
        assert_eq!(found[0].hash, found[1].hash);
        assert_ne!(found[0].hash, found[2].hash);
    }

    #[test]
    fn an_ignored_variable_is_not_stored() {
        let found = find("{environment: {A: a, B: b}, environment-ignore: [B]}").unwrap();
        assert!(found[0].environment.keys().eq(["A"]));
    }
}
