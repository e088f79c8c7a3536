//! Predicting which candidates upstream rejects, which it does without a word.
//!
//! Screening is sound: what it rejects, upstream rejects. Where the rules stop, a candidate is
//! unjudged. It follows upstream's derivation in stages, since later rules use values that earlier
//! ones settle.

// The rooms, for whoever adds a rule:
//
// inputs/        the values as configured, by upstream's names
// settled.rs     what the stages work out
// derivation.rs  both of those for one candidate, with `reject!` and `stop!`
// classic/, lite_2024/, lite_2026/
//                a version's description and its stages. They use common/, and never each other
// rejection.rs   each rule's id, explanation and examples
//
// The rest needs no change for a rule: identity.rs tells kernels apart, and count/ counts them.

#[macro_use]
mod declare;
#[macro_use]
mod derivation;

mod arithmetic;
mod capabilities;
mod classic;
mod common;
mod context;
mod count;
mod dead;
mod example;
mod geometry;
mod identity;
mod inputs;
mod lite_2024;
mod lite_2026;
mod problem;
#[cfg(test)]
mod recorded;
mod rejection;
mod rescue;
mod rows;
mod sample;
mod settled;
mod survey;
mod tally;
mod tensor;
mod verdict;
mod version;

use std::collections::HashMap;

use hwtarget::Processor;
use tensile_config::{Axis, Candidate, CandidateSpace, Condition, Config, Group, Parameter, Value};

use crate::Error;
use context::Context;
use derivation::{Derivation, Purpose};
use identity::{Configured, fingerprint};
use inputs::{Assignment, InputSet, Inputs, Values};

pub use dead::Dead;
pub use example::Example;
pub use identity::KernelKey;
pub use rejection::Rejection;
pub use rescue::Rescue;
pub use rows::{Row, Rows};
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
    configured: Configured,
    /// What the selected candidates meet.
    conditions: Vec<Condition>,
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
                base.assign_default(&context.version.assignment(&parameter, value));
            }
        }
        for constant in space.constants() {
            for value in constant.values() {
                base.assign(&context.version.assignment(constant.parameter(), value.value()));
            }
        }
        let mut assignments = Vec::new();
        for setting in space.settings() {
            assignments.push(context.version.assignment(setting.parameter(), setting.value()));
        }
        let configured = Configured::new(space);
        Ok(Self { space, context, base, assignments, configured, conditions: Vec::new() })
    }

    /// Selects the candidates that meet every condition. Surveys, counts and rows then go as
    /// though the group had no others, but each candidate keeps its index.
    pub fn select(&mut self, conditions: &[Condition]) {
        self.conditions = conditions.to_vec();
    }

    /// The version of Tensile whose rules it applies, such as "TensileLite 2026".
    pub fn version_name(&self) -> &'static str {
        self.context.version.name
    }

    /// Whether it is known which candidates this version merges into one kernel.
    pub fn tells_kernels_apart(&self) -> bool {
        self.context.version.describes_duplicates
    }

    /// Which kernel a candidate of this group is. `None` unless it is accepted, and the version
    /// [tells kernels apart](Self::tells_kernels_apart).
    pub fn kernel(&self, candidate: &Candidate<'_>) -> Option<KernelKey> {
        let (_, key) = self.judge_and_identify(candidate);
        key
    }

    fn judge_and_identify(&self, candidate: &Candidate<'_>) -> (Judgement, Option<KernelKey>) {
        let has_key = self.tells_kernels_apart() && std::ptr::eq(candidate.space(), self.space);
        let values = self.values_of(candidate);
        let mut key = None;
        let outcome = self.derive_and_look(&Inputs::new(&values), Purpose::Judging, |kernel| {
            if has_key {
                let inputs = fingerprint(kernel, InputSet::default());
                key = Some(self.configured.key(candidate, inputs));
            }
        });
        (outcome.judgement, key)
    }

    /// What becomes of a candidate.
    ///
    /// One of another group is judged by its own values, for this group's problem type.
    pub fn judge(&self, candidate: &Candidate<'_>) -> Judgement {
        self.judge_inputs(&Inputs::new(&self.values_of(candidate)))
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
            if let Some(value) = given.get(parameter.name()) {
                values.assign(&self.assignment(&parameter, value));
            } else if let Some(default) = parameter.default_value() {
                values.assign_default(&self.assignment(&parameter, default));
            }
        }
        self.judge_inputs(&Inputs::new(&values))
    }

    /// Why a candidate is rejected or unjudged, with its own numbers. `None` if it is accepted.
    pub fn explain(&self, candidate: &Candidate<'_>) -> Option<String> {
        let values = self.values_of(candidate);
        let outcome = self.derive(&Inputs::new(&values), Purpose::Explaining);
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

    #[inline]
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
                values.assign_default(&self.assignment(parameter, value));
            }
        }
        let constants = candidate.space().constants().iter().map(Axis::parameter);
        for written in constants.chain(candidate.settings().iter().map(|one| one.parameter())) {
            if let Some(value) = candidate.get(written.name()) {
                values.assign(&self.assignment(written, value));
            }
        }
        values
    }

    fn judge_inputs(&self, inputs: &Inputs) -> Judgement {
        self.derive(inputs, Purpose::Judging).judgement
    }

    fn derive(&self, inputs: &Inputs, purpose: Purpose) -> Outcome {
        self.derive_and_look(inputs, purpose, |_| {})
    }

    /// `look` is given the kernel, if it is accepted.
    fn derive_and_look(
        &self,
        inputs: &Inputs,
        purpose: Purpose,
        look: impl FnOnce(&Derivation<'_>),
    ) -> Outcome {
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
            Ok(()) => {
                look(&kernel);
                (Verdict::Accepted, String::new())
            }
            Err(halt) => (halt.verdict, halt.why),
        };
        if let Verdict::Rejected(rule) = verdict {
            let version = self.context.version;
            debug_assert!(version.rules.contains(&rule), "add {rule} to {}'s rules", version.name);
        }
        Outcome { judgement: Judgement { verdict, derived }, why }
    }
}

impl std::fmt::Debug for Screener<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Screener").field("space", self.space).finish_non_exhaustive()
    }
}
