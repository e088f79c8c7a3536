//! The starts that a job file asks for, in order.

use std::collections::BTreeMap;

use gfxspec_diagnostics::Diagnostics;

use crate::{BenchmarkJob, Environment, Mode, Phase, PlanOptions, Set, Spec, Start, filter};

/// Every program start of one invocation, in order. The starts are made as they are asked for.
#[derive(Clone, Debug)]
pub struct Plan<'a> {
    pub(crate) options: PlanOptions,
    jobs: Vec<PlannedJob<'a>>,
}

/// A job that passes the filters.
#[derive(Clone, Debug)]
pub struct PlannedJob<'a> {
    job: &'a BenchmarkJob,
    position: usize,
    environment: Environment,
    variants: Vec<Variant<'a>>,
    /// Whether no earlier job has the same launcher, command and environment.
    is_first_of_application: bool,
}

/// One way in which an application is measured, once in each iteration.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Variant<'a> {
    /// The mode.
    pub mode: Mode,
    /// The set. A baseline has none.
    pub set: Option<&'a Set>,
}

/// Starts of one job that differ only in their iteration.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct KindOfStart<'a> {
    /// The first of them.
    pub first: Start<'a>,
    /// How many there are.
    pub count: u32,
}

impl<'a> Plan<'a> {
    /// Plans a spec. The errors are those on which upstream would crash with these options.
    pub fn new(spec: &'a Spec, options: PlanOptions) -> Result<Self, Diagnostics> {
        let parent = &options.parent_environment;
        let mut jobs: Vec<PlannedJob<'_>> = Vec::new();
        let mut out = Diagnostics::new();
        for job in spec.jobs() {
            let modes = filter::modes(job, &options);
            if !filter::keeps_job(job, &options, &mut out) || modes.is_empty() {
                continue;
            }
            let mut planned = PlannedJob {
                job,
                position: jobs.len(),
                environment: Environment::of(job, parent, &mut out),
                variants: filter::variants(job, &modes, &options),
                is_first_of_application: true,
            };
            if jobs.iter().any(|earlier| earlier.is_same_application(&planned, parent)) {
                planned.is_first_of_application = false;
            }
            jobs.push(planned);
        }
        out.sort();
        if out.is_empty() { Ok(Self { options, jobs }) } else { Err(out) }
    }

    /// The same plan with another [`PlanOptions::shuffle`].
    pub fn shuffled(mut self, seed: Option<u64>) -> Self {
        self.options.shuffle = seed;
        self
    }

    /// The options that it was made with.
    pub fn options(&self) -> &PlanOptions {
        &self.options
    }

    /// The jobs, in order.
    pub fn jobs(&self) -> &[PlannedJob<'a>] {
        &self.jobs
    }

    /// Every start, for an empty database: each application is profiled once.
    pub fn starts(&self) -> impl Iterator<Item = Start<'_>> {
        self.jobs.iter().flat_map(|job| {
            let profile = if job.is_first_of_application { Some(self.profile(job)) } else { None };
            profile.into_iter().chain(self.warmups(job)).chain(self.measurements(job))
        })
    }

    /// How many [starts](Plan::starts) there are.
    pub fn start_count(&self) -> u64 {
        let mut count = 0;
        for job in &self.jobs {
            for kind in self.kinds_of_start(job) {
                count += u64::from(kind.count);
            }
        }
        count
    }

    /// The kinds of start that a job has, in the order of its first iteration.
    pub fn kinds_of_start<'p>(&'p self, job: &'p PlannedJob<'a>) -> Vec<KindOfStart<'p>> {
        let mut kinds = Vec::new();
        if job.is_first_of_application {
            kinds.push(KindOfStart { first: self.profile(job), count: 1 });
        }
        if let Some(first) = self.warmups(job).next() {
            kinds.push(KindOfStart { first, count: self.options.warmups });
        }
        for first in self.measurements(job).take(job.variants.len()) {
            kinds.push(KindOfStart { first, count: self.options.iterations });
        }
        kinds
    }

    /// The starts that a job still needs, when the measurements for which `is_taken` holds are there.
    ///
    /// A job that has all its measurements needs no warm-up. It is profiled only if it uses the
    /// profiler and `has_profile` is false.
    pub fn due<'p>(
        &'p self,
        job: &'p PlannedJob<'a>,
        has_profile: bool,
        is_taken: impl Fn(&Start<'_>) -> bool,
    ) -> impl Iterator<Item = Start<'p>> {
        let mut measurements =
            self.measurements(job).filter(move |start| !is_taken(start)).peekable();
        let mut before = Vec::new();
        // With no iterations, profiling the application is all that a run is for.
        if measurements.peek().is_some() || self.options.iterations == 0 {
            if !has_profile && job.variants.iter().any(Variant::is_profiled) {
                before.push(self.profile(job));
            }
            before.extend(self.warmups(job));
        }
        before.into_iter().chain(measurements)
    }

    /// The start that counts a job's API calls and kernels.
    fn profile<'p>(&'p self, job: &'p PlannedJob<'a>) -> Start<'p> {
        Start::new(self, job, Phase::Profile, 0, None)
    }

    /// A job's unmeasured starts.
    fn warmups<'p>(&'p self, job: &'p PlannedJob<'a>) -> impl Iterator<Item = Start<'p>> {
        (0..self.options.warmups)
            .map(move |iteration| Start::new(self, job, Phase::Warmup, iteration, None))
    }

    /// A job's measured starts.
    fn measurements<'p>(&'p self, job: &'p PlannedJob<'a>) -> impl Iterator<Item = Start<'p>> {
        // Each job has dice of its own, so that a resumed run shuffles it the same way.
        let seed = self.options.shuffle.map(|seed| seed.wrapping_add(job.position as u64));
        let mut dice = seed.map(fastrand::Rng::with_seed);
        (0..self.options.iterations).flat_map(move |iteration| {
            let mut order: Vec<usize> = (0..job.variants.len()).collect();
            if let Some(dice) = &mut dice {
                dice.shuffle(&mut order);
            }
            order
                .into_iter()
                .map(move |variant| Start::new(self, job, Phase::Measure, iteration, Some(variant)))
        })
    }
}

impl<'a> PlannedJob<'a> {
    /// The job.
    pub fn job(&self) -> &'a BenchmarkJob {
        self.job
    }

    /// Its position among the planned jobs, from 0.
    pub fn position(&self) -> usize {
        self.position
    }

    /// How its environment differs from the runner's.
    pub fn environment(&self) -> &Environment {
        &self.environment
    }

    /// What each iteration measures, in order.
    pub fn variants(&self) -> &[Variant<'a>] {
        &self.variants
    }

    fn is_same_application(&self, other: &Self, parent: &BTreeMap<String, String>) -> bool {
        self.job.launcher == other.job.launcher
            && self.job.command == other.job.command
            && self.environment.has_same_result(&other.environment, parent)
    }
}

impl Variant<'_> {
    /// Whether the profiler takes part. With an empty set it does not, whatever the mode.
    pub fn is_profiled(&self) -> bool {
        self.set.is_some_and(|set| !set.arguments.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Options, Source};

    /// The phases that are due when the first `taken` of three iterations are there.
    fn due(taken: u32, has_profile: bool) -> Vec<Phase> {
        let text = "defaults: {}\njobs: [{command: [a], benchmark: [sdk-buffer-overhead], rocprofv3: {k: [--kernel-trace]}}]";
        let spec =
            crate::parse(&Source::new("j.yaml", text), &Options::default()).into_result().unwrap();
        let plan = Plan::new(&spec, PlanOptions::default()).unwrap();
        let starts =
            plan.due(&plan.jobs()[0], has_profile, |start| start.iteration() < Some(taken));
        starts.map(|start| start.phase()).collect()
    }

    #[test]
    fn a_job_is_profiled_and_warmed_up_only_while_it_lacks_measurements() {
        assert_eq!(due(2, false), [Phase::Profile, Phase::Warmup, Phase::Measure]);
        assert_eq!(due(2, true), [Phase::Warmup, Phase::Measure]);
        assert_eq!(due(3, false), []);
    }
}
