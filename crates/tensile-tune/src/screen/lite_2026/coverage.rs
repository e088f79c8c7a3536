//! What was not read in upstream's source.

use tensile_config::ProblemType;

use super::split::uses_old_spelling;
use crate::screen::common::coverage as common;
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::geometry::Matrix;
use crate::screen::inputs::{Choice, Input, Strategy};
use crate::screen::problem::Element;

const UNREAD_KEYS: [&str; 7] = [
    "Sparse",
    "MXBlockA",
    "MXBlockB",
    "SwizzleTensorA",
    "SwizzleTensorB",
    "FusedGemmA2A",
    "UseGateResidual",
];

pub(super) fn covers_problem(problem: &ProblemType) -> bool {
    let has_unread_key = UNREAD_KEYS.iter().any(|key| problem.flag(key));
    if !common::is_gemm(problem) || has_unread_key || problem.extras().names_multiplied_types {
        return false;
    }
    let stored = [problem.a_type(), problem.b_type(), problem.dest_type()].map(Element::of);
    let multiplied = Element::of(problem.data_type());
    !stored.contains(&Element::Other) && !matches!(multiplied, Element::Other | Element::Int32)
}

/// Gives the instruction, since no kernel without one is covered.
pub(super) fn check(kernel: &Derivation<'_>) -> Stage<Matrix> {
    common::check(kernel)?;
    let matrix = common::matrix(kernel)?;
    if matrix.m != matrix.n {
        return stop!(
            kernel,
            Parameter,
            "the rules do not cover an instruction that is not square"
        );
    }
    if let Some(setting) = unread_setting(kernel) {
        return stop!(kernel, Parameter, "the rules do not cover {setting}");
    }
    Ok(matrix)
}

fn unread_setting(kernel: &Derivation<'_>) -> Option<&'static str> {
    let inputs = kernel.inputs;
    if kernel.context.splits_gsu {
        return Some("the global SplitGSU");
    }
    if inputs.schedule_iter_alg() == 4 {
        return Some("ScheduleIterAlg: 4");
    }
    if inputs.number(Input::UseCustomMainLoopSchedule) == 1 {
        return Some("UseCustomMainLoopSchedule: 1");
    }
    if uses_old_spelling(kernel) {
        if matches!(inputs.number(Input::StreamK), 1 | 2) {
            return Some("StreamK 1 and 2");
        }
        if inputs.is_written(Input::TileProcessingStrategy)
            || inputs.is_written(Input::WorkAssignment)
        {
            return Some("StreamK beside TileProcessingStrategy or WorkAssignment");
        }
        return None;
    }
    let strategy = Strategy::ALL[inputs.number(Input::TileProcessingStrategy) as usize];
    let options = [Input::StreamKAtomic, Input::StreamKFixupTreeReduction, Input::DebugStreamK];
    if strategy != Strategy::StreamK && options.into_iter().any(|option| inputs.is_on(option)) {
        return Some("an option of Stream-K beside another TileProcessingStrategy");
    }
    None
}

/// `TailloopInNll` fails where a hand-written schedule fits the tile, and their list keeps changing.
pub(super) fn stop_at_hand_written_schedules(kernel: &Derivation<'_>) -> Stage {
    if kernel.gpu.custom_schedules
        && kernel.is_on(Input::TailloopInNll)
        && kernel.choice(Input::UseCustomMainLoopSchedule) == Choice::Auto
    {
        return stop!(
            kernel,
            Parameter,
            "TailloopInNll fails if a hand-written schedule fits the tile, which is not known"
        );
    }
    Ok(())
}
