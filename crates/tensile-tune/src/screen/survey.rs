//! The verdicts on a whole group, added up.

use std::time::Duration;

use serde::Serialize;

use super::{Dead, Gap, Rejection, Screener};

/// When to judge a sample, in place of counting exactly.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sampling {
    /// How long counting may take.
    pub budget: Duration,
    /// How many candidates are drawn after that, with replacement.
    pub draws: u64,
    /// The same seed draws the same candidates.
    pub seed: u64,
}

impl Default for Sampling {
    fn default() -> Self {
        Self { budget: Duration::from_secs(5), draws: 500_000, seed: 0 }
    }
}

/// What screening makes of a group.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Survey {
    /// How many candidates are selected.
    pub candidates: u128,
    /// How many were put before the rules: all, or the sample. The other counts are of these.
    pub judged: u128,
    /// How many a rule rejects.
    pub rejected: u128,
    /// How many no rule rejects. It stops at `u64::MAX`, where `judged - rejected` goes on.
    pub plausible: u64,
    /// How many of the plausible ones got no verdict, since the rules stop short of them.
    pub unjudged: u128,
    /// How many of the plausible ones are the same kernel as an earlier one. `None` where
    /// [`kernels`](Self::kernels) is.
    pub duplicates: Option<u128>,
    /// What a run logs "after SolutionStructs". Each unjudged candidate counts as one, so with any of
    /// those it is an upper bound.
    ///
    /// `None` for a sample, for a version that does not [tell kernels
    /// apart](Screener::tells_kernels_apart), and for millions of kernels that share nothing.
    pub kernels: Option<u128>,
    /// The seed, if they were a sample.
    pub seed: Option<u64>,
    /// The rules that rejected any, the commonest first.
    pub rules: Vec<RuleCount>,
    /// Why the unjudged ones are so, the commonest reason first.
    pub gaps: Vec<GapCount>,
    /// The macro tiles of the plausible candidates, each with its count.
    pub macro_tiles: Vec<TileCount>,
    /// The listed values that no plausible candidate has. A sample may just have missed them.
    pub dead: Dead,
    /// The other listed values that only repeat kernels. All of them can go at once.
    pub only_duplicates: Dead,
}

/// How many plausible candidates have one macro tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TileCount {
    /// The tile, along M and N.
    pub macro_tile: [i64; 2],
    /// How many have it.
    pub count: u128,
}

/// What one rule rejected.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RuleCount {
    /// The rule.
    pub rule: Rejection,
    /// How many candidates it rejected.
    pub count: u128,
    /// The index of the first.
    pub example: u128,
    /// Why that one is rejected.
    pub explanation: String,
}

/// The candidates that are unjudged for one reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GapCount {
    /// The reason.
    pub gap: Gap,
    /// How many there are.
    pub count: u128,
    /// The index of the first.
    pub example: u128,
    /// Where the rules stop for that one.
    pub explanation: String,
}

impl Screener<'_> {
    /// Counts exactly, or judges a sample if that takes too long.
    pub fn survey(&self, sampling: Sampling) -> Survey {
        match self.count(sampling.budget) {
            Some(survey) => survey,
            None => self.sample(sampling),
        }
    }
}
