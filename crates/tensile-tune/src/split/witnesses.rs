//! Candidates that are known to be plausible, by which a group is cut so that no part lacks a kernel.

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;

use hwtarget::Processor;
use tensile_config::{Candidate, CandidateSpace, Config, Group};

use crate::Error;
use crate::screen::Screener;

/// A plausible candidate.
#[derive(Clone)]
struct Witness {
    /// Its position in each of the group's lists: the axes, then the entries of `Groups`.
    /// `None` where `Groups` overrides the axis, so that every value of it gives this candidate.
    positions: Vec<Option<usize>>,
    /// The GPUs on which it is plausible.
    processors: Vec<Processor>,
}

/// The plausible candidates that were found in a group, or in a part of it.
#[derive(Clone)]
pub(super) struct Witnesses(Vec<Witness>);

impl Witnesses {
    /// Looks at `most` candidates on each GPU: at all, in most groups.
    pub(super) fn find(
        config: &Config,
        group: &Group,
        processors: &[Processor],
        most: u64,
    ) -> Result<Self, Error> {
        let mut screeners = Vec::new();
        for &processor in processors {
            screeners.push((processor, Screener::new(config, group, processor)?));
        }
        let mut found = BTreeMap::new();
        for candidate in screeners.iter().take(1).flat_map(|(_, screener)| screener.spread(most)) {
            let mut processors = Vec::new();
            for (processor, screener) in &screeners {
                if screener.judge(&candidate).rule.is_none() {
                    processors.push(*processor);
                }
            }
            if !processors.is_empty() {
                found.insert(positions(group.candidates(), &candidate), processors);
            }
        }
        let witness = |(positions, processors)| Witness { positions, processors };
        Ok(Self(found.into_iter().map(witness).collect()))
    }

    /// The places at which a list of `len` items can be cut, so that both parts keep a kernel on
    /// every GPU that has one now.
    pub(super) fn safe_cuts(&self, list: usize, len: usize) -> Option<RangeInclusive<usize>> {
        // For each GPU, the first and the last item that a kernel has.
        let mut reach: HashMap<Processor, (usize, usize)> = HashMap::new();
        for witness in &self.0 {
            let (low, high) = witness.positions[list].map_or((0, len - 1), |at| (at, at));
            for &processor in &witness.processors {
                let (first, last) = reach.entry(processor).or_insert((low, high));
                *first = low.min(*first);
                *last = high.max(*last);
            }
        }
        let earliest = reach.values().map(|(first, _)| first + 1).max()?;
        let latest = reach.values().map(|&(_, last)| last).min()?;
        (earliest <= latest).then_some(earliest..=latest)
    }

    /// Keeps those before item `at` of a list, and returns those from there on.
    pub(super) fn split_off(&mut self, list: usize, at: usize) -> Self {
        let mut rest = Vec::new();
        for mut witness in std::mem::take(&mut self.0) {
            match witness.positions[list] {
                Some(position) if position < at => self.0.push(witness),
                Some(position) => {
                    witness.positions[list] = Some(position - at);
                    rest.push(witness);
                }
                None => {
                    self.0.push(witness.clone());
                    rest.push(witness);
                }
            }
        }
        Self(rest)
    }
}

fn positions(space: &CandidateSpace, candidate: &Candidate<'_>) -> Vec<Option<usize>> {
    let mut positions = Vec::new();
    for axis in space.axes() {
        positions.push(candidate.position_in(axis));
    }
    positions.extend(candidate.alternatives().into_iter().map(Some));
    positions
}
