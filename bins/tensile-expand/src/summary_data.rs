//! The summary for programs. Its fields are a contract, so they are not the model's own.

use serde::Serialize;
use tensile_config::{Config, Dialect, Edition, Group, Value};
use tensile_tune::kernels::Counts;

#[derive(Serialize)]
pub(crate) struct Summary<'a> {
    dialect: Dialect,
    #[serde(skip_serializing_if = "Option::is_none")]
    edition: Option<Edition>,
    reason: &'a str,
    candidates: u128,
    groups: Vec<GroupSummary<'a>>,
}

#[derive(Serialize)]
struct GroupSummary<'a> {
    problem: usize,
    group: usize,
    problem_type: &'a str,
    candidates: u128,
    sizes: u128,
    runs: Option<u128>,
    flop: f64,
    memory_bytes: Option<u128>,
    axes: Vec<AxisSummary<'a>>,
    steps: Vec<StepSummary<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    final_args: Option<ArgumentCounts>,
    custom_kernels: &'a [String],
    /// As in `screen --summary`, on the GPU that the config names.
    #[serde(skip_serializing_if = "Option::is_none")]
    kernels: Option<u128>,
}

#[derive(Serialize)]
struct AxisSummary<'a> {
    parameter: &'a str,
    values: Vec<&'a Value>,
}

#[derive(Serialize)]
struct StepSummary<'a> {
    name: &'a str,
    parameters: Vec<&'a str>,
    permutations: u128,
    candidates: u128,
    sizes: u128,
}

#[derive(Serialize)]
struct ArgumentCounts {
    bias_types: usize,
    activations: usize,
    factor_dims: usize,
    icache_flush: usize,
}

impl<'a> Summary<'a> {
    pub(crate) fn of(config: &'a Config, counts: Option<&Counts>) -> Self {
        Self {
            dialect: config.dialect(),
            edition: config.edition(),
            reason: config.dialect_reason(),
            candidates: config.candidate_count(),
            groups: config.groups().iter().map(|group| GroupSummary::of(group, counts)).collect(),
        }
    }
}

impl<'a> GroupSummary<'a> {
    fn of(group: &'a Group, counts: Option<&Counts>) -> Self {
        let survey = counts.and_then(|counts| counts.surveys.get(&group.id()));
        let axes = group.candidates().axes().iter().map(|axis| AxisSummary {
            parameter: axis.parameter().name(),
            values: axis.values().iter().map(|value| value.value()).collect(),
        });
        let steps = group.steps().map(|step| StepSummary {
            name: step.name(),
            parameters: step.tries().iter().map(|axis| axis.parameter().name()).collect(),
            permutations: step.permutations(),
            candidates: step.candidates(),
            sizes: step.sizes().len(),
        });
        Self {
            problem: group.problem(),
            group: group.index(),
            problem_type: group.problem_type().name(),
            candidates: group.candidates().len(),
            sizes: group.sizes().len(),
            runs: group.runs(),
            flop: group.flop(),
            memory_bytes: group.footprint().map(|footprint| footprint.bytes),
            axes: axes.collect(),
            steps: steps.collect(),
            final_args: group.final_args().map(|arguments| ArgumentCounts {
                bias_types: arguments.bias_types.len(),
                activations: arguments.activations.len(),
                factor_dims: arguments.factor_dims.len(),
                icache_flush: arguments.icache_flush.len(),
            }),
            custom_kernels: group.custom_kernels(),
            kernels: survey.and_then(|survey| survey.kernels),
        }
    }
}
