//! Single changes that make a rejected candidate plausible.

use serde::Serialize;
use tensile_config::{Candidate, Parameter, Value};

use super::Screener;
use super::inputs::{Input, Inputs, Values};

/// A change of one parameter that makes a rejected candidate plausible.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rescue {
    /// The parameter.
    pub parameter: Parameter,
    /// Each of these will do.
    pub values: Vec<Value>,
}

impl Screener<'_> {
    /// The single changes that would make a rejected candidate plausible.
    pub fn rescues(&self, candidate: &Candidate<'_>) -> Vec<Rescue> {
        let own_values = self.values_of(candidate);
        let inputs = Inputs::new(&own_values);
        if self.judge_inputs(&inputs).is_plausible() {
            return Vec::new();
        }
        let mut rescues = Vec::new();
        for parameter in self.space.all_parameters() {
            // Changing what was not read on the way to the rejection cannot avert it.
            let Some(input) = Input::named(parameter.name()) else { continue };
            if !inputs.was_read(input) {
                continue;
            }
            let mut values = self.values_to_try(&parameter, input);
            values.retain(|value| self.is_rescued_by(own_values, &parameter, value));
            if !values.is_empty() {
                rescues.push(Rescue { parameter, values });
            }
        }
        rescues
    }

    /// Those that the config lists, and then the usual ones, each once.
    fn values_to_try(&self, parameter: &Parameter, input: Input) -> Vec<Value> {
        let mut all = Vec::new();
        for setting in self.space.settings() {
            if setting.parameter() == parameter {
                all.push(setting.value().clone());
            }
        }
        for &number in usual_values(input) {
            all.push(number.into());
        }
        let mut distinct: Vec<Value> = Vec::new();
        for value in all {
            let is_new = !distinct.iter().any(|known| known.python_eq(&value));
            if is_new && parameter.accepts(&value) {
                distinct.push(value);
            }
        }
        distinct
    }

    fn is_rescued_by(&self, mut values: Values, parameter: &Parameter, value: &Value) -> bool {
        values.assign(&self.assignment(parameter, value));
        self.judge_inputs(&Inputs::new(&values)).is_plausible()
    }
}

/// Values that are worth a try even where the config does not list them.
fn usual_values(input: Input) -> &'static [i64] {
    match input {
        Input::DepthU => &[8, 16, 32, 64, 128, 256],
        Input::OneLdsBuffer | Input::PrefetchLocalRead => &[0, 1],
        Input::PrefetchGlobalRead => &[0, 1, 2],
        Input::StaggerU => &[0],
        Input::VectorWidthA
        | Input::VectorWidthB
        | Input::GlobalReadVectorWidthA
        | Input::GlobalReadVectorWidthB
        | Input::LocalReadVectorWidth
        | Input::StoreVectorWidth => &[-1],
        _ => &[],
    }
}
