//! Judging candidates that are drawn at random, where there are too many to count.

use rayon::prelude::*;
use tensile_config::Candidate;

use super::tally::Tally;
use super::{Sampling, Screener, Survey};

impl<'a> Screener<'a> {
    /// Judges a sample, on rayon's threads.
    pub(super) fn sample(&self, sampling: Sampling) -> Survey {
        gfxspec_threads::start();
        let candidates = self.selected_count();
        let indices = self.draw_indices(candidates, sampling.seed, sampling.draws);
        // rayon gives each piece of the work a tally of its own, and then merges them.
        let pieces = indices.into_par_iter().fold(
            || Tally::new(self.space),
            |mut tally, index| {
                if let Some(candidate) = self.space.get(index) {
                    tally.add(&candidate, self.judge(&candidate));
                }
                tally
            },
        );
        let tally = pieces.reduce(|| Tally::new(self.space), Tally::merge);
        let mut survey = self.sum_up(tally, None, Some(sampling.seed));
        survey.candidates = candidates;
        survey
    }

    /// Every candidate if there are at most `count`, and otherwise that many drawn from all over.
    pub(crate) fn spread(&self, count: u64) -> Box<dyn Iterator<Item = Candidate<'a>> + '_> {
        let all = self.space.len();
        if all <= count.into() {
            Box::new(self.space.iter())
        } else {
            Box::new((0..count).filter_map(move |number| self.space.get(draw(all, 0, number))))
        }
    }

    fn selected_count(&self) -> u128 {
        if self.conditions.is_empty() {
            return self.space.len();
        }
        self.space.subspaces(&self.conditions).map(|subspace| subspace.len()).sum()
    }

    /// The indices of candidates drawn from the `selected` ones.
    fn draw_indices(&self, selected: u128, seed: u64, draws: u64) -> Vec<u128> {
        if selected == 0 {
            return Vec::new();
        }
        let mut ranks: Vec<u128> = (0..draws).map(|number| draw(selected, seed, number)).collect();
        if self.conditions.is_empty() {
            return ranks;
        }
        // The walk through the matching candidates goes only forward.
        ranks.sort_unstable();
        let mut walk = self.space.matching(&self.conditions);
        let mut passed = 0;
        let mut indices = Vec::new();
        for repeats in ranks.chunk_by(|rank, next| rank == next) {
            walk.skip_ahead(repeats[0] - passed);
            passed = repeats[0] + 1;
            let Some(candidate) = walk.next_ref() else { break };
            indices.extend(std::iter::repeat_n(candidate.index(), repeats.len()));
        }
        indices
    }
}

/// A number below `limit`. Each draw has a generator of its own, so it can be made by itself.
fn draw(limit: u128, seed: u64, number: u64) -> u128 {
    let base = fastrand::Rng::with_seed(seed).u64(..);
    let mut dice = fastrand::Rng::with_seed(base.wrapping_add(number)).fork();
    dice.u128(..limit)
}
