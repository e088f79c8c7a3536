//! How many elements one instruction moves.

use crate::screen::arithmetic::{divides, halved_to_divide};
use crate::screen::derivation::{Derivation, REGISTER_BYTES, Stage, WIDEST_ACCESS_BYTES};
use crate::screen::geometry::Matrix;
use crate::screen::inputs::Choice;
use crate::screen::tensor::Tensor;

/// An automatic width is the widest that divides the wave tile.
pub(crate) fn settle_widest_vectors(kernel: &mut Derivation<'_>, matrix: Matrix) -> Stage {
    for tensor in Tensor::BOTH {
        let repeats = matrix.wave_tile[tensor];
        let width = match kernel.inputs.vector_width(tensor) {
            Choice::Auto => halved_to_divide(kernel.widest_vector(), repeats),
            Choice::Given(width) => width,
        };
        if !divides(width, repeats) {
            return reject!(
                kernel,
                VwTile,
                "VectorWidth{tensor} {width} does not divide the wave tile's {repeats}"
            );
        }
        kernel.settled.vector_width[tensor] = width;
    }
    Ok(())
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
        let bytes = kernel.settled.global_read_width[tensor] * kernel.problem.stored_bytes[tensor];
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
