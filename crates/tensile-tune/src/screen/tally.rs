//! Adding verdicts up, and making a [`Survey`] of the sums.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use tensile_config::{Candidate, CandidateSpace, Dial};

use super::{Dead, GapCount, Judgement, RuleCount, Screener, Survey, TileCount, Verdict};

/// The counts of one thread, or of several merged.
pub(super) struct Tally {
    verdicts: BTreeMap<Verdict, Count>,
    macro_tiles: BTreeMap<[i64; 2], u128>,
    /// By a setting's id, whether a plausible candidate has it.
    pub(super) survivors: Vec<bool>,
    /// Likewise, settings that are enough to have every kernel. Filled in only where those are counted.
    pub(super) needed: Vec<bool>,
}

#[derive(Clone, Copy)]
struct Count {
    candidates: u128,
    least_index: u128,
}

impl Tally {
    pub(super) fn new(space: &CandidateSpace) -> Self {
        Self {
            verdicts: BTreeMap::new(),
            macro_tiles: BTreeMap::new(),
            survivors: vec![false; space.settings().len()],
            needed: vec![false; space.settings().len()],
        }
    }

    pub(super) fn add(&mut self, candidate: &Candidate<'_>, judgement: Judgement) {
        self.add_batch(judgement, candidate.index(), 1);
        if judgement.is_plausible() {
            for setting in candidate.settings() {
                self.survivors[setting.id()] = true;
            }
        }
    }

    /// The caller marks the survivors.
    pub(super) fn add_batch(&mut self, judgement: Judgement, least_index: u128, candidates: u128) {
        self.count(judgement.verdict, Count { candidates, least_index });
        if judgement.is_plausible()
            && let Some(derived) = judgement.derived
        {
            let tile = [derived.macro_tile0, derived.macro_tile1];
            *self.macro_tiles.entry(tile).or_default() += candidates;
        }
    }

    fn count(&mut self, verdict: Verdict, more: Count) {
        let count = self.verdicts.entry(verdict).or_insert(Count { candidates: 0, ..more });
        count.candidates += more.candidates;
        count.least_index = count.least_index.min(more.least_index);
    }

    pub(super) fn merge(mut self, other: Self) -> Self {
        for (verdict, count) in other.verdicts {
            self.count(verdict, count);
        }
        for (tile, count) in other.macro_tiles {
            *self.macro_tiles.entry(tile).or_default() += count;
        }
        for (id, survives) in other.survivors.into_iter().enumerate() {
            self.survivors[id] |= survives;
        }
        self
    }
}

impl Screener<'_> {
    /// `distinct` is the number of kernels among the accepted candidates, if they were told apart.
    pub(super) fn sum_up(&self, tally: Tally, distinct: Option<u128>, seed: Option<u64>) -> Survey {
        let mut survey = Survey { seed, ..Survey::default() };
        for (verdict, Count { candidates: count, least_index: example }) in tally.verdicts {
            let candidate = self.space.get(example);
            let explanation = candidate.and_then(|one| self.explain(&one)).unwrap_or_default();
            survey.judged += count;
            match verdict {
                Verdict::Accepted => {}
                Verdict::Rejected(rule) => {
                    survey.rejected += count;
                    survey.rules.push(RuleCount { rule, count, example, explanation });
                }
                Verdict::Unjudged(gap) => {
                    survey.unjudged += count;
                    survey.gaps.push(GapCount { gap, count, example, explanation });
                }
            }
        }
        survey.rules.sort_by_key(|rule| Reverse(rule.count));
        survey.gaps.sort_by_key(|gap| Reverse(gap.count));
        for (macro_tile, count) in tally.macro_tiles {
            survey.macro_tiles.push(TileCount { macro_tile, count });
        }

        let plausible = survey.judged - survey.rejected;
        survey.candidates = survey.judged;
        survey.plausible = plausible.try_into().unwrap_or(u64::MAX);
        survey.dead = Dead::of(self.space, &tally.survivors);
        if let Some(distinct) = distinct {
            let kernels = distinct + survey.unjudged;
            survey.kernels = Some(kernels);
            survey.duplicates = Some(plausible - kernels);
            survey.only_duplicates = Dead::of(self.space, &tally.needed).without(&survey.dead);
        }
        if !self.conditions.is_empty() {
            survey.dead = survey.dead.without(&self.unselected_values());
        }
        survey
    }

    /// The values that no selected candidate has, of which nothing was learnt.
    fn unselected_values(&self) -> Dead {
        let mut is_selected = vec![false; self.space.settings().len()];
        for subspace in self.space.subspaces(&self.conditions) {
            for setting in subspace.dials().iter().flat_map(Dial::settings) {
                is_selected[setting.id()] = true;
            }
        }
        Dead::of(self.space, &is_selected)
    }
}
