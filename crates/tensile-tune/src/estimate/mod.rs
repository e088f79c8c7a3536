//! How long a config will run, as a range that says what it rests on.

mod calibrate;
mod count;
mod model;
mod rates;

use std::path::Path;
use std::time::Duration;

use hwtarget::Target;
use tensile_config::{Config, Edition, Group, GroupId, Options};

use crate::Error;
use crate::kernels::Counts;
use crate::split::Split;
pub use calibrate::Calibration;
pub use count::Counting;
pub(crate) use count::{Counter, Kernels};
pub use model::Cost;
pub(crate) use model::{BUILD_OF_GROUP, Client};
pub(crate) use rates::Rates;

/// For counting the kernels of all groups together.
pub(crate) const COUNTING_BUDGET: Duration = Duration::from_secs(10);

gfxspec_diagnostics::keywords! {
    /// What an estimate rests on.
    pub enum Basis: "basis" {
        /// A run on the user's own machine.
        Calibrated = "calibrated",
        /// Runs like this one: bfloat16 on an MI350X, with the 2026 TensileLite.
        Measured = "measured",
        /// Those runs, and the peak rates of another GPU or type.
        Guess = "guess",
    }
}

/// How long a config takes on one GPU.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Estimate {
    /// The GPU whose peak rates it takes.
    pub rates: &'static str,
    /// What it rests on.
    pub basis: Basis,
    /// How the run that it was calibrated by differed from its estimate.
    pub calibration: Option<Calibration>,
    /// Each group's part.
    pub groups: Vec<GroupEstimate>,
}

/// How long one group takes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GroupEstimate {
    /// Where it stands.
    pub id: GroupId,
    /// Its distinct kernels, and its hand-written ones. At a group with none, Tensile ends the run.
    pub kernels: u128,
    /// How those were counted.
    pub counting: Counting,
    /// Its time.
    pub cost: Cost,
    /// The setting that has tensors copied for each kernel, for people.
    pub copy_cause: Option<String>,
}

struct Estimator {
    rates: Rates,
    counter: Counter,
}

/// Estimates a run on `gpu` from its peak rates.
pub fn estimate(config: &Config, gpu: Target) -> Result<Estimate, Error> {
    let processor = gpu.processor()?;
    let rates = Rates::of(gpu).ok_or(Error::NoRates(processor))?;
    let estimator = Estimator { rates, counter: Counter::new(processor, COUNTING_BUDGET) };
    Ok(Estimate::new(config, rates, estimator.groups(config)?))
}

/// Scales the estimate by an earlier `run` of [`split`](crate::split) on the same machine.
/// `reading` is for the configs of its shards.
pub fn calibrated(
    config: &Config,
    gpu: Target,
    run: &Path,
    reading: &Options,
) -> Result<Estimate, Error> {
    let rates = Rates::of(gpu).unwrap_or_else(Rates::stand_in);
    let mut estimator =
        Estimator { rates, counter: Counter::new(gpu.processor()?, COUNTING_BUDGET) };
    let mut estimate = Estimate::new(config, rates, estimator.groups(config)?);

    estimator.counter = Counter::new(gpu.processor()?, COUNTING_BUDGET);
    let calibration = Calibration::by(run, &estimator, reading)?;
    for group in &mut estimate.groups {
        group.cost = group.cost.scaled(calibration.build, calibration.timing);
    }
    estimate.calibration = Some(calibration);
    estimate.basis = Basis::Calibrated;
    Ok(estimate)
}

/// An estimate that takes no further counting. `None` unless the config names a GPU whose rates
/// are known, and every group is counted and has a kernel.
pub fn from_counts(config: &Config, counts: &Counts) -> Option<Estimate> {
    let rates = Rates::of(config.tuned_gpu()?)?;
    let mut groups = Vec::new();
    for group in config.groups() {
        let kernels = Kernels::of_survey(group, counts.surveys.get(&group.id())?);
        groups.push(GroupEstimate::new(config, group, rates, kernels));
    }
    let estimate = Estimate::new(config, rates, groups);
    if estimate.groups_without_kernel().is_empty() { Some(estimate) } else { None }
}

impl Estimator {
    fn groups(&self, config: &Config) -> Result<Vec<GroupEstimate>, Error> {
        if config.has_multi_step_plans() {
            return Err(Error::Legacy);
        }
        let mut groups = Vec::new();
        for group in config.groups() {
            let kernels = self.counter.count(config, group)?;
            groups.push(GroupEstimate::new(config, group, self.rates, kernels));
        }
        Ok(groups)
    }
}

impl GroupEstimate {
    fn new(config: &Config, group: &Group, rates: Rates, kernels: Kernels) -> Self {
        let client = Client::new(config, group, rates);
        Self {
            id: group.id(),
            kernels: kernels.count,
            counting: kernels.counting,
            cost: Cost::of_group(kernels.count as f64, client.at_all_sizes()),
            copy_cause: client.copy_cause(),
        }
    }
}

impl Estimate {
    fn new(config: &Config, rates: Rates, groups: Vec<GroupEstimate>) -> Self {
        let is_bfloat16 = |group: &Group| group.problem_type().data_type().letters() == "B";
        let was_measured = rates.name == "mi350x"
            && config.edition() == Some(Edition::Y2026)
            && config.groups().iter().all(is_bfloat16);
        let basis = if was_measured { Basis::Measured } else { Basis::Guess };
        Self { rates: rates.name, basis, calibration: None, groups }
    }

    /// That of all groups.
    pub fn cost(&self) -> Cost {
        let mut cost = Cost::default();
        for group in &self.groups {
            cost += group.cost;
        }
        cost
    }

    /// The least and the most seconds to expect of the run, or of a part of it.
    pub fn range(&self, cost: Cost) -> [f64; 2] {
        let seconds = cost.seconds();
        match self.basis {
            Basis::Calibrated | Basis::Measured => [0.8 * seconds, 1.5 * seconds],
            Basis::Guess => [seconds / 3.0, 3.0 * seconds],
        }
    }

    /// The cost of the longest shard of a split of the same config, calibrated as this is.
    pub fn longest_of(&self, split: &Split) -> Cost {
        let mut longest = Cost::default();
        for shard in &split.shards {
            let mut cost = shard.cost;
            if let Some(calibration) = self.calibration {
                cost = cost.scaled(calibration.build, calibration.timing);
            }
            if cost.seconds() > longest.seconds() {
                longest = cost;
            }
        }
        longest
    }

    /// Tensile ends the run at the first of these, so with any the estimate means nothing.
    pub fn groups_without_kernel(&self) -> Vec<GroupId> {
        let lacking = self.groups.iter().filter(|group| group.kernels == 0);
        lacking.map(|group| group.id).collect()
    }

    /// If copying is over a tenth of the timing, the setting behind most of it.
    pub fn cause_of_much_copying(&self) -> Option<&str> {
        let cost = self.cost();
        if cost.copying <= cost.timing / 10.0 {
            return None;
        }
        let most = self.groups.iter().max_by(|a, b| a.cost.copying.total_cmp(&b.cost.copying))?;
        most.copy_cause.as_deref()
    }
}
