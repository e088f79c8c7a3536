//! The reads that run ahead of the loop.

use super::direct_to_vgpr;
use crate::screen::arithmetic::divides;
use crate::screen::common::prefetch as common;
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::geometry::Matrix;
use crate::screen::inputs::Input;
use crate::screen::problem::Element;
use crate::screen::tensor::Tensor;

pub(super) fn settle_local_reads(kernel: &mut Derivation<'_>, matrix: Matrix) -> Stage {
    switch_off_prefetch_of_whole_loop(kernel)?;
    let prefetch = kernel.prefetch_local_read();
    if prefetch <= 0 {
        return Ok(());
    }
    let fed = common::instructions_per_read(kernel, matrix);
    // On gfx11 an automatic width can end here, since a lane takes all of K.
    if fed == 0 {
        let width = kernel.settled.local_read_width;
        let inputs = matrix.inputs_per_lane;
        return reject!(
            kernel,
            LrvwSmall,
            "the local read of {width} is less than the instruction's {inputs} inputs"
        );
    }
    let iterations = kernel.iterations();
    if !divides(fed, iterations) || iterations < prefetch * fed {
        return common::reject_iterations(kernel, fed);
    }
    Ok(())
}

/// Clustered reads cannot run a whole loop ahead. Upstream then drops both, and does not reject.
fn switch_off_prefetch_of_whole_loop(kernel: &mut Derivation<'_>) -> Stage {
    let iterations = kernel.iterations();
    if kernel.prefetch_local_read() < iterations
        || !kernel.cluster_local_read()
        || kernel.inputs.schedule_iter_alg() == 2
    {
        return Ok(());
    }
    for tensor in Tensor::BOTH {
        if direct_to_vgpr::needs_packing(kernel, tensor) {
            return reject!(
                kernel,
                DtvPlr,
                "DirectToVgpr needs PrefetchLocalRead below the loop's {iterations} iterations"
            );
        }
    }
    kernel.replace(Input::ClusterLocalRead, false);
    kernel.replace(Input::PrefetchLocalRead, 0);
    Ok(())
}

pub(super) fn check_swapped_read_order(kernel: &Derivation<'_>) -> Stage {
    if !kernel.inputs.unroll_loop_swap_global_read_order() {
        return Ok(());
    }
    let problem = kernel.problem;
    let obstacle = if kernel.inputs.prefetch_global_read() != 2 {
        "PrefetchGlobalRead other than 2"
    } else if problem.stored_bytes[Tensor::A] != problem.stored_bytes[Tensor::B] {
        "A and B of different widths"
    } else if keeps_expanded_pointer_swap(kernel) {
        "ExpandPointerSwap"
    } else {
        return Ok(());
    };
    reject!(kernel, SwapOrder, "UnrollLoopSwapGlobalReadOrder does not go with {obstacle}")
}

/// `ScheduleIterAlg` 2 switches it on. With `PrefetchGlobalRead` 2 it stays on only for doubles.
fn keeps_expanded_pointer_swap(kernel: &Derivation<'_>) -> bool {
    let inputs = kernel.inputs;
    matches!(kernel.problem.data, Element::Double | Element::DoubleComplex)
        && inputs.buffer_load()
        && (inputs.expand_pointer_swap() || inputs.schedule_iter_alg() == 2)
}
