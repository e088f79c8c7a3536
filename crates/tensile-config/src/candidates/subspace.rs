//! A space as a few plain products, so that many candidates can be reasoned about at once.
//!
//! This file alone knows what `Groups` does to such a product: which values show in a candidate, and
//! which are overridden and only repeat it.

use super::blocks::Region;
use super::{Axis, CandidateSpace, Condition, Setting};

/// The candidates that take one alternative of each entry of `Groups`, or some of those: every
/// combination of the values of its [`dials`](Self::dials).
#[derive(Clone, Debug)]
pub struct Subspace<'a> {
    space: &'a CandidateSpace,
    /// The index from which the offsets of the dials count.
    start: u128,
    dials: Vec<Dial<'a>>,
    /// How often overridden values repeat each combination.
    repeats: u128,
}

/// The values that one parameter takes within a [`Subspace`]. There is at least one.
#[derive(Clone, Debug)]
pub struct Dial<'a> {
    settings: Vec<&'a Setting>,
    offsets: Vec<u128>,
}

impl CandidateSpace {
    /// The candidates that meet every condition, as subspaces that share no candidate.
    pub fn subspaces<'a>(
        &'a self,
        conditions: &'a [Condition],
    ) -> impl Iterator<Item = Subspace<'a>> + 'a {
        self.blocks.regions().filter_map(move |region| {
            let mut subspace = Subspace::of(self, &region);
            for condition in conditions {
                subspace = subspace.meeting(condition)?;
            }
            Some(subspace)
        })
    }
}

impl<'a> Subspace<'a> {
    fn of(space: &'a CandidateSpace, region: &Region) -> Self {
        let mut subspace = Self { space, start: region.start, dials: Vec::new(), repeats: 1 };
        let mut stride = 1;
        for index in space.blocks.turning_axes(&space.parts, &region.picks) {
            let axis = &space.axes()[index];
            subspace.add(axis, stride);
            stride *= axis.len();
        }
        for (number, joint) in space.joint_axes().iter().enumerate() {
            let alternative = &joint.alternatives()[region.picks[number].alternative];
            // Within an alternative the last name turns fastest.
            let mut stride = region.variant_strides[number] * alternative.variants();
            for axis in alternative.axes() {
                stride /= axis.len();
                subspace.add(axis, stride);
            }
        }
        subspace
    }

    /// `stride` is the distance between two candidates that differ by one value of the axis.
    fn add(&mut self, axis: &Axis, stride: u128) {
        let settings: Vec<&Setting> = self.space.settings_of(axis).iter().collect();
        let offsets = (0..axis.len()).map(|position| position * stride).collect();
        let dial = Dial { settings, offsets };
        match self.position_of(axis.parameter().name()) {
            Some(overridden) => {
                self.repeats *= self.dials[overridden].settings.len() as u128;
                self.dials[overridden] = dial;
            }
            None => self.dials.push(dial),
        }
    }

    fn position_of(&self, name: &str) -> Option<usize> {
        self.dials.iter().position(|dial| dial.settings[0].parameter().name() == name)
    }

    fn meeting(self, condition: &Condition) -> Option<Self> {
        if let Some(dial) = self.position_of(condition.name()) {
            return self.narrowed(dial, |setting| condition.allows(setting.value()));
        }
        let value = self.space.base_value(condition.name())?;
        if condition.allows(value) { Some(self) } else { None }
    }

    /// How many candidates there are. It is never zero.
    #[expect(clippy::len_without_is_empty, reason = "no subspace is empty")]
    pub fn len(&self) -> u128 {
        let mut len = self.repeats;
        for dial in &self.dials {
            len *= dial.settings.len() as u128;
        }
        len
    }

    /// One for each parameter that its candidates set. The rest have their
    /// [base value](CandidateSpace::base_value).
    pub fn dials(&self) -> &[Dial<'a>] {
        &self.dials
    }

    /// The index of the candidate that has the first value of every dial, which is the least.
    pub fn first_index(&self) -> u128 {
        self.start + self.dials.iter().map(|dial| dial.offsets[0]).sum::<u128>()
    }

    /// The part in which a dial, given by its position, has only the values to keep. `None` if that
    /// leaves none.
    pub fn narrowed(&self, dial: usize, keep: impl Fn(&Setting) -> bool) -> Option<Self> {
        let old = self.dials.get(dial)?;
        let mut new = Dial { settings: Vec::new(), offsets: Vec::new() };
        for (&setting, &offset) in old.settings.iter().zip(&old.offsets) {
            if keep(setting) {
                new.settings.push(setting);
                new.offsets.push(offset);
            }
        }
        if new.settings.is_empty() {
            return None;
        }
        let mut part = self.clone();
        part.dials[dial] = new;
        Some(part)
    }
}

impl<'a> Dial<'a> {
    /// Its values, in the order of the config.
    pub fn settings(&self) -> &[&'a Setting] {
        &self.settings
    }

    /// What a candidate's index gains when the dial turns from its first value to this one.
    pub fn offset(&self, position: usize) -> u128 {
        self.offsets[position] - self.offsets[0]
    }
}
