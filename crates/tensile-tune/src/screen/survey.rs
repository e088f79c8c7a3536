//! The verdicts on a whole group, added up.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Serialize;
use tensile_config::Candidate;

use super::{Dead, Gap, Judgement, Rejection, Screener, Verdict};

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
    /// How many candidates were put before the rules: all, or the sample.
    pub judged: u64,
    /// How many of those no rule rejects.
    pub plausible: u64,
    /// How many of the plausible ones got no verdict, since the rules stop short of them.
    pub unjudged: u64,
    /// The seed, if they were a sample.
    pub seed: Option<u64>,
    /// The rules that rejected any, the commonest first.
    pub rules: Vec<RuleCount>,
    /// Why the unjudged ones are so, the commonest reason first.
    pub gaps: Vec<GapCount>,
    /// The macro tiles of the plausible candidates, each with its count.
    pub macro_tiles: Vec<TileCount>,
    /// The listed values that no plausible candidate has. A sample may just have missed them.
    #[serde(skip)]
    pub dead: Dead,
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

/// The candidates that are unjudged for one reason.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GapCount {
    /// The reason.
    pub gap: Gap,
    /// How many there are.
    pub count: u64,
    /// The index of the first.
    pub example: u128,
    /// Where the rules stop for that one.
    pub explanation: String,
}

/// The counts of one thread, or of several merged.
struct Tally {
    verdicts: BTreeMap<Verdict, Count>,
    macro_tiles: BTreeMap<[i64; 2], u64>,
    /// By a setting's id, whether a plausible candidate has it.
    survivors: Vec<bool>,
}

#[derive(Clone, Copy)]
struct Count {
    candidates: u64,
    least_index: u128,
}

impl<'a> Screener<'a> {
    /// Judges the whole group, or a sample of it, on rayon's threads and in constant memory.
    pub fn survey(&self, sampling: Sampling) -> Survey {
        gfxspec_threads::start();
        if self.space.len() <= sampling.above {
            return self.sum_up(self.tally(self.space.par_iter()), None);
        }
        let draws = (0..sampling.draws).into_par_iter();
        let sample = draws.filter_map(|draw| self.draw(sampling.seed, draw));
        self.sum_up(self.tally(sample), Some(sampling.seed))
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
        let settings = self.space.settings().len();
        // rayon gives each piece of the work a tally of its own, and then merges them.
        let pieces = candidates.fold(
            || Tally::new(settings),
            |mut tally, candidate| {
                tally.add(&candidate, self.judge(&candidate));
                tally
            },
        );
        pieces.reduce(|| Tally::new(settings), Tally::merge)
    }

    fn sum_up(&self, tally: Tally, seed: Option<u64>) -> Survey {
        let mut survey = Survey {
            judged: 0,
            plausible: 0,
            unjudged: 0,
            seed,
            rules: Vec::new(),
            gaps: Vec::new(),
            macro_tiles: Vec::new(),
            dead: Dead::of(self.space, &tally.survivors),
        };
        for (verdict, Count { candidates: count, least_index: example }) in tally.verdicts {
            let candidate = self.space.get(example);
            let explanation = candidate.and_then(|one| self.explain(&one)).unwrap_or_default();
            survey.judged += count;
            match verdict {
                Verdict::Rejected(rule) => {
                    survey.rules.push(RuleCount { rule, count, example, explanation });
                }
                Verdict::Accepted => survey.plausible += count,
                Verdict::Unjudged(gap) => {
                    survey.plausible += count;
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
        survey
    }
}

impl Tally {
    fn new(settings: usize) -> Self {
        Self {
            verdicts: BTreeMap::new(),
            macro_tiles: BTreeMap::new(),
            survivors: vec![false; settings],
        }
    }

    fn add(&mut self, candidate: &Candidate<'_>, judgement: Judgement) {
        self.count(judgement.verdict, Count { candidates: 1, least_index: candidate.index() });
        if !judgement.is_plausible() {
            return;
        }
        for setting in candidate.settings() {
            self.survivors[setting.id()] = true;
        }
        if let Some(derived) = judgement.derived {
            *self.macro_tiles.entry([derived.macro_tile0, derived.macro_tile1]).or_default() += 1;
        }
    }

    fn count(&mut self, verdict: Verdict, more: Count) {
        let count = self.verdicts.entry(verdict).or_insert(Count { candidates: 0, ..more });
        count.candidates += more.candidates;
        count.least_index = count.least_index.min(more.least_index);
    }

    fn merge(mut self, other: Self) -> Self {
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
