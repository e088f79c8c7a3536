//! A part of a group's candidates, and where it is best cut in two.

use std::ops::Range;

use tensile_config::{Config, Group, Value};

use super::costing::{Piece, Whole};
use super::witnesses::Witnesses;
use crate::estimate::{BUILD_OF_GROUP, Cost};
use crate::tree;

/// One of a group's lists.
#[derive(Clone, Copy)]
enum List<'a> {
    Values(&'a str),
    Alternatives(usize),
}

/// A product of some items of each of a group's lists.
#[derive(Clone)]
pub(super) struct Part<'w, 'a> {
    whole: &'w Whole<'a>,
    /// Its items of each list: the axes, then the entries of `Groups`. `None` if that stays whole.
    ranges: Vec<Option<Range<usize>>>,
    kernels: f64,
    /// Hand-written kernels are to run once, so they stay with the first part.
    is_first: bool,
}

/// A part that may yet be cut.
pub(super) struct OpenPart<'w, 'a> {
    pub(super) part: Part<'w, 'a>,
    /// `None` if it may be cut anywhere.
    witnesses: Option<Witnesses>,
    is_final: bool,
}

/// Where a part could be cut.
struct Cut {
    list: usize,
    /// How many of the part's items of that list lie before it.
    at: usize,
    /// The share of the part's kernels before it, and after it. A kernel may be on both sides.
    shares: [f64; 2],
}

impl<'a> Part<'_, 'a> {
    fn cost(&self) -> Cost {
        Cost::of_group(self.kernels, self.whole.each)
    }

    pub(super) fn seconds(&self) -> f64 {
        self.cost().seconds()
    }

    pub(super) fn to_piece(&self) -> Piece<'a> {
        let mut sections = self.whole.sections.clone();
        for (list, range) in lists_of(self.whole.group).into_iter().zip(&self.ranges) {
            if let Some(range) = range
                && let Some(items) = list.items(&mut sections)
            {
                *items = items[range.clone()].to_vec();
            }
        }
        if !self.is_first {
            tree::remove(&mut sections, "CustomKernels");
            tree::remove(&mut sections, "InternalSupportParams");
        }
        Piece { group: self.whole.group, sections, cost: self.cost() }
    }
}

impl<'w, 'a> OpenPart<'w, 'a> {
    pub(super) fn new(whole: &'w Whole<'a>, config: &Config, witnesses: Option<Witnesses>) -> Self {
        let joints = whole.group.candidates().joint_axes();
        let mut sections = whole.sections.clone();
        let mut ranges = Vec::new();
        for list in lists_of(whole.group) {
            // Where an alternative runs once however many values it overrides, both parts would run it.
            if !config.repeats_overridden_axes()
                && let List::Values(name) = list
                && joints.iter().any(|joint| joint.names().contains(&name))
            {
                ranges.push(None);
            } else {
                ranges.push(list.items(&mut sections).map(|items| 0..items.len()));
            }
        }
        let part = Part { whole, ranges, kernels: whole.kernels, is_first: true };
        Self { part, witnesses, is_final: false }
    }

    /// Cuts as near as can be to a whole number of shards, each of `mean` seconds without what
    /// every group costs. It returns the second part.
    pub(super) fn cut(&mut self, mean: f64) -> Option<Self> {
        if self.is_final {
            return None;
        }
        let shards = ((self.part.seconds() - BUILD_OF_GROUP) / mean).round().max(2.0);
        let wanted = (shards / 2.0).floor() / shards;
        let cuts = self.possible_cuts();
        let nearest = cuts.into_iter().min_by(|a, b| a.excess(wanted).total_cmp(&b.excess(wanted)));
        let Some(cut) = nearest else {
            self.is_final = true;
            return None;
        };

        let range = self.part.ranges[cut.list].clone()?;
        let mut rest = Part { is_first: false, ..self.part.clone() };
        self.part.ranges[cut.list] = Some(range.start..range.start + cut.at);
        rest.ranges[cut.list] = Some(range.start + cut.at..range.end);
        self.part.kernels *= cut.shares[0];
        rest.kernels *= cut.shares[1];
        let witnesses = self.witnesses.as_mut().map(|found| found.split_off(cut.list, cut.at));
        Some(Self { part: rest, witnesses, is_final: false })
    }

    fn possible_cuts(&self) -> Vec<Cut> {
        let mut cuts = Vec::new();
        for (list, range) in self.part.ranges.iter().enumerate() {
            let len = range.as_ref().map_or(0, Range::len);
            if len < 2 {
                continue;
            }
            let mut safe = Some(1..=len - 1);
            let mut known_shares = None;
            if let Some(witnesses) = &self.witnesses {
                safe = witnesses.safe_cuts(list, len);
                known_shares = witnesses.shares(list, len);
            }
            for at in safe.into_iter().flatten() {
                let even = at as f64 / len as f64;
                let shares = known_shares.as_ref().map_or([even, 1.0 - even], |all| all[at]);
                // A side that has every kernel would end no sooner than the whole.
                if !shares.contains(&1.0) {
                    cuts.push(Cut { list, at, shares });
                }
            }
        }
        cuts
    }
}

impl Cut {
    /// How many times its due the fuller side has, if `wanted` is due to the first.
    fn excess(&self, wanted: f64) -> f64 {
        f64::max(self.shares[0] / wanted, self.shares[1] / (1.0 - wanted))
    }
}

fn lists_of(group: &Group) -> Vec<List<'_>> {
    let mut lists = Vec::new();
    for axis in group.candidates().axes() {
        lists.push(List::Values(axis.parameter().name()));
    }
    lists.extend((0..group.candidates().joint_axes().len()).map(List::Alternatives));
    lists
}

impl List<'_> {
    fn items(self, sections: &mut Value) -> Option<&mut Vec<Value>> {
        match self {
            Self::Values(name) => tree::values_mut(sections, name),
            Self::Alternatives(joint) => {
                let entries = tree::values_mut(sections, "Groups")?;
                tree::items_mut(entries.get_mut(joint)?)
            }
        }
    }
}
