//! How many elements one instruction moves.

use crate::screen::arithmetic::{div_floor, divides, halved_to_divide};
use crate::screen::derivation::{Derivation, REGISTER_BYTES, Stage, WIDEST_ACCESS_BYTES};
use crate::screen::geometry::Matrix;
use crate::screen::inputs::Choice;
use crate::screen::tensor::Tensor;

/// An automatic width is the widest that divides the wave tile.
pub(crate) fn configured_or_widest_vector(
    kernel: &Derivation<'_>,
    matrix: Matrix,
    tensor: Tensor,
) -> i64 {
    match kernel.inputs.vector_width(tensor) {
        Choice::Auto => halved_to_divide(kernel.widest_vector(), matrix.wave_tile[tensor]),
        Choice::Given(width) => width,
    }
}

pub(crate) fn check_vector_divides_wave_tile(
    kernel: &Derivation<'_>,
    matrix: Matrix,
    tensor: Tensor,
) -> Stage {
    let width = kernel.settled.vector_width[tensor];
    let repeats = matrix.wave_tile[tensor];
    if !divides(width, repeats) {
        return reject!(
            kernel,
            VwTile,
            "VectorWidth{tensor} {width} does not divide the wave tile's {repeats}"
        );
    }
    Ok(())
}

/// The `GlobalReadVectorWidth` that asks for 1, and only for a skinny tile.
pub(crate) const SKINNY: i64 = -2;

/// The greatest power of two that the hardware, the local read and a thread's share allow.
pub(crate) fn automatic_global_read(
    kernel: &Derivation<'_>,
    tensor: Tensor,
    local_width: i64,
) -> i64 {
    let mut most = div_floor(WIDEST_ACCESS_BYTES, kernel.problem.stored_bytes[tensor]);
    if kernel.settled.is_unroll_major[tensor] {
        most = most.min(local_width);
    }
    let power_of_two = 1 << most.max(1).ilog2();
    let elements_per_thread = div_floor(kernel.elements(tensor), kernel.tile.threads);
    halved_to_divide(power_of_two, elements_per_thread)
}

pub(crate) fn skinny_global_read(
    kernel: &Derivation<'_>,
    matrix: Matrix,
    tensor: Tensor,
) -> Stage<i64> {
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

pub(crate) fn check_vector_bytes(kernel: &Derivation<'_>) -> Stage {
    for tensor in Tensor::BOTH {
        let bytes = kernel.settled.vector_width[tensor] * kernel.problem.bytes;
        if bytes > WIDEST_ACCESS_BYTES {
            return reject!(kernel, VwBytes, "{tensor}'s vector has {bytes} bytes; the most is 16");
        }
    }
    Ok(())
}

pub(crate) fn check_global_read_bytes(kernel: &Derivation<'_>) -> Stage {
    for tensor in Tensor::BOTH {
        let bytes = kernel.global_read_bytes(tensor);
        if bytes > WIDEST_ACCESS_BYTES {
            return reject!(
                kernel,
                GrvwBytes,
                "a global read of {tensor} has {bytes} bytes; the most is 16"
            );
        }
    }
    Ok(())
}

pub(crate) fn check_local_read_bytes(kernel: &Derivation<'_>) -> Stage {
    let bytes = kernel.settled.local_read_width * kernel.problem.bytes;
    // Upstream counts whole registers.
    if !kernel.gpu.wmma && bytes / REGISTER_BYTES > 4 {
        return reject!(kernel, LrvwBytes, "a local read has {bytes} bytes; the most is 16");
    }
    Ok(())
}

pub(crate) fn check_local_read_feeds_instruction(
    kernel: &Derivation<'_>,
    matrix: Matrix,
    width: i64,
) -> Stage {
    let inputs = matrix.inputs_per_lane;
    if width < inputs {
        return reject!(
            kernel,
            LrvwSmall,
            "LocalReadVectorWidth {width} is less than the instruction's {inputs} inputs"
        );
    }
    Ok(())
}

/// A read for several instructions takes neighbours along K, which must be neighbours in the LDS.
pub(crate) fn check_wide_local_read_has_transpose_lds(
    kernel: &Derivation<'_>,
    matrix: Matrix,
    width: i64,
) -> Stage {
    let inputs = matrix.inputs_per_lane;
    if width > inputs && kernel.settled.transpose_lds == 0 {
        return reject!(
            kernel,
            LrvwLayout,
            "LocalReadVectorWidth {width} is wider than the instruction's {inputs} inputs, which needs TransposeLDS"
        );
    }
    Ok(())
}
