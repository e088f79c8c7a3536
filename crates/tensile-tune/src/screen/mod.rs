//! Predicting which candidates upstream rejects, which it does without a word.
//!
//! Screening is sound: what it rejects, upstream rejects. Where it is unsure, a candidate is
//! plausible. It follows upstream's derivation in stages, since later rules use values that earlier
//! ones settle.

#[macro_use]
mod solution;

mod arithmetic;
mod classic;
mod classic_lds;
mod common;
mod context;
mod first_checks;
mod geometry;
mod knobs;
mod lite;
mod lite_2026;
mod lite_lds;
mod rejection;
mod survey;

use hwtarget::Processor;
use serde::Serialize;
use tensile_config::{Candidate, CandidateSpace, Config, Group, Parameter, Value};

use crate::Error;
use context::{Context, Version};
use knobs::{Knobs, Turn};
use solution::{Halt, Solution};

pub use rejection::Rejection;
pub use survey::{RuleCount, Sampling, Survey, TileCount};

/// Judges the candidates of one group for one GPU.
pub struct Screener<'a> {
    space: &'a CandidateSpace,
    context: Context,
    /// The constants and the defaults.
    base: Knobs,
    /// What each setting does to them, by its id.
    turns: Vec<Turn>,
}

/// What becomes of one candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// A rule that it breaks. `None` means that it is plausible.
    pub rule: Option<Rejection>,
    /// Its tile, if one can be worked out.
    pub derived: Option<Derived>,
}

/// Values that upstream derives. They serialize under upstream's names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "PascalCase")]
#[non_exhaustive]
pub struct Derived {
    /// The elements of one work-group along M.
    pub macro_tile0: i64,
    /// The same along N.
    pub macro_tile1: i64,
    /// The threads of one work-group.
    pub num_threads: i64,
}

/// A change of one parameter that makes a rejected candidate plausible.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rescue {
    /// The parameter.
    pub parameter: Parameter,
    /// Each of these will do.
    pub values: Vec<Value>,
}

/// Parameters for which values that the config does not list are tried as rescues too.
const WORTH_TRYING: [(&str, &[i64]); 11] = [
    ("DepthU", &[8, 16, 32, 64, 128, 256]),
    ("1LDSBuffer", &[0, 1]),
    ("PrefetchGlobalRead", &[0, 1, 2]),
    ("PrefetchLocalRead", &[0, 1]),
    ("StaggerU", &[0]),
    ("VectorWidthA", &[-1]),
    ("VectorWidthB", &[-1]),
    ("GlobalReadVectorWidthA", &[-1]),
    ("GlobalReadVectorWidthB", &[-1]),
    ("LocalReadVectorWidth", &[-1]),
    ("StoreVectorWidth", &[-1]),
];

impl<'a> Screener<'a> {
    /// Prepares for a group of `config`.
    pub fn new(config: &Config, group: &'a Group, processor: Processor) -> Result<Self, Error> {
        let (space, context) = (group.candidates(), Context::new(config, group, processor)?);
        let mut base = Knobs::default();
        for parameter in space.all_parameters() {
            if let Some(value) = space.base_value(parameter.name()) {
                knobs::turn(&parameter, value, context.version)(&mut base);
            }
        }
        let turn = |setting: &tensile_config::Setting| {
            knobs::turn(setting.parameter(), setting.value(), context.version)
        };
        let turns = space.settings().iter().map(turn).collect();
        Ok(Self { space, context, base, turns })
    }

    /// Whether the rules were only read in upstream's source, and never checked against a run.
    pub fn is_from_reading(&self) -> bool {
        self.context.version == Version::Lite2026
    }

    /// The verdict on a candidate of this group.
    pub fn judge(&self, candidate: &Candidate<'_>) -> Verdict {
        self.derive(self.knobs(candidate), false).0
    }

    /// Whether every rule was run on a candidate, and none rejects it.
    pub(crate) fn passes_all_rules(&self, candidate: &Candidate<'_>) -> bool {
        let solution = Solution::new(&self.context, self.knobs(candidate), false);
        solution.is_some_and(|mut solution| self.run_stages(&mut solution).is_ok())
    }

    /// Why a candidate is rejected, with its own numbers. `None` if it is plausible.
    pub fn explain(&self, candidate: &Candidate<'_>) -> Option<String> {
        self.derive(self.knobs(candidate), true).1
    }

    /// The single changes that would make a rejected candidate plausible.
    pub fn rescues(&self, candidate: &Candidate<'_>) -> Vec<Rescue> {
        if self.judge(candidate).rule.is_none() {
            return Vec::new();
        }
        let rescue = |parameter: Parameter| {
            let listed =
                self.space.settings().iter().filter(|setting| *setting.parameter() == parameter);
            let usual = WORTH_TRYING.iter().filter(|(name, _)| *name == parameter.name());
            let usual =
                usual.flat_map(|(_, values)| values.iter().map(|&value| Value::from(value)));
            let mut values: Vec<Value> = Vec::new();
            for value in listed.map(|setting| setting.value().clone()).chain(usual) {
                let mut knobs = self.knobs(candidate);
                knobs::turn(&parameter, &value, self.context.version)(&mut knobs);
                let is_new = !values.iter().any(|known| known.python_eq(&value));
                if is_new && parameter.accepts(&value) && self.derive(knobs, false).0.rule.is_none()
                {
                    values.push(value);
                }
            }
            (!values.is_empty()).then_some(Rescue { parameter, values })
        };
        self.space.all_parameters().into_iter().filter_map(rescue).collect()
    }

    fn knobs(&self, candidate: &Candidate<'_>) -> Knobs {
        let mut knobs = self.base;
        let turns = candidate.settings().iter().filter_map(|setting| self.turns.get(setting.id()));
        turns.for_each(|turn| turn(&mut knobs));
        knobs
    }

    fn derive(&self, knobs: Knobs, is_explaining: bool) -> (Verdict, Option<String>) {
        let Some(mut solution) = Solution::new(&self.context, knobs, is_explaining) else {
            return (Verdict { rule: None, derived: None }, None);
        };
        let [macro_tile0, macro_tile1] = solution.tile.macro_tile;
        let derived =
            Some(Derived { macro_tile0, macro_tile1, num_threads: solution.tile.threads });
        match self.run_stages(&mut solution) {
            Err(Halt::Rejected(rule, why)) => (Verdict { rule: Some(rule), derived }, Some(why)),
            Ok(()) | Err(Halt::Unsure) => (Verdict { rule: None, derived }, None),
        }
    }

    fn run_stages(&self, solution: &mut Solution<'_>) -> solution::Stage {
        match self.context.version {
            Version::Classic => classic::screen(solution),
            Version::Lite2024 => lite::screen(solution),
            Version::Lite2026 => lite_2026::screen(solution),
        }
    }
}

impl std::fmt::Debug for Screener<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Screener").field("space", self.space).finish_non_exhaustive()
    }
}
