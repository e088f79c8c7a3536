//! Going through one part of a space, turning only the dials that the stages read.

use tensile_config::{Setting, Subspace};

use super::loose::{Dimension, FinalValue, Loose};
use crate::screen::derivation::Purpose;
use crate::screen::identity::fingerprint;
use crate::screen::inputs::{Assignment, Input, Inputs, Values};
use crate::screen::{Gap, Judgement, Screener, Verdict};

/// It stands on one batch: the candidates that have the present value of each *turning* dial, and
/// any value of the other dials, which are *free*.
pub(super) struct Odometer<'a> {
    screener: &'a Screener<'a>,
    loose: &'a Loose<'a>,
    part: Subspace<'a>,
    /// By input, the dial that gives it more than one value.
    dial_of_input: [Option<usize>; Input::COUNT],
    /// By loose dimension, its dial.
    dial_of_dimension: Vec<Option<usize>>,

    /// The dials that were read, in that order. The last turns fastest.
    turning: Vec<usize>,
    /// By dial, where it stands. `None` while it is free.
    positions: Vec<Option<usize>>,
    /// Those of the batch's first candidate.
    values: Values,
    batches: u64,

    judgement: Judgement,
    /// If the batch is accepted, the fingerprint of all but its loose dimensions.
    core: Option<u128>,
    /// By loose dimension, the final value of the whole batch. `None` where each value of a free
    /// dial is final.
    pinned: Vec<Option<FinalValue>>,
}

/// A final value that a batch has in one loose dimension.
pub(super) struct Outcome<'a> {
    pub(super) value: FinalValue,
    /// The setting of a free dial that gives it.
    pub(super) setting: Option<&'a Setting>,
    /// What that adds to the index of the batch's first candidate.
    pub(super) offset: u128,
}

impl<'a> Odometer<'a> {
    /// It stands before its first batch.
    pub(super) fn new(
        screener: &'a Screener<'a>,
        loose: &'a Loose<'a>,
        part: Subspace<'a>,
    ) -> Self {
        let mut values = screener.base;
        let mut dial_of_input = [None; Input::COUNT];
        let mut dial_of_dimension = vec![None; loose.dimensions.len()];
        for (number, dial) in part.dials().iter().enumerate() {
            let first = dial.settings()[0];
            let assignment = &screener.assignments[first.id()];
            values.assign(assignment);
            if let Some(input) = assignment.input()
                && dial.settings().len() > 1
            {
                dial_of_input[input as usize] = Some(number);
            }
            if let Some(dimension) = loose.position_of(first.parameter()) {
                dial_of_dimension[dimension] = Some(number);
            }
        }
        Self {
            screener,
            loose,
            dial_of_input,
            dial_of_dimension,
            turning: Vec::new(),
            positions: vec![None; part.dials().len()],
            values,
            batches: 0,
            judgement: Judgement { verdict: Verdict::Unjudged(Gap::Tile), derived: None },
            core: None,
            pinned: vec![None; loose.dimensions.len()],
            part,
        }
    }

    /// Moves to the next batch and judges it. False after the last.
    pub(super) fn next_batch(&mut self) -> bool {
        if self.batches > 0 && !self.turn() {
            return false;
        }
        self.batches += 1;
        self.judge();
        true
    }

    /// A dial that has been all the way round is free again: the next batch may not read it.
    fn turn(&mut self) -> bool {
        while let Some(&dial) = self.turning.last() {
            let settings = self.part.dials()[dial].settings();
            let next = self.positions[dial].unwrap_or(0) + 1;
            if let Some(setting) = settings.get(next) {
                self.values.assign(&self.screener.assignments[setting.id()]);
                self.positions[dial] = Some(next);
                return true;
            }
            self.values.assign(&self.screener.assignments[settings[0].id()]);
            self.positions[dial] = None;
            self.turning.pop();
        }
        false
    }

    fn judge(&mut self) {
        let inputs = Inputs::new(&self.values);
        self.core = None;
        let outcome = self.screener.derive_and_look(&inputs, Purpose::Judging, |kernel| {
            if !self.screener.tells_kernels_apart() {
                return;
            }
            self.core = Some(fingerprint(kernel, self.loose.inputs));
            for (pinned, dimension) in self.pinned.iter_mut().zip(&self.loose.dimensions) {
                *pinned = dimension.replaced_in(kernel);
            }
        });
        self.judgement = outcome.judgement;

        for input in inputs.read() {
            if let Some(dial) = self.dial_of_input[input as usize]
                && self.positions[dial].is_none()
            {
                self.positions[dial] = Some(0);
                self.turning.push(dial);
            }
        }
        if self.core.is_some() {
            self.pin_configured_values();
        }
    }

    /// A value that no stage replaced is final as configured.
    fn pin_configured_values(&mut self) {
        for (number, dimension) in self.loose.dimensions.iter().enumerate() {
            if self.pinned[number].is_some() {
                continue;
            }
            let Some(dial) = self.dial_of_dimension[number] else {
                self.pinned[number] = Some(dimension.base_value(self.screener));
                continue;
            };
            if let Some(position) = self.positions[dial] {
                let setting = self.part.dials()[dial].settings()[position];
                self.pinned[number] = Some(self.configured_value(dimension, setting));
            }
        }
    }

    fn configured_value(&self, dimension: &Dimension<'_>, setting: &Setting) -> FinalValue {
        match self.screener.assignments[setting.id()] {
            Assignment::Number(_, number) if dimension.input.is_some() => FinalValue::of(number),
            _ => FinalValue::of_setting(self.screener, setting),
        }
    }
}

/// The present batch.
impl<'a> Odometer<'a> {
    pub(super) fn judgement(&self) -> Judgement {
        self.judgement
    }

    pub(super) fn is_first_of_its_part(&self) -> bool {
        self.batches == 1
    }

    pub(super) fn len(&self) -> u128 {
        let mut turning_values = 1;
        for &dial in &self.turning {
            turning_values *= self.part.dials()[dial].settings().len() as u128;
        }
        self.part.len() / turning_values
    }

    pub(super) fn first_index(&self) -> u128 {
        let mut index = self.part.first_index();
        for &dial in &self.turning {
            index += self.part.dials()[dial].offset(self.positions[dial].unwrap_or(0));
        }
        index
    }

    /// Sets the mark, by id, of each setting that one of its candidates has.
    pub(super) fn mark_settings(&self, marks: &mut [bool]) {
        for (dial, position) in self.part.dials().iter().zip(&self.positions) {
            if let Some(position) = *position {
                marks[dial.settings()[position].id()] = true;
                continue;
            }
            for setting in dial.settings() {
                marks[setting.id()] = true;
            }
        }
    }

    /// `None` unless it is accepted, by a version that tells kernels apart.
    pub(super) fn core(&self) -> Option<u128> {
        self.core
    }

    /// Within a part, batches that are equal in this have the same [`outcomes`](Self::outcomes).
    pub(super) fn pinned(&self) -> &[Option<FinalValue>] {
        &self.pinned
    }

    /// Its final values in a loose dimension, in the order of the config.
    pub(super) fn outcomes(&self, dimension: usize) -> Vec<Outcome<'a>> {
        if let Some(value) = self.pinned[dimension] {
            return vec![Outcome { value, setting: None, offset: 0 }];
        }
        let mut outcomes = Vec::new();
        let Some(dial) = self.dial_of_dimension[dimension] else { return outcomes };
        let dial = &self.part.dials()[dial];
        for (position, &setting) in dial.settings().iter().enumerate() {
            outcomes.push(Outcome {
                value: self.configured_value(&self.loose.dimensions[dimension], setting),
                setting: Some(setting),
                offset: dial.offset(position),
            });
        }
        outcomes
    }
}
