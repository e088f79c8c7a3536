//! One start of a program, and its command line.

use std::path::{Path, PathBuf};

use serde::{Serialize, Serializer};

use crate::{Environment, Mode, Plan, PlannedJob, Set, Variant};

gfxspec_diagnostics::keywords! {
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
        if self.phase == Phase::Profile { None } else { Some(self.iteration) }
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
        if self.phase == Phase::Profile {
            return "execution-profile";
        }
        match self.variant() {
            Some(variant) => variant.mode.name(),
            // A warm-up is run as a baseline is.
            None => Mode::Baseline.name(),
        }
    }

    /// The whole command line, for a runner whose process id is `pid`.
    ///
    /// The launcher starts the meter, which starts the profiler, which starts the application.
    pub fn argv(&self, pid: &str) -> Vec<String> {
        let job = self.job.job();
        let options = &self.plan.options;
        let mut words = job.launcher().to_vec();
        if let Some(stem) = self.meter_stem(pid) {
            words.extend_from_slice(&options.meter);
            words.extend(["-o", &stem, "--"].map(str::to_owned));
        }
        if let Some(name) = self.profiler_name(pid) {
            words.push(options.rocprofv3.clone());
            words.extend(
                ["--output-config", "-d", &options.data_dir, "-o", &name].map(str::to_owned),
            );
            words.extend(["--benchmark-mode", self.mode_name()].map(str::to_owned));
            match self.set() {
                Some(set) => words.extend_from_slice(set.arguments()),
                // A profile run counts the calls of every domain.
                None => words.push("--sys-trace".to_owned()),
            }
            words.push("--".to_owned());
        }
        words.extend_from_slice(job.command());
        words
    }

    /// The JSON file that the meter writes, if it takes part.
    pub fn meter_file(&self, pid: &str) -> Option<PathBuf> {
        let stem = self.meter_stem(pid)?;
        Some(PathBuf::from(stem + ".json"))
    }

    /// The JSON file in which the profiler describes the run, if it takes part.
    pub fn profiler_file(&self, pid: &str) -> Option<PathBuf> {
        let name = self.profiler_name(pid)?;
        Some(Path::new(&self.plan.options.data_dir).join(name + "_config.json"))
    }

    fn set(&self) -> Option<&'a Set> {
        self.variant()?.set
    }

    /// `None` for a profile run, which is not timed.
    fn meter_stem(&self, pid: &str) -> Option<String> {
        let iteration = self.iteration()?;
        let program = self.job.job().program_name();
        let folder = &self.plan.options.data_dir;
        let separator = if folder.ends_with('/') { "" } else { "/" };
        Some(format!("{folder}{separator}perf-{pid}-{program}-{iteration}"))
    }

    /// `None` for a start without the profiler.
    fn profiler_name(&self, pid: &str) -> Option<String> {
        let program = self.job.job().program_name();
        if self.phase == Phase::Profile {
            return Some(format!("profile-{pid}-{program}"));
        }
        if !self.variant()?.is_profiled() {
            return None;
        }
        Some(format!("out-{pid}-{program}-{}", self.iteration))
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
