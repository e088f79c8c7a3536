//! The depth of the loop, and the local reads that run ahead in it.

use super::{fractional, split_lds};
use crate::screen::arithmetic::{divides, modulo};
use crate::screen::common::prefetch as common;
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::inputs::Choice;
use crate::screen::tensor::Tensor;

const FIRST_SEARCHED_DEPTH: i64 = 2;

pub(super) fn settle_depth(kernel: &mut Derivation<'_>) -> Stage {
    kernel.settled.depth_u = given_depth(kernel)?;
    fractional::check_depth(kernel)?;
    if let Some(matrix) = kernel.tile.matrix {
        common::apply_schedule_2(kernel, matrix);
    }
    // A split LDS has a shorter loop, which its own stage checks.
    if split_lds::is_on(kernel) {
        return Ok(());
    }
    check_iterations(kernel)
}

pub(super) fn check_iterations(kernel: &Derivation<'_>) -> Stage {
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
        check_start_of_search(kernel)?;
        return stop!(kernel, AutomaticDepth, "the rules do not cover the search for a DepthU");
    };
    Ok(depth)
}

/// Upstream does not go on to a greater depth if its first is less than one iteration.
fn check_start_of_search(kernel: &Derivation<'_>) -> Stage {
    let k = kernel.tile.matrix.map_or(1, |matrix| matrix.k);
    let one_iteration = k * kernel.tile.local_split * kernel.inner_unroll();
    if one_iteration > FIRST_SEARCHED_DEPTH {
        return reject!(
            kernel,
            LoopIters,
            "the search for a DepthU ends at its first, {FIRST_SEARCHED_DEPTH}, since one iteration takes {one_iteration}"
        );
    }
    Ok(())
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

/// `ExpandPointerSwap`, after upstream has switched it on or off to suit other settings.
pub(super) fn expands_pointer_swap(kernel: &Derivation<'_>) -> bool {
    if kernel.prefetch_global_read() == 0 || split_lds::is_on(kernel) {
        return false;
    }
    let inputs = kernel.inputs;
    let is_direct = inputs.direct_to_vgpr(Tensor::A) || inputs.direct_to_vgpr(Tensor::B);
    if !is_direct && !inputs.buffer_load() {
        return false;
    }
    inputs.expand_pointer_swap() || inputs.schedule_iter_alg() == 2
}
