//! The widths of vectors, of global reads and of local reads.

use super::direct_to_vgpr;
use crate::screen::arithmetic::{div_ceil, div_floor, divides, halved_to_divide};
use crate::screen::common::widths as common;
use crate::screen::derivation::{Derivation, REGISTER_BYTES, Stage};
use crate::screen::geometry::Matrix;
use crate::screen::inputs::Choice;
use crate::screen::problem::Element;
use crate::screen::tensor::Tensor;

/// Here any width below 1 is automatic.
pub(super) fn settle_vectors(kernel: &mut Derivation<'_>) -> Stage {
    match kernel.tile.matrix {
        Some(matrix) => settle_vectors_with_instruction(kernel, matrix),
        None => settle_vector_without_instruction(kernel),
    }
}

fn settle_vectors_with_instruction(kernel: &mut Derivation<'_>, matrix: Matrix) -> Stage {
    for tensor in Tensor::BOTH {
        let repeats = matrix.wave_tile[tensor];
        let width = match kernel.inputs.vector_width(tensor) {
            Choice::Given(width @ 1..) => width,
            _ => automatic_vector(kernel, matrix, tensor),
        };
        let suits = divides(width, repeats);
        if !suits && tensor == Tensor::A && kernel.inputs.source_swap() {
            return reject!(
                kernel,
                VwTile,
                "VectorWidth {width} does not divide the wave tile's {repeats}"
            );
        }
        // Otherwise upstream falls back to 1. So it does for a store remap, even an automatic one
        // that later comes to nothing.
        let has_remap = kernel.inputs.store_remap_vector_width() != Choice::Given(0);
        kernel.settled.vector_width[tensor] = if suits && !has_remap { width } else { 1 };
    }
    Ok(())
}

fn automatic_vector(kernel: &Derivation<'_>, matrix: Matrix, tensor: Tensor) -> i64 {
    let one_register = div_floor(REGISTER_BYTES, kernel.problem.bytes).max(1);
    match tensor {
        Tensor::A => one_register,
        Tensor::B => direct_to_vgpr::tied_vector_width_of_b(kernel, matrix).or(one_register),
    }
}

/// One width serves both tensors.
fn settle_vector_without_instruction(kernel: &mut Derivation<'_>) -> Stage {
    let &[rows, columns] = kernel.inputs.thread_tile() else { return Ok(()) };
    let width = match kernel.inputs.vector_width(Tensor::A) {
        Choice::Given(width @ 1..) => width,
        _ => {
            let suiting_rows = halved_to_divide(kernel.widest_vector(), rows);
            halved_to_divide(suiting_rows, columns)
        }
    };
    kernel.settled.vector_width = [width; 2];
    if !divides(width, rows) || !divides(width, columns) {
        return reject!(
            kernel,
            VwTile,
            "VectorWidth {width} does not divide ThreadTile {rows}x{columns}"
        );
    }
    // These types are multiplied a whole register at a time.
    let problem = kernel.problem;
    let is_packed = problem.data == Element::Half || problem.bytes == 1;
    if is_packed && kernel.inputs.is_assembly() && width * problem.bytes < REGISTER_BYTES {
        return reject!(
            kernel,
            VwSmall,
            "VectorWidth {width} of this type is less than one register"
        );
    }
    Ok(())
}

pub(super) fn settle_global_reads(kernel: &mut Derivation<'_>) -> Stage {
    let mut automatic = kernel.settled.vector_width[Tensor::A];
    if kernel.inputs.is_assembly() {
        automatic = automatic.max(div_ceil(REGISTER_BYTES, kernel.problem.bytes));
    }
    for tensor in Tensor::BOTH {
        kernel.settled.global_read_width[tensor] =
            configured_global_read(kernel, tensor).or(automatic);
    }
    common::check_global_read_bytes(kernel)
}

/// The setting for both tensors wins over a tensor's own.
pub(super) fn configured_global_read(kernel: &Derivation<'_>, tensor: Tensor) -> Choice {
    match kernel.inputs.shared_global_read_vector_width() {
        Choice::Auto => kernel.inputs.global_read_vector_width(tensor),
        given => given,
    }
}

pub(super) fn local_read_width(kernel: &Derivation<'_>) -> i64 {
    let automatic = match kernel.tile.matrix {
        Some(matrix) => matrix.inputs_per_lane,
        None => kernel.settled.vector_width[Tensor::A],
    };
    kernel.inputs.local_read_vector_width().or(automatic)
}

pub(super) fn settle_local_read(kernel: &mut Derivation<'_>) -> Stage {
    let width = local_read_width(kernel);
    kernel.settled.local_read_width = width;
    if let Some(matrix) = kernel.tile.matrix {
        let inputs = matrix.inputs_per_lane;
        common::check_local_read_feeds_instruction(kernel, matrix, width)?;
        if width > inputs
            && kernel.settled.is_unroll_major == [false, false]
            && !direct_to_vgpr::allows_wide_local_read(kernel, matrix)
        {
            return reject!(
                kernel,
                LrvwLayout,
                "LocalReadVectorWidth {width} is wider than the instruction's {inputs} inputs, which needs a transposed LDS"
            );
        }
    } else {
        let vector = kernel.settled.vector_width[Tensor::A];
        if width != vector {
            return reject!(
                kernel,
                LrvwLayout,
                "LocalReadVectorWidth {width} must equal VectorWidth {vector}"
            );
        }
    }
    common::check_local_read_bytes(kernel)
}
