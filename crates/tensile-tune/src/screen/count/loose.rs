//! The parameters that tell kernels apart though hardly a rule reads them.
//!
//! A kernel is a *core*, which is a fingerprint of all else, and a value in each of these
//! dimensions. So a batch can have many kernels, and they need not be listed to be counted.

use tensile_config::{Candidate, CandidateSpace, Parameter, Setting};

use super::odometer::Odometer;
use crate::screen::Screener;
use crate::screen::derivation::{Derivation, Purpose};
use crate::screen::identity::{deciding_input, fingerprint};
use crate::screen::inputs::{Input, InputSet, Inputs};

/// The inputs that stages replace, but seldom read. Any choice here gives the same counts: one that
/// is missing only costs time.
const SELDOM_READ: [Input; 14] = [
    Input::ActivationFuncCall,
    Input::GroupLoadStore,
    Input::MiArchVgpr,
    Input::NonTemporalA,
    Input::NonTemporalB,
    Input::NonTemporalC,
    Input::NonTemporalD,
    Input::NonTemporalE,
    Input::NonTemporalMetadata,
    Input::NonTemporalWs,
    Input::OptNoLoadLoop,
    Input::StaggerUMapping,
    Input::StorePriorityOpt,
    Input::StoreSyncOpt,
];

/// Those of them, and of the parameters that are no inputs at all, that vary in a space.
pub(super) struct Loose<'a> {
    pub(super) dimensions: Vec<Dimension<'a>>,
    pub(super) inputs: InputSet,
}

pub(super) struct Dimension<'a> {
    parameter: &'a Parameter,
    /// `None` if it always counts as configured.
    pub(super) input: Option<Input>,
}

/// Within a dimension, it is equal for equal values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct FinalValue(u128);

/// One kernel, as a core and a value in each dimension.
pub(super) struct Kernel {
    core: u128,
    values: Vec<FinalValue>,
}

impl<'a> Loose<'a> {
    pub(super) fn of(space: &'a CandidateSpace) -> Self {
        let mut loose = Self { dimensions: Vec::new(), inputs: InputSet::default() };
        for parameter in space.varying() {
            let input = deciding_input(parameter);
            if let Some(input) = input {
                if !SELDOM_READ.contains(&input) {
                    continue;
                }
                loose.inputs.insert(input);
            }
            loose.dimensions.push(Dimension { parameter, input });
        }
        loose
    }

    pub(super) fn position_of(&self, parameter: &Parameter) -> Option<usize> {
        self.dimensions.iter().position(|dimension| dimension.parameter == parameter)
    }

    /// `None` if the candidate has no key.
    pub(super) fn kernel_of(
        &self,
        screener: &Screener<'_>,
        candidate: &Candidate<'_>,
    ) -> Option<Kernel> {
        screener.kernel(candidate)?;
        let mut found = None;
        let values = screener.values_of(candidate);
        screener.derive_and_look(&Inputs::new(&values), Purpose::Judging, |kernel| {
            let mut values = Vec::new();
            for dimension in &self.dimensions {
                values.push(dimension.value_of(screener, candidate, kernel));
            }
            found = Some(Kernel { core: fingerprint(kernel, self.inputs), values });
        });
        found
    }
}

impl Dimension<'_> {
    /// This reads no input.
    pub(super) fn replaced_in(&self, kernel: &Derivation<'_>) -> Option<FinalValue> {
        kernel.settled.replaced.get(self.input?).map(FinalValue::of)
    }

    /// Its value where a candidate does not set it.
    pub(super) fn base_value(&self, screener: &Screener<'_>) -> FinalValue {
        match self.input {
            Some(input) => FinalValue::of(Inputs::new(&screener.base).number(input)),
            None => FinalValue(0),
        }
    }

    fn value_of(
        &self,
        screener: &Screener<'_>,
        candidate: &Candidate<'_>,
        kernel: &Derivation<'_>,
    ) -> FinalValue {
        if let Some(input) = self.input {
            return FinalValue::of(kernel.number(input));
        }
        match candidate.settings().iter().find(|setting| setting.parameter() == self.parameter) {
            Some(setting) => FinalValue::of_setting(screener, setting),
            None => self.base_value(screener),
        }
    }
}

impl FinalValue {
    /// For an input.
    pub(super) fn of(number: impl Into<i128>) -> Self {
        Self(number.into().cast_unsigned())
    }

    /// For a parameter that is none.
    pub(super) fn of_setting(screener: &Screener<'_>, setting: &Setting) -> Self {
        Self(screener.configured.of_setting(setting.id()))
    }
}

impl Kernel {
    /// The index of the batch's first candidate that is this kernel.
    pub(super) fn first_in(&self, batch: &Odometer<'_>) -> Option<u128> {
        if batch.core() != Some(self.core) {
            return None;
        }
        let mut index = batch.first_index();
        for (dimension, &value) in self.values.iter().enumerate() {
            let outcomes = batch.outcomes(dimension);
            index += outcomes.iter().find(|outcome| outcome.value == value)?.offset;
        }
        Some(index)
    }
}
