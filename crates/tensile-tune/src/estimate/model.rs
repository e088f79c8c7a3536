//! What building and timing kernels costs. The constants were fitted on 119 runs of one machine
//! with MI350X, all of bfloat16.

use std::ops::{Add, AddAssign};

use tensile_config::{Config, Group, Size, Value};

use super::rates::Rates;

/// In seconds: what a group takes to build whatever its size, and what each kernel adds.
pub(crate) const BUILD_OF_GROUP: f64 = 11.0;
const BUILD_OF_KERNEL: f64 = 0.010;
/// The other kernels run out of registers.
const SHARE_BUILT: f64 = 0.74;
/// The mean kernel of a sweep, against one at the GPU's peak.
const SLOWDOWN: f64 = 2.66;
/// The share of launches that a `SkipSlowSolutionRatio` of 1 would spare.
const SPARED_BY_SKIPPING: f64 = 0.66;
/// Between the host and the GPU, in bytes a second.
const COPY_RATE: f64 = 50e9;
/// In seconds, for each kernel and size.
const BOOKKEEPING: f64 = 0.0002;

/// The seconds that something takes on one GPU.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Cost {
    /// Generating and assembling kernels, on the CPUs.
    pub build: f64,
    /// Timing them.
    pub timing: f64,
    /// The part of `timing` that copies tensors to and from the GPU.
    pub copying: f64,
}

impl Cost {
    /// That of a group with so many kernels, of which each costs `each` to time.
    pub(crate) fn of_group(kernels: f64, each: Self) -> Self {
        Self { build: BUILD_OF_GROUP + BUILD_OF_KERNEL * kernels, ..each.scaled(0.0, kernels) }
    }

    /// All of it.
    pub fn seconds(self) -> f64 {
        self.build + self.timing
    }

    pub(crate) fn scaled(self, build: f64, timing: f64) -> Self {
        Self {
            build: self.build * build,
            timing: self.timing * timing,
            copying: self.copying * timing,
        }
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            build: self.build + other.build,
            timing: self.timing + other.timing,
            copying: self.copying + other.copying,
        }
    }
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// What upstream's client does with each kernel of one group.
pub(crate) struct Client<'a> {
    group: &'a Group,
    rates: Rates,
    /// How often it times a kernel at a size.
    repeats: f64,
    warm_ups: f64,
    enqueues: f64,
    least_flop_of_sync: f64,
    most_enqueues: f64,
    /// What one enqueue comes to in launches, with the syncs, the sleep and the skipping.
    launches_of_enqueue: f64,
    validates: bool,
    /// The setting that makes it send every tensor again for each kernel.
    upload_cause: Option<String>,
}

impl<'a> Client<'a> {
    pub(crate) fn new(config: &Config, group: &'a Group, rates: Rates) -> Self {
        let count = |name, absent| global(config, name).unwrap_or(absent).max(0.0);
        let validates = global(config, "NumElementsToValidate") != Some(0.0);
        let sleep = 1.0 + count("SleepPercent", 0.0) / 100.0;
        let unskipped = 1.0 - SPARED_BY_SKIPPING * count("SkipSlowSolutionRatio", 0.0).min(1.0);
        let cap = global(config, "MaxEnqueuesPerSync").filter(|cap| *cap >= 0.0);
        Self {
            group,
            rates,
            repeats: group.argument_combinations() as f64 * count("NumBenchmarks", 1.0),
            // It is a warm-up whose result is validated.
            warm_ups: count("NumWarmups", 0.0).max(if validates { 1.0 } else { 0.0 }),
            enqueues: count("EnqueuesPerSync", 1.0),
            least_flop_of_sync: count("MinFlopsPerSync", 0.0),
            most_enqueues: cap.unwrap_or(f64::INFINITY),
            launches_of_enqueue: count("SyncsPerBenchmark", 1.0) * sleep * unskipped,
            validates,
            upload_cause: upload_cause(config, group),
        }
    }

    /// What one of the group's kernels costs to time at one size.
    pub(crate) fn at_size(&self, size: &Size) -> Cost {
        let problem = self.group.problem_type();
        let flop = problem.flop(size).max(1.0);
        let [a, b, d] = problem.tensor_bytes(size);
        let at_best = flop / self.rates.peak(problem) + (a + b + d) / self.rates.bandwidth();
        let enqueues = self.enqueues.max((self.least_flop_of_sync / flop).ceil());
        let launches = self.warm_ups + enqueues.min(self.most_enqueues) * self.launches_of_enqueue;

        let mut copied = 0.0;
        if self.upload_cause.is_some() {
            // C is as large as D.
            copied += a + b + 2.0 * d;
        }
        if self.validates {
            copied += d;
        }
        let copying = copied / COPY_RATE;
        let timing = launches * SLOWDOWN * at_best + copying + BOOKKEEPING;
        Cost { build: 0.0, timing, copying }.scaled(0.0, SHARE_BUILT * self.repeats)
    }

    /// The same at all its sizes.
    pub(crate) fn at_all_sizes(&self) -> Cost {
        let mut cost = Cost::default();
        self.group.sizes().for_each_weighted(|size, weight| {
            cost += self.at_size(size).scaled(0.0, weight);
        });
        cost
    }

    /// The setting behind most of the copying, for people.
    pub(super) fn copy_cause(&self) -> Option<String> {
        if self.upload_cause.is_none() && self.validates {
            return Some("`NumElementsToValidate` has the client fetch D".to_owned());
        }
        let cause = self.upload_cause.as_ref()?;
        Some(format!("{cause} has the client send every tensor again"))
    }
}

/// A version that lacks the global has no default for it either.
fn global(config: &Config, name: &str) -> Option<f64> {
    match config.global_or_default(name)? {
        Value::Float(number) if number.is_finite() => Some(*number),
        other => other.python_int().map(|number| number as f64),
    }
}

/// The client fills its tensors once, unless their contents depend on the problem.
fn upload_cause(config: &Config, group: &Group) -> Option<String> {
    for tensor in ["A", "B", "C", "D"] {
        let mut name = format!("DataInitType{tensor}");
        if matches!(tensor, "A" | "B") && global(config, &name) == Some(-1.0) {
            name = "DataInitTypeAB".to_owned();
        }
        // These are the serial, identity and trigonometric patterns.
        if let Some(pattern @ 8.0..=15.0) = global(config, &name) {
            return Some(format!("`{name}: {pattern}`"));
        }
    }
    if group.final_args().is_some_and(|arguments| arguments.bias_types.len() > 1) {
        return Some("more than one type in `BiasTypeArgs`".to_owned());
    }
    if group.problem_type().flag("Sparse") { Some("`Sparse`".to_owned()) } else { None }
}
