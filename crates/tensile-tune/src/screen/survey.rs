//! The verdicts on a whole group, added up.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Serialize;
use tensile_config::{Candidate, Setting};

use super::{Rejection, Screener};

/// When to judge a sample instead of every candidate.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sampling {
    /// A space larger than this is sampled.
    pub above: u128,
    /// How many candidates are drawn, with replacement.
    pub draws: u64,
    /// The same seed draws the same candidates.
    pub seed: u64,
}

impl Default for Sampling {
    fn default() -> Self {
        Self { above: 20_000_000, draws: 500_000, seed: 0 }
    }
}

/// What screening makes of a group.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Survey {
    /// How many candidates were judged.
    pub judged: u64,
    /// How many of those are plausible.
    pub plausible: u64,
    /// The seed, if they were a sample.
    pub seed: Option<u64>,
    /// The rules that rejected any, the commonest first.
    pub rules: Vec<RuleCount>,
    /// The macro tiles of the plausible candidates, each with its count.
    pub macro_tiles: Vec<TileCount>,
    /// By the setting's id.
    #[serde(skip)]
    survivors: Vec<bool>,
}

/// How many plausible candidates have one macro tile.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct TileCount {
    /// The tile, along M and N.
    pub macro_tile: [i64; 2],
    /// How many have it.
    pub count: u64,
}

/// What one rule rejected.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RuleCount {
    /// The rule.
    pub rule: Rejection,
    /// How many candidates it rejected.
    pub count: u64,
    /// The index of the first.
    pub example: u128,
    /// Why that one is rejected.
    pub explanation: String,
}

impl Survey {
    /// Whether any plausible candidate, of those judged, has this setting.
    pub fn survives(&self, setting: &Setting) -> bool {
        self.survivors.get(setting.id()).is_some_and(|&survives| survives)
    }
}

#[derive(Clone)]
struct Tally {
    /// The count and the least index, by the rule's position.
    rules: Vec<(u64, u128)>,
    plausible: u64,
    macro_tiles: BTreeMap<[i64; 2], u64>,
    survivors: Vec<bool>,
}

impl<'a> Screener<'a> {
    /// Judges the whole group, or a sample of it, on rayon's threads and in constant memory.
    pub fn survey(&self, sampling: Sampling) -> Survey {
        gfxspec_threads::start();
        let seed = (self.space.len() > sampling.above).then_some(sampling.seed);
        let tally = match seed {
            None => self.tally(self.space.par_iter()),
            Some(seed) => {
                let draws = (0..sampling.draws).into_par_iter();
                self.tally(draws.filter_map(|draw| self.draw(seed, draw)))
            }
        };
        let rule_count = |(&rule, &(count, example)): (&Rejection, &(u64, u128))| {
            let explanation = self.explain(&self.space.get(example)?)?;
            Some(RuleCount { rule, count, example, explanation })
        };
        let mut rules: Vec<_> =
            Rejection::ALL.iter().zip(&tally.rules).filter_map(rule_count).collect();
        rules.sort_by_key(|rule| Reverse(rule.count));
        Survey {
            judged: tally.plausible + rules.iter().map(|rule| rule.count).sum::<u64>(),
            plausible: tally.plausible,
            seed,
            rules,
            macro_tiles: tally
                .macro_tiles
                .into_iter()
                .map(|(macro_tile, count)| TileCount { macro_tile, count })
                .collect(),
            survivors: tally.survivors,
        }
    }

    /// Every candidate if there are at most `count`, and otherwise that many drawn from all over.
    pub(crate) fn spread(&self, count: u64) -> Box<dyn Iterator<Item = Candidate<'a>> + '_> {
        if self.space.len() <= count.into() {
            Box::new(self.space.iter())
        } else {
            Box::new((0..count).filter_map(|draw| self.draw(0, draw)))
        }
    }

    /// Each draw has a generator of its own, so the order in which threads make them is of no account.
    fn draw(&self, seed: u64, draw: u64) -> Option<Candidate<'a>> {
        let base = fastrand::Rng::with_seed(seed).u64(..);
        let mut dice = fastrand::Rng::with_seed(base.wrapping_add(draw)).fork();
        self.space.get(dice.u128(..self.space.len()))
    }

    fn tally<'c>(&self, candidates: impl ParallelIterator<Item = Candidate<'c>>) -> Tally {
        let empty = || Tally {
            rules: vec![(0, u128::MAX); Rejection::ALL.len()],
            plausible: 0,
            macro_tiles: BTreeMap::new(),
            survivors: vec![false; self.space.settings().len()],
        };
        let count = |mut tally: Tally, candidate: Candidate<'_>| {
            let verdict = self.judge(&candidate);
            if let Some(rule) = verdict.rule {
                tally.reject(rule as usize, (1, candidate.index()));
                return tally;
            }
            tally.plausible += 1;
            candidate.settings().iter().for_each(|setting| tally.survivors[setting.id()] = true);
            if let Some(derived) = verdict.derived {
                *tally
                    .macro_tiles
                    .entry([derived.macro_tile0, derived.macro_tile1])
                    .or_default() += 1;
            }
            tally
        };
        candidates.fold(empty, count).reduce(empty, Tally::merge)
    }
}

impl Tally {
    fn reject(&mut self, rule: usize, (count, first): (u64, u128)) {
        let (total, least) = &mut self.rules[rule];
        (*total, *least) = (*total + count, first.min(*least));
    }

    fn merge(mut self, other: Self) -> Self {
        other.rules.into_iter().enumerate().for_each(|(rule, counted)| self.reject(rule, counted));
        self.plausible += other.plausible;
        other
            .macro_tiles
            .into_iter()
            .for_each(|(tile, count)| *self.macro_tiles.entry(tile).or_default() += count);
        self.survivors
            .iter_mut()
            .zip(other.survivors)
            .for_each(|(survives, also)| *survives |= also);
        self
    }
}
