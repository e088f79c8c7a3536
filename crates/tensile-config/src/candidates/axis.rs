//! The pieces of a candidate space.

use std::fmt;

use gfxspec_diagnostics::{Span, Spanned};
use gfxspec_words::joined;
use indexmap::IndexSet;
use serde::Serialize;
use yamldoc::Value;

use crate::Parameter;

/// A parameter with the values that are listed for it.
#[derive(Clone, Debug, Serialize)]
pub struct Axis {
    parameter: Parameter,
    values: Vec<Spanned<Value>>,
    #[serde(skip)]
    span: Span,
    /// The id of the setting for its first value, once it is part of a space.
    #[serde(skip)]
    pub(super) first_setting: usize,
}

/// One entry of `Groups`: alternatives that each set several parameters together.
#[derive(Clone, Debug, Serialize)]
pub struct JointAxis {
    alternatives: Vec<Alternative>,
}

/// Parameters that are set together. Since 2026 each may have several values, of which every
/// combination is tried.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Alternative {
    axes: Vec<Axis>,
}

/// A parameter with one value.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    id: usize,
    parameter: Parameter,
    value: Value,
}

impl Axis {
    pub(crate) fn new(parameter: Parameter, values: Vec<Spanned<Value>>, span: Span) -> Self {
        Self { parameter, values, span, first_setting: 0 }
    }

    pub(super) fn register(&mut self, settings: &mut Vec<Setting>) {
        self.first_setting = settings.len();
        for value in &self.values {
            settings.push(Setting {
                id: settings.len(),
                parameter: self.parameter.clone(),
                value: value.value().clone(),
            });
        }
    }

    pub(crate) fn len(&self) -> u128 {
        self.values.len() as u128
    }

    pub(crate) fn is_constant(&self) -> bool {
        self.values.len() == 1
    }

    /// The parameter.
    pub fn parameter(&self) -> &Parameter {
        &self.parameter
    }

    /// The values as written, repeats included.
    pub fn values(&self) -> &[Spanned<Value>] {
        &self.values
    }

    /// Where the parameter's name is written.
    pub fn span(&self) -> &Span {
        &self.span
    }
}

impl JointAxis {
    pub(crate) fn new(alternatives: Vec<Alternative>) -> Self {
        Self { alternatives }
    }

    /// The axes of all its alternatives.
    pub(crate) fn axes(&self) -> impl Iterator<Item = &Axis> {
        self.alternatives.iter().flat_map(Alternative::axes)
    }

    pub(crate) fn always_sets(&self, parameter: &Parameter) -> bool {
        self.alternatives.iter().all(|alternative| alternative.sets(parameter))
    }

    pub(super) fn axes_mut(&mut self) -> impl Iterator<Item = &mut Axis> {
        self.alternatives.iter_mut().flat_map(|alternative| &mut alternative.axes)
    }

    /// The alternatives as written.
    pub fn alternatives(&self) -> &[Alternative] {
        &self.alternatives
    }

    /// How many choices there are, once lists inside alternatives are multiplied out.
    pub fn choices(&self) -> u128 {
        let mut choices = 0_u128;
        for alternative in &self.alternatives {
            choices = choices.saturating_add(alternative.variants());
        }
        choices
    }

    /// The names that any alternative sets, each once.
    pub fn names(&self) -> Vec<&str> {
        let names: IndexSet<&str> = self.axes().map(|axis| axis.parameter.name()).collect();
        names.into_iter().collect()
    }
}

impl Alternative {
    pub(crate) fn new(axes: Vec<Axis>) -> Self {
        Self { axes }
    }

    /// The parameters that it sets.
    pub fn axes(&self) -> &[Axis] {
        &self.axes
    }

    /// How many combinations its values have. It saturates, which makes the space too large.
    pub(super) fn variants(&self) -> u128 {
        let mut variants = 1_u128;
        for axis in &self.axes {
            variants = variants.saturating_mul(axis.len());
        }
        variants
    }

    /// The ids of the settings of one combination. The last name turns fastest.
    pub(super) fn variant(&self, variant: u128) -> impl Iterator<Item = usize> {
        let mut stride = self.variants();
        self.axes.iter().map(move |axis| {
            stride /= axis.len();
            axis.first_setting + (variant / stride % axis.len()) as usize
        })
    }

    pub(super) fn sets(&self, parameter: &Parameter) -> bool {
        self.axes.iter().any(|axis| axis.parameter == *parameter)
    }
}

/// As `DepthU=32 StaggerU=0|4`.
impl fmt::Display for Alternative {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut settings = Vec::new();
        for axis in &self.axes {
            settings.push(format!("{}={}", axis.parameter, joined(&axis.values, "|")));
        }
        f.pad(&settings.join(" "))
    }
}

impl Setting {
    /// Its position in [`CandidateSpace::settings`](crate::CandidateSpace::settings), for tables of
    /// whatever is costly to work out for each candidate.
    pub fn id(&self) -> usize {
        self.id
    }

    /// The parameter.
    pub fn parameter(&self) -> &Parameter {
        &self.parameter
    }

    /// The value.
    pub fn value(&self) -> &Value {
        &self.value
    }
}
