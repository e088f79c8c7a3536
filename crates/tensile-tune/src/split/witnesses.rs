//! Candidates that are known to be plausible, by which a group is cut so that no part lacks a kernel.

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;

use hwtarget::Processor;
use tensile_config::{Candidate, CandidateSpace, Config, Group};

use crate::Error;
use crate::screen::{Screener, Verdict};

/// So many candidates that the rules could not judge are taken to hold a kernel, as one is that
/// has passed them all.
const ENOUGH: usize = 32;

/// A plausible candidate.
#[derive(Clone)]
struct Witness {
    /// Its position in each of the group's lists: the axes, then the entries of `Groups`.
    /// `None` where `Groups` overrides the axis, so that every value of it gives this candidate.
    positions: Vec<Option<usize>>,
    /// The GPUs on which it is plausible, each with what it counts there towards [`ENOUGH`].
    weights: Vec<(Processor, usize)>,
    /// Which kernel it is on the GPU that is counted on, if it is plausible there.
    kernel: Option<usize>,
}

/// The plausible candidates that were found in a group, or in a part of it.
#[derive(Clone)]
pub(super) struct Witnesses {
    all: Vec<Witness>,
}

/// How one GPU's witnesses lie along a list.
#[derive(Default)]
struct Spread {
    by_item: BTreeMap<usize, usize>,
    /// The weight of those that every part of the list keeps.
    everywhere: usize,
}

impl Witnesses {
    /// Looks at `most` candidates on each GPU: at all, in most groups.
    pub(super) fn find(
        config: &Config,
        group: &Group,
        processors: &[Processor],
        counted_on: Processor,
        most: u64,
    ) -> Result<Self, Error> {
        let mut found: BTreeMap<_, Witness> = BTreeMap::new();
        let mut kernels = HashMap::new();
        for &processor in processors {
            let screener = Screener::new(config, group, processor)?;
            for candidate in screener.spread(most) {
                let weight = match screener.judge(&candidate).verdict {
                    Verdict::Accepted => ENOUGH,
                    Verdict::Unjudged(_) => 1,
                    Verdict::Rejected(_) => continue,
                };
                let positions = positions(group.candidates(), &candidate);
                let witness = found.entry(positions.clone()).or_insert_with(|| Witness {
                    positions,
                    weights: Vec::new(),
                    kernel: None,
                });
                // A sample may draw a candidate twice.
                if !witness.weights.contains(&(processor, weight)) {
                    witness.weights.push((processor, weight));
                }
                if processor == counted_on {
                    // A candidate without a key is a kernel of its own.
                    let identity = screener.kernel(&candidate).ok_or(candidate.index());
                    let next = kernels.len();
                    witness.kernel = Some(*kernels.entry(identity).or_insert(next));
                }
            }
        }
        Ok(Self { all: found.into_values().collect() })
    }

    /// For each place in a list of `len` items, the share of the kernels that the items before it
    /// give, and that the rest give. `None` if no kernel is known.
    pub(super) fn shares(&self, list: usize, len: usize) -> Option<Vec<[f64; 2]>> {
        // For each kernel, the first and the last item that gives it.
        let mut reaches: HashMap<usize, [usize; 2]> = HashMap::new();
        for witness in &self.all {
            let Some(kernel) = witness.kernel else { continue };
            let own = witness.positions[list].map_or([0, len - 1], |position| [position; 2]);
            let [first, last] = reaches.entry(kernel).or_insert(own);
            *first = own[0].min(*first);
            *last = own[1].max(*last);
        }
        if reaches.is_empty() {
            return None;
        }
        let mut starting = vec![0; len];
        let mut ending = vec![0; len];
        for &[first, last] in reaches.values() {
            starting[first] += 1;
            ending[last] += 1;
        }
        let all = reaches.len();
        let mut before = 0;
        let mut from_here = all;
        let mut shares = Vec::new();
        for at in 0..len {
            shares.push([before as f64 / all as f64, from_here as f64 / all as f64]);
            before += starting[at];
            from_here -= ending[at];
        }
        Some(shares)
    }

    /// The places at which a list of `len` items can be cut, so that both parts keep a kernel on
    /// every GPU that has one now.
    pub(super) fn safe_cuts(&self, list: usize, len: usize) -> Option<RangeInclusive<usize>> {
        let mut by_processor: HashMap<Processor, Spread> = HashMap::new();
        for witness in &self.all {
            for &(processor, weight) in &witness.weights {
                let spread = by_processor.entry(processor).or_default();
                match witness.positions[list] {
                    Some(position) => *spread.by_item.entry(position).or_default() += weight,
                    None => spread.everywhere += weight,
                }
            }
        }
        if by_processor.is_empty() {
            return None;
        }
        let mut earliest = 1;
        let mut latest = len - 1;
        for spread in by_processor.values().filter(|spread| spread.everywhere < ENOUGH) {
            let lacking = ENOUGH - spread.everywhere;
            earliest = earliest.max(item_that_fills(lacking, spread.by_item.iter())? + 1);
            latest = latest.min(item_that_fills(lacking, spread.by_item.iter().rev())?);
        }
        if earliest <= latest { Some(earliest..=latest) } else { None }
    }

    /// Keeps those before item `at` of a list, and returns those from there on.
    pub(super) fn split_off(&mut self, list: usize, at: usize) -> Self {
        let mut rest = Vec::new();
        for mut witness in std::mem::take(&mut self.all) {
            match witness.positions[list] {
                Some(position) if position < at => self.all.push(witness),
                Some(position) => {
                    witness.positions[list] = Some(position - at);
                    rest.push(witness);
                }
                None => {
                    self.all.push(witness.clone());
                    rest.push(witness);
                }
            }
        }
        Self { all: rest }
    }
}

/// The first item at which the weights add up to `wanted`.
fn item_that_fills<'a>(
    wanted: usize,
    items: impl Iterator<Item = (&'a usize, &'a usize)>,
) -> Option<usize> {
    let mut sum = 0;
    for (&item, weight) in items {
        sum += weight;
        if sum >= wanted {
            return Some(item);
        }
    }
    None
}

fn positions(space: &CandidateSpace, candidate: &Candidate<'_>) -> Vec<Option<usize>> {
    let mut positions = Vec::new();
    for axis in space.axes() {
        positions.push(candidate.position_in(axis));
    }
    positions.extend(candidate.alternatives().into_iter().map(Some));
    positions
}
