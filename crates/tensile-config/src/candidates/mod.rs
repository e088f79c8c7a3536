//! A group's fork permutations, as a space that is counted and indexed but never stored.

mod axis;
mod blocks;
mod subspace;
mod walk;

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;
use serde::ser::SerializeStruct;
use yamldoc::Value;

use crate::table::TableData;
use crate::upstream::Overlap;
use crate::{Parameter, Tile};
pub use axis::{Alternative, Axis, JointAxis, Setting};
use blocks::Blocks;
pub use subspace::{Dial, Subspace};
pub use walk::{Candidates, Condition};

/// Every fork permutation of a group, in upstream's order.
#[derive(Clone)]
pub struct CandidateSpace {
    parts: Parts,
    /// The values of all axes and alternatives, so that a candidate is a few indices.
    settings: Vec<Setting>,
    blocks: Blocks,
}

/// What a space is made from.
#[derive(Clone)]
pub(crate) struct Parts {
    pub(crate) table: Arc<TableData>,
    /// The first turns fastest.
    pub(crate) axes: Vec<Axis>,
    pub(crate) joint_axes: Vec<JointAxis>,
    /// Each with one value.
    pub(crate) constants: Vec<Axis>,
    /// Parameters that a legacy benchmark step settles at run time, so that no default holds.
    pub(crate) undecided: Vec<Parameter>,
    pub(crate) overlap: Overlap,
    /// Whether there are no candidates, whatever the axes.
    pub(crate) is_void: bool,
    /// What `WavefrontSize: -1` means.
    pub(crate) automatic_wavefront: u64,
}

/// One fork permutation.
#[derive(Clone)]
pub struct Candidate<'a> {
    space: &'a CandidateSpace,
    index: u128,
    settings: Vec<&'a Setting>,
}

impl CandidateSpace {
    /// `None` if the space is too large to count.
    pub(crate) fn new(mut parts: Parts) -> Option<Self> {
        let mut settings = Vec::new();
        let joint = parts.joint_axes.iter_mut().flat_map(JointAxis::axes_mut);
        for axis in parts.axes.iter_mut().chain(joint) {
            axis.register(&mut settings);
        }
        let blocks = Blocks::new(&parts)?;
        Some(Self { parts, settings, blocks })
    }

    /// How many candidates there are.
    pub fn len(&self) -> u128 {
        self.blocks.total()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The candidate at an index, found without visiting those before it.
    pub fn get(&self, index: u128) -> Option<Candidate<'_>> {
        self.range(index..self.len()).next()
    }

    /// All candidates, one at a time.
    pub fn iter(&self) -> Candidates<'_> {
        self.range(0..self.len())
    }

    /// The candidates whose indices lie in `range`.
    pub fn range(&self, range: Range<u128>) -> Candidates<'_> {
        Candidates::new(self, range, Vec::new())
    }

    /// The candidates that meet every condition. Those that do not are never visited.
    pub fn matching(&self, conditions: &[Condition]) -> Candidates<'_> {
        Candidates::new(self, 0..self.len(), conditions.to_vec())
    }

    /// All candidates, on rayon's threads. Collecting them keeps their order.
    pub fn par_iter(&self) -> impl ParallelIterator<Item = Candidate<'_>> {
        const CHUNK: u128 = 1024;
        let chunks = 0..self.len().div_ceil(CHUNK);
        chunks.into_par_iter().flat_map_iter(move |chunk| {
            let start = chunk * CHUNK;
            self.range(start..start.saturating_add(CHUNK))
        })
    }

    /// The parameters with several values. The first turns fastest.
    pub fn axes(&self) -> &[Axis] {
        &self.parts.axes
    }

    /// The entries of `Groups`. They turn slower than the axes, and override them.
    pub fn joint_axes(&self) -> &[JointAxis] {
        &self.parts.joint_axes
    }

    /// The parameters that the config sets to a single value.
    pub fn constants(&self) -> &[Axis] {
        &self.parts.constants
    }

    /// Every setting that a candidate can have, at the position of its [`Setting::id`].
    pub fn settings(&self) -> &[Setting] {
        &self.settings
    }

    /// The settings of one of this space's axes, in the order of its values.
    pub fn settings_of(&self, axis: &Axis) -> &[Setting] {
        let ids = axis.first_setting..axis.first_setting + axis.values().len();
        let settings = self.settings.get(ids).unwrap_or_default();
        // The ids of another space's axis would pick the settings of some other parameter.
        if settings.iter().all(|setting| setting.parameter() == axis.parameter()) {
            settings
        } else {
            &[]
        }
    }

    /// The parameters that can differ between candidates, each once.
    pub fn varying(&self) -> Vec<&Parameter> {
        let mut parameters: Vec<&Parameter> = Vec::new();
        for setting in &self.settings {
            if !parameters.contains(&setting.parameter()) {
                parameters.push(setting.parameter());
            }
        }
        parameters
    }

    /// Every parameter that the dialect has or the config sets, in the table's order.
    pub fn all_parameters(&self) -> Vec<Parameter> {
        let written =
            self.varying().into_iter().chain(self.constants().iter().map(Axis::parameter));
        let mut all: Vec<Parameter> =
            self.parts.table.parameters.iter().map(Parameter::listed).collect();
        for parameter in written {
            if parameter.key().is_none() && !all.contains(parameter) {
                all.push(parameter.clone());
            }
        }
        all
    }

    /// The value that a parameter has where a candidate does not set it: a constant, or the default.
    pub fn base_value(&self, name: &str) -> Option<&Value> {
        for constant in self.constants() {
            if constant.parameter().name() == name {
                return Some(constant.values().first()?.value());
            }
        }
        if self.parts.undecided.iter().any(|parameter| parameter.name() == name) {
            return None;
        }
        self.parts.table.parameters.default_of(name)
    }
}

impl<'a> Candidate<'a> {
    /// The space that it is in.
    pub fn space(&self) -> &'a CandidateSpace {
        self.space
    }

    /// The position in its space, from 0.
    pub fn index(&self) -> u128 {
        self.index
    }

    /// What sets this candidate apart: the axes, and whatever its `Groups` alternatives set.
    pub fn settings(&self) -> &[&'a Setting] {
        &self.settings
    }

    /// Which of an axis's values it has. `None` if `Groups` overrides the axis.
    pub fn position_in(&self, axis: &Axis) -> Option<usize> {
        let own = self.settings.iter().find(|setting| setting.parameter() == axis.parameter())?;
        let position = own.id().checked_sub(axis.first_setting)?;
        if position < axis.values().len() { Some(position) } else { None }
    }

    /// For each [joint axis](CandidateSpace::joint_axes), the position of the alternative that it takes.
    pub fn alternatives(&self) -> Vec<usize> {
        let place = self.space.blocks.locate(self.index);
        place.picks.iter().map(|pick| pick.alternative).collect()
    }

    /// A parameter's value: the candidate's own, a constant, or the default.
    pub fn get(&self, name: &str) -> Option<&'a Value> {
        for setting in &self.settings {
            if setting.parameter().name() == name {
                return Some(setting.value());
            }
        }
        self.space.base_value(name)
    }

    /// The tile that the kernel works on, if the candidate's values give one.
    pub fn tile(&self) -> Option<Tile> {
        Tile::of(self, self.space.parts.automatic_wavefront)
    }
}

impl<'a> IntoIterator for &'a CandidateSpace {
    type Item = Candidate<'a>;
    type IntoIter = Candidates<'a>;

    fn into_iter(self) -> Candidates<'a> {
        self.iter()
    }
}

impl PartialEq for Candidate<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index && self.settings == other.settings
    }
}

/// As a mapping of its [settings](Candidate::settings).
impl Serialize for Candidate<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer
            .collect_map(self.settings.iter().map(|setting| (setting.parameter(), setting.value())))
    }
}

/// As its count and what it is made from, not as its candidates.
impl Serialize for CandidateSpace {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("CandidateSpace", 4)?;
        fields.serialize_field("count", &self.len())?;
        fields.serialize_field("axes", self.axes())?;
        fields.serialize_field("joint_axes", self.joint_axes())?;
        fields.serialize_field("constants", self.constants())?;
        fields.end()
    }
}

impl std::fmt::Debug for Candidate<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {:?}", self.index, self.settings)
    }
}

impl std::fmt::Debug for CandidateSpace {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("CandidateSpace")
            .field("len", &self.len())
            .field("axes", &self.axes())
            .finish_non_exhaustive()
    }
}
