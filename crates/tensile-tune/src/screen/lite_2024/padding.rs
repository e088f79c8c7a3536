//! The padding of A and B in the LDS.

use crate::screen::arithmetic::{div_ceil, div_floor, divides, modulo, round_up};
use crate::screen::derivation::{Derivation, REGISTER_BYTES, Stage};
use crate::screen::geometry::Matrix;
use crate::screen::inputs::Choice;
use crate::screen::tensor::Tensor;

/// The LDS has 32 banks of one register each.
const BANK_ROW_BYTES: i64 = 32 * REGISTER_BYTES;
/// A global read of this size is written to the LDS in two halves.
const DOUBLE_READ_BYTES: i64 = 32;

/// The bytes of one element in the LDS.
pub(super) fn element_bytes(kernel: &Derivation<'_>, tensor: Tensor) -> i64 {
    if kernel.problem.is_converted[tensor] && kernel.inputs.convert_after_ds() {
        kernel.problem.stored_bytes[tensor]
    } else {
        kernel.problem.bytes
    }
}

fn is_unpadded(kernel: &Derivation<'_>, tensor: Tensor) -> bool {
    kernel.settled.direct_to_lds[tensor] || kernel.inputs.direct_to_vgpr(tensor)
}

/// With such an instruction only 16 lanes read side by side, and the next 16 may hit their banks.
fn is_one_block_of_16(matrix: Matrix) -> bool {
    matrix.m == 16 && matrix.block_count == 1
}

/// The elements of one pad, beside global reads of `global_width`.
pub(super) fn pad(
    kernel: &Derivation<'_>,
    matrix: Matrix,
    tensor: Tensor,
    global_width: i64,
) -> i64 {
    if is_unpadded(kernel, tensor) {
        return 0;
    }
    if let Choice::Given(elements) = kernel.inputs.lds_pad(tensor) {
        return elements;
    }
    let bytes = kernel.problem.bytes;
    let local_width = kernel.settled.local_read_width;
    if kernel.settled.is_unroll_major[tensor] {
        let registers = local_width * bytes / REGISTER_BYTES;
        let has_conflicts = is_one_block_of_16(matrix) && matches!(registers, 1 | 4);
        return global_width.max(if has_conflicts { 2 * local_width } else { local_width });
    }
    let mut pad = 0;
    if is_one_block_of_16(matrix) {
        let read_by_16_lanes = 16 * kernel.settled.vector_width[tensor];
        let to_next_lanes = kernel.tile.macro_tile[tensor] * local_width;
        pad = div_floor(modulo((read_by_16_lanes + to_next_lanes) * bytes, BANK_ROW_BYTES), bytes);
    }
    if pad == 0 && global_width * bytes == DOUBLE_READ_BYTES {
        return kernel.widest_vector();
    }
    pad
}

/// The bytes from one pad to the next. Zero for a pad after each row.
pub(super) fn block(kernel: &Derivation<'_>, matrix: Matrix, tensor: Tensor) -> i64 {
    if is_unpadded(kernel, tensor) {
        return 0;
    }
    if let Choice::Given(bytes) = kernel.inputs.lds_block_size_per_pad(tensor) {
        return bytes;
    }
    let row_bytes = kernel.lds_row(tensor) * element_bytes(kernel, tensor);
    if kernel.settled.is_unroll_major[tensor] {
        round_up(row_bytes * kernel.settled.vector_width[tensor], BANK_ROW_BYTES)
    } else if is_one_block_of_16(matrix) {
        row_bytes * kernel.settled.local_read_width
    } else {
        0
    }
}

pub(super) fn settle_blocks(kernel: &mut Derivation<'_>, matrix: Matrix) -> Stage {
    for tensor in Tensor::BOTH {
        let block = block(kernel, matrix, tensor);
        if block == 0 {
            continue;
        }
        check_block_suits_rows(kernel, tensor, block)?;
        let is_checked = kernel.inputs.lds_pad(tensor) != Choice::Given(0)
            && !kernel.inputs.has_custom_kernel_name();
        if is_checked && writes_straddle(kernel, tensor, block) {
            // An automatic block is given up in silence.
            if kernel.inputs.lds_block_size_per_pad(tensor) == Choice::Auto {
                continue;
            }
            return reject!(
                kernel,
                PadAddress,
                "a thread's writes of {tensor} would straddle the padding after {block} bytes"
            );
        }
        kernel.settled.padding[tensor].block = block;
    }
    Ok(())
}

pub(super) fn settle_pads(kernel: &mut Derivation<'_>, matrix: Matrix) {
    for tensor in Tensor::BOTH {
        let global_width = kernel.settled.global_read_width[tensor];
        let pad = pad(kernel, matrix, tensor, global_width);
        kernel.settled.padding[tensor].elements = pad;
        let is_double_read = global_width * kernel.problem.bytes == DOUBLE_READ_BYTES;
        if is_double_read
            && pad == kernel.widest_vector()
            && kernel.inputs.lds_block_size_per_pad(tensor) == Choice::Auto
        {
            kernel.settled.padding[tensor].block = BANK_ROW_BYTES;
        }
    }
}

fn check_block_suits_rows(kernel: &Derivation<'_>, tensor: Tensor, block: i64) -> Stage {
    if !kernel.settled.is_unroll_major[tensor] {
        return Ok(());
    }
    let depth = kernel.settled.depth_u;
    // Upstream counts A's row in bytes and B's in elements.
    let row = match tensor {
        Tensor::A => depth * kernel.problem.stored_bytes[tensor],
        Tensor::B => depth,
    };
    let rows_per_block = div_floor(block, depth * kernel.problem.bytes);
    let stride = kernel.settled.loads[tensor].perpendicular_stride;
    let is_in_step = divides(stride, rows_per_block) || divides(rows_per_block, stride);
    if !divides(row, block) || !is_in_step {
        return reject!(
            kernel,
            PadBlock,
            "{tensor}'s padding block of {block} bytes does not suit rows of {depth} loaded {stride} at a time"
        );
    }
    Ok(())
}

/// Where a tensor's elements land in the LDS, counted from the last pad.
struct Placement {
    /// Whether the LDS is laid out as memory is.
    is_straight: bool,
    row: i64,
    element_bytes: i64,
    block: i64,
}

impl Placement {
    /// Of the element at this position in memory.
    fn byte_in_block(&self, perpendicular: i64, coalesced: i64) -> i64 {
        let element = if self.is_straight {
            perpendicular * self.row + coalesced
        } else {
            coalesced * self.row + perpendicular
        };
        modulo(element * self.element_bytes, self.block)
    }
}

/// A write goes to its thread's address plus a fixed offset. The two are padded apart, which is
/// wrong if their sum passes one more pad.
fn writes_straddle(kernel: &Derivation<'_>, tensor: Tensor, block: i64) -> bool {
    let placement = Placement {
        is_straight: kernel.problem.is_tile_major[tensor] != kernel.settled.is_unroll_major[tensor],
        row: kernel.lds_row(tensor),
        element_bytes: kernel.problem.bytes,
        block,
    };
    let room = block - highest_address(kernel, tensor, &placement);
    let loads = kernel.settled.loads[tensor];
    // A read that is transposed is written one element at a time.
    let writes = if placement.is_straight { 1 } else { kernel.settled.global_read_width[tensor] };
    for across in 0..loads.perpendicular {
        for along in 0..loads.coalesced {
            for write in 0..writes {
                let perpendicular = across * loads.perpendicular_stride;
                let coalesced = along * loads.coalesced_stride + write;
                if placement.byte_in_block(perpendicular, coalesced) >= room {
                    return true;
                }
            }
        }
    }
    false
}

/// Upstream looks only at the threads that write into the first row of the LDS.
fn highest_address(kernel: &Derivation<'_>, tensor: Tensor, placement: &Placement) -> i64 {
    let loads = kernel.settled.loads[tensor];
    let width = kernel.settled.global_read_width[tensor];
    let threads_per_row = div_ceil(loads.coalesced_stride, width);
    let mut count = threads_per_row;
    let mut step = 1;
    if !placement.is_straight {
        count = div_floor(kernel.tile.threads, threads_per_row).max(1);
        step = threads_per_row;
    }
    let separation = kernel.inputs.wave_separate_global_read(tensor);
    let row_spacing = if separation == 2 { loads.perpendicular * kernel.tile.waves } else { 1 };

    let mut highest = 0;
    for index in 0..count {
        let mut thread = index * step;
        if separation != 0 {
            thread = modulo(thread, kernel.tile.wavefront_size);
        }
        let perpendicular = div_floor(thread, threads_per_row) * row_spacing;
        let coalesced = modulo(thread, threads_per_row) * width;
        highest = highest.max(placement.byte_in_block(perpendicular, coalesced));
    }
    highest
}
