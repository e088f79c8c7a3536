//! Predicting which candidates upstream rejects, which it does without a word.
//!
//! Screening is sound: what it rejects, upstream rejects. Where the rules stop, a candidate is
//! unjudged. It follows upstream's derivation in stages, since later rules use values that earlier
//! ones settle.

// The rooms, for whoever adds a rule:
//
// inputs.rs      the values as configured, by upstream's names
// settled.rs     what the stages work out
// derivation.rs  both of those for one candidate, with `reject!` and `stop!`
// classic/, lite_2024/, lite_2026/
//                a version's description and its stages. They use common/, and never each other
// rejection.rs   each rule's id, explanation and examples

#[macro_use]
mod derivation;

mod arithmetic;
mod capabilities;
mod classic;
mod common;
mod context;
mod dead;
mod example;
mod geometry;
mod inputs;
mod lite_2024;
mod lite_2026;
mod problem;
#[cfg(test)]
mod recorded;
mod rejection;
mod rescue;
mod settled;
mod survey;
mod tensor;
mod verdict;
mod version;

use std::collections::HashMap;

use hwtarget::Processor;
use tensile_config::{Candidate, CandidateSpace, Config, Group, Parameter, Value};

use crate::Error;
use context::Context;
use derivation::{Derivation, Purpose};
use inputs::{Assignment, Inputs, Values};

pub use dead::Dead;
pub use example::Example;
pub use rejection::Rejection;
pub use rescue::Rescue;
pub use survey::{GapCount, RuleCount, Sampling, Survey, TileCount};
pub use verdict::{Derived, Gap, Judgement, Verdict};

/// Judges the candidates of one group for one GPU.
pub struct Screener<'a> {
    space: &'a CandidateSpace,
    context: Context,
    /// The group's constants, and the defaults of the rest.
    base: Values,
    /// By the id of each of the space's settings.
    assignments: Vec<Assignment>,
}

/// How a derivation ended.
struct Outcome {
    judgement: Judgement,
    why: String,
}

impl<'a> Screener<'a> {
    /// Prepares for a group of `config`.
    pub fn new(config: &Config, group: &'a Group, processor: Processor) -> Result<Self, Error> {
        let space = group.candidates();
        let context = Context::new(config, group.problem_type(), processor)?;
        let mut base = Values::new();
        for parameter in space.all_parameters() {
            if let Some(value) = space.base_value(parameter.name()) {
                base.assign(&context.version.assignment(&parameter, value));
            }
        }
        let mut assignments = Vec::new();
        for setting in space.settings() {
            assignments.push(context.version.assignment(setting.parameter(), setting.value()));
        }
        Ok(Self { space, context, base, assignments })
    }

    /// What becomes of a candidate.
    ///
    /// One of another group is judged by its own values, for this group's problem type.
    pub fn judge(&self, candidate: &Candidate<'_>) -> Judgement {
        self.judge_inputs(&Inputs::new(self.values_of(candidate)))
    }

    /// What becomes of a kernel with these parameters, for this group's problem type.
    ///
    /// The rest have their defaults, whatever the group sets. A name that is no parameter, such as
    /// a logic file's `MacroTile0`, is passed over.
    pub fn judge_values<'v>(
        &self,
        values: impl IntoIterator<Item = (&'v str, &'v Value)>,
    ) -> Judgement {
        let given: HashMap<&str, &Value> = values.into_iter().collect();
        let mut values = Values::new();
        for parameter in self.space.all_parameters() {
            let value = given.get(parameter.name()).copied().or(parameter.default_value());
            if let Some(value) = value {
                values.assign(&self.assignment(&parameter, value));
            }
        }
        self.judge_inputs(&Inputs::new(values))
    }

    /// Why a candidate is rejected or unjudged, with its own numbers. `None` if it is accepted.
    pub fn explain(&self, candidate: &Candidate<'_>) -> Option<String> {
        let inputs = Inputs::new(self.values_of(candidate));
        let outcome = self.derive(&inputs, Purpose::Explaining);
        match outcome.judgement.verdict {
            Verdict::Accepted => None,
            Verdict::Unjudged(Gap::Parameter) => {
                Some(self.name_uncovered_value(candidate).unwrap_or(outcome.why))
            }
            Verdict::Rejected(_) | Verdict::Unjudged(_) => Some(outcome.why),
        }
    }

    fn name_uncovered_value(&self, candidate: &Candidate<'_>) -> Option<String> {
        for parameter in candidate.space().all_parameters() {
            let Some(value) = candidate.get(parameter.name()) else { continue };
            if matches!(self.assignment(&parameter, value), Assignment::Uncovered) {
                return Some(format!("the rules do not cover {parameter}: {value}"));
            }
        }
        None
    }

    fn assignment(&self, parameter: &Parameter, value: &Value) -> Assignment {
        self.context.version.assignment(parameter, value)
    }

    fn values_of(&self, candidate: &Candidate<'_>) -> Values {
        // The ids of settings mean something only within their own space.
        if !std::ptr::eq(candidate.space(), self.space) {
            return self.values_by_name(candidate);
        }
        let mut values = self.base;
        for setting in candidate.settings() {
            values.assign(&self.assignments[setting.id()]);
        }
        values
    }

    fn values_by_name(&self, candidate: &Candidate<'_>) -> Values {
        let mut values = Values::new();
        // The candidate may be of a version that lacks some of this one's parameters.
        let mut parameters = self.space.all_parameters();
        parameters.extend(candidate.space().all_parameters());
        for parameter in &parameters {
            if let Some(value) = candidate.get(parameter.name()).or(parameter.default_value()) {
                values.assign(&self.assignment(parameter, value));
            }
        }
        values
    }

    fn judge_inputs(&self, inputs: &Inputs) -> Judgement {
        self.derive(inputs, Purpose::Judging).judgement
    }

    fn derive(&self, inputs: &Inputs, purpose: Purpose) -> Outcome {
        // Such a release works the value out in its own way, which the rules do not know.
        if let Some(name) = self.context.missing_input {
            let judgement = Judgement { verdict: Verdict::Unjudged(Gap::Parameter), derived: None };
            let why = format!("the rules need {name}, for which the table has no default");
            return Outcome { judgement, why };
        }
        let Some(mut kernel) = Derivation::new(&self.context, inputs, purpose) else {
            let judgement = Judgement { verdict: Verdict::Unjudged(Gap::Tile), derived: None };
            let why = "its MatrixInstruction, WorkGroup and ThreadTile give no tile".to_owned();
            return Outcome { judgement, why };
        };
        let [macro_tile0, macro_tile1] = kernel.tile.macro_tile;
        let derived = Some(Derived { macro_tile0, macro_tile1, num_threads: kernel.tile.threads });
        let (verdict, why) = match (self.context.version.derive)(&mut kernel) {
            Ok(()) => (Verdict::Accepted, String::new()),
            Err(halt) => (halt.verdict, halt.why),
        };
        Outcome { judgement: Judgement { verdict, derived }, why }
    }
}

impl std::fmt::Debug for Screener<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Screener").field("space", self.space).finish_non_exhaustive()
    }
}
