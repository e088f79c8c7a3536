//! Where the rules stop.

use tensile_config::{Operation, ProblemType};

use crate::screen::derivation::{Derivation, Stage};
use crate::screen::geometry::Matrix;
use crate::screen::inputs::Choice;

/// No GPU comes near it, and below it the rules' products cannot overflow.
const LARGEST_SIZE: i64 = 1 << 13;

pub(crate) fn is_gemm(problem: &ProblemType) -> bool {
    problem.operation() == Operation::Gemm
}

pub(crate) fn check(kernel: &Derivation<'_>) -> Stage {
    if kernel.inputs.no_reject() {
        return stop!(kernel, NoReject, "NoReject switches the rules off");
    }
    if !kernel.context.is_problem_covered {
        return stop!(kernel, ProblemType, "the rules do not cover this problem type");
    }
    if kernel.inputs.has_uncovered_value() {
        return stop!(kernel, Parameter, "the rules do not cover one of its values");
    }
    let [rows, columns] = kernel.tile.macro_tile;
    let depth = kernel.inputs.depth_u().or(0);
    let largest = rows.max(columns).max(kernel.tile.threads).max(depth.abs());
    if largest > LARGEST_SIZE {
        return stop!(
            kernel,
            Tile,
            "the rules do not cover a side, depth or work-group of {largest}"
        );
    }
    Ok(())
}

/// The instruction, for stages that cover no kernel without one.
pub(crate) fn matrix(kernel: &Derivation<'_>) -> Stage<Matrix> {
    let Some(matrix) = kernel.tile.matrix else {
        return stop!(
            kernel,
            NoInstruction,
            "the rules do not cover it without a matrix instruction"
        );
    };
    Ok(matrix)
}

pub(crate) fn settle_given_depth(kernel: &mut Derivation<'_>) -> Stage {
    let Choice::Given(depth @ 1..) = kernel.inputs.depth_u() else {
        return stop!(kernel, AutomaticDepth, "the rules do not cover the search for a DepthU");
    };
    kernel.settled.depth_u = depth;
    Ok(())
}
