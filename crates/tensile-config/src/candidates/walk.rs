//! Walking a candidate space like an odometer, block by block.

use std::ops::Range;

use yamldoc::Value;

use super::blocks::Pick;
use super::{Axis, Candidate, CandidateSpace, Setting};

/// A demand that a parameter have one of some values. Values compare as upstream compares them, so
/// `true` is 1.
#[derive(Clone, Debug)]
pub struct Condition {
    name: String,
    values: Vec<Value>,
}

/// An iterator over candidates. Skipping ahead visits none of those skipped.
#[derive(Clone, Debug)]
pub struct Candidates<'a> {
    conditions: Vec<Condition>,
    end: u128,
    picks: Vec<Pick>,
    /// The indices of the current block.
    block: Range<u128>,
    dials: Vec<Dial<'a>>,
    current: Candidate<'a>,
    state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    /// `current` is the next to give.
    Pending,
    Given,
    Ended,
}

/// An axis within one block.
#[derive(Clone, Debug)]
struct Dial<'a> {
    /// The values that meet the conditions.
    stops: Vec<Stop<'a>>,
    position: usize,
    /// Where it shows among the candidate's settings, unless something overrides it.
    slot: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
struct Stop<'a> {
    setting: &'a Setting,
    /// What it adds to the candidate's index.
    offset: u128,
}

impl Condition {
    /// Demands that the parameter `name` have one of `values`.
    pub fn new(name: impl Into<String>, values: impl IntoIterator<Item = Value>) -> Self {
        Self { name: name.into(), values: values.into_iter().collect() }
    }

    /// The parameter's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether `value` is one of those demanded.
    pub fn allows(&self, value: &Value) -> bool {
        self.values.iter().any(|allowed| allowed.python_eq(value))
    }

    fn rules_out(&self, setting: &Setting) -> bool {
        self.name == setting.parameter().name() && !self.allows(setting.value())
    }

    fn is_met_by(&self, candidate: &Candidate<'_>) -> bool {
        candidate.get(&self.name).is_some_and(|value| self.allows(value))
    }
}

impl<'a> Candidates<'a> {
    pub(super) fn new(
        space: &'a CandidateSpace,
        range: Range<u128>,
        conditions: Vec<Condition>,
    ) -> Self {
        let mut walk = Self {
            conditions,
            end: range.end.min(space.len()),
            picks: Vec::new(),
            block: 0..0,
            dials: Vec::new(),
            current: Candidate { space, index: 0, settings: Vec::new() },
            state: State::Ended,
        };
        walk.seek(range.start);
        walk
    }

    /// The next candidate, lent rather than cloned. This is the quick way through millions.
    #[inline]
    pub fn next_ref(&mut self) -> Option<&Candidate<'a>> {
        self.settle();
        if self.state == State::Ended {
            return None;
        }
        self.state = State::Given;
        Some(&self.current)
    }

    /// Passes over `count` candidates, and returns how many of that count were left at the end.
    pub fn skip_ahead(&mut self, mut count: u128) -> u128 {
        self.settle();
        if self.conditions.is_empty() && self.state != State::Ended {
            let left = self.end - self.current.index;
            self.seek(self.current.index + count.min(left));
            return count.saturating_sub(left);
        }
        while self.state != State::Ended {
            // Among the block's candidates that meet the conditions.
            let mut position = 0;
            let mut length = 1;
            for dial in &self.dials {
                position += length * dial.position as u128;
                length *= dial.stops.len() as u128;
            }
            if count < length - position {
                self.set_dials(position + count);
                return 0;
            }
            count -= length - position;
            self.next_block();
        }
        count
    }

    /// Moves on from a candidate that has been given.
    #[inline]
    fn settle(&mut self) {
        if self.state != State::Given {
            return;
        }
        self.state = State::Pending;
        if !self.turn_dials() {
            self.next_block();
        }
        if self.current.index >= self.end {
            self.state = State::Ended;
        }
    }

    /// Goes to the block's next candidate. False after its last.
    #[inline]
    fn turn_dials(&mut self) -> bool {
        for dial in &mut self.dials {
            let next = dial.position + 1;
            if next < dial.stops.len() {
                dial.turn_to(next, &mut self.current);
                return true;
            }
            dial.turn_to(0, &mut self.current);
        }
        false
    }

    /// With conditions, `index` is always 0.
    fn seek(&mut self, index: u128) {
        if index >= self.end {
            self.state = State::Ended;
            return;
        }
        let place = self.current.space.blocks.locate(index);
        self.picks = place.picks;
        self.state = State::Pending;
        if self.enter_block(index - place.offset) {
            self.set_dials(place.offset);
        } else {
            self.next_block();
        }
    }

    fn next_block(&mut self) {
        while self.current.space.blocks.advance(&mut self.picks) {
            if self.enter_block(self.block.end) {
                return;
            }
        }
        self.state = State::Ended;
    }

    /// Sets up the block of the current picks. False if none of its candidates meets the conditions.
    fn enter_block(&mut self, start: u128) -> bool {
        let space = self.current.space;
        self.current.settings = first_settings(space, &self.picks);
        self.dials.clear();
        let mut stride = 1;
        for index in space.blocks.turning_axes(&space.parts, &self.picks) {
            let axis = &space.axes()[index];
            self.dials.push(self.dial(axis, stride));
            stride *= axis.len();
        }
        self.block = start..start + stride;

        self.current.index = start;
        for dial in &self.dials {
            let Some(first) = dial.stops.first() else { return false };
            self.current.index += first.offset;
        }
        self.set_dials(0);
        // What the dials show meets the conditions, and all else is the same throughout the block.
        self.conditions.iter().all(|condition| condition.is_met_by(&self.current))
    }

    /// `stride` is the distance between two candidates that differ by one value of the axis.
    fn dial(&self, axis: &Axis, stride: u128) -> Dial<'a> {
        let slot = self.current.settings.iter().position(|shown| shown.id() == axis.first_setting);
        let settings = &self.current.space.settings[axis.first_setting..][..axis.values().len()];
        let mut stops = Vec::with_capacity(settings.len());
        for (position, setting) in settings.iter().enumerate() {
            // The values of an overridden axis do not show, so no condition bears on them.
            if slot.is_none() || !self.conditions.iter().any(|one| one.rules_out(setting)) {
                stops.push(Stop { setting, offset: position as u128 * stride });
            }
        }
        Dial { stops, position: 0, slot }
    }

    /// Goes to the block's `position`-th candidate that meets the conditions.
    fn set_dials(&mut self, mut position: u128) {
        for dial in &mut self.dials {
            let stops = dial.stops.len() as u128;
            dial.turn_to((position % stops) as usize, &mut self.current);
            position /= stops;
        }
    }
}

/// The settings of a block's first candidate.
fn first_settings<'a>(space: &'a CandidateSpace, picks: &[Pick]) -> Vec<&'a Setting> {
    let mut shown = Vec::new();
    for axis in space.axes() {
        show(&space.settings[axis.first_setting], &mut shown);
    }
    for (joint, pick) in space.joint_axes().iter().zip(picks) {
        for id in joint.alternatives()[pick.alternative].variant(pick.variant) {
            show(&space.settings[id], &mut shown);
        }
    }
    shown
}

/// As in a Python dictionary, the last setting of a parameter counts, in the place of the first.
fn show<'a>(setting: &'a Setting, shown: &mut Vec<&'a Setting>) {
    match shown.iter_mut().find(|earlier| earlier.parameter() == setting.parameter()) {
        Some(earlier) => *earlier = setting,
        None => shown.push(setting),
    }
}

impl<'a> Dial<'a> {
    #[inline]
    fn turn_to(&mut self, position: usize, candidate: &mut Candidate<'a>) {
        let stop = self.stops[position];
        candidate.index = candidate.index - self.stops[self.position].offset + stop.offset;
        self.position = position;
        if let Some(slot) = self.slot {
            candidate.settings[slot] = stop.setting;
        }
    }
}

impl<'a> Iterator for Candidates<'a> {
    type Item = Candidate<'a>;

    fn next(&mut self) -> Option<Candidate<'a>> {
        self.next_ref().cloned()
    }

    fn nth(&mut self, n: usize) -> Option<Candidate<'a>> {
        self.skip_ahead(n as u128);
        self.next()
    }
}
