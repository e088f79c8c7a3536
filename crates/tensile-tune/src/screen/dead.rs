//! The listed values that a group can do without.

use tensile_config::{Alternative, Axis, CandidateSpace};

/// What a group lists in vain. Taking it out loses no kernel.
///
/// A list of which nothing survives is not in it: that is overridden by `Groups`, or shares the
/// fate of the whole group.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dead {
    /// For each of [`CandidateSpace::axes`], the positions of its dead values.
    pub values: Vec<Vec<usize>>,
    /// For each of [`CandidateSpace::joint_axes`], the positions of its dead alternatives.
    pub alternatives: Vec<Vec<usize>>,
}

impl Dead {
    /// `survivors` says, by a setting's id, whether it has to stay.
    pub(super) fn of(space: &CandidateSpace, survivors: &[bool]) -> Self {
        let mut dead = Self::default();
        for axis in space.axes() {
            dead.values.push(dead_positions(&survival(space, axis, survivors)));
        }
        for (position, joint) in space.joint_axes().iter().enumerate() {
            let later = &space.joint_axes()[position + 1..];
            let overridden: Vec<&str> = later.iter().flat_map(|joint| joint.names()).collect();
            let mut survival = Vec::new();
            for alternative in joint.alternatives() {
                survival.push(may_survive(space, alternative, &overridden, survivors));
            }
            dead.alternatives.push(dead_positions(&survival));
        }
        dead
    }

    /// Whether it names nothing.
    pub fn is_empty(&self) -> bool {
        self.values.iter().chain(&self.alternatives).all(Vec::is_empty)
    }

    /// What it or `other` names.
    pub(crate) fn with(mut self, other: &Self) -> Self {
        add_positions(&mut self.values, &other.values);
        add_positions(&mut self.alternatives, &other.alternatives);
        self
    }

    /// What it names, and `other` does not.
    pub(super) fn without(mut self, other: &Self) -> Self {
        let own_lists = self.values.iter_mut().chain(&mut self.alternatives);
        for (own, others) in own_lists.zip(other.values.iter().chain(&other.alternatives)) {
            own.retain(|position| others.binary_search(position).is_err());
        }
        self
    }
}

fn add_positions(lists: &mut Vec<Vec<usize>>, more: &[Vec<usize>]) {
    lists.resize(lists.len().max(more.len()), Vec::new());
    for (list, positions) in lists.iter_mut().zip(more) {
        list.extend(positions);
        list.sort_unstable();
    }
}

/// For each of an axis's values, whether it survives.
fn survival(space: &CandidateSpace, axis: &Axis, survivors: &[bool]) -> Vec<bool> {
    space.settings_of(axis).iter().map(|setting| survivors[setting.id()]).collect()
}

fn may_survive(
    space: &CandidateSpace,
    alternative: &Alternative,
    overridden: &[&str],
    survivors: &[bool],
) -> bool {
    for axis in alternative.axes() {
        // What a later entry of `Groups` overrides leaves no trace in a candidate, so it proves nothing.
        if overridden.contains(&axis.parameter().name()) {
            continue;
        }
        if !survival(space, axis, survivors).contains(&true) {
            return false;
        }
    }
    true
}

fn dead_positions(survival: &[bool]) -> Vec<usize> {
    if !survival.contains(&true) {
        return Vec::new();
    }
    (0..survival.len()).filter(|&position| !survival[position]).collect()
}
