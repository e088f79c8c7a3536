//! The unrolled loop, and the reads that run ahead of it.

use super::instruction::{is_emulated, takes_partial_reads};
use super::widths::{iterations_per_read, local_width};
use crate::screen::arithmetic::{div_ceil, divides, is_power_of_two};
use crate::screen::common::prefetch as common;
use crate::screen::derivation::{Derivation, REGISTER_BYTES, Stage};
use crate::screen::geometry::Matrix;
use crate::screen::inputs::{Choice, Input};
use crate::screen::problem::Element;
use crate::screen::tensor::Tensor;

/// `ExpandPointerSwap` writes the loop out twice, once for each buffer.
pub(super) fn settle_pointer_swap(kernel: &mut Derivation<'_>) {
    let is_double = matches!(kernel.problem.data, Element::Double | Element::DoubleComplex);
    let prefetch = kernel.prefetch_global_read();
    let is_possible = kernel.inputs.buffer_load() && (prefetch == 1 || (prefetch > 1 && is_double));
    let is_on = is_possible
        && (kernel.inputs.schedule_iter_alg() == 2 || kernel.inputs.expand_pointer_swap());
    kernel.replace(Input::ExpandPointerSwap, is_on);
}

pub(super) fn settle_sub_iterations(kernel: &mut Derivation<'_>, matrix: Matrix) {
    if !can_be_cut_into_halves(kernel, matrix) {
        return;
    }
    kernel.settled.has_sub_iterations = true;
    kernel.replace(Input::ClusterLocalRead, true);
    kernel.replace(Input::TailloopInNll, false);
    if !is_emulated(kernel) {
        return;
    }
    // Each half of the wave tile must hold whole vectors.
    for tensor in Tensor::BOTH {
        let old_width = kernel.settled.vector_width[tensor];
        let mut width = old_width;
        while kernel.problem.is_tile_major[tensor]
            && width > 1
            && !divides(2 * width, matrix.wave_tile[tensor])
        {
            width /= 2;
        }
        kernel.settled.vector_width[tensor] = width;
        if tensor == Tensor::A && width < old_width && kernel.inputs.source_swap() {
            let store_width = kernel.number(Input::StoreVectorWidth);
            kernel.replace(Input::StoreVectorWidth, store_width.min(width));
        }
    }
}

fn can_be_cut_into_halves(kernel: &Derivation<'_>, matrix: Matrix) -> bool {
    let problem = kernel.problem;
    for tensor in Tensor::BOTH {
        let repeats = matrix.wave_tile[tensor];
        let needs_packing = problem.is_tile_major[tensor]
            && problem.bytes < REGISTER_BYTES
            && !kernel.settled.transposes_local_reads[tensor];
        let is_resized = problem.stored_bytes[tensor] != problem.bytes;
        if repeats < 4 || !divides(2, repeats) || needs_packing || is_resized {
            return false;
        }
    }
    !kernel.is_on(Input::ExpandPointerSwap)
        && kernel.prefetch_global_read() != 0
        && kernel.inputs.depth_u() == Choice::Given(matrix.k)
        && kernel.one_lds_buffer() == Choice::Given(0)
}

/// `TailloopInNll` folds the last, partial depth into the loop's final round.
pub(super) fn settle_tail_loop(kernel: &mut Derivation<'_>) {
    if !kernel.is_on(Input::TailloopInNll) {
        return;
    }
    let depth = kernel.settled.depth_u;
    let has_tail = !divides(depth, kernel.number(Input::AssertSummationElementMultiple));
    let is_possible = !kernel.gpu.wmma
        && kernel.prefetch_global_read() != 0
        && is_power_of_two(depth)
        && kernel.tile.local_split == 1
        && kernel.inputs.buffer_load();
    if !has_tail || !is_possible {
        kernel.replace(Input::TailloopInNll, false);
        return;
    }
    // The partial depth must come last, so K cannot be staggered.
    for input in
        [Input::StaggerU, Input::StaggerUMapping, Input::StaggerUStride, Input::SuppressNoLoadLoop]
    {
        kernel.replace(input, 0);
    }
}

pub(super) fn settle_local_reads(kernel: &mut Derivation<'_>, matrix: Matrix) -> Stage {
    switch_off_prefetch_of_whole_loop(kernel)?;
    let prefetch = kernel.prefetch_local_read();
    if prefetch <= 0 {
        return Ok(());
    }
    let iterations = kernel.iterations();
    for tensor in Tensor::BOTH {
        let fed = iterations_per_read(kernel, matrix, tensor);
        if fed == 0 && !takes_partial_reads(kernel, matrix) {
            let width = local_width(kernel, tensor);
            let inputs = matrix.inputs_per_lane;
            return reject!(
                kernel,
                LrvwSmall,
                "the local read of {width} is less than the instruction's {inputs} inputs"
            );
        }
        if !divides(fed, iterations) || iterations < prefetch * fed {
            return common::reject_iterations(kernel, fed);
        }
    }
    Ok(())
}

/// Clustered reads cannot run a whole loop ahead. Upstream then drops both, and does not reject.
fn switch_off_prefetch_of_whole_loop(kernel: &mut Derivation<'_>) -> Stage {
    let iterations = kernel.iterations();
    if kernel.settled.has_sub_iterations
        || kernel.prefetch_local_read() < iterations
        || kernel.inputs.schedule_iter_alg() == 2
        || !kernel.cluster_local_read()
    {
        return Ok(());
    }
    if kernel.inputs.direct_to_vgpr(Tensor::A) != kernel.inputs.direct_to_vgpr(Tensor::B) {
        return reject!(
            kernel,
            DtvPlr,
            "DirectToVgpr needs PrefetchLocalRead below the loop's {iterations} iterations"
        );
    }
    kernel.replace(Input::ClusterLocalRead, false);
    kernel.replace(Input::PrefetchLocalRead, 0);
    Ok(())
}

/// Reads that run three or more depths ahead have no registers to wait in.
pub(super) fn check_deep_prefetch(kernel: &Derivation<'_>) -> Stage {
    let prefetch = kernel.prefetch_global_read();
    if prefetch < 3 {
        return Ok(());
    }
    let is_direct = kernel.settled.direct_to_lds == [true, true];
    if !is_direct || kernel.prefetch_local_read() <= 0 || kernel.inputs.schedule_iter_alg() != 3 {
        return reject!(
            kernel,
            DeepPrefetch,
            "PrefetchGlobalRead {prefetch} needs DirectToLds for both tensors, PrefetchLocalRead and ScheduleIterAlg 3"
        );
    }
    Ok(())
}

pub(super) fn check_schedule(kernel: &Derivation<'_>, matrix: Matrix) -> Stage {
    for tensor in Tensor::BOTH {
        let width = local_width(kernel, tensor);
        if width > matrix.inputs_per_lane && !kernel.cluster_local_read() {
            common::check_unclustered_wide_read(kernel, matrix, width)?;
        }
    }
    common::check_reads_per_instruction(kernel)?;
    if kernel.inputs.unroll_loop_swap_global_read_order() {
        check_swapped_read_order(kernel)?;
    }
    if kernel.settled.transposes_local_reads.contains(&true)
        && kernel.is_on(Input::ExpandPointerSwap)
    {
        return reject!(kernel, LdstrSwap, "LDSTrInst does not go with ExpandPointerSwap");
    }
    Ok(())
}

fn check_swapped_read_order(kernel: &Derivation<'_>) -> Stage {
    let [bytes_a, bytes_b] = kernel.problem.stored_bytes;
    let obstacle = if kernel.prefetch_global_read() < 2 {
        "PrefetchGlobalRead below 2"
    } else if kernel.is_on(Input::ExpandPointerSwap) {
        "ExpandPointerSwap"
    } else if bytes_a != bytes_b {
        "A and B of different widths"
    } else if Tensor::BOTH
        .into_iter()
        .any(|tensor| !divides(2, registers_for_loads(kernel, tensor)))
    {
        "loads into an odd number of registers"
    } else {
        return Ok(());
    };
    reject!(kernel, SwapOrder, "UnrollLoopSwapGlobalReadOrder does not go with {obstacle}")
}

fn registers_for_loads(kernel: &Derivation<'_>, tensor: Tensor) -> i64 {
    let loads = kernel.settled.loads[tensor];
    let elements = loads.coalesced * loads.perpendicular * kernel.settled.global_read_width[tensor];
    div_ceil(elements * kernel.problem.bytes, REGISTER_BYTES)
}
