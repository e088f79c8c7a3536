//! The order in which a group is benchmarked.

use serde::Serialize;

use crate::{Axis, CandidateSpace, SizeSpace};

/// One stage of a plan. The plan keeps a set of live permutations, at first one.
///
/// Counts are upper bounds: at run time, invalid and duplicate kernels drop out.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "stage", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Stage {
    /// Multiplies the live permutations by the values of one axis.
    #[non_exhaustive]
    Fork {
        /// The parameter, or those that an entry of `Groups` sets together.
        names: Vec<String>,
        /// How many values or alternatives it has.
        values: u128,
        /// How many permutations are live afterwards.
        live: u128,
    },
    /// Keeps the best permutation for each combination of these names. Legacy only.
    #[non_exhaustive]
    Join {
        /// The entries of `JoinParameters`.
        names: Vec<String>,
        /// How many permutations are live afterwards.
        live: u128,
    },
    /// Builds kernels and times them.
    Step(Step),
}

/// A benchmark: each live permutation is tried with each combination of the step's own values.
#[derive(Clone, Debug, Serialize)]
pub struct Step {
    pub(crate) name: String,
    pub(crate) tries: Vec<Axis>,
    pub(crate) permutations: u128,
    pub(crate) candidates: u128,
    pub(crate) sizes: SizeSpace,
}

impl Stage {
    /// How many permutations are live after the stage.
    pub fn live(&self) -> u128 {
        match self {
            Self::Fork { live, .. } | Self::Join { live, .. } => *live,
            Self::Step(step) => step.permutations,
        }
    }
}

impl Step {
    /// `None` if the count of candidates is past 128 bits.
    pub(crate) fn new(
        position: usize,
        tries: Vec<Axis>,
        permutations: u128,
        sizes: SizeSpace,
    ) -> Option<Self> {
        let mut name = format!("{position:02}");
        let mut candidates = permutations;
        for axis in &tries {
            name += &format!("_{}", axis.parameter());
            candidates = candidates.checked_mul(axis.len())?;
        }
        if tries.is_empty() {
            name += "_Final";
        }
        Some(Self { name, tries, permutations, candidates, sizes })
    }

    /// Upstream's name for the step's folder: `01_WorkGroupMapping`, `02_Final`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The parameters whose best value the step finds. A final step has none.
    pub fn tries(&self) -> &[Axis] {
        &self.tries
    }

    /// How many permutations are live.
    pub fn permutations(&self) -> u128 {
        self.permutations
    }

    /// How many kernels the step asks for.
    pub fn candidates(&self) -> u128 {
        self.candidates
    }

    /// The sizes at which they are timed.
    pub fn sizes(&self) -> &SizeSpace {
        &self.sizes
    }
}

/// One stage for each axis. None has more than the space's own count, which overlaps can make
/// smaller than the product.
pub(crate) fn fork_stages(space: &CandidateSpace) -> Vec<Stage> {
    let mut stages = Vec::new();
    let mut product = 1_u128;
    for axis in space.axes() {
        let names = vec![axis.parameter().to_string()];
        product = product.saturating_mul(axis.len());
        stages.push(Stage::Fork { names, values: axis.len(), live: product.min(space.len()) });
    }
    for joint in space.joint_axes() {
        let names = joint.names().into_iter().map(str::to_owned).collect();
        product = product.saturating_mul(joint.choices());
        stages.push(Stage::Fork { names, values: joint.choices(), live: product.min(space.len()) });
    }
    stages
}
