//! Counting a space, and finding an index in it.
//!
//! One choice from each joint axis makes a *block*: the run of candidates in which only the plain
//! axes turn. With [`Overlap::Rests`] an axis that the choice overrides stands still, so blocks
//! differ in length. Their sum is worked out for each set of overridden axes, not for each block.

use std::collections::{BTreeSet, HashMap};

use super::{Alternative, Parts};
use crate::upstream::Overlap;

/// A config that needs more sums than this was built to be hard.
const MOST_SUMS: usize = 200_000;

/// The indices of the plain axes that stand still.
type Resting = BTreeSet<usize>;

/// The candidates from some level on, by what the levels before it have put to rest.
type Sums = HashMap<Resting, u128>;

/// The choice from one joint axis.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pick {
    pub(super) alternative: usize,
    pub(super) variant: u128,
}

/// Where a candidate is.
pub(super) struct Place {
    /// Its block, by joint axis.
    pub(super) picks: Vec<Pick>,
    /// Its position within that block.
    pub(super) offset: u128,
}

/// The blocks that take the same alternatives, and differ only in their variants.
pub(super) struct Region {
    /// Its first block, by joint axis.
    pub(super) picks: Vec<Pick>,
    /// The index of its first candidate.
    pub(super) start: u128,
    /// By joint axis, the distance from one variant to the next.
    pub(super) variant_strides: Vec<u128>,
}

/// An iterator over all regions.
pub(super) struct Regions<'a> {
    blocks: &'a Blocks,
    /// By level, the alternative of the next region. `None` after the last.
    alternatives: Option<Vec<usize>>,
    /// By level, the candidates of the alternatives before that one.
    passed: Vec<u128>,
}

#[derive(Clone, Debug)]
pub(super) struct Blocks {
    /// The joint axes, the slowest first.
    levels: Vec<Level>,
    /// For each level, and one past the last.
    sums: Vec<Sums>,
    total: u128,
}

#[derive(Clone, Debug)]
struct Level {
    joint_axis: usize,
    /// One for each alternative.
    branches: Vec<Branch>,
}

#[derive(Clone, Debug)]
struct Branch {
    variants: u128,
    /// The axes that the alternative puts to rest.
    overridden: Resting,
}

impl Blocks {
    /// `None` if the count is past 128 bits, or cannot be had in reasonable time.
    pub(super) fn new(parts: &Parts) -> Option<Self> {
        let levels = levels(parts);
        let reachable = reachable_sets(&levels)?;
        let mut sums = vec![Sums::new(); reachable.len()];
        // Each level's sums are made of those of the next, so the last comes first.
        for (depth, sets) in reachable.into_iter().enumerate().rev() {
            for resting in sets {
                let sum = match levels.get(depth) {
                    Some(level) => level.sum(&resting, &sums[depth + 1])?,
                    None => block_length(parts, &resting)?,
                };
                // A count that saturated on its way here ends up as this.
                if sum == u128::MAX {
                    return None;
                }
                sums[depth].insert(resting, sum);
            }
        }
        let total = if parts.is_void { 0 } else { sums[0][&Resting::new()] };
        Some(Self { levels, sums, total })
    }

    pub(super) fn total(&self) -> u128 {
        self.total
    }

    pub(super) fn locate(&self, index: u128) -> Place {
        let mut picks = vec![Pick::default(); self.levels.len()];
        let mut offset = index;
        let mut resting = Resting::new();
        for (depth, level) in self.levels.iter().enumerate() {
            for (alternative, branch) in level.branches.iter().enumerate() {
                let resting_below = &resting | &branch.overridden;
                let per_variant = self.sums[depth + 1][&resting_below];
                if offset < branch.variants * per_variant {
                    picks[level.joint_axis] = Pick { alternative, variant: offset / per_variant };
                    offset %= per_variant;
                    resting = resting_below;
                    break;
                }
                offset -= branch.variants * per_variant;
            }
        }
        Place { picks, offset }
    }

    pub(super) fn regions(&self) -> Regions<'_> {
        let levels = self.levels.len();
        let alternatives = if self.total == 0 { None } else { Some(vec![0; levels]) };
        Regions { blocks: self, alternatives, passed: vec![0; levels] }
    }

    /// Moves to the next block. False after the last.
    pub(super) fn advance(&self, picks: &mut [Pick]) -> bool {
        for level in self.levels.iter().rev() {
            let pick = &mut picks[level.joint_axis];
            if pick.variant + 1 < level.branches[pick.alternative].variants {
                pick.variant += 1;
                return true;
            }
            if pick.alternative + 1 < level.branches.len() {
                *pick = Pick { alternative: pick.alternative + 1, variant: 0 };
                return true;
            }
            *pick = Pick::default();
        }
        false
    }

    /// The plain axes that turn within a block, the fastest first.
    pub(super) fn turning_axes(&self, parts: &Parts, picks: &[Pick]) -> Vec<usize> {
        let mut resting = Resting::new();
        for level in &self.levels {
            let pick = picks[level.joint_axis];
            resting.extend(&level.branches[pick.alternative].overridden);
        }
        (0..parts.axes.len()).filter(|axis| !resting.contains(axis)).collect()
    }
}

impl Iterator for Regions<'_> {
    type Item = Region;

    fn next(&mut self) -> Option<Region> {
        let mut alternatives = self.alternatives.take()?;
        let levels = &self.blocks.levels;
        let mut region = Region {
            picks: vec![Pick::default(); levels.len()],
            start: self.passed.iter().sum(),
            variant_strides: vec![0; levels.len()],
        };
        let mut resting = Resting::new();
        for (depth, level) in levels.iter().enumerate() {
            resting.extend(&level.branches[alternatives[depth]].overridden);
            region.picks[level.joint_axis].alternative = alternatives[depth];
            region.variant_strides[level.joint_axis] = self.blocks.sums[depth + 1][&resting];
        }

        // Step on like an odometer, whose last level turns fastest.
        for (depth, level) in levels.iter().enumerate().rev() {
            if alternatives[depth] + 1 < level.branches.len() {
                let variants = level.branches[alternatives[depth]].variants;
                self.passed[depth] += variants * region.variant_strides[level.joint_axis];
                alternatives[depth] += 1;
                self.alternatives = Some(alternatives);
                break;
            }
            alternatives[depth] = 0;
            self.passed[depth] = 0;
        }
        Some(region)
    }
}

impl Level {
    /// The candidates from this level on, where `resting` stand still already.
    fn sum(&self, resting: &Resting, below: &Sums) -> Option<u128> {
        let mut sum = 0_u128;
        for branch in &self.branches {
            let per_variant = below[&(resting | &branch.overridden)];
            sum = sum.checked_add(branch.variants.checked_mul(per_variant)?)?;
        }
        Some(sum)
    }
}

fn levels(parts: &Parts) -> Vec<Level> {
    let mut levels = Vec::new();
    for (joint_axis, joint) in parts.joint_axes.iter().enumerate() {
        let branches = joint.alternatives().iter().map(|one| branch(one, parts)).collect();
        levels.push(Level { joint_axis, branches });
    }
    if parts.overlap == Overlap::Repeats {
        levels.reverse();
    }
    levels
}

fn branch(alternative: &Alternative, parts: &Parts) -> Branch {
    let mut overridden = Resting::new();
    if parts.overlap == Overlap::Rests {
        for (index, axis) in parts.axes.iter().enumerate() {
            if alternative.sets(axis.parameter()) {
                overridden.insert(index);
            }
        }
    }
    Branch { variants: alternative.variants(), overridden }
}

/// For each level and one past the last, every set of axes that can be at rest on reaching it.
fn reachable_sets(levels: &[Level]) -> Option<Vec<BTreeSet<Resting>>> {
    let mut reachable = vec![BTreeSet::from([Resting::new()])];
    for (depth, level) in levels.iter().enumerate() {
        let added: BTreeSet<&Resting> = level.branches.iter().map(|one| &one.overridden).collect();
        if reachable[depth].len().saturating_mul(added.len()) > MOST_SUMS {
            return None;
        }
        let mut next = BTreeSet::new();
        for before in &reachable[depth] {
            next.extend(added.iter().map(|&overridden| before | overridden));
        }
        reachable.push(next);
    }
    Some(reachable)
}

fn block_length(parts: &Parts, resting: &Resting) -> Option<u128> {
    let mut length = 1_u128;
    for (index, axis) in parts.axes.iter().enumerate() {
        if !resting.contains(&index) {
            length = length.checked_mul(axis.len())?;
        }
    }
    Some(length)
}
