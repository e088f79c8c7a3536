//! The widths of local and of global reads.

use super::lds;
use crate::screen::arithmetic::{div_floor, halved_to_divide};
use crate::screen::common::prefetch::instructions_per_read;
use crate::screen::common::widths as common;
use crate::screen::derivation::{Derivation, Stage, WIDEST_ACCESS_BYTES};
use crate::screen::geometry::Matrix;
use crate::screen::inputs::Choice;
use crate::screen::tensor::Tensor;

/// The `GlobalReadVectorWidth` that asks for 1, and only for a skinny tile.
const SKINNY: i64 = -2;

pub(super) fn settle_local_read(kernel: &mut Derivation<'_>, matrix: Matrix) -> Stage {
    if let Choice::Given(width) = kernel.inputs.local_read_vector_width() {
        kernel.settled.local_read_width = width;
        common::check_local_read_feeds_instruction(kernel, matrix, width)?;
        return common::check_wide_local_read_has_transpose_lds(kernel, matrix, width);
    }

    let can_be_wide = kernel.settled.transpose_lds != 0 && !kernel.settled.direct_to_lds[Tensor::A];
    kernel.settled.local_read_width =
        if can_be_wide { kernel.widest_vector() } else { matrix.inputs_per_lane };

    // One read would feed the whole loop and leave nothing to overlap, so upstream makes it two.
    let iterations_per_read = instructions_per_read(kernel, matrix);
    let iterations = div_floor(kernel.settled.depth_u, matrix.k);
    if iterations_per_read > 1 && iterations <= iterations_per_read {
        kernel.settled.local_read_width /= 2;
    }
    // A narrower read needs less padding.
    if instructions_per_read(kernel, matrix) > 1
        && lds::first_estimate(kernel, matrix) > kernel.context.max_lds
    {
        kernel.settled.local_read_width /= 2;
    }
    Ok(())
}

pub(super) fn settle_global_reads(kernel: &mut Derivation<'_>, matrix: Matrix) -> Stage {
    for tensor in Tensor::BOTH {
        let width = match kernel.inputs.global_read_vector_width(tensor) {
            Choice::Auto => automatic_global_read(kernel, tensor),
            Choice::Given(SKINNY) => skinny_global_read(kernel, matrix, tensor)?,
            Choice::Given(width) => width,
        };
        kernel.settled.global_read_width[tensor] = width;
    }

    // To swap the order of their reads, A and B need the same width.
    let [width_a, width_b] = kernel.settled.global_read_width;
    for tensor in Tensor::BOTH {
        let configured = kernel.inputs.global_read_vector_width(tensor);
        let is_open = matches!(configured, Choice::Auto | Choice::Given(SKINNY));
        if is_open && kernel.inputs.unroll_loop_swap_global_read_order() {
            kernel.settled.global_read_width[tensor] = width_a.min(width_b);
        }
    }
    Ok(())
}

/// The greatest power of two that the hardware, the local read and a thread's share allow.
fn automatic_global_read(kernel: &Derivation<'_>, tensor: Tensor) -> i64 {
    let mut most = div_floor(WIDEST_ACCESS_BYTES, kernel.problem.stored_bytes[tensor]);
    if kernel.settled.is_unroll_major[tensor] {
        most = most.min(kernel.settled.local_read_width);
    }
    let power_of_two = 1 << most.max(1).ilog2();
    let elements_per_thread = div_floor(kernel.elements(tensor), kernel.tile.threads);
    halved_to_divide(power_of_two, elements_per_thread)
}

fn skinny_global_read(kernel: &Derivation<'_>, matrix: Matrix, tensor: Tensor) -> Stage<i64> {
    let instructions = matrix.wave_tile[tensor] * matrix.wave_group[tensor] * matrix.blocks[tensor];
    if instructions != 1 || !kernel.problem.is_tile_major[tensor] {
        return reject!(
            kernel,
            GrvwSkinny,
            "GlobalReadVectorWidth{tensor} -2 needs one instruction along a side that is contiguous in memory"
        );
    }
    Ok(1)
}
