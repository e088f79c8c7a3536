//! The padding of A and B in the LDS.

use crate::screen::arithmetic::{div_floor, is_power_of_two, modulo, next_power_of_two, round_up};
use crate::screen::derivation::{Derivation, REGISTER_BYTES, Stage};
use crate::screen::geometry::Matrix;
use crate::screen::inputs::Choice;
use crate::screen::settled::Padding;
use crate::screen::tensor::Tensor;

/// The LDS has 32 banks of one register each.
const BANKS: i64 = 32;
const BANK_ROW_BYTES: i64 = BANKS * REGISTER_BYTES;

pub(super) fn settle(kernel: &mut Derivation<'_>) -> Stage {
    for tensor in Tensor::BOTH {
        kernel.settled.padding[tensor] = match kernel.tile.matrix {
            Some(matrix) => with_instruction(kernel, matrix, tensor)?,
            None => without_instruction(kernel, tensor)?,
        };
    }
    Ok(())
}

/// `LdsPad`. A source kernel has no automatic padding.
pub(super) fn configured_pad(kernel: &Derivation<'_>, tensor: Tensor) -> Choice {
    let pad = kernel.inputs.lds_pad(tensor);
    if kernel.inputs.is_assembly() { pad } else { Choice::Given(pad.or(0).max(0)) }
}

/// The automatic pad where nothing better is known: one vector, unless memory is copied as it lies.
fn usual_pad(kernel: &Derivation<'_>, tensor: Tensor) -> i64 {
    if kernel.problem.is_tile_major[tensor] && !kernel.settled.is_unroll_major[tensor] {
        return 0;
    }
    kernel.settled.vector_width[tensor]
}

fn without_instruction(kernel: &Derivation<'_>, tensor: Tensor) -> Stage<Padding> {
    let has_blocks = kernel.inputs.lds_block_size_per_pad(tensor).or(0) > 0;
    if kernel.settled.is_unroll_major[tensor] || has_blocks {
        return reject!(
            kernel,
            ValuOption,
            "a transposed or block-padded LDS needs a matrix instruction"
        );
    }
    let elements = configured_pad(kernel, tensor).or(usual_pad(kernel, tensor));
    Ok(Padding { elements, block: 0 })
}

fn with_instruction(kernel: &Derivation<'_>, matrix: Matrix, tensor: Tensor) -> Stage<Padding> {
    let row = kernel.lds_row(tensor);
    let stride = lane_stride(kernel, matrix, tensor);
    let block = match kernel.inputs.lds_block_size_per_pad(tensor) {
        Choice::Auto if stride > 0 => {
            next_power_of_two(stride * kernel.problem.bytes).max(BANK_ROW_BYTES)
        }
        Choice::Given(bytes) if is_power_of_two(row) => bytes.max(0),
        _ => 0,
    };
    // Upstream compares bytes with elements here.
    if block > 0 && block < row {
        return reject!(
            kernel,
            PadBlock,
            "{tensor}'s padding block of {block} is shorter than a row of {row}"
        );
    }
    // A direct load cannot skip a pad, and a tensor in registers has no use for one.
    if kernel.settled.direct_to_lds[tensor] || kernel.inputs.direct_to_vgpr(tensor) {
        return Ok(Padding::default());
    }
    let elements = match configured_pad(kernel, tensor) {
        Choice::Given(elements) => elements,
        Choice::Auto => against_bank_conflicts(kernel, matrix, tensor, stride),
    };
    Ok(Padding { elements, block: if elements == 0 { 0 } else { block } })
}

/// The elements between what two lanes read at once, which is what a pad must break up. Zero where
/// upstream pads after each row.
fn lane_stride(kernel: &Derivation<'_>, matrix: Matrix, tensor: Tensor) -> i64 {
    let row = kernel.lds_row(tensor);
    if !is_power_of_two(row) {
        0
    } else if kernel.settled.is_unroll_major[tensor] {
        row * kernel.settled.vector_width[tensor]
    } else if matrix.inputs_per_lane > 1 {
        row * kernel.settled.local_read_width
    } else {
        0
    }
}

fn against_bank_conflicts(
    kernel: &Derivation<'_>,
    matrix: Matrix,
    tensor: Tensor,
    stride: i64,
) -> i64 {
    let settled = &kernel.settled;
    let bank_row = div_floor(BANK_ROW_BYTES, kernel.problem.bytes);
    // The lanes that read side by side.
    let lanes = match tensor {
        Tensor::A => matrix.m * matrix.blocks[0],
        Tensor::B if matrix.blocks[0] > 1 => matrix.n,
        Tensor::B => matrix.n * matrix.blocks[1],
    };
    if !settled.is_unroll_major[tensor] {
        // The next lanes are to start in the bank where these end.
        let covered = lanes * settled.vector_width[tensor];
        if lanes < BANKS && covered < bank_row {
            return modulo(covered - stride, bank_row);
        }
        return usual_pad(kernel, tensor);
    }

    let registers = settled.local_read_width * kernel.problem.bytes / REGISTER_BYTES;
    let mut shift = settled.local_read_width;
    if lanes < BANKS && matches!(registers, 1 | 4) {
        shift *= div_floor(BANKS, lanes);
    }
    let shift = shift.max(settled.global_read_width[tensor]);
    if is_power_of_two(settled.depth_u) {
        return shift;
    }
    // Such rows drift through the banks by themselves, so the smaller pad in either direction will do.
    let drift = modulo(round_up(bank_row, settled.depth_u), bank_row);
    modulo(drift + shift, bank_row).min(modulo(drift - shift, bank_row))
}
