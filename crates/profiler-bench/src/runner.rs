//! Carrying out a plan.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use profiler_job::{Phase, Plan, Start};
use serde_json::{Value, json};

use crate::application::{self, Application};
use crate::database::{NewRun, start_key};
use crate::start::{self, Results};
use crate::{Database, Error, Resumption, StartFailure, data_dir, identity};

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
    /// Whether to continue an unfinished run: see [`Resumption`].
    pub resume: bool,
    /// Set this, as from a signal handler, to end the running program and stop.
    pub interrupt: Arc<AtomicBool>,
}

/// A plan whose programs have all been found.
///
/// After each start it ends whatever that left running. On Linux this takes in daemons, which are
/// told only by being new children of this process: start none of your own while it runs.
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
    /// What [`RunOptions::resume`] found.
    Resumed(Resumption),
    /// A program is about to start.
    #[non_exhaustive]
    Starting {
        /// Which.
        start: Start<'a>,
        /// How many starts came before it.
        done: u64,
        /// How many there are in all.
        total: u64,
    },
    /// A start has failed, and nothing of it was stored.
    Failed(&'a StartFailure),
    /// A start has exited and left processes running, which were ended. Told once for each job.
    LeftProcesses(Start<'a>),
}

/// How a run ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The number of the run in the database.
    pub run: i64,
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
        self.prepare_data_dir()?;
        let new_run = self.describe();
        let run = if self.options.resume {
            let (run, resumption) = database.resume_run(&new_run)?;
            tell(Event::Resumed(resumption));
            run
        } else {
            database.begin_run(&new_run)?
        };
        self.plan = self.plan.shuffled(run.seed);
        let taken = database.taken(run.id)?;
        let mut outcome = Outcome {
            run: run.id,
            already_stored: taken.len() as u64,
            seed: run.seed,
            ..Outcome::default()
        };
        if !run.is_finished {
            self.take_samples(database, &taken, &mut outcome, &mut tell)?;
            if outcome.failed == 0 && !outcome.was_interrupted {
                database.finish_run(run.id)?;
            }
        }
        Ok(outcome)
    }

    fn take_samples(
        &self,
        database: &mut Database,
        taken: &HashSet<String>,
        outcome: &mut Outcome,
        tell: &mut impl FnMut(Event<'_>),
    ) -> Result<(), Error> {
        let has_profile = self.find_profiles(database, taken)?;
        let total = self.due(&has_profile, taken).count() as u64;

        let mut jobs_with_leftovers = HashSet::new();
        for (done, start) in self.due(&has_profile, taken).enumerate() {
            tell(Event::Starting { start, done: done as u64, total });
            let results = start::carry_out(&start, &self.pid, &self.options)?;
            if !self.options.keep_data {
                data_dir::remove_files_of(&self.pid, Path::new(&self.plan.options().data_dir));
            }
            if self.options.interrupt.load(Ordering::Relaxed) {
                outcome.was_interrupted = true;
                break;
            }
            match results {
                Ok(results) => {
                    let job = start.job().position();
                    if results.left_processes && jobs_with_leftovers.insert(job) {
                        tell(Event::LeftProcesses(start));
                    }
                    self.store(database, &start, &results, outcome)?;
                }
                Err(mut failure) => {
                    let parent = &self.plan.options().parent_environment;
                    failure.output =
                        start.job().environment().hide_inherited(&failure.output, parent);
                    tell(Event::Failed(&failure));
                    outcome.failed += 1;
                    if !self.options.keep_going {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    /// The starts of all jobs that are still needed, in order.
    fn due<'s>(
        &'s self,
        has_profile: &'s [bool],
        taken: &'s HashSet<String>,
    ) -> impl Iterator<Item = Start<'s>> {
        self.plan.jobs().iter().flat_map(|job| {
            self.plan.due(job, has_profile[job.position()], |start| is_taken(start, taken))
        })
    }

    /// For each job, whether its application has been profiled by the time that its turn comes.
    fn find_profiles(
        &self,
        database: &mut Database,
        taken: &HashSet<String>,
    ) -> Result<Vec<bool>, Error> {
        let mut has_profile = Vec::new();
        let mut profiled_in_this_run = HashSet::new();
        for (job, application) in self.plan.jobs().iter().zip(&self.applications) {
            let is_known = profiled_in_this_run.contains(&application.hash)
                || database.has_profile(application)?;
            let first = self.plan.due(job, is_known, |start| is_taken(start, taken)).next();
            if first.is_some_and(|start| start.phase() == Phase::Profile) {
                profiled_in_this_run.insert(&application.hash);
            }
            has_profile.push(is_known);
        }
        Ok(has_profile)
    }

    fn store(
        &self,
        database: &mut Database,
        start: &Start<'_>,
        results: &Results,
        outcome: &mut Outcome,
    ) -> Result<(), Error> {
        let application = &self.applications[start.job().position()];
        let metadata = results.metadata.as_ref();
        if start.phase() == Phase::Profile
            && let Some(metadata) = metadata
        {
            database.store_profile(application, metadata)?;
        }
        if start.phase() == Phase::Measure
            && let Some(sample) = &results.sample
        {
            database.store_sample(outcome.run, start, application, sample, metadata)?;
            outcome.stored += 1;
        }
        Ok(())
    }

    fn prepare_data_dir(&self) -> Result<(), Error> {
        let folder = &self.plan.options().data_dir;
        if *folder == profiler_job::default_data_dir() {
            data_dir::claim(Path::new(folder))
        } else {
            data_dir::create(Path::new(folder)).map_err(Error::io(folder))
        }
    }

    /// The hashes say what is measured. The order, the folders and the tools' paths are no part of them.
    fn describe(&self) -> NewRun {
        let mut jobs = Vec::new();
        for (job, application) in self.plan.jobs().iter().zip(&self.applications) {
            let variants: Vec<Value> =
                job.variants().iter().map(|variant| json!([variant.mode, variant.set])).collect();
            let mut facts = vec![
                json!(job.job().name()),
                json!(application.hash),
                json!(application.program_hash),
                json!(variants),
            ];
            facts.extend(application.script_hashes.iter().map(|hash| json!(hash)));
            jobs.push(Value::Array(facts));
        }
        let file = self.plan.jobs().first().map(|job| job.job().span().source().path());
        let file = file.unwrap_or(Path::new(""));
        NewRun {
            plan_hash: identity::of_json(&json!([self.plan.options().iterations, jobs])),
            job_hashes: jobs.iter().map(identity::of_json).collect(),
            job_file: file.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            host: host_name(),
            seed: self.plan.options().shuffle,
        }
    }
}

fn is_taken(start: &Start<'_>, taken: &HashSet<String>) -> bool {
    taken.contains(&start_key(start))
}

#[cfg(unix)]
fn host_name() -> Option<String> {
    Some(nix::unistd::gethostname().ok()?.to_string_lossy().into_owned())
}

#[cfg(not(unix))]
fn host_name() -> Option<String> {
    None
}

impl std::fmt::Debug for Runner<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Runner").field("plan", &self.plan).finish_non_exhaustive()
    }
}
