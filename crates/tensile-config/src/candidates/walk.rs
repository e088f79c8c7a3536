//! Walking a candidate space like an odometer, block by block.

use std::ops::Range;

use yamldoc::Value;

use super::blocks::Pick;
use super::{Candidate, CandidateSpace, Setting};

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
    /// The values that meet the conditions, each with what it adds to the index.
    stops: Vec<(&'a Setting, u128)>,
    position: usize,
    /// Where it shows among the candidate's settings, unless something overrides it.
    slot: Option<usize>,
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
}

impl<'a> Candidates<'a> {
    pub(super) fn new(
        space: &'a CandidateSpace,
        range: Range<u128>,
        conditions: Vec<Condition>,
    ) -> Self {
        let current = Candidate { space, index: 0, settings: Vec::new() };
        let (end, state) = (range.end.min(space.len()), State::Ended);
        let mut walk = Self {
            conditions,
            end,
            picks: Vec::new(),
            block: 0..0,
            dials: Vec::new(),
            current,
            state,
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
            let (position, length) = self.dials.iter().fold((0, 1), |(position, length), dial| {
                (position + length * dial.position as u128, length * dial.stops.len() as u128)
            });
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
        let current = &mut self.current;
        let stays_in_block = self.dials.iter_mut().any(|dial| {
            let next = if dial.position + 1 == dial.stops.len() { 0 } else { dial.position + 1 };
            dial.turn_to(next, current);
            next != 0
        });
        if !stays_in_block {
            self.next_block();
        }
        if self.current.index >= self.end {
            self.state = State::Ended;
        }
    }

    /// With conditions, `index` is always 0.
    fn seek(&mut self, index: u128) {
        if index >= self.end {
            self.state = State::Ended;
            return;
        }
        let (picks, offset) = self.current.space.blocks.locate(index);
        (self.picks, self.state) = (picks, State::Pending);
        match self.enter_block(index - offset) {
            true => self.set_dials(offset),
            false => self.next_block(),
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
        let parts = &space.parts;
        let turning = space.blocks.turning_axes(parts, &self.picks);

        // Of several settings of one parameter the last counts, at the position of the first.
        let mut shown: Vec<&'a Setting> = Vec::new();
        let picked = parts.joint_axes.iter().zip(&self.picks);
        let picked = picked
            .flat_map(|(joint, pick)| joint.alternatives()[pick.alternative].variant(pick.variant));
        for setting in parts
            .axes
            .iter()
            .map(|axis| axis.first_setting)
            .chain(picked)
            .map(|id| &space.settings[id])
        {
            match shown.iter_mut().find(|earlier| earlier.parameter() == setting.parameter()) {
                Some(earlier) => *earlier = setting,
                None => shown.push(setting),
            }
        }

        let mut stride = 1;
        let mut unchecked: Vec<&Condition> = self.conditions.iter().collect();
        self.dials.clear();
        for axis in turning.into_iter().map(|index| &parts.axes[index]) {
            let slot = shown.iter().position(|setting| setting.id() == axis.first_setting);
            let own: Vec<_> = unchecked
                .extract_if(.., |wish| slot.is_some() && wish.name == axis.parameter().name())
                .collect();
            let values =
                space.settings[axis.first_setting..][..axis.values().len()].iter().zip(0_u128..);
            let allowed =
                values.filter(|(setting, _)| own.iter().all(|wish| wish.allows(setting.value())));
            self.dials.push(Dial {
                stops: allowed.map(|(setting, at)| (setting, at * stride)).collect(),
                position: 0,
                slot,
            });
            stride *= axis.len();
        }
        self.block = start..start + stride;
        self.current.settings = shown;

        let is_met = |wish: &&Condition| {
            self.current.get(&wish.name).is_some_and(|value| wish.allows(value))
        };
        if !unchecked.iter().all(is_met) || self.dials.iter().any(|dial| dial.stops.is_empty()) {
            return false;
        }
        self.current.index = start + self.dials.iter().map(|dial| dial.stops[0].1).sum::<u128>();
        self.set_dials(0);
        true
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

impl<'a> Dial<'a> {
    #[inline]
    fn turn_to(&mut self, position: usize, candidate: &mut Candidate<'a>) {
        let (setting, offset) = self.stops[position];
        candidate.index = candidate.index - self.stops[self.position].1 + offset;
        self.position = position;
        if let Some(slot) = self.slot {
            candidate.settings[slot] = setting;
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
