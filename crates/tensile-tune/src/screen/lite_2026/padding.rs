//! The padding of A and B in the LDS.

use super::depth::Notes;
use super::widths::local_width;
use crate::screen::arithmetic::{is_power_of_two, round_up};
use crate::screen::common::padding::{self as common, BANK_ROW_BYTES, DOUBLE_READ_BYTES, Widths};
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::geometry::Matrix;
use crate::screen::inputs::{Choice, Input};
use crate::screen::settled::Padding;
use crate::screen::tensor::Tensor;

/// The bytes of one buffer, as upstream estimates them while automatic global reads are still -1.
/// It puts that -1 into its formulas, and so does this.
pub(super) fn first_estimate(kernel: &Derivation<'_>, matrix: Matrix) -> i64 {
    let mut bytes = 0;
    for tensor in Tensor::BOTH {
        let elements = pad(kernel, matrix, tensor);
        let block = if elements == 0 { 0 } else { block(kernel, matrix, tensor) };
        bytes += kernel.aligned(common::padded_bytes(kernel, tensor, Padding { elements, block }));
    }
    bytes
}

fn widths(kernel: &Derivation<'_>, tensor: Tensor) -> Widths {
    let global = kernel.number(Input::GLOBAL_READ_VECTOR_WIDTH[tensor]);
    Widths { global, local: local_width(kernel, tensor) }
}

/// The elements of one pad.
fn pad(kernel: &Derivation<'_>, matrix: Matrix, tensor: Tensor) -> i64 {
    if kernel.inputs.direct_to_vgpr(tensor) || cannot_be_padded(kernel, matrix, tensor) {
        return 0;
    }
    if let Choice::Given(elements) = kernel.choice(Input::LDS_PAD[tensor]) {
        return elements;
    }
    let widths = widths(kernel, tensor);
    let settled = &kernel.settled;
    if !settled.direct_to_lds[tensor] {
        return common::automatic_pad(kernel, matrix, tensor, widths);
    }
    if !settled.is_unroll_major[tensor] {
        return if settled.transposes_local_reads[tensor] { matrix.m } else { 0 };
    }
    let read_by_a_lane = settled.vector_width[tensor] * settled.depth_u;
    let loaded_by_a_wave = widths.global * kernel.tile.wavefront_size;
    if kernel.problem.stored_bytes[tensor] == 2 && read_by_a_lane < loaded_by_a_wave {
        matrix.k
    } else {
        2 * widths.local
    }
}

/// Along the tile, direct loads leave room for a pad only beside transposing reads.
fn cannot_be_padded(kernel: &Derivation<'_>, matrix: Matrix, tensor: Tensor) -> bool {
    let settled = &kernel.settled;
    if !settled.direct_to_lds[tensor] || !kernel.problem.is_tile_major[tensor] {
        return false;
    }
    let is_uneven = settled.has_packed_loads[tensor] && !is_power_of_two(matrix.wave_tile[tensor]);
    is_uneven || !settled.transposes_local_reads[tensor]
}

/// The bytes from one pad to the next. Zero for a pad after each row.
fn block(kernel: &Derivation<'_>, matrix: Matrix, tensor: Tensor) -> i64 {
    let widths = widths(kernel, tensor);
    let mut block = 0;
    if !kernel.inputs.direct_to_vgpr(tensor) {
        let automatic = common::automatic_block(kernel, matrix, tensor, widths.local);
        block = kernel.choice(Input::LDS_BLOCK_SIZE_PER_PAD[tensor]).or(automatic);
    }
    if !kernel.settled.direct_to_lds[tensor] {
        return block;
    }
    // What one wave loads directly lands in one piece, so a pad can come only after whole pieces.
    let bytes_per_lane = widths.global * kernel.problem.stored_bytes[tensor];
    let piece = bytes_per_lane * kernel.tile.wavefront_size;
    if kernel.settled.has_packed_loads[tensor] {
        return piece;
    }
    let all_pieces = bytes_per_lane * kernel.tile.threads;
    round_up(block.max(piece).min(all_pieces), piece)
}

pub(super) fn settle(kernel: &mut Derivation<'_>, matrix: Matrix, notes: &mut Notes) -> Stage {
    for tensor in Tensor::BOTH {
        let block_input = Input::LDS_BLOCK_SIZE_PER_PAD[tensor];
        let is_automatic = kernel.choice(block_input) == Choice::Auto;
        let mut block = block(kernel, matrix, tensor);
        if block != 0 && !kernel.settled.has_packed_loads[tensor] {
            if kernel.settled.is_unroll_major[tensor] {
                let row = kernel.settled.depth_u * common::element_bytes(kernel, tensor);
                notes.keep(common::check_block_suits_rows(kernel, tensor, block, row))?;
            }
            if kernel.is_on(Input::LDS_PAD[tensor])
                && common::writes_straddle(kernel, tensor, block)
            {
                // An automatic block is given up in silence.
                if is_automatic {
                    block = 0;
                } else {
                    notes.keep(common::reject_straddling(kernel, tensor, block))?;
                }
            }
        }

        let elements = pad(kernel, matrix, tensor);
        let read_bytes = kernel.settled.global_read_width[tensor] * kernel.problem.bytes;
        if is_automatic && read_bytes == DOUBLE_READ_BYTES && elements == kernel.widest_vector() {
            block = BANK_ROW_BYTES;
        }
        if elements == 0 {
            block = 0;
        }
        kernel.settled.padding[tensor] = Padding { elements, block };
        kernel.replace(Input::LDS_PAD[tensor], elements);
        kernel.replace(block_input, block);
    }
    Ok(())
}
