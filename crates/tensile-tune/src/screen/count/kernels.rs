//! The distinct kernels of many batches, and the settings that it takes to have them all.

use std::collections::HashMap;

use indexmap::IndexSet;
use tensile_config::CandidateSpace;

use super::loose::FinalValue;
use super::odometer::Odometer;
use super::union::{self, Product};

/// More would take gigabytes, and no one could tune them.
const MOST_CORES: usize = 3_500_000;

#[derive(Default)]
pub(super) struct Kernels {
    /// Few batches differ in this, so each is kept once, and known by its position.
    spreads: IndexSet<Spread>,
    /// The spreads of the present part, by what the batch pins.
    spreads_of_part: HashMap<Vec<Option<FinalValue>>, usize>,
    /// By core and spread, the least index of a candidate.
    firsts: HashMap<(u128, usize), u128>,
    has_too_many: bool,
}

/// The kernels that one batch has around its core.
#[derive(PartialEq, Eq, Hash)]
struct Spread {
    values: Product,
    /// The ids of the settings by which free dials give those values.
    settings: Vec<usize>,
}

/// What the spreads of one core come to, taken in the order of their first candidates.
struct Sum {
    kernels: u128,
    /// For each, whether it has a kernel that no earlier one has.
    adds_a_kernel: Vec<bool>,
}

impl Kernels {
    /// A batch that has no kernels to tell apart is passed over.
    pub(super) fn add(&mut self, batch: &Odometer<'_>) {
        if batch.is_first_of_its_part() {
            self.spreads_of_part.clear();
        }
        let Some(core) = batch.core() else { return };
        if self.firsts.len() >= MOST_CORES {
            self.has_too_many = true;
            return;
        }
        let spread = match self.spreads_of_part.get(batch.pinned()) {
            Some(&known) => known,
            None => {
                let (spread, _) = self.spreads.insert_full(Spread::of(batch));
                self.spreads_of_part.insert(batch.pinned().to_vec(), spread);
                spread
            }
        };
        let index = batch.first_index();
        let first = self.firsts.entry((core, spread)).or_insert(index);
        *first = index.min(*first);
    }

    /// Also marks, by id, settings that are enough to have each kernel. `None` if there are too many.
    pub(super) fn count(self, space: &CandidateSpace, needed: &mut [bool]) -> Option<u128> {
        if self.has_too_many {
            return None;
        }
        let mut firsts: Vec<First> = Vec::with_capacity(self.firsts.len());
        for ((core, spread), index) in self.firsts {
            firsts.push(First { core, index, spread });
        }
        firsts.sort_unstable();

        let mut sums: HashMap<Vec<usize>, Sum> = HashMap::new();
        let mut kernels = 0;
        for of_one_core in firsts.chunk_by(|one, next| one.core == next.core) {
            let spreads: Vec<usize> = of_one_core.iter().map(|first| first.spread).collect();
            let sum = sums.entry(spreads).or_insert_with_key(|all| Sum::of(&self.spreads, all));
            kernels += sum.kernels;
            for (first, &is_needed) in of_one_core.iter().zip(&sum.adds_a_kernel) {
                if is_needed {
                    mark(space, first.index, &self.spreads[first.spread], needed);
                }
            }
        }
        Some(kernels)
    }
}

/// These sort by core, and then by index.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct First {
    core: u128,
    index: u128,
    spread: usize,
}

fn mark(space: &CandidateSpace, index: u128, spread: &Spread, needed: &mut [bool]) {
    for &id in &spread.settings {
        needed[id] = true;
    }
    let Some(candidate) = space.get(index) else { return };
    for setting in candidate.settings() {
        needed[setting.id()] = true;
    }
}

impl Spread {
    fn of(batch: &Odometer<'_>) -> Self {
        let mut spread = Self { values: Vec::new(), settings: Vec::new() };
        for dimension in 0..batch.pinned().len() {
            let mut values = IndexSet::new();
            for outcome in batch.outcomes(dimension) {
                // A value that is listed twice is needed only once.
                if values.insert(outcome.value)
                    && let Some(setting) = outcome.setting
                {
                    spread.settings.push(setting.id());
                }
            }
            spread.values.push(values.into_iter().collect());
        }
        spread
    }
}

impl Sum {
    fn of(all: &IndexSet<Spread>, chosen: &[usize]) -> Self {
        let products: Vec<&Product> = chosen.iter().map(|&spread| &all[spread].values).collect();
        let added = union::added_points(&products);
        Self {
            kernels: added.iter().sum(),
            adds_a_kernel: added.iter().map(|&kernels| kernels > 0).collect(),
        }
    }
}
