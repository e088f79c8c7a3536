//! Carrying out a plan.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use profiler_job::{Phase, Plan, PlannedJob, Start, Variant};
use serde_json::{Value, json};

use crate::application::{self, Application};
use crate::database::start_key;
use crate::metric::{Sample, from_timem};
use crate::process::{self, End};
use crate::profiler::Metadata;
use crate::{Database, Error};

/// How to carry out a plan.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RunOptions {
    /// How long one start may take.
    pub timeout: Option<Duration>,
    /// Whether to go on after a start has failed.
    pub keep_going: bool,
    /// Whether to leave the files of the meter and the profiler in the data folder.
    pub keep_data: bool,
    /// Whether to continue the latest unfinished run of the same plan.
    pub resume: bool,
    /// Set this, as from a signal handler, to end the running program and stop.
    pub interrupt: Arc<AtomicBool>,
}

/// A plan whose programs have all been found.
pub struct Runner<'a> {
    plan: Plan<'a>,
    applications: Vec<Application>,
    options: RunOptions,
    pid: String,
}

/// What a run tells its caller as it goes.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A program is about to start.
    #[non_exhaustive]
    Starting {
        /// Which.
        start: Start<'a>,
        /// How many starts came before it.
        done: u64,
        /// How many there are in all. It shrinks where starts turn out to be needless.
        total: u64,
    },
    /// A start has failed, and nothing of it was stored.
    Failed(&'a StartFailure),
}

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

/// How a run ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The samples that were stored now.
    pub stored: u64,
    /// The samples that a resumed run already had.
    pub already_stored: u64,
    /// The starts that failed.
    pub failed: u64,
    /// Whether it was interrupted.
    pub was_interrupted: bool,
    /// The seed of the shuffle. A resumed run keeps its own.
    pub seed: Option<u64>,
}

/// What a start that succeeded left behind.
type Results = (Option<Sample>, Option<Metadata>);

impl<'a> Runner<'a> {
    /// Finds every program of the plan, and starts none.
    pub fn new(plan: Plan<'a>, options: RunOptions) -> Result<Self, Error> {
        if !cfg!(unix) {
            return Err(Error::Unsupported);
        }
        Ok(Self {
            applications: application::find_all(&plan)?,
            plan,
            options,
            pid: std::process::id().to_string(),
        })
    }

    /// Takes every sample that the run still lacks. It counts as finished once it has them all.
    pub fn run(
        mut self,
        database: &mut Database,
        mut tell: impl FnMut(Event<'_>),
    ) -> Result<Outcome, Error> {
        let data_dir = &self.plan.options().data_dir;
        fs::create_dir_all(data_dir).map_err(Error::io(data_dir))?;
        let hash = self.plan_hash();
        let earlier = if self.options.resume { database.run_to_resume(&hash)? } else { None };
        let run =
            earlier.map_or_else(|| database.begin_run(&hash, self.plan.options().shuffle), Ok)?;
        self.plan = self.plan.shuffled(run.seed);
        let taken = database.taken(run.id)?;

        let mut outcome =
            Outcome { already_stored: taken.len() as u64, seed: run.seed, ..Outcome::default() };
        let (mut done, mut total) =
            (0, self.plan.start_count().saturating_sub(outcome.already_stored));
        for (job, application) in self.plan.jobs().iter().zip(&self.applications) {
            let mut due = self
                .plan
                .measurements(job)
                .filter(|start| !taken.contains(&start_key(start)))
                .peekable();
            let has_work =
                !run.is_finished && (due.peek().is_some() || self.plan.options().iterations == 0);
            let needs_profile = has_work
                && job.variants().iter().any(Variant::is_profiled)
                && !database.has_profile(application)?;
            let warmups = self.plan.warmups(job).filter(|_| has_work);
            total = total + u64::from(needs_profile)
                - u64::from(job.is_first_of_application())
                - if has_work { 0 } else { self.plan.options().warmups.into() };

            for start in
                needs_profile.then(|| self.plan.profile(job)).into_iter().chain(warmups).chain(due)
            {
                tell(Event::Starting { start, done, total });
                done += 1;
                match (self.start(&start)?, start.phase()) {
                    _ if self.options.interrupt.load(Ordering::Relaxed) => {
                        return Ok(Outcome { was_interrupted: true, ..outcome });
                    }
                    (Ok((_, Some(metadata))), Phase::Profile) => {
                        database.store_profile(application, &metadata)?
                    }
                    (Ok((Some(sample), metadata)), Phase::Measure) => {
                        database.store_sample(
                            run.id,
                            &start,
                            application,
                            &sample,
                            metadata.as_ref(),
                        )?;
                        outcome.stored += 1;
                    }
                    (Ok(_), _) => {}
                    (Err(failure), _) => {
                        tell(Event::Failed(&failure));
                        outcome.failed += 1;
                        if !self.options.keep_going {
                            return Ok(outcome);
                        }
                    }
                }
            }
        }
        if outcome.failed == 0 && !run.is_finished {
            database.finish_run(run.id)?;
        }
        Ok(outcome)
    }

    /// What is measured, and how often. The order, the folders and the tools' paths are no part of it.
    fn plan_hash(&self) -> String {
        let of_job = |(job, application): (&PlannedJob<'_>, &Application)| {
            let variants: Vec<Value> =
                job.variants().iter().map(|variant| json!([variant.mode, variant.set])).collect();
            json!([job.job().name(), application.hash, application.program_hash, variants])
        };
        let jobs: Vec<Value> =
            self.plan.jobs().iter().zip(&self.applications).map(of_job).collect();
        crate::identity(&json!([self.plan.options().iterations, jobs]))
    }

    fn start(&self, start: &Start<'_>) -> Result<Result<Results, StartFailure>, Error> {
        let (argv, environment) = (start.argv(&self.pid), start.job().environment());
        let mut command = Command::new(&argv[0]);
        command.args(&argv[1..]).envs(environment.variables());
        environment.unset().iter().for_each(|name| _ = command.env_remove(name));

        // The modes of one iteration share their file names, so a kept file must not pass for new.
        for stale in [start.meter_file(&self.pid), self.profiler_file(start)]
            .into_iter()
            .flatten()
            .filter(|path| path.exists())
        {
            fs::remove_file(&stale).map_err(Error::io(&stale))?;
        }
        let (results, output) =
            match process::run(command, self.options.timeout, &self.options.interrupt) {
                Ok((End::Exited(status), output)) if status.success() => {
                    (self.read_results(start), output)
                }
                Ok((End::Exited(status), output)) => {
                    (Err(format!("it ended with {status}")), output)
                }
                Ok((End::TimedOut, output)) => (
                    Err(format!(
                        "it took more than {:?}, and was ended",
                        self.options.timeout.unwrap_or_default()
                    )),
                    output,
                ),
                Ok((End::Interrupted, output)) => (Err("it was interrupted".to_owned()), output),
                Err(error) => (Err(format!("it could not be started: {error}")), String::new()),
            };
        if !self.options.keep_data {
            self.remove_own_files();
        }
        Ok(results.map_err(|reason| StartFailure {
            job: start.job().job().title().to_owned(),
            argv,
            reason,
            output,
        }))
    }

    fn read_results(&self, start: &Start<'_>) -> Result<Results, String> {
        fn read<T>(
            path: PathBuf,
            writer: &str,
            extract: impl Fn(&Value) -> Option<T>,
        ) -> Result<T, String> {
            let text = fs::read(&path)
                .map_err(|error| format!("{writer} left no {}: {error}", path.display()))?;
            serde_json::from_slice(&text)
                .ok()
                .and_then(|document| extract(&document))
                .ok_or(format!("{} is not what {writer} should write", path.display()))
        }
        let sample = start.meter_file(&self.pid).map(|path| {
            read(path, "the meter", |document| {
                Some(from_timem(document)).filter(|sample| !sample.is_empty())
            })
        });
        let metadata =
            self.profiler_file(start).map(|path| read(path, "the profiler", Metadata::of));
        Ok((sample.transpose()?, metadata.transpose()?))
    }

    /// With several `--pmc`, rocprofv3 writes into a folder for each pass.
    fn profiler_file(&self, start: &Start<'_>) -> Option<PathBuf> {
        let usual = start.profiler_file(&self.pid)?;
        let of_first_pass = usual.parent()?.join("pass_1").join(usual.file_name()?);
        Some(if !usual.exists() && of_first_pass.exists() { of_first_pass } else { usual })
    }

    /// The folder may be shared, so only names with this process's id go. What cannot be removed
    /// costs space, not correctness.
    fn remove_own_files(&self) {
        let entries = |folder: &Path| {
            fs::read_dir(folder).into_iter().flatten().flatten().collect::<Vec<_>>()
        };
        let has_prefix = |entry: &fs::DirEntry, prefix: &str| {
            entry.file_name().to_string_lossy().starts_with(prefix)
        };
        let mut all = entries(Path::new(&self.plan.options().data_dir));
        all.extend(
            all.iter()
                .filter(|entry| has_prefix(entry, "pass_"))
                .flat_map(|pass| entries(&pass.path()))
                .collect::<Vec<_>>(),
        );
        for entry in all.iter().filter(|entry| {
            ["perf", "out", "profile"]
                .iter()
                .any(|kind| has_prefix(entry, &format!("{kind}-{}-", self.pid)))
        }) {
            _ = fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()));
        }
    }
}

impl std::fmt::Debug for Runner<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Runner").field("plan", &self.plan).finish_non_exhaustive()
    }
}
