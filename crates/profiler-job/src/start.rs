//! One start of a program, and its command line.

use std::path::{Path, PathBuf};

use serde::{Serialize, Serializer};

use crate::{Environment, Mode, Plan, PlannedJob, Set, Variant};

diagnostics::keywords! {
    /// What a start is for.
    pub enum Phase: "phase" {
        /// Counting the application's API calls and kernels.
        Profile = "profile",
        /// Warming up. Nothing is stored.
        Warmup = "warmup",
        /// Taking a sample.
        Measure = "measure",
    }
}

/// One start of a program. It serializes as a flat row, with `{pid}` for the runner's process id.
#[derive(Clone, Copy, Debug)]
pub struct Start<'a> {
    plan: &'a Plan<'a>,
    job: &'a PlannedJob<'a>,
    phase: Phase,
    iteration: u32,
    variant: Option<usize>,
}

impl<'a> Start<'a> {
    pub(crate) fn new(
        plan: &'a Plan<'a>,
        job: &'a PlannedJob<'a>,
        phase: Phase,
        iteration: u32,
        variant: Option<usize>,
    ) -> Self {
        Self { plan, job, phase, iteration, variant }
    }

    /// The job.
    pub fn job(&self) -> &'a PlannedJob<'a> {
        self.job
    }

    /// What the start is for.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Its number within its phase, from 0. A profile run has none.
    pub fn iteration(&self) -> Option<u32> {
        (self.phase != Phase::Profile).then_some(self.iteration)
    }

    /// What is measured. Only [`Phase::Measure`] has that.
    pub fn variant(&self) -> Option<Variant<'a>> {
        self.variant.map(|index| self.job.variants()[index])
    }

    /// The position of that among the job's [variants](PlannedJob::variants).
    pub fn variant_index(&self) -> Option<usize> {
        self.variant
    }

    /// The mode as rocprofv3 names it: `execution-profile` for a profile run.
    pub fn mode_name(&self) -> &'static str {
        match self.phase {
            Phase::Profile => "execution-profile",
            _ => self.variant().map_or(Mode::Baseline, |variant| variant.mode).name(),
        }
    }

    /// The whole command line, for a runner whose process id is `pid`.
    pub fn argv(&self, pid: &str) -> Vec<String> {
        let (job, options) = (self.job.job(), &self.plan.options);
        let mut words = job.launcher().to_vec();
        if let Some(stem) = self.meter_stem(pid) {
            words.extend(options.meter.iter().cloned().chain([
                "-o".to_owned(),
                stem,
                "--".to_owned(),
            ]));
        }
        if let Some(name) = self.profiler_name(pid) {
            let own = [
                &options.rocprofv3,
                "--output-config",
                "-d",
                &options.data_dir,
                "-o",
                &name,
                "--benchmark-mode",
                self.mode_name(),
            ];
            let flags =
                self.set().map_or(vec!["--sys-trace".to_owned()], |set| set.arguments().to_vec());
            words.extend(own.map(str::to_owned).into_iter().chain(flags).chain(["--".to_owned()]));
        }
        words.extend_from_slice(job.command());
        words
    }

    /// The JSON file that the meter writes, if it takes part.
    pub fn meter_file(&self, pid: &str) -> Option<PathBuf> {
        self.meter_stem(pid).map(|stem| (stem + ".json").into())
    }

    /// The JSON file in which the profiler describes the run, if it takes part.
    pub fn profiler_file(&self, pid: &str) -> Option<PathBuf> {
        self.profiler_name(pid)
            .map(|name| Path::new(&self.plan.options.data_dir).join(name + "_config.json"))
    }

    fn set(&self) -> Option<&'a Set> {
        self.variant()?.set
    }

    fn meter_stem(&self, pid: &str) -> Option<String> {
        let folder = &self.plan.options.data_dir;
        let separator = if folder.ends_with('/') { "" } else { "/" };
        Some(format!(
            "{folder}{separator}perf-{pid}-{}-{}",
            self.job.job().program_name(),
            self.iteration()?
        ))
    }

    fn profiler_name(&self, pid: &str) -> Option<String> {
        let program = self.job.job().program_name();
        match self.phase {
            Phase::Profile => Some(format!("profile-{pid}-{program}")),
            _ => self
                .variant()?
                .is_profiled()
                .then(|| format!("out-{pid}-{program}-{}", self.iteration)),
        }
    }
}

impl Serialize for Start<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Row<'a> {
            job: Option<&'a str>,
            phase: Phase,
            iteration: Option<u32>,
            mode: &'static str,
            set: Option<&'a str>,
            argv: Vec<String>,
            #[serde(flatten)]
            environment: &'a Environment,
        }
        Row {
            job: self.job.job().name(),
            phase: self.phase,
            iteration: self.iteration(),
            mode: self.mode_name(),
            set: self.set().and_then(Set::label),
            argv: self.argv("{pid}"),
            environment: self.job.environment(),
        }
        .serialize(serializer)
    }
}
