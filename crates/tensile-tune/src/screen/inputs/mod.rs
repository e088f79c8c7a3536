//! A candidate's values as they are configured.
//!
//! No stage can change them: what upstream overwrites is in [`Settled`](super::settled::Settled).
//! Each read is noted, so a verdict is known to hold for any value of the rest. So read late, and
//! only what the answer needs.

mod getters;
mod names;
mod values;

use std::cell::Cell;

pub(crate) use names::{Input, InputSet};
pub(crate) use values::{Algorithm, Assignment, Strategy, Values, WorkAssignment};

/// The value of a parameter for which -1 lets upstream choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    Auto,
    Given(i64),
}

/// What the stages see of one candidate.
pub(crate) struct Inputs<'a> {
    values: &'a Values,
    /// By input, whether it has been read.
    is_read: [Cell<bool>; Input::COUNT],
    /// Those that have been, in order. Only the first `read_count` are in use.
    order: [Cell<Input>; Input::COUNT],
    read_count: Cell<usize>,
}

impl<'a> Inputs<'a> {
    pub(crate) fn new(values: &'a Values) -> Self {
        Self {
            values,
            is_read: [const { Cell::new(false) }; Input::COUNT],
            order: [const { Cell::new(Input::ALL[0]) }; Input::COUNT],
            read_count: Cell::new(0),
        }
    }

    pub(crate) fn was_read(&self, input: Input) -> bool {
        self.is_read[input as usize].get()
    }

    /// The inputs that have been read, in the order of their first reading.
    pub(crate) fn read(&self) -> impl Iterator<Item = Input> {
        self.order[..self.read_count.get()].iter().map(Cell::get)
    }

    pub(crate) fn has_uncovered_value(&self) -> bool {
        self.values.has_uncovered_value
    }

    /// Whether the config sets it, if only to its default. That is the same for all its values.
    pub(crate) fn is_written(&self, input: Input) -> bool {
        self.values.written.contains(input)
    }

    #[inline]
    fn note(&self, input: Input) {
        if !self.is_read[input as usize].replace(true) {
            self.order[self.read_count.get()].set(input);
            self.read_count.set(self.read_count.get() + 1);
        }
    }

    #[inline]
    pub(crate) fn number(&self, input: Input) -> i64 {
        self.note(input);
        self.values.numbers[input as usize].into()
    }

    #[inline]
    pub(crate) fn is_on(&self, input: Input) -> bool {
        self.number(input) != 0
    }

    #[inline]
    pub(crate) fn choice(&self, input: Input) -> Choice {
        Choice::of(self.number(input))
    }
}

impl Choice {
    pub(crate) fn of(number: i64) -> Self {
        if number == -1 { Self::Auto } else { Self::Given(number) }
    }

    /// The given value, or else `automatic`.
    pub(crate) fn or(self, automatic: i64) -> i64 {
        match self {
            Self::Auto => automatic,
            Self::Given(value) => value,
        }
    }
}

#[cfg(test)]
mod tests {
    use tensile_config::Value;

    use super::*;
    use crate::screen::tensor::Tensor;

    fn values(name: &str, value: impl Into<Value>) -> Values {
        let mut values = Values::new();
        values.assign(&Assignment::of(name, &value.into()));
        values
    }

    #[test]
    fn minus_one_is_automatic() {
        assert_eq!(Inputs::new(&values("DepthU", -1_i64)).depth_u(), Choice::Auto);
        assert_eq!(Inputs::new(&values("DepthU", -2_i64)).depth_u(), Choice::Given(-2));
    }

    #[test]
    fn what_was_asked_for_counts_as_read_once_and_in_order() {
        let values = values("VectorWidth", 4_i64);
        let inputs = Inputs::new(&values);
        assert_eq!(inputs.vector_width(Tensor::A), Choice::Given(4));
        inputs.depth_u();
        inputs.vector_width(Tensor::A);
        assert_eq!(inputs.read().collect::<Vec<_>>(), [Input::VectorWidthA, Input::DepthU]);
        assert!(!inputs.was_read(Input::VectorWidthB));
    }

    #[test]
    fn a_value_that_cannot_be_decoded_is_uncovered() {
        assert!(values("DepthU", "deep").has_uncovered_value);
        assert!(values("DepthU", 1_i64 << 40).has_uncovered_value);
        assert!(values("GlobalSplitUAlgorithm", "Other").has_uncovered_value);
        assert!(!values("ReadByNoRule", "any").has_uncovered_value);
    }

    #[test]
    fn each_word_decodes_to_its_own_variant() {
        for algorithm in Algorithm::ALL {
            let values = values("GlobalSplitUAlgorithm", format!("{algorithm:?}"));
            assert_eq!(Inputs::new(&values).global_split_u_algorithm(), algorithm);
        }
    }
}
