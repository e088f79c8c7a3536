//! Which jobs, modes and sets run, once the filters have had their say.

use diagnostics::Diagnostics;
use yamldoc::rules::MISSING_KEY;

use crate::{Environment, Job, Mode, Pattern, Phase, PlanOptions, Set, Spec, Start};

/// Every program start of one invocation, in order. The starts are made as they are asked for.
#[derive(Clone, Debug)]
pub struct Plan<'a> {
    pub(crate) options: PlanOptions,
    jobs: Vec<PlannedJob<'a>>,
}

/// A job that passes the filters.
#[derive(Clone, Debug)]
pub struct PlannedJob<'a> {
    job: &'a Job,
    position: usize,
    environment: Environment,
    variants: Vec<Variant<'a>>,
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

impl<'a> Plan<'a> {
    /// Plans a spec. The errors are those on which upstream would crash with these options.
    pub fn new(spec: &'a Spec, options: PlanOptions) -> Result<Self, Diagnostics> {
        let (mut jobs, mut out): (Vec<PlannedJob<'_>>, _) = (Vec::new(), Diagnostics::new());
        for job in spec.jobs() {
            let names = Vec::from_iter(job.name().filter(|name| !name.is_empty()));
            let groups = Vec::from_iter(job.groups().iter().map(String::as_str));
            let modes: Vec<Mode> = match options.modes.as_slice() {
                [] => job.modes.clone(),
                wanted => wanted
                    .iter()
                    .flat_map(|wanted| job.modes.iter().copied().filter(move |mode| mode == wanted))
                    .collect(),
            };
            if !passes(job, "name", &names, &options.names, &mut out)
                || !passes(job, "group", &groups, &options.groups, &mut out)
                || modes.is_empty()
            {
                continue;
            }
            let environment = Environment::of(job, &options.parent_environment, &mut out);
            let is_same_application = |earlier: &PlannedJob<'_>| {
                (&earlier.job.launcher, &earlier.job.command) == (&job.launcher, &job.command)
                    && earlier
                        .environment
                        .has_same_result(&environment, &options.parent_environment)
            };
            let is_first_of_application = !jobs.iter().any(is_same_application);
            jobs.push(PlannedJob {
                job,
                position: jobs.len(),
                environment,
                variants: variants(job, &modes, &options),
                is_first_of_application,
            });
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
            let profile = job.is_first_of_application.then(|| self.profile(job));
            profile.into_iter().chain(self.warmups(job)).chain(self.measurements(job))
        })
    }

    /// How many [starts](Plan::starts) there are.
    pub fn start_count(&self) -> u64 {
        let PlanOptions { warmups, iterations, .. } = self.options;
        let of_job = |job: &PlannedJob<'_>| {
            u64::from(job.is_first_of_application)
                + u64::from(warmups)
                + u64::from(iterations) * job.variants.len() as u64
        };
        self.jobs.iter().map(of_job).sum()
    }

    /// The first start of each kind that a job has, with how many there are of that kind.
    pub fn kinds_of_start<'p>(&'p self, job: &'p PlannedJob<'a>) -> Vec<(Start<'p>, u32)> {
        let mut kinds = Vec::new();
        if job.is_first_of_application {
            kinds.push((self.profile(job), 1));
        }
        if let Some(warmup) = self.warmups(job).next() {
            kinds.push((warmup, self.options.warmups));
        }
        for start in self.measurements(job).take(job.variants.len()) {
            kinds.push((start, self.options.iterations));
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
        let mut dice = self
            .options
            .shuffle
            .map(|seed| fastrand::Rng::with_seed(seed.wrapping_add(job.position as u64)));
        (0..self.options.iterations).flat_map(move |iteration| {
            let mut order = Vec::from_iter(0..job.variants.len());
            dice.iter_mut().for_each(|dice| dice.shuffle(&mut order));
            order
                .into_iter()
                .map(move |variant| Start::new(self, job, Phase::Measure, iteration, Some(variant)))
        })
    }
}

impl<'a> PlannedJob<'a> {
    /// The job.
    pub fn job(&self) -> &'a Job {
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

    /// Whether no earlier job has the same launcher, command and environment.
    pub fn is_first_of_application(&self) -> bool {
        self.is_first_of_application
    }
}

impl Variant<'_> {
    /// Whether the profiler takes part. With an empty set it does not, whatever the mode.
    pub fn is_profiled(&self) -> bool {
        self.set.is_some_and(|set| !set.arguments.is_empty())
    }
}

/// A job without any such text always passes, unless it lacks the key altogether.
fn passes(
    job: &Job,
    key: &'static str,
    texts: &[&str],
    patterns: &[Pattern],
    out: &mut Diagnostics,
) -> bool {
    if !patterns.is_empty() && job.absent_keys.contains(&key) {
        out.report(
            &MISSING_KEY,
            &job.span,
            format!("this job has no `{key}`, so upstream crashes on a {key} filter"),
        )
        .set_help(format!("give it a `{key}`, or put one in `defaults`"));
    }
    patterns.is_empty()
        || texts.is_empty()
        || texts.iter().any(|text| patterns.iter().any(|pattern| pattern.matches_start(text)))
}

fn variants<'a>(job: &'a Job, modes: &[Mode], options: &PlanOptions) -> Vec<Variant<'a>> {
    let is_kept = |&(index, set): &(usize, &Set)| match set.label() {
        Some(label) => {
            options.sets.is_empty()
                || options.sets.iter().any(|pattern| pattern.matches_start(label))
        }
        None => !options.last_set_only || index + 1 == job.sets.len(),
    };
    let sets: Vec<Option<&Set>> =
        job.sets.iter().enumerate().filter(is_kept).map(|(_, set)| Some(set)).collect();
    let of_mode = |&mode: &Mode| {
        if mode == Mode::Baseline { &[None] } else { sets.as_slice() }
            .iter()
            .map(move |&set| Variant { mode, set })
    };
    modes.iter().flat_map(of_mode).collect()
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
