//! What the groups of a config cost, as [`estimate`](crate::estimate) has it.

use hwtarget::Target;
use tensile_config::{Config, Group, Value};
use yamldoc::Node;

use super::Options;
use crate::estimate::{COUNTING_BUDGET, Client, Cost, Counter, Counting, Kernels, Rates};
use crate::{Error, tree};

/// A group, before it is dealt out.
pub(super) struct Whole<'a> {
    pub(super) group: &'a Group,
    pub(super) sections: Value,
    pub(super) client: Client<'a>,
    pub(super) kernels: f64,
    /// What timing one kernel at all its sizes costs.
    pub(super) each: Cost,
}

/// A group, or a part of one, for one shard.
pub(super) struct Piece<'a> {
    pub(super) group: &'a Group,
    pub(super) sections: Value,
    pub(super) cost: Cost,
}

pub(super) struct Costing {
    pub(super) rates: Rates,
    pub(super) counter: Counter,
    screens: bool,
}

impl Costing {
    /// Without a GPU, or without its rates, those of another still tell which work is larger.
    pub(super) fn new(config: &Config, options: &Options) -> Result<Self, Error> {
        let named = options.reading.architectures.first().copied().or(config.tuned_gpu());
        let gpu: Target = match named {
            Some(gpu) if gpu.processor().is_ok() => gpu,
            _ => Rates::stand_in().name.parse()?,
        };
        Ok(Self {
            rates: Rates::of(gpu).unwrap_or_else(Rates::stand_in),
            counter: Counter::new(gpu.processor()?, COUNTING_BUDGET),
            screens: options.screen,
        })
    }

    pub(super) fn whole<'a>(&self, config: &Config, group: &'a Group, root: Node<'_>) -> Whole<'a> {
        let sections = match tree::sections(root, config, group) {
            Some(sections) => sections.to_value(),
            None => Value::Map(Vec::new()),
        };
        let client = Client::new(config, group, self.rates);
        let kernels = self.kernels(config, group).count as f64;
        Whole { group, sections, kernels, each: client.at_all_sizes(), client }
    }

    /// What a shard costs by its own count. `None` if that cannot be exact, or the time is up.
    pub(super) fn exactly(&self, shard: &Config) -> Option<Cost> {
        let mut cost = Cost::default();
        for group in shard.groups() {
            if self.counter.time_left().is_zero() {
                return None;
            }
            let kernels = self.kernels(shard, group);
            if kernels.counting == Counting::Sampled {
                return None;
            }
            let each = Client::new(shard, group, self.rates).at_all_sizes();
            cost += Cost::of_group(kernels.count as f64, each);
        }
        Some(cost)
    }

    fn kernels(&self, config: &Config, group: &Group) -> Kernels {
        // A group for another GPU than the stand-in may have no kernel on that.
        if self.screens
            && let Ok(kernels) = self.counter.count(config, group)
            && kernels.count > 0
        {
            return kernels;
        }
        Kernels::unscreened(group)
    }
}

impl Whole<'_> {
    pub(super) fn cost(&self) -> Cost {
        Cost::of_group(self.kernels, self.each)
    }
}
