//! Counting a space, and finding an index in it.
//!
//! One choice from each joint axis makes a *block*: the run of candidates in which only the plain
//! axes turn. Since 2026 an axis that the choice overrides stands still, so blocks differ in
//! length, and their sum is worked out per set of overridden axes rather than per block.

use std::collections::{BTreeSet, HashMap};

use super::{Alternative, Parts};

/// A config that needs more sums than this was built to be hard.
const MOST_SUMS: usize = 200_000;

/// What happens to an axis that `Groups` overrides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Overlap {
    /// It turns all the same, which makes duplicates; and the first joint axis turns fastest.
    Repeats,
    /// It stands still; and the last joint axis turns fastest. So it is since 2026.
    Rests,
}

/// The indices of the plain axes that stand still.
type Resting = BTreeSet<usize>;

/// The choice from one joint axis.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pick {
    pub(super) alternative: usize,
    pub(super) variant: u128,
}

#[derive(Clone, Debug)]
pub(super) struct Blocks {
    /// The joint axes, the slowest first.
    levels: Vec<Level>,
    /// For each level and one past the last: the candidates from there on, by what already rests.
    sums: Vec<HashMap<Resting, u128>>,
    total: u128,
}

#[derive(Clone, Debug)]
struct Level {
    joint_axis: usize,
    /// For each alternative, its variants and the axes that it stills.
    alternatives: Vec<(u128, Resting)>,
}

impl Blocks {
    /// `None` if the count is past 128 bits, or cannot be had in reasonable time.
    pub(super) fn new(parts: &Parts) -> Option<Self> {
        let levels = levels(parts);
        let mut reachable = vec![BTreeSet::from([Resting::new()])];
        for (depth, level) in levels.iter().enumerate() {
            let stilled: BTreeSet<&Resting> =
                level.alternatives.iter().map(|(_, stilled)| stilled).collect();
            if reachable[depth].len().saturating_mul(stilled.len()) > MOST_SUMS {
                return None;
            }
            reachable.push(
                reachable[depth]
                    .iter()
                    .flat_map(|before| stilled.iter().map(move |&now| before | now))
                    .collect(),
            );
        }

        let mut sums = vec![HashMap::new(); reachable.len()];
        for (depth, states) in reachable.into_iter().enumerate().rev() {
            for resting in states {
                let sum = match levels.get(depth) {
                    Some(level) => {
                        level.alternatives.iter().try_fold(0_u128, |sum, (variants, stilled)| {
                            sum.checked_add(
                                variants.checked_mul(sums[depth + 1][&(&resting | stilled)])?,
                            )
                        })
                    }
                    None => turning(parts, &resting)
                        .try_fold(1_u128, |count, axis| count.checked_mul(parts.axes[axis].len())),
                };
                sums[depth].insert(resting, sum.filter(|&sum| sum < u128::MAX)?);
            }
        }
        let total = if parts.is_void { 0 } else { sums[0][&Resting::new()] };
        Some(Self { levels, sums, total })
    }

    pub(super) fn total(&self) -> u128 {
        self.total
    }

    /// The picks of the block that holds `index`, by joint axis, and the offset within the block.
    pub(super) fn locate(&self, mut index: u128) -> (Vec<Pick>, u128) {
        let mut picks = vec![Pick::default(); self.levels.len()];
        let mut resting = Resting::new();
        for (depth, level) in self.levels.iter().enumerate() {
            for (alternative, (variants, stilled)) in level.alternatives.iter().enumerate() {
                let with_this = &resting | stilled;
                let per_variant = self.sums[depth + 1][&with_this];
                if index < variants * per_variant {
                    picks[level.joint_axis] = Pick { alternative, variant: index / per_variant };
                    (index, resting) = (index % per_variant, with_this);
                    break;
                }
                index -= variants * per_variant;
            }
        }
        (picks, index)
    }

    /// Moves to the next block. False after the last.
    pub(super) fn advance(&self, picks: &mut [Pick]) -> bool {
        self.levels.iter().rev().any(|level| {
            let pick = &mut picks[level.joint_axis];
            pick.variant += 1;
            if pick.variant == level.alternatives[pick.alternative].0 {
                *pick = Pick {
                    alternative: (pick.alternative + 1) % level.alternatives.len(),
                    variant: 0,
                };
            }
            pick.alternative > 0 || pick.variant > 0
        })
    }

    /// The plain axes that turn within a block, the fastest first.
    pub(super) fn turning_axes(&self, parts: &Parts, picks: &[Pick]) -> Vec<usize> {
        let stilled = self
            .levels
            .iter()
            .flat_map(|level| &level.alternatives[picks[level.joint_axis].alternative].1);
        turning(parts, &stilled.copied().collect()).collect()
    }
}

fn levels(parts: &Parts) -> Vec<Level> {
    let stilled_by = |alternative: &Alternative| -> Resting {
        let is_stilled = |&axis: &usize| {
            parts.overlap == Overlap::Rests && alternative.sets(parts.axes[axis].parameter())
        };
        (0..parts.axes.len()).filter(is_stilled).collect()
    };
    let level = |(joint_axis, joint): (usize, &super::JointAxis)| Level {
        joint_axis,
        alternatives: joint
            .alternatives()
            .iter()
            .map(|alternative| (alternative.variants(), stilled_by(alternative)))
            .collect(),
    };
    let in_file_order = parts.joint_axes.iter().enumerate().map(level);
    match parts.overlap {
        Overlap::Repeats => in_file_order.rev().collect(),
        Overlap::Rests => in_file_order.collect(),
    }
}

fn turning(parts: &Parts, resting: &Resting) -> impl Iterator<Item = usize> {
    (0..parts.axes.len()).filter(|axis| !resting.contains(axis))
}
