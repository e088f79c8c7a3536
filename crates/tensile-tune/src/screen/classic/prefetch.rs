//! The depth of the loop, and the local reads that run ahead in it.

use crate::screen::arithmetic::{divides, is_power_of_two, modulo};
use crate::screen::common::prefetch as common;
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::inputs::Choice;

pub(super) fn settle_depth(kernel: &mut Derivation<'_>) -> Stage {
    kernel.settled.depth_u = given_depth(kernel)?;
    if let Some(matrix) = kernel.tile.matrix {
        common::apply_schedule_2(kernel, matrix);
    }
    common::check_one_iteration(kernel)?;

    let depth = kernel.settled.depth_u;
    let prefetch = kernel.prefetch_local_read();
    let buffers = modulo(prefetch, kernel.iterations()) + 1;
    if !divides(buffers, depth) {
        return reject!(
            kernel,
            LoadDivide,
            "DepthU {depth} is no multiple of the {buffers} buffers of PrefetchLocalRead {prefetch}"
        );
    }
    Ok(())
}

fn given_depth(kernel: &Derivation<'_>) -> Stage<i64> {
    let [rows, columns] = kernel.tile.macro_tile;
    let configured = kernel.inputs.depth_u();
    if configured == Choice::Auto && rows != columns {
        return reject!(
            kernel,
            DepthuSquare,
            "DepthU -1 needs a square tile, not {rows}x{columns}"
        );
    }
    // -2 and -3 are other ways to search.
    let Choice::Given(depth @ 0..) = configured else {
        return stop!(kernel, AutomaticDepth, "the rules do not cover the search for a DepthU");
    };
    if kernel.inputs.buffer_load() && kernel.inputs.fractional_load() {
        if depth > 0 && !is_power_of_two(depth) {
            return reject!(
                kernel,
                Fractional,
                "FractionalLoad needs DepthU {depth} to be a power of two"
            );
        }
        return stop!(kernel, Loads, "the rules do not cover FractionalLoad");
    }
    Ok(depth)
}

pub(super) fn check_local_reads(kernel: &Derivation<'_>) -> Stage {
    let prefetch = kernel.prefetch_local_read();
    let iterations = kernel.iterations();
    // A value past the loop's length gives each iteration registers of its own, and only the
    // remainder says how far the reads run ahead.
    let ahead = modulo(prefetch, iterations);
    let is_idle = kernel.tile.matrix.is_some() && prefetch > 1 && ahead == 0;
    if prefetch >= 2 * iterations || ahead > 1 || is_idle {
        return reject!(
            kernel,
            PlrIters,
            "PrefetchLocalRead {prefetch} does not suit a loop of {iterations} iterations"
        );
    }
    if prefetch > 0
        && let Some(matrix) = kernel.tile.matrix
    {
        let fed = common::instructions_per_read(kernel, matrix);
        let runs_past_the_loop = ahead != 0 && iterations <= ahead * fed;
        if !divides(fed, iterations) || runs_past_the_loop {
            return common::reject_iterations(kernel, fed);
        }
    }
    Ok(())
}
