//! How many kernels a group builds.

use std::time::{Duration, Instant};

use hwtarget::Processor;
use tensile_config::{Config, Group};

use crate::Error;
use crate::screen::{Sampling, Screener, Survey};

/// A small group is counted in this time, whatever the large ones have left of the budget.
const LEAST_BUDGET: Duration = Duration::from_millis(20);
/// Enough for a share of 1% to be right to a seventh.
const DRAWS: u64 = 5000;

gfxspec_diagnostics::keywords! {
    /// How a group's kernels were counted.
    pub enum Counting: "counting" {
        /// Screening counted them.
        Screened = "screened",
        /// Screening judged a sample, in which duplicates do not show.
        Sampled = "sampled",
        /// The GPU cannot be screened for, so every candidate is taken for one.
        Unscreened = "unscreened",
    }
}

/// A group's kernels, with its hand-written ones.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Kernels {
    pub(crate) count: u128,
    pub(crate) counting: Counting,
}

impl Kernels {
    pub(crate) fn unscreened(group: &Group) -> Self {
        Self::with_custom(group, group.candidates().len(), Counting::Unscreened)
    }

    pub(crate) fn of_survey(group: &Group, survey: &Survey) -> Self {
        let plausible = survey.judged - survey.rejected;
        if survey.seed.is_none() {
            let count = survey.kernels.unwrap_or(plausible);
            return Self::with_custom(group, count, Counting::Screened);
        }
        let share = plausible as f64 / survey.judged.max(1) as f64;
        Self::with_custom(group, (share * survey.candidates as f64) as u128, Counting::Sampled)
    }

    fn with_custom(group: &Group, count: u128, counting: Counting) -> Self {
        Self { count: count.saturating_add(group.custom_kernels().len() as u128), counting }
    }
}

/// Counts exactly for as long as its time lasts, and samples from then on.
pub(crate) struct Counter {
    pub(crate) processor: Processor,
    end: Instant,
}

impl Counter {
    pub(crate) fn new(processor: Processor, budget: Duration) -> Self {
        Self { processor, end: Instant::now() + budget }
    }

    pub(crate) fn time_left(&self) -> Duration {
        self.end.saturating_duration_since(Instant::now())
    }

    pub(crate) fn count(&self, config: &Config, group: &Group) -> Result<Kernels, Error> {
        let screener = match Screener::new(config, group, self.processor) {
            Ok(screener) => screener,
            // Where naming an edition would help, the user is to hear that.
            Err(Error::UnknownGpu(gpu)) if gpu.edition_with_it.is_none() => {
                return Ok(Kernels::unscreened(group));
            }
            Err(error) => return Err(error),
        };
        let budget = self.time_left().max(LEAST_BUDGET);
        let mut survey = screener.survey(Sampling { budget, draws: DRAWS, seed: 0 });
        if survey.seed.is_some() && survey.plausible == 0 {
            // It takes a larger sample to say that there is none.
            survey = screener.survey(Sampling { budget: Duration::ZERO, ..Sampling::default() });
        }
        Ok(Kernels::of_survey(group, &survey))
    }
}
